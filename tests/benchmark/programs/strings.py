def reverse(text):
    result = ""
    for i in range(len(text) - 1, -1, -1):
        result += text[i]
    return result


def occurrences(text, word):
    count = 0
    for i in range(len(text) - len(word) + 1):
        j = 0
        while j < len(word) and text[i + j] == word[j]:
            j += 1
        if j == len(word):
            count += 1
    return count


def compute(n):
    letters = "abc"
    text = ""
    seed = 1
    for _ in range(n):
        seed = (seed * 75 + 74) % 65537
        text += letters[seed % 3]
    return occurrences(reverse(text), "abca")
