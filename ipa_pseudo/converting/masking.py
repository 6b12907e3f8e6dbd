"""Put the blanks back where the key filled them. Only the result is converted, so no detail can depend on the key."""

from collections.abc import Iterator
from itertools import groupby

from ..diagnostics import PseudoError
from ..engine import Program
from ..source import Text, is_line_edit
from ..source.blanks import UNLABELLED
from ..source.text import Piece


def without_key(program: Program) -> Program:
    if not any(text.span().is_hidden for text in program.texts):
        return program
    *given, listing = (Text(_masked(text)) for text in program.texts)
    division = "integer" if program.unit.drops_fractions else "real"
    return Program(listing, given, index_base=program.index_base, division=division, is_partial=True)  # type: ignore[arg-type]


def _masked(text: Text) -> Iterator[Piece]:
    for box, pieces in groupby(text.pieces, lambda piece: piece.is_hidden and (piece.home, piece.origin.blank)):
        if not box:
            yield from pieces
            continue
        home, label = box
        if label is None or is_line_edit(label):
            raise PseudoError.of("problem.would-expose-key")
        yield Piece(f"【{'' if label == UNLABELLED else label}】", home._replace(blank=label), is_hidden=True)
