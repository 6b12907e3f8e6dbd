"""The ways to pave n metres, from where the long slabs can go among all the slabs: no recurrence."""

from math import comb


def solve(n: int) -> int:
    return sum(comb(n - 2 * long_slabs, long_slabs) for long_slabs in range(n // 3 + 1))
