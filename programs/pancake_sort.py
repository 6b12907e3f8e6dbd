"""The pancakes from the smallest to the largest, by Python's own sort."""


def solve(cakes: list[int]) -> list[int]:
    return sorted(cakes)
