"""The parking fee, from a meter that is charged as each half hour of each day begins."""

DAY = 24 * 60


def solve(minutes: int) -> int:
    if minutes <= 10:
        return 0
    half_hours = [range(start, min(start + DAY, minutes), 30) for start in range(0, minutes, DAY)]
    return sum(min(200 * len(begun), 1500) for begun in half_hours)
