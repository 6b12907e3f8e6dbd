"""The closest size, by ranking every pair of shoes on its gap and then its shelf."""


def solve(sizes: list[int], wanted: int) -> int:
    return sorted((abs(size - wanted), shelf) for shelf, size in enumerate(sizes, 1))[0][1]
