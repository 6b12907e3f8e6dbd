"""Decide which `while` lines close a `do`.

All readings that nest properly are followed at once. If more than one is left, the one that agrees best with the
indentation wins, and a tie is an error.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..diagnostics import PseudoError
from .clauses import CLOSERS, HEADERS, Clause

_MAX_READINGS = 200

Stack = tuple[tuple[str, int], ...]  # the open blocks: their word and indentation


class _Reading(NamedTuple):
    disagreements: int
    closers: frozenset[int]
    tied_at: int | None = None


def closing_whiles(clauses: Sequence[Clause]) -> frozenset[int] | None:
    """Their positions in `clauses`, or None if no reading nests properly."""
    if all(clause.word != "do" for clause in clauses):
        return frozenset()
    readings: dict[Stack, _Reading] = {(): _Reading(0, frozenset())}
    for position, clause in enumerate(clauses):
        following: dict[Stack, _Reading] = {}
        for stack, reading in readings.items():
            for new_stack, new in _continuations(stack, reading, position, clause):
                rival = following.get(new_stack)
                if rival is None or new.disagreements < rival.disagreements:
                    following[new_stack] = new
                elif new.disagreements == rival.disagreements:
                    following[new_stack] = rival._replace(tied_at=min(rival.closers ^ new.closers))
        readings = dict(sorted(following.items(), key=lambda item: item[1].disagreements)[:_MAX_READINGS])
    best = readings.get(())
    if best and best.tied_at is not None:
        raise PseudoError.of("syntax.unclear-do", clauses[best.tied_at].span.place)
    return best.closers if best else None


def _continuations(stack: Stack, reading: _Reading, position: int, clause: Clause) -> Iterator[tuple[Stack, _Reading]]:
    word = clause.word
    innermost, indent = stack[-1] if stack else ("", 0)
    if word == "while" and innermost == "do":
        looks_nested = clause.indent > indent
        disagreements, closers, tied_at = reading
        yield stack[:-1], _Reading(disagreements + looks_nested, closers | {position}, tied_at)
        yield (*stack, (word, 0)), _Reading(disagreements + (not looks_nested), closers, tied_at)
    elif word in ("if", "while", "for", "do"):
        yield (*stack, (word, clause.indent if word == "do" else 0)), reading
    elif word in ("endif", "endwhile", "endfor"):
        if CLOSERS.get(innermost) == word:
            yield stack[:-1], reading
    elif word in ("elseif", "else"):
        if innermost == "if":
            yield stack, reading
    elif not (stack and word in (*HEADERS, "endfunction", "endclass", "■")):
        yield stack, reading
