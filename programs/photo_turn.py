"""The photo turned clockwise: each column, read from the bottom, is a row."""


def solve(photo: list[list[int]]) -> list[list[int]]:
    return [list(column) for column in zip(*reversed(photo), strict=True)]
