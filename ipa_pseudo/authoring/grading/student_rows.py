"""The rows below a header that are students', each with its class even where the sheet writes that only once."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ...diagnostics import Diagnostic, PseudoError
from .cells import Cell
from .header import Header
from .headings import plain
from .identity import is_about_group, is_about_student, is_typed_up, names_a_class
from .sheets import Row, Table, listed

_TOTAL = re.compile("[合総小]?計|平均点?|最[高低]点?|[正誤][解答]者?[数率]|人数|total|average", re.IGNORECASE)
_FOR_MARKING = re.compile("正[解答]例?|模範解答|[解回]答例?|(?:記入|入力)?例|見本|配点|満点|単位")
_NOTE = re.compile("※|注[:：)）]|備考|以上$|```")
_DITTO = ("〃", "″", "同上", "々")


class Students(NamedTuple):
    header: Header
    rows: Sequence[Row]
    notices: list[Diagnostic]


def find_students(table: Table, position: int) -> Students:
    """If the rows come in several blocks, they and the header gain a column that names the block."""
    if table.broken_at:
        raise PseudoError.of("sheet.quotation", row=table.broken_at)
    header = Header.of(table.rows[position])
    remarks = [row for row in table.rows[position + 1 :] if _is_remark(row) and not header.is_repeated_in(row)]
    blocks = _blocks(table, position, {row.number for row in remarks})
    if not blocks:
        raise PseudoError.of("sheet.no-rows", row=header.number)
    notices = [Diagnostic("sheet.remarks", rows=listed(remarks))] if remarks else []
    rows = _written_out(header, [row for _, own in blocks for row in own])
    if len(blocks) == 1:
        return Students(header, rows, notices)
    is_by_class = all(title for title, _ in blocks) and not any(map(is_about_group, header.texts))
    names = [title or f"{at}つ目の表" for at, (title, own) in enumerate(blocks, 1) for _ in own]
    end = len(header.texts)  # what lies beyond the header stays beyond it, and is reported
    rows = [
        Row(row.number, [*map(row.at, range(end)), Cell(name), *row.cells[end:]])
        for row, name in zip(rows, names, strict=True)
    ]
    return Students(Header(header.number, [*header.texts, "クラス" if is_by_class else "表の区切り"]), rows, notices)


def _blocks(table: Table, position: int, left_out: Collection[int]) -> list[tuple[str, list[Row]]]:
    """A block starts at a title such as `2組`, or where the header comes again."""
    header = Header.of(table.rows[position])
    blocks: list[tuple[str, list[Row]]] = [(_title(table.rows[position - 1]) if position else "", [])]
    for row in table.rows[position + 1 :]:
        if title := _title(row):
            blocks.append((title, []))
        elif header.is_repeated_in(row):
            blocks += [("", [])] if blocks[-1][1] else []
        elif row.number not in left_out:
            blocks[-1][1].append(row)
    return [block for block in blocks if block[1]]


def _title(row: Row) -> str:
    first, *others = (cell.shown for cell in row.cells if cell.text)
    return first.strip("【】[]■●◆ ") if not others and names_a_class(first) and not _NOTE.match(first) else ""


def _written_out(header: Header, rows: Sequence[Row]) -> list[Row]:
    """A ditto mark is the cell above it. So is an empty cell for the class, unless each student filled in a form."""
    headings = [plain(text) for text in header.texts]
    groups = [at for at, text in enumerate(headings) if is_about_group(text)] if is_typed_up(headings) else []
    own = [at for at, text in enumerate(headings) if is_about_student(text)]
    whole = list(rows[:1])
    for row in rows[1:]:
        cells = [row.at(at) for at in range(max(len(row.cells), len(headings)))]
        for at, cell in enumerate(cells):
            if (cell.text in _DITTO and at not in own) or (at in groups and not cell.text):
                cells[at] = whole[-1].at(at)
        whole.append(Row(row.number, cells))
    return whole


def _is_remark(row: Row) -> bool:
    """The key, the points or a sample, a total with nothing but figures beside it, or a note alone in its row."""
    first, *others = (cell.shown for cell in row.cells if cell.text)
    if (others and _FOR_MARKING.fullmatch(plain(first).strip("【】()[]:"))) or "記入例" in others[:1]:
        return True
    if _TOTAL.fullmatch(first):
        return all(re.fullmatch(r"[-\d.,%]+人?|[=#].*", text) for text in others)
    return not others and bool(_NOTE.match(first))
