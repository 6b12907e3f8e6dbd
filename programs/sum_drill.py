"""The carries of an addition, from digit sums: each carry makes the digits of the sum 9 less."""


def digit_sum(number: int) -> int:
    return sum(map(int, str(number)))


def solve(x: int, y: int) -> int:
    return (digit_sum(x) + digit_sum(y) - digit_sum(x + y)) // 9
