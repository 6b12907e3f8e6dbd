"""A workbook to type a paper test's answers into, with headings that `find_layout` reads."""

import io

from ..quiz import Quiz
from .questions import WHOLE
from .roster import Roster

_DETAILS = {"number": "学籍番号", "group": "クラス", "seat": "出席番号", "name": "氏名", "mail": "メールアドレス"}
_WIDTH = 18


def empty_sheet(quiz: Quiz, roster: Roster = ()) -> bytes:
    """Every cell is text, or Excel would make a date of `1-2` and a formula of `-x`."""
    from xlsxwriter import Workbook

    details = [kind for kind in _DETAILS if any(getattr(student, kind) for student in roster)] or ["number", "name"]
    items = [f"問{at + 1}" if label == WHOLE else f"問{at + 1} {label}" for at, label in quiz.points]
    headings = [*(_DETAILS[kind] for kind in details), *["版"] * bool(quiz.labels), *items]
    data = io.BytesIO()
    with Workbook(data, {"in_memory": True}) as book:
        page = book.add_worksheet("解答")
        page.set_column(0, len(headings) - 1, _WIDTH, book.add_format({"num_format": "@"}))
        page.write_row(0, 0, headings, book.add_format({"bold": True, "bg_color": "#E7E6E6"}))
        for row, student in enumerate(roster, 1):
            for column, kind in enumerate(details):
                page.write_string(row, column, getattr(student, kind))
        page.freeze_panes(1, len(details))
    return data.getvalue()
