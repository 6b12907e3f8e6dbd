"""A candidate's attempts at one problem, as the page and the terminal both log them."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from ..problem import Problem

Kind = Literal["missed", "solved", "hint", "key", "afresh"]
"""`key`: the key was shown. `afresh`: the problem was set again, so what follows is a new round."""
KINDS: tuple[Kind, ...] = get_args(Kind)


class Entry(NamedTuple):
    kind: Kind
    at: int
    """In milliseconds since 1970."""


class Round(NamedTuple):
    at: int
    is_clean: bool
    """Solved at the first try, with no help."""


def has_blanks(problem: Problem) -> bool:
    """Line edits count, and so do blanks whose key is not known."""
    return bool(problem.spec.key or problem.blank_labels)


def knows_key(entries: Sequence[Entry]) -> bool:
    return any(entry.kind in ("solved", "key") for entry in entries)


def rounds_of(entries: Sequence[Entry]) -> list[Round]:
    """Those that have an outcome. The first verdict, or sight of the key, settles a round."""
    rounds, is_settled, is_hinted = [], False, False
    for kind, at in entries:
        if kind == "afresh":
            is_settled = is_hinted = False
        elif kind == "hint":
            is_hinted = True
        elif not is_settled:
            is_settled = True
            rounds.append(Round(at, is_clean=kind == "solved" and not is_hinted))
    return rounds
