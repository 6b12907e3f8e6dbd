"""The longest streak, by grouping the days into runs."""

from itertools import groupby


def solve(pages: list[int], goal: int) -> int:
    return max((len(list(days)) for met, days in groupby(pages, lambda read: read >= goal) if met), default=0)
