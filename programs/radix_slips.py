"""The slips in order of their last digits, by one stable sort."""


def solve(slips: list[int], passes: int) -> list[int]:
    return sorted(slips, key=lambda slip: slip % 10**passes)
