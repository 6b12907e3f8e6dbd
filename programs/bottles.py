"""Drinks in closed form: each exchange costs two bottles net, and the last bottle can never be spent."""


def solve(bought: int) -> int:
    return bought + max(bought - 1, 0) // 2
