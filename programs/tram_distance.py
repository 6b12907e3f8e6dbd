"""The distance, as the sum of each interval's own trapezoid."""

from itertools import pairwise
from statistics import fmean


def solve(speeds: list[float], interval: float) -> float:
    return sum(fmean(ends) * interval for ends in pairwise(speeds))
