"""The table of marks, a row for each paper, as both the workbook and the CSV have it."""

import csv
import io
from collections.abc import Callable, Iterator, Sequence

from ...trace import csv_cell
from .identity import personal_columns
from .marking import FOR_REVIEW, Marked, Marks, Paper
from .points import Item, as_number
from .roster import Student
from .spreadsheet import Content

SCORE, STANDING, ABSENT = "得点", "判定", "欠席"
PARTS = ("解答", "判定", "得点")

_VERDICTS = {"correct": "正解", "wrong": "不正解", "incomplete": "未完成", "invalid": "要確認", "undecided": "要確認"}


def standing(paper: Paper) -> str:
    if paper.superseded_by:
        return f"対象外（{paper.superseded_by}行目を採用）"
    return _VERDICTS["invalid" if paper.needs_review else paper.verdict]


def points_shown(marked: Marked) -> str | float:
    return "" if marked.mark in FOR_REVIEW else as_number(marked.earned)


def as_csv(marks: Marks) -> bytes:
    """For programs, so a heading names its problem, whatever place that has in the quiz."""
    text = io.StringIO()
    lines = result_lines(marks, marks.key if len(marks.questions) > 1 else lambda item: item[1])
    csv.writer(text).writerows([csv_cell(each) if isinstance(each, str) else each for each in line] for line in lines)
    return text.getvalue().encode("utf-8-sig", "replace")  # Japanese Excel reads UTF-8 only after a byte order mark


def result_lines(marks: Marks, title: Callable[[Item], str]) -> Iterator[list[Content]]:
    """The headings, the papers, the absentees. Only a paper that counts has a score, for the sake of sums and means."""
    identity, headings = marks.layout.identity, marks.layout.header.texts
    absent = marks.roll.absent if marks.roll else ()
    has_groups = bool(identity.groups) or any(each.group and not each.number for each in absent)
    has_names = identity.name is not None or (any(each.name for each in absent) and not is_known_by_name(marks))
    is_shown = (True, True, has_groups, has_names)

    def who(*fields: Content) -> Sequence[Content]:
        return [field for field, shown in zip(fields, is_shown, strict=True) if shown]

    own = [
        *who("元の行", "ID" if identity.id is None else headings[identity.id], "クラス", "氏名"),
        *(SCORE, "満点", STANDING),
        *(f"{title(item)} {part}" for item in marks.points for part in PARTS),
        "フィードバック",
    ]
    has_versions = bool(marks.versions)
    last = [*["版"] * has_versions, *["名簿"] * bool(marks.roll)]
    yield [*own, *(headings[at] + "（元の表）" * (headings[at] in (*own, *last)) for at in identity.others), *last]
    for paper, row in zip(marks.papers, marks.layout.rows, strict=True):
        line = [*who(paper.row, paper.id, paper.group, paper.name)]
        line += ["" if paper.superseded_by else paper.score, marks.full_score, standing(paper)]
        for marked in paper.items.values():
            line += [marked.answer, marked.sign, "" if paper.superseded_by else points_shown(marked)]
        line += [marks.feedback(paper), *(row.at(column).shown for column in identity.others)]
        line += [paper.version] * has_versions
        yield line + (["名簿にない" * (paper.row in marks.roll.strangers)] if marks.roll else [])
    for student in absent:
        details = _details(student, marks)
        line = [*who("", details.get(identity.id) or student.id or student.name, student.group, student.name)]
        line += ["", "", ABSENT]
        line += [""] * (len(own) - len(line))
        yield [*line, *(details.get(column, "") for column in identity.others), *[""] * len(last)]


def personal(marks: Marks) -> dict[str, list[int]]:
    """The sheet's columns for each of a `Student`'s details."""
    identity = marks.layout.identity
    columns = [each for each in (identity.id, identity.name, *identity.others) if each is not None]
    return personal_columns({column: marks.layout.header.texts[column] for column in columns})


def is_known_by_name(marks: Marks) -> bool:
    identity = marks.layout.identity
    return identity.name is None and personal(marks)["name"] == [identity.id]


def _details(student: Student, marks: Marks) -> dict[int | None, str]:
    """By the column in which the student would have written it."""
    return {columns[-1]: getattr(student, kind) for kind, columns in personal(marks).items() if columns}
