"""The greedy unit fractions, each found by a binary search among exact fractions: no division rounds up."""

from fractions import Fraction


def solve(p: int, q: int) -> list[int]:
    rest = Fraction(p, q)
    if not rest:
        return []
    low, high = 1, q
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if Fraction(1, middle) <= rest else (middle + 1, high)
    return [low, *solve(*(rest - Fraction(1, low)).as_integer_ratio())]
