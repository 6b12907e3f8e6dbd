"""Several classes in one table: where each begins, and a class that is written only once for its rows."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ...diagnostics import PseudoError
from .header import Header
from .headings import plain
from .identity import (
    columns_about_students,
    is_about_group,
    is_about_student,
    is_typed_up,
    names_a_class,
    personal_columns,
)
from .sheets import Row

_DITTO = ("〃", "″", "同上", "々")
_BRACKETED = re.compile(r"[【■●◆]")
_NUMBER = re.compile(r"\d+番?")


class Block(NamedTuple):
    title: Row | None
    rows: list[Row]

    @property
    def name(self) -> str:
        return _alone_in(self.title).strip("【】[]■●◆ ") if self.title else ""


def find_blocks(header: Header, above: Row | None, rows: Sequence[Row], remarks: Collection[int]) -> list[Block]:
    """A block starts at a title, where the header comes again, or where the seats start again after an empty row.

    One without rows is a note, since its title heads nothing.
    """
    columns = personal_columns(dict(enumerate(header.texts))) if is_typed_up(header.texts) else {}
    students = [row for row in rows if not (row.number in remarks or _alone_in(row) or header.is_repeated_in(row))]
    seats = _numeric(columns.get("seat", ()), students)
    numbers = seats + _numeric(columns.get("number", ()), students)
    blocks = [Block(above if above and _is_title(above, ()) else None, [])]
    for before, row in zip([None, *rows], rows, strict=False):
        own = blocks[-1].rows
        if header.is_repeated_in(row):
            blocks += [Block(None, [])] if own else []
        elif row.number not in remarks:
            _refuse_another_header(header, row)
            is_after_gap = before and row.number > before.number + 1
            if _is_title(row, numbers):
                blocks.append(Block(row, []))
            elif is_after_gap and any(row.at(at).shown == each.at(at).shown for at in seats for each in own):
                blocks.append(Block(None, [row]))
            else:
                own.append(row)
    return blocks if blocks[0].rows else blocks[1:]


def _alone_in(row: Row) -> str:
    first, *others = (cell.shown for cell in row.cells if cell.text)
    return "" if others else first


def _numeric(columns: Sequence[int], rows: Sequence[Row]) -> list[int]:
    return [at for at in columns if rows and all(_NUMBER.fullmatch(row.at(at).shown) for row in rows)]


def _is_title(row: Row, numeric_columns: Sequence[int]) -> bool:
    """Alone in its row: a class, something in brackets, or words where every student has a number."""
    text = _alone_in(row)
    is_out_of_place = any(row.at(at).text for at in numeric_columns) and not _NUMBER.fullmatch(text)
    return bool(text) and (is_out_of_place or names_a_class(text) or bool(_BRACKETED.match(text)))


def _refuse_another_header(header: Header, row: Row) -> None:
    """The rows below it would be read by the wrong columns."""
    shared = {*filter(None, Header.of(row).texts)}.intersection(header.texts)
    if any(is_about_student(plain(text)) for text in shared):
        raise PseudoError.of("sheet.another-header", row=row.number, first=header.number)


def written_out(header: Header, rows: Sequence[Row], answers: Collection[int]) -> Sequence[Row]:
    """In a teacher's own table a ditto mark is the cell above it, and so is an empty cell for the class.

    An answer is never copied: the mark may be what the student wrote.
    """
    headings = [plain(text) for text in header.texts]
    if not is_typed_up(headings):
        return rows
    groups = [at for at, text in enumerate(headings) if is_about_group(text)]
    own = {*answers, *columns_about_students(header)}
    whole = list(rows[:1])
    for row in rows[1:]:
        cells = [row.at(at) for at in range(max(len(row.cells), len(headings)))]
        for at, cell in enumerate(cells):
            if (cell.text in _DITTO and at not in own) or (at in groups and not cell.text):
                cells[at] = whole[-1].at(at)
        whole.append(Row(row.number, cells))
    return whole
