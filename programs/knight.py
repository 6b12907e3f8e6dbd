"""Every knight's tour from the top left square, found with bit sets and pruning instead of a numbered board."""

from collections.abc import Iterator

# Clockwise, from two up and one right.
MOVES = ((-2, 1), (-1, 2), (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1))


def solve(M: int, N: int) -> str:
    lines = []
    for tour in tours(M, N):
        order = {square: step for step, square in enumerate(tour, 1)}
        lines += [" ".join(str(order[row * N + column]) for column in range(N)) for row in range(M)]
    return "\n".join(lines or ["解答がありません"]) + "\n"


def tours(rows: int, columns: int) -> Iterator[tuple[int, ...]]:
    """Squares are numbered row by row from 0."""
    if rows < 1 or columns < 1:
        return
    neighbours = [
        [
            (row + down) * columns + column + right
            for down, right in MOVES
            if 0 <= row + down < rows and 0 <= column + right < columns
        ]
        for row in range(rows)
        for column in range(columns)
    ]
    reach = [sum(1 << other for other in others) for others in neighbours]
    stack: list[tuple[tuple[int, ...], int]] = [((0,), (1 << rows * columns) - 2)]
    while stack:
        path, free = stack.pop()
        if not free:
            yield path
        elif can_finish(reach, path[-1], free):
            onward = [square for square in neighbours[path[-1]] if free >> square & 1]
            stack += [((*path, square), free ^ 1 << square) for square in reversed(onward)]


def can_finish(reach: list[int], here: int, free: int) -> bool:
    """A free square with fewer than two ways in and out can only be the last, and there is one last square."""
    usable = free | 1 << here
    return sum((ways & usable).bit_count() < 2 for square, ways in enumerate(reach) if free >> square & 1) <= 1
