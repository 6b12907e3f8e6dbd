"""The lines of the sign, by the standard library's wrapping of the whole sentence."""

from textwrap import wrap


def solve(words: list[str], width: int) -> list[str]:
    return wrap(" ".join(words), width)
