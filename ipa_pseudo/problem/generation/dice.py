"""Chance that falls the same way everywhere."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")

_WORD = 64
_MULTIPLIER, _INCREMENT = 6364136223846793005, 1442695040888963407  # Knuth's MMIX generator


class Dice:
    """Not `random`, whose `choice` and `randrange` may change between versions of Python, and verdicts with them."""

    def __init__(self, seed: int = 1) -> None:
        self._state = seed

    def below(self, limit: int) -> int:
        bits = 0
        for _ in range((limit.bit_length() + 7) // 32 + 1):
            self._state = (self._state * _MULTIPLIER + _INCREMENT) % (1 << _WORD)
            bits = bits << 32 | self._state >> 32
        return bits % limit

    def one_in(self, times: int) -> bool:
        return self.below(times) == 0

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        rest = list(items)
        return [rest.pop(self.below(len(rest))) for _ in items]
