"""The dishes after a move, by dividing the stones among the other dishes at once."""


def solve(dishes: list[int], start: int) -> list[int]:
    others = [*range(start, len(dishes)), *range(start - 1)]
    stones = dishes[start - 1]
    laps, extra = divmod(stones, len(others))
    after = [0] * len(dishes)
    for turn, dish in enumerate(others):
        after[dish] = dishes[dish] + laps + (turn < extra)
    last = others[(stones - 1) % len(others)]
    if stones and after[last] % 2 == 0:
        after[last] = 0
    return after
