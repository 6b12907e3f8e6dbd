"""The files in order of when each was last opened, each between its neighbours: nothing is linked."""


def solve(n: int, opened: list[int]) -> list[list[int]]:
    order = [0, *dict.fromkeys([*reversed(opened), *range(1, n + 1)]), 0]
    return [order[place : place + 3] for place in range(n)]
