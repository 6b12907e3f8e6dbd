"""The chance of each weather, summed exactly over every sequence of days that leads to it."""

from fractions import Fraction
from itertools import pairwise, product
from math import prod


def solve(record: list[list[int]], today: int, days: int) -> list[float]:
    chances = [Fraction(0)] * len(record)
    for later in product(range(len(record)), repeat=days):
        path = (today - 1, *later)
        chances[path[-1]] += prod(Fraction(record[a][b], sum(record[a])) for a, b in pairwise(path))
    return [float(chance) for chance in chances]
