"""Dice that a seed decides, and that fall the same way on every computer."""

from hashlib import sha256

from ..problem.generation.dice import Dice


def seeded(*seed: int | str) -> Dice:
    """Hashed, so that neighbouring seeds, and one seed for two purposes, have nothing in common."""
    return Dice(int.from_bytes(sha256(ascii(seed).encode()).digest()[:8]))
