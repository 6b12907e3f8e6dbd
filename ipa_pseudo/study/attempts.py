"""A candidate's attempts at one problem, as the page and the terminal both log them."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from ..problem import Problem

Kind = Literal["missed", "solved", "hint", "key", "afresh"]
"""`key`: the key was shown. `afresh`: the problem was set again, so what follows is a new round."""
KINDS = get_args(Kind)


class Entry(NamedTuple):
    kind: Kind
    at: int
    """In milliseconds since 1970."""


def has_blanks(problem: Problem) -> bool:
    """Line edits count, and so do blanks whose key is not known."""
    return bool(problem.spec.key or problem.blank_labels)


def knows_key(entries: Sequence[Entry]) -> bool:
    return any(entry.kind in ("solved", "key") for entry in entries)
