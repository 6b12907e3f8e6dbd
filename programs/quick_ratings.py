"""The ratings from best to worst, by Python's own sort."""


def solve(stars: list[int]) -> list[int]:
    return sorted(stars, reverse=True)
