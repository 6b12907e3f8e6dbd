"""An order can be made unless some three wagons leave as highest, lowest, middle: no stack."""

from itertools import combinations


def solve(want: list[int]) -> bool:
    return not any(second < third < first for first, second, third in combinations(want, 3))
