"""Three slices with the middle one reversed, with no links to change."""


def solve(stops: list[int], first: int, last: int) -> list[int]:
    return stops[: first - 1] + stops[first - 1 : last][::-1] + stops[last:]
