"""The pairs that finished out of order, by looking at every pair: nothing is sorted."""

from itertools import combinations


def solve(bib: list[int]) -> int:
    return sum(earlier > later for earlier, later in combinations(bib, 2))
