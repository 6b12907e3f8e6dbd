"""The prediction, from the normal equations in exact fractions: no means and no deviations."""

from fractions import Fraction


def solve(x: list[float], y: list[float], t: float) -> float:
    xs, ys = [Fraction(str(each)) for each in x], [Fraction(str(each)) for each in y]
    squares = sum(each * each for each in xs)
    products = sum(a * b for a, b in zip(xs, ys, strict=True))
    slope = len(xs) * products - sum(xs) * sum(ys)
    intercept = squares * sum(ys) - products * sum(xs)
    return float((slope * Fraction(str(t)) + intercept) / (len(xs) * squares - sum(xs) ** 2))
