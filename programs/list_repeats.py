"""The first value of each run, with no links to follow."""

from itertools import groupby


def solve(floors: list[int]) -> list[int]:
    return [floor for floor, _ in groupby(floors)]
