"""Read a table as it is pasted from a paper, a spreadsheet or Markdown, and write it as an array."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from ...diagnostics import PseudoError
from ...source import fold

Rows = list[list[str]]
Index = tuple[int, ...]

UNDEFINED = "未定義の値"
_MAX_ELEMENTS = 10_000
_NUMBER = re.compile(r"[-+]?(?:\d+(?:\.\d+)?|\d{1,3}(?:,\d{3})+|∞)")
_WORDS = {"true": "true", "false": "false", "真": "true", "偽": "false"}
_WORDS |= dict.fromkeys(("", "-", "null", "未定義", UNDEFINED), UNDEFINED)
_COMMA = '[,，、](?=(?:[^"]*"[^"]*")*[^"]*$)'  # outside quotes
_QUOTED = re.compile(r'"[^"]*"|“[^”]*”|「[^」]*」|\{.*\}')


class Table(NamedTuple):
    """`cells` hold code. Each index is counted from 0, unless the paste numbered its rows or its columns itself."""

    cells: Mapping[Index, str]
    is_numbered: tuple[bool, ...]

    @property
    def first_number(self) -> int | None:
        return min(
            (at for index in self.cells for at, own in zip(index, self.is_numbered, strict=True) if own), default=None
        )

    def code(self, base: int) -> str:
        """What the numbers pass over is undefined."""
        if self.first_number is not None and self.first_number < base:
            raise PseudoError.of("gaps.below-first-index", number=self.first_number, base=base)
        cells = {
            tuple(at - base * own for at, own in zip(index, self.is_numbered, strict=True)): code
            for index, code in self.cells.items()
        }
        sizes = [max(places) + 1 for places in zip(*cells, strict=True)]
        if sizes[0] * (sizes[1:] or [1])[0] > _MAX_ELEMENTS:
            raise PseudoError.of("gaps.large-table", limit=_MAX_ELEMENTS)

        def written(index: Index) -> str:
            if len(index) == len(sizes):
                return cells.get(index, UNDEFINED)
            return "{" + ", ".join(written((*index, at)) for at in range(sizes[len(index)])) + "}"

        return written(())


class Paste:
    """A cell that is one of `names` stands for that variable. Any other word is a string."""

    def __init__(self, text: str, names: Collection[str] = ()) -> None:
        self._names = names
        self._rows = _split(text)
        if not self._rows:
            raise PseudoError.of("gaps.empty")

    def row(self, name: str) -> Table:
        """One dimension: a row or a column, picked by its heading if there are several, or a grid read row by row."""
        for rows in (self._rows, _turned(self._rows)):
            headed = [
                row for row in rows if len(row) > 1 and name in re.findall(r"\w+", _plain(row[0]), re.ASCII) + row[:1]
            ]
            if len(headed) == 1 and self._is_plain_data(headed[0][1:], rows):
                values = _trimmed(headed[0][1:])
                above = _trimmed(rows[0])[-len(values) :] if rows[0] is not headed[0] else []
                is_numbering = self._is_heading(rows[0][0]) and not re.match("[A-Za-z_]{2}", _plain(rows[0][0]))
                return self._listed(values, above if is_numbering or len(_trimmed(rows[0])) == len(values) else [])
        for rows in (self._rows, _turned(self._rows)):
            if len(rows) == 2 and (numbers := rows[0][self._is_heading(rows[0][0]) :]) and _counts_up(numbers):
                if len(rows[1]) - len(numbers) not in (0, 1):
                    raise PseudoError.of("gaps.ragged", row=2, count=len(rows[1]), wanted=len(rows[0]))
                return self._listed(rows[1][-len(numbers) :], numbers)
        return self._listed(self._unmixed([cell for row in self._rows for cell in row]), [])

    def grid(self) -> Table:
        """Two dimensions. Numbers are headings only beside a corner that is empty or a word."""
        rows, across, down = self._rows, [], []
        is_heading_row = _counts_up(rows[0]) or all(map(self._is_heading, rows[0]))
        if is_heading_row and len(rows) > 1 and len(rows[0]) == len(rows[1]) - 1:
            rows = [["", *rows[0]], *rows[1:]]
        _require_even(rows)
        top, left = rows[0][1:], [row[0] for row in rows[1:]]
        body = [cell for row in rows[1:] for cell in row[1:]]
        has_numbers = any(map(_is_number, body))
        has_corner = self._is_heading(rows[0][0]) and (_counts_up(top) or _counts_up(left))
        is_corner_empty = not rows[0][0]
        has_top = bool(top) and has_numbers and all(map(self._is_heading, top))
        has_left = bool(left) and has_numbers and all(map(self._is_heading, left))
        if has_top or has_corner:
            across, rows = top, rows[1:]
        if has_left or has_corner or (has_top and is_corner_empty):
            down, rows = left, [row[1:] for row in rows]
        starts = [int(_plain(each[0])) if _counts_up(each) else None for each in (down, across)]
        cells: dict[Index, str] = {
            (i, j): self._code(cell)
            for i, row in enumerate(rows, starts[0] or 0)
            for j, cell in enumerate(row, starts[1] or 0)
        }
        return Table(cells, tuple(start is not None for start in starts))

    def records(self, maker: str, fields: Sequence[str], dimensions: int) -> Table:
        """A row for each structure, under a row of field names. Columns before the fields give its indexes."""
        rows = self._rows
        if not set(fields) <= set(map(_plain, rows[0])):
            rows = _turned(rows)
        heading = list(map(_plain, rows[0]))
        if len(rows) < 2 or not set(fields) <= set(heading):
            raise PseudoError.of("gaps.no-heading", fields="、".join(fields))
        heading = [""] * (len(rows[1]) - len(heading) == dimensions) * dimensions + heading
        _require_even([heading, *rows[1:]])
        indexes = [tuple(map(_plain, row[:dimensions])) for row in rows[1:]]
        is_numbered = not set(fields) & set(heading[:dimensions]) and all(
            at.isdecimal() and len(at) < 10 for index in indexes for at in index
        )
        if (is_numbered and len(set(indexes)) < len(indexes)) or (dimensions > 1 and not is_numbered):
            raise PseudoError.of("gaps.no-indexes", count=dimensions)
        columns = [heading.index(field) for field in fields]
        cells = {
            tuple(map(int, index)) if is_numbered else (position,): (
                f"{maker}({', '.join(self._code(row[at]) for at in columns)})"
            )
            for position, (index, row) in enumerate(zip(indexes, rows[1:], strict=True))
        }
        return Table(cells, (is_numbered,) * dimensions)

    def _listed(self, values: Sequence[str], numbers: Sequence[str]) -> Table:
        start = int(_plain(numbers[0])) if _counts_up(numbers) else None
        return Table({(at,): self._code(cell) for at, cell in enumerate(values, start or 0)}, (start is not None,))

    def _is_plain_data(self, cells: Sequence[str], rows: Rows) -> bool:
        """False for the rest of a row of headings."""
        return len(rows) == 1 or not all(map(self._is_heading, cells)) or _counts_up(rows[0][1:])

    def _unmixed(self, cells: list[str]) -> list[str]:
        """A bare word among numbers could be a heading as well as a value."""
        words = [cell for cell in cells if cell and self._is_heading(cell)]
        if words and any(map(_is_number, cells)):
            raise PseudoError.of("gaps.heading-or-value", word=words[0])
        return cells

    def _is_heading(self, cell: str) -> bool:
        is_word = _plain(cell).lower() in _WORDS or _plain(cell) in self._names
        return not cell or not (is_word or _is_number(cell) or _QUOTED.fullmatch(cell))

    def _code(self, cell: str) -> str:
        plain = _plain(cell)
        if _is_number(cell):
            return plain.replace(",", "")
        if _QUOTED.fullmatch(cell) or plain in self._names:
            return cell
        return _WORDS.get(plain.lower()) or (f"「{cell}」" if '"' in cell else f'"{cell}"')


def _split(text: str) -> Rows:
    lines = [line for line in text.splitlines() if line.strip() and not re.fullmatch(r"[\s|:]*-{3}[-\s|:]*", line)]
    if any("\t" in line.strip() for line in lines):
        rows = [line.split("\t") for line in lines]
    elif all("|" in line for line in lines):
        rows = [line.strip().removeprefix("|").removesuffix("|").split("|") for line in lines]
    elif re.search(r"\d,\d{3}\s+\d|\d\s+\d+,\d{3}(?!\d)", text) and not re.search(r",(?!\d{3}(?!\d))", text):
        rows = [line.split() for line in lines]  # the commas group digits
    elif any(re.search("[,，、]", line) for line in lines):
        rows = [re.split(_COMMA, line.rstrip(",，、 ")) for line in lines]
    else:
        rows = [re.findall(rf"{_QUOTED.pattern}|\S+", line) for line in lines]
    return [cells for row in rows if any(cells := [cell.strip() for cell in row])]


def _plain(cell: str) -> str:
    return re.sub("^[−―ー–]", "-", fold(cell).strip())


def _is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(_plain(cell)))


def _counts_up(cells: Sequence[str]) -> bool:
    plain = list(map(_plain, cells))
    return len(cells) > 1 and any(plain == [str(first + at) for at in range(len(cells))] for first in (0, 1))


def _trimmed(cells: list[str]) -> list[str]:
    """A spreadsheet pads a short row to the length of the longest."""
    return cells[: max((at + 1 for at, cell in enumerate(cells) if cell), default=1)]


def _turned(rows: Rows) -> Rows:
    """Rows of unequal length have no columns."""
    return [list(column) for column in zip(*rows, strict=True)] if len(set(map(len, rows))) == 1 else rows


def _require_even(rows: Rows) -> None:
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise PseudoError.of("gaps.ragged", row=number, count=len(row), wanted=len(rows[0]))
