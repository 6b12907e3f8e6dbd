"""The trimmed mean, by sorting and dropping both ends."""

from statistics import fmean


def solve(scores: list[int]) -> float:
    return fmean(sorted(scores)[1:-1])
