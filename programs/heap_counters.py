"""When the last customer leaves, by running a clock minute by minute: no heap."""

from collections import deque


def solve(minutes: list[int], k: int) -> int:
    waiting = deque(minutes)
    remaining: list[int] = []
    clock = 0
    while waiting or remaining:
        while waiting and len(remaining) < k:
            remaining.append(waiting.popleft())
        remaining = [left - 1 for left in remaining if left > 1]
        clock += 1
    return clock
