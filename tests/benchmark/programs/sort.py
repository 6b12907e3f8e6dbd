def insertion_sort(data):
    for i in range(1, len(data)):
        value = data[i]
        j = i - 1
        while j >= 0 and data[j] > value:
            data[j + 1] = data[j]
            j -= 1
        data[j + 1] = value


def compute(n):
    data = []
    seed = 1
    checksum = 0
    for _ in range(n):
        seed = (seed * 75 + 74) % 65537
        data.append(seed)
    insertion_sort(data)
    for i in range(n):
        checksum += (i + 1) * data[i]
    return checksum
