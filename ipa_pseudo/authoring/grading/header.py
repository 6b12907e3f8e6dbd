"""The header row, and how a message or an option names one of its columns."""

from __future__ import annotations

from itertools import zip_longest
from typing import NamedTuple

from ...diagnostics import PseudoError
from .headings import plain
from .sheets import Row

_SHOWN_CHARACTERS = 30


class Header(NamedTuple):
    number: int
    texts: list[str]

    @classmethod
    def of(cls, row: Row) -> Header:
        return cls(row.number, [" ".join(cell.shown.split()) for cell in row.cells])

    def is_repeated_in(self, row: Row) -> bool:
        """As it is where two classes were pasted together."""
        return all(one == other for one, other in zip_longest(Header.of(row).texts, self.texts, fillvalue=""))

    def describe(self, *columns: int) -> str:
        return "、".join(f"{letter(column)}列「{_clipped(self.texts[column])}」" for column in columns)

    def find(self, name: str, option: str) -> int:
        """The column with that heading, or else that letter, or else the one heading that contains it."""
        wanted = plain(name).casefold()
        texts = [plain(text).casefold() for text in self.texts]
        found = (
            [column for column, text in enumerate(texts) if text == wanted]
            or [column for column in range(len(texts)) if letter(column).casefold() == wanted.removesuffix("列")]
            or [column for column, text in enumerate(texts) if wanted in text]
        )
        if len(found) != 1:
            columns = found or [column for column, text in enumerate(texts) if text]
            raise PseudoError.of("sheet.which-column", option=option, text=name, columns=self.describe(*columns))
        return found[0]


def letter(column: int) -> str:
    """A, B, … Z, AA, for a column counted from 0."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def _clipped(text: str) -> str:
    return text if len(text) <= _SHOWN_CHARACTERS else text[:_SHOWN_CHARACTERS] + "…"
