"""The symbols of JIS X 0121, each made large enough for its words."""

from collections.abc import Sequence
from enum import StrEnum, auto
from math import ceil
from typing import NamedTuple

from ...diagnostics import Place
from .lettering import LINE_HEIGHT, LONGEST_LINE, Words, width_of, wrapped

CORNER = 12  # what a loop limit loses at a corner, and how far input and output lean
BAR = 8  # from the side of a predefined process to its inner line

_PADDING = 10
_LEAST_HALF_WIDTH = 70
_LONGEST_IN_DECISION = 190


class Kind(StrEnum):
    TERMINAL = auto()
    PROCESS = auto()
    PREDEFINED = auto()
    DATA = auto()
    DECISION = auto()
    LOOP_START = auto()
    LOOP_END = auto()
    CONNECTOR = auto()


_SIDES = {Kind.PREDEFINED: BAR, Kind.DATA: CORNER, Kind.LOOP_START: CORNER // 2, Kind.LOOP_END: CORNER // 2}


class Symbol(NamedTuple):
    kind: Kind
    lines: Sequence[Words]
    half_width: int
    half_height: int
    place: Place | None
    marker: str | None


def symbol(kind: Kind, *paragraphs: Words, place: Place | None = None, marker: str | None = None) -> Symbol:
    limit = _LONGEST_IN_DECISION if kind is Kind.DECISION else LONGEST_LINE
    lines = [line for words in paragraphs for line in wrapped(words, limit)]
    return Symbol(kind, lines, *_half_size(kind, lines), place, marker)


def _half_size(kind: Kind, lines: Sequence[Words]) -> tuple[int, int]:
    across, down = ceil(max(map(width_of, lines)) / 2), len(lines) * LINE_HEIGHT // 2
    match kind:
        case Kind.CONNECTOR:
            return across + _PADDING, across + _PADDING
        case Kind.DECISION:
            height = 2 * down + 6
            # The corner of each line that is farthest from the centre must be inside the rhombus.
            edges = (
                max(abs(row * LINE_HEIGHT - down), abs((row + 1) * LINE_HEIGHT - down)) for row in range(len(lines))
            )
            widths = ((width_of(line) / 2 + 2) / (1 - edge / height) for line, edge in zip(lines, edges, strict=True))
            return max(ceil(max(widths)), _LEAST_HALF_WIDTH), height
        case Kind.TERMINAL:
            return max(across + down + 4, _LEAST_HALF_WIDTH - 20), down + 4
    return max(across + _PADDING + _SIDES.get(kind, 0), _LEAST_HALF_WIDTH), down + 5
