"""Lay out the choices for a page of A4."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ...diagnostics import display_width
from ...problem import Choice, texts_of
from ...source import is_line_edit

_PAGE_COLUMNS = 84
_LABEL_COLUMNS = 7


class Layout(NamedTuple):
    headings: list[str]
    """The blanks, where the choices make a table. Otherwise each choice is one cell."""
    cells: dict[str, list[str]]

    @property
    def per_row(self) -> int:
        """How many choices of one cell stand side by side."""
        widest = max(display_width(line) for cells in self.cells.values() for line in cells[0].split("\n"))
        room = _PAGE_COLUMNS // (widest + _LABEL_COLUMNS)
        return 4 if room >= 4 else 2 if room >= 2 else 1


def layout_of(choices: Mapping[str, Choice]) -> Layout:
    blanks = in_order(blank for choice in choices.values() for blank in choice.fills)
    cells = {
        label: [texts_of(choice.fills).get(blank, "") for blank in blanks] or [choice.text]
        for label, choice in choices.items()
    }
    return Layout(blanks if len(blanks) > 1 or any(map(is_line_edit, blanks)) else [], cells)


def in_order(labels: Iterable[str]) -> list[str]:
    return sorted(set(labels), key=lambda label: label.zfill(3) if label.isdecimal() else label)
