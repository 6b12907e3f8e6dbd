"""Decide which `while` lines close a `do`.

Usually the indentation gives a reading that nests properly. If not, all readings that do are followed at once. If more
than one is left, the one that agrees best with the indentation wins, and a tie is an error.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from ..diagnostics import PseudoError
from .clauses import CLOSERS, HEADERS, MAX_BLOCKS, MAX_LOOPS, Clause

_MAX_READINGS = 200

Stack = tuple[tuple[str, int], ...]  # the open blocks: their word and indentation
Closers: TypeAlias = "tuple[int, Closers] | None"  # linked, so that adding one copies nothing


class _Reading(NamedTuple):
    disagreements: int = 0
    closers: Closers = None
    tie: tuple[Closers, Closers] | None = None


def closing_whiles(clauses: Sequence[Clause]) -> frozenset[int] | None:
    """Their positions in `clauses`, or None if no reading nests properly."""
    if all(clause.word != "do" for clause in clauses):
        return frozenset()
    best = _best_reading(clauses, 1)
    if best is None or best.disagreements:
        best = _best_reading(clauses, _MAX_READINGS)
    if best and best.tie:
        one, other = map(_positions, best.tie)
        raise PseudoError.of("syntax.unclear-do", clauses[min(one ^ other)].span.place)
    return best and _positions(best.closers)


def _positions(closers: Closers) -> frozenset[int]:
    positions = []
    while closers:
        position, closers = closers
        positions.append(position)
    return frozenset(positions)


def _best_reading(clauses: Sequence[Clause], most: int) -> _Reading | None:
    readings: dict[Stack, _Reading] = {(): _Reading()}
    for position, clause in enumerate(clauses):
        if not clause.word:
            continue
        following: dict[Stack, _Reading] = {}
        for stack, reading in readings.items():
            for new_stack, new in _continuations(stack, reading, position, clause):
                rival = following.get(new_stack)
                if rival is None or new.disagreements < rival.disagreements:
                    following[new_stack] = new
                elif new.disagreements == rival.disagreements:
                    following[new_stack] = rival._replace(tie=(rival.closers, new.closers))
        readings = dict(sorted(following.items(), key=lambda item: item[1].disagreements)[:most])
    return readings.get(())


def _continuations(stack: Stack, reading: _Reading, position: int, clause: Clause) -> Iterator[tuple[Stack, _Reading]]:
    word = clause.word
    innermost, indent = stack[-1] if stack else ("", 0)
    if word == "while" and innermost == "do":
        looks_nested = clause.indent > indent
        disagreements, closers, tie = reading
        yield stack[:-1], _Reading(disagreements + looks_nested, (position, closers), tie)
        if sum(opener != "if" for opener, _ in stack) <= MAX_LOOPS:
            yield (*stack, (word, 0)), _Reading(disagreements + (not looks_nested), closers, tie)
    elif word in ("if", "while", "for", "do"):
        if len(stack) <= MAX_BLOCKS:
            yield (*stack, (word, clause.indent if word == "do" else 0)), reading
    elif word in ("endif", "endwhile", "endfor"):
        if CLOSERS.get(innermost) == word:
            yield stack[:-1], reading
    elif word in ("elseif", "else"):
        if innermost == "if":
            yield stack, reading
    elif not (stack and word in (*HEADERS, "endfunction", "endclass", "■")):
        yield stack, reading
