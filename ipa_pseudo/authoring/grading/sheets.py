"""Read a CSV, TSV or xlsx file into tables of cells. The content decides the format, whatever the file's name."""

import csv
import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from ...diagnostics import PseudoError, suggestion
from ...source import decode
from .cells import Cell, formula_cell, stored_cell, text_cell

MAX_SHEET_BYTES = 50 << 20

_MAX_LISTED = 10
_DELIMITERS = ",\t;|"
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t]*\n', re.IGNORECASE)
_STRICT = b"purl.oclc.org/ooxml"  # the namespaces of Strict Open XML, which openpyxl does not know
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


class Row(NamedTuple):
    number: int
    """As a spreadsheet shows it."""
    cells: Sequence[Cell]

    def at(self, column: int | None) -> Cell:
        return self.cells[column] if column is not None and column < len(self.cells) else Cell()

    def with_cell(self, column: int, cell: Cell) -> "Row":
        return Row(self.number, [*map(self.at, range(column)), cell, *self.cells[column + 1 :]])


class Table(NamedTuple):
    """The rows that hold anything. `broken_at` is the row at which a quotation mark stopped the reading."""

    rows: Sequence[Row]
    worksheet: str | None = None
    broken_at: int | None = None


def listed(rows: Sequence[Row]) -> str:
    numbers = "、".join(str(row.number) for row in rows[:_MAX_LISTED])
    return f"{numbers}行目" + (f"など {len(rows)} 行" if len(rows) > _MAX_LISTED else "")


def read_tables(name: str, data: bytes, worksheet: str | None = None) -> list[Table]:
    """A workbook's visible worksheets, or a text file as each delimiter splits it."""
    if len(data) > MAX_SHEET_BYTES:
        raise PseudoError.of("file.too-large", name=name, megabytes=MAX_SHEET_BYTES >> 20)
    if is_workbook(data):
        return _worksheets(data, name, worksheet)
    text = decode(_with_byte_order_mark(data), name, limit=MAX_SHEET_BYTES + 2)
    declared = _SEPARATOR_LINE.match(text)
    text = text[declared.end() :] if declared else text
    csv.field_size_limit(MAX_SHEET_BYTES)
    return [_split(text, mark) for mark in (declared[1] if declared else _DELIMITERS) if mark in text or mark == ","]


def sheet_bytes(path: Path) -> bytes:
    """No more than it takes for `read_tables` to see that the file is too large."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_SHEET_BYTES + 1)
    except FileNotFoundError:
        neighbours = [other.name for other in path.parent.glob("*")]
        raise PseudoError.of("file.missing", name=path, nearby=suggestion(path.name, neighbours)) from None
    except (OSError, ValueError):
        raise PseudoError.of("file.unreadable", name=path) from None


def _with_byte_order_mark(data: bytes) -> bytes:
    """UTF-16 without its mark shows by the zero bytes of its delimiters, which all fall on one side."""
    even, odd = data[::2].count(0), data[1::2].count(0)
    if data.startswith((b"\xff\xfe", b"\xfe\xff", b"\0\0")) or max(even, odd) * 20 <= len(data):
        return data
    return (b"\xff\xfe" if odd > even else b"\xfe\xff") + data


def _split(text: str, delimiter: str) -> Table:
    records: list[list[str]] = []
    broken_at = None
    try:
        records.extend(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        # Google's TSV quotes nothing, so an answer may well open with a quotation mark.
        unquoted = [line.split("\t") for line in text.split("\n")]
        if delimiter == "\t" and len({len(record) for record in unquoted if any(record)}) == 1:
            records = unquoted
        else:
            broken_at = len(records) + 1
    rows = (Row(number, [text_cell(field) for field in record]) for number, record in enumerate(records, 1))
    return Table(list(filter(_holds_anything, rows)), broken_at=broken_at)


def _holds_anything(row: Row) -> bool:
    return any(cell.text for cell in row.cells)


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


@contextmanager
def reading_workbook(name: str, data: bytes) -> Iterator[None]:
    """Turns whatever openpyxl raises or warns of into a message, or into nothing."""
    try:
        with ZipFile(io.BytesIO(data)) as archive, archive.open("_rels/.rels") as relations:
            if _STRICT in relations.read(1 << 16):
                raise PseudoError.of("sheet.strict", name=name)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which hold no answers
            yield
    except PseudoError:
        raise
    except Exception:  # openpyxl lets through whatever its ZIP and XML readers raise
        raise PseudoError.of("sheet.unreadable", name=name) from None


def _worksheets(data: bytes, name: str, wanted: str | None) -> list[Table]:
    with reading_workbook(name, data):
        found = list(_read_workbook(data))
    tables = [table for table, is_visible in found if (table.worksheet == wanted if wanted else is_visible)]
    if wanted and not tables:
        names = "、".join(str(table.worksheet) for table, _ in found)
        raise PseudoError.of("cli.bad-value", option="--sheet", text=wanted, wanted=f"{names} のどれか")
    return tables


def _read_workbook(data: bytes) -> Iterator[tuple[Table, bool]]:
    from openpyxl import load_workbook

    typed, computed = (load_workbook(io.BytesIO(data), read_only=True, data_only=only) for only in (False, True))
    for page, values in zip(typed.worksheets, computed.worksheets, strict=True):
        for each in (page, values):
            each.reset_dimensions()  # a wrong stated size would cut rows off
        rows = []
        for number, (sources, results) in enumerate(zip(page.iter_rows(), values.iter_rows(), strict=True), 1):
            cells = []
            for source, result in zip_longest(sources, results):
                cell = stored_cell(result.value, result.number_format or "")
                is_formula = source.data_type == "f"
                cells.append(
                    formula_cell(str(getattr(source.value, "text", source.value)), cell) if is_formula else cell
                )
            rows.append(Row(number, cells))
        yield Table(list(filter(_holds_anything, rows)), page.title), page.sheet_state == "visible"
