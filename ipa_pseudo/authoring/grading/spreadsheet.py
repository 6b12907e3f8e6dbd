"""Write pages of cells as an xlsx file. Text stays text, and a formula is stored with its value."""

from __future__ import annotations

import io
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from ...diagnostics import display_width

MAX_CELL_LENGTH = 32_767  # Excel's, in UTF-16 units

_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_CUT = "…（セルに入りきらないので、残りの {:,} 文字を省略しました）"
_MAX_COLUMN_WIDTH = 60
_HEADING = {"bold": True, "bg_color": "#E7E6E6"}
_TO_FILL_IN = {"bg_color": "#DDEBF7", "border": 1, "border_color": "#9DB7D1"}


class Formula(NamedTuple):
    """`value` is for the readers that do not calculate: a preview, Excel's protected view, pandas."""

    text: str
    value: str | float


Content = str | float | Formula
Line = Sequence[Content]


class Page(NamedTuple):
    title: str
    lines: Sequence[Line]
    """The headings first."""
    entries: Mapping[str, Sequence[str] | str] = {}
    """By heading, the columns to fill in, each with what its drop-down offers: words, or a range."""
    formats: Mapping[str, str] = {}
    """By heading, a number format."""
    frozen_columns: int = 0
    is_hidden: bool = False


def fitted(text: str) -> str:
    """As a cell can hold it. What has to be cut says so."""
    text = _NOT_IN_XML.sub("\ufffd", text)
    units = text.encode("utf-16-le")
    if len(units) <= 2 * MAX_CELL_LENGTH:
        return text
    kept = units[: 2 * (MAX_CELL_LENGTH - 2 * len(_CUT))].decode("utf-16-le", "ignore")
    return kept + _CUT.format(len(text) - len(kept))


def as_xlsx(pages: Sequence[Page], highlighted: str) -> bytes:
    """A cell is yellow for as long as it reads `highlighted`."""
    from xlsxwriter import Workbook

    data = io.BytesIO()
    with Workbook(data, {"in_memory": True}) as book:
        style = cache(lambda **own: book.add_format({"valign": "top", "text_wrap": True} | own))
        yellow = book.add_format({"bg_color": "#FFF2CC"})
        for page in pages:
            sheet = book.add_worksheet(page.title)
            for column, heading in enumerate(page.lines[0]):
                _write_column(sheet, page, column, str(heading), style)
            area = 0, 0, len(page.lines) - 1, len(page.lines[0]) - 1
            rule = {"type": "cell", "criteria": "==", "value": f'"{highlighted}"', "format": yellow}
            sheet.conditional_format(1, *area[1:], rule)
            sheet.autofilter(*area)
            sheet.freeze_panes(1, page.frozen_columns)
            if page.is_hidden:
                sheet.hide()
    return data.getvalue()


def _write_column(sheet: Any, page: Page, column: int, heading: str, style: Callable[..., object]) -> None:
    contents = [line[column] if column < len(line) else "" for line in page.lines]
    own = _TO_FILL_IN if heading in page.entries else {}
    # Text is still text after an edit. An entry is not, since points are typed there.
    plain = style(num_format=page.formats.get(heading, "General"), **own)
    textual = plain if own else style(num_format="@")
    for row, content in enumerate(contents):
        if isinstance(content, Formula):
            sheet.write_formula(row, column, content.text, plain, content.value)
        elif not isinstance(content, str):
            sheet.write_number(row, column, content, plain)
        elif content:
            _write_text(sheet, row, column, fitted(content), textual if row else style(**_HEADING))
        elif own:
            sheet.write_blank(row, column, None, plain)
    if (offered := page.entries.get(heading)) and len(contents) > 1:
        sheet.data_validation(
            1, column, len(contents) - 1, column, {"validate": "list", "source": offered, "show_error": False}
        )
    values = [each.value if isinstance(each, Formula) else each for each in contents]
    texts = [*(each for each in values if isinstance(each, str)), "　" * 5 * bool(own)]
    widest = max(display_width(part[:_MAX_COLUMN_WIDTH]) for text in texts for part in text.split("\n"))
    sheet.set_column(column, column, min(widest + 4, _MAX_COLUMN_WIDTH))


def _write_text(sheet: Any, row: int, column: int, text: str, style: object) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for markup of its own
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], style)
    else:
        sheet.write_string(row, column, text, style)
