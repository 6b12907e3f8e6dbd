"""The greatest value of each block, by shrinking the rows and then the columns."""


def shrunk_and_transposed(table: list[list[float]], k: int) -> list[list[float]]:
    return [[max(row[start : start + k]) for row in table] for start in range(0, len(table[0]), k)]


def solve(data: list[list[float]], k: int) -> list[list[float]]:
    return shrunk_and_transposed(shrunk_and_transposed(data, k), k)
