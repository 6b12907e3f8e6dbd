"""Dice that a seed decides, and that fall the same way on every computer."""

from hashlib import sha256

from ..problem.generation.dice import Dice


class SeededDice(Dice):
    def __init__(self, *seed: int | str) -> None:
        self._state = int.from_bytes(sha256(ascii(seed).encode()).digest()[:8])
