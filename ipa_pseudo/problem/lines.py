"""A filled listing as lines to show, with each answer marked and the key's text kept back."""

from collections.abc import Iterator
from typing import NamedTuple

from ..diagnostics import Place
from ..source import Text


class Line(NamedTuple):
    row: int
    number: int
    parts: list[tuple[str, str | None]]
    """Stretches of text, each with the label of the answer that it belongs to."""


def shown_lines(filled: Text) -> Iterator[Line]:
    """Every line that has something on it. An answer borrowed from the key is one `[ オ ]`, however long."""
    end = -1
    masked: Place | None = None
    for string in filled.string.split("\n"):
        start, end = end + 1, end + 1 + len(string)
        parts: list[tuple[str, str | None]] = []
        for piece in filled.span(start, end).pieces:
            if not piece.is_hidden:
                parts.append((piece.text, piece.origin.blank))
            elif piece.home != masked:
                parts.append((f"[ {piece.origin.blank} ]", piece.origin.blank))
                masked = piece.home
        if any(text.strip() for text, _ in parts):
            home = filled.span(end - len(string.lstrip()), end).home
            yield Line(home.row, home.line, parts)
