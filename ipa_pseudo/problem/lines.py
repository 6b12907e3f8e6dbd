"""A filled listing as lines to show, with each answer marked and the key's text kept back."""

from collections.abc import Iterator
from typing import NamedTuple

from ..diagnostics import Place
from ..source import Span, Text
from ..source.text import Piece


class Line(NamedTuple):
    row: int
    number: int
    parts: list[tuple[str, str | None]]
    """Stretches of text, each with the label of the answer that it belongs to."""


def shown_lines(filled: Text, *, as_printed: bool = False) -> Iterator[Line]:
    """Every line that has something on it. An answer borrowed from the key is one `[ オ ]`, however long.

    With `as_printed`, a phrase keeps its own words instead of the code that it stands for.
    """
    end = -1
    told: set[Place] = set()
    for string in filled.string.split("\n"):
        start, end = end + 1, end + 1 + len(string)
        parts = list(_parts(filled.span(start, end), told, as_printed=as_printed))
        if any(text.strip() for text, _ in parts):
            home = filled.span(end - len(string.lstrip()), end).home
            yield Line(home.row, home.line, parts)


def printed_words(span: Span) -> str:
    """As `Span.shown`, but a phrase keeps its own words."""
    return " ".join("".join(text for text, _ in _parts(span, set(), as_printed=True)).split())


def _parts(span: Span, told: set[Place], *, as_printed: bool) -> Iterator[tuple[str, str | None]]:
    """`told` collects the blanks and phrases that have had their one part."""
    for piece in span.pieces:
        if not (piece.is_hidden or (as_printed and _is_phrase(piece))):
            yield piece.text, piece.origin.blank
        elif piece.home not in told:
            told.add(piece.home)
            yield f"[ {piece.origin.blank} ]" if piece.is_hidden else piece.home.text, piece.origin.blank


def _is_phrase(piece: Piece) -> bool:
    """All else that is put into a listing is an answer, and has a label."""
    return piece.origin.host is not None and piece.origin.blank is None
