"""The cheapest trip, by trying every set of days on which to buy a pass: no table."""

from itertools import combinations


def solve(fare: list[int], price: int, span: int) -> int:
    days = range(len(fare))

    def total(bought: tuple[int, ...]) -> int:
        covered = {day for first in bought for day in range(first, first + span)}
        return price * len(bought) + sum(fare[day] for day in days if day not in covered)

    return min(total(bought) for passes in range(len(fare) + 1) for bought in combinations(days, passes))
