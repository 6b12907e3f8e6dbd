"""The scrambled word, from two slices."""


def solve(word: str) -> str:
    return word[::2] + word[1::2][::-1] + "\n"
