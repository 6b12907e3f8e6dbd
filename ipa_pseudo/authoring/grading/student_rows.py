"""The rows below a header that are students' papers."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ...diagnostics import Diagnostic, PseudoError
from .blocks import find_blocks
from .cells import Cell
from .header import Header
from .headings import plain
from .identity import columns_about_students, is_about_group
from .sheets import Row, Table, listed

_TOTAL = re.compile(
    r"(?:(?:全体?|クラス|学年|グループ)の?|(?:overall|group) )?"
    "(?:[合総小]?計|平均点?|最[高低]点?|[正誤][解答]者?[数率]|人数|total|average)",
    re.IGNORECASE,
)
_FOR_MARKING = re.compile(
    r"(?:[A-Z]版? ?の?)?(?:正[解答]例?|模範解答|[解回]答例?|(?:記入|入力)?例|見本|配点|満点|単位)(?: ?\(?[A-Z]版?)?"
)
_UNIT = re.compile(r"[(\[]?(?::?-+:?|点|回|個|%|記号|数値)[)\]]?")
_NOTE = re.compile("※|注[:：)）]|備考|以上$|```")
_ABSENT = re.compile("欠席?|[公病]欠|未受験|未提出|absent", re.IGNORECASE)


class Students(NamedTuple):
    header: Header
    rows: Sequence[Row]
    notices: list[Diagnostic]


def find_students(table: Table, position: int) -> Students:
    """If the rows come in several blocks, they and the header gain a column that names the block."""
    if table.broken_at:
        raise PseudoError.of("sheet.quotation", row=table.broken_at)
    header, below = Header.of(table.rows[position]), table.rows[position + 1 :]
    personal = columns_about_students(header)
    remarks = {row.number for row in below if _is_remark(row, personal) and not header.is_repeated_in(row)}
    blocks = find_blocks(header, table.rows[position - 1] if position else None, below, remarks)
    remarks |= {block.title.number for block in blocks if block.title and not block.rows}
    blocks = [block for block in blocks if block.rows]
    if not blocks:
        raise PseudoError.of("sheet.no-rows", row=header.number)
    left_out = [row for row in below if row.number in remarks]
    notices = [Diagnostic("sheet.remarks", rows=listed(left_out))] if left_out else []
    if len(blocks) == 1:
        return Students(header, blocks[0].rows, notices)
    is_by_class = all(block.title for block in blocks) and not any(map(is_about_group, header.texts))
    end = len(header.texts)  # what lies beyond the header stays beyond it, and is reported
    rows = [
        Row(row.number, [*map(row.at, range(end)), Cell(block.name or f"{at}つ目の表"), *row.cells[end:]])
        for at, block in enumerate(blocks, 1)
        for row in block.rows
    ]
    return Students(Header(header.number, [*header.texts, "クラス" if is_by_class else "表の区切り"]), rows, notices)


def without_absentees(
    header: Header, rows: Sequence[Row], answers: Collection[int]
) -> tuple[Sequence[Row], list[Diagnostic]]:
    """An absentee's row says so, and holds no answer. Where only one answer is asked for, `欠席` may well be it."""

    def is_absent(row: Row) -> bool:
        says_so = [at for at, cell in enumerate(row.cells) if _ABSENT.fullmatch(cell.shown)]
        return bool(says_so) and not any(row.at(at).text for at in answers if at not in says_so or len(answers) == 1)

    absent: list[Row] = []
    present: list[Row] = []
    for row in rows:
        (absent if is_absent(row) else present).append(row)
    if not present:
        raise PseudoError.of("sheet.no-rows", row=header.number)
    return present, [Diagnostic("sheet.absent", rows=listed(absent))] if absent else []


def _is_remark(row: Row, personal: Sequence[int]) -> bool:
    """The key, points, units or a sample, a total with nothing but figures beside it, or a note alone in its row."""
    first, *others = (cell.shown for cell in row.cells if cell.text)
    names = [row.at(at).shown for at in personal]
    is_for_marking = any(_FOR_MARKING.fullmatch(plain(text).strip("【】()[]:")) for text in (first, *names))
    if (others and is_for_marking) or "記入例" in others[:1]:
        return True
    if all(_UNIT.fullmatch(plain(text)) for text in (first, *others)):
        return True
    if _TOTAL.fullmatch(first):
        return all(re.fullmatch(r"[-\d.,%]+人?|[=#].*", text) for text in others)
    return not others and bool(_NOTE.match(first))
