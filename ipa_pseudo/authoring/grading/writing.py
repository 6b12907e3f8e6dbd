"""Write the marks as a workbook or as CSV. Whatever a student typed stays text."""

import csv
import io
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from ...diagnostics import PseudoError, display_width
from ...source.files import write_files
from ...trace import csv_cell
from .marking import FOR_REVIEW, Marks, Paper
from .points import as_number
from .statistics import reviews, tallies

Line = Sequence[str | float]

SIGNS = {"correct": "○", "wrong": "×", "invalid": "要確認", "undecided": "要確認", "unanswered": "未解答"}
_VERDICTS = {"correct": "正解", "wrong": "不正解", "incomplete": "未完成", "invalid": "要確認", "undecided": "要確認"}
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_RATE = "正答率"
_MAX_COLUMN_WIDTH = 60


def check_destination(path: Path, sheet: Path, *, overwrite: bool) -> None:
    """Before the marking, so that nobody waits for a refusal."""
    if path.suffix.lower() not in (".xlsx", ".csv"):
        raise PseudoError.of("cli.bad-value", option="-o", text=path, wanted=".xlsx か .csv で終わるファイル名")
    if os.path.exists(path) and os.path.exists(sheet) and path.samefile(sheet):
        raise PseudoError.of("sheet.same-file", name=path)
    if os.path.lexists(path) and not overwrite:
        raise PseudoError.of("sheet.exists", name=path)
    if not os.path.isdir(path.parent):
        raise PseudoError.of("file.unwritable", name=path, reason="フォルダがありません")


def write_marks(marks: Marks, path: Path, *, overwrite: bool) -> None:
    if path.suffix.lower() == ".csv":
        data = _csv(list(_papers(marks)))
    else:
        pages = {"採点結果": _papers, "要確認": _reviews, "空欄別": _tallies, "採点の条件": _conditions}
        data = _workbook({title: list(lines(marks)) for title, lines in pages.items()})
    if os.path.lexists(path) and not overwrite:  # it appeared during the marking
        raise PseudoError.of("sheet.exists", name=path)
    write_files({path: data})


def standing(paper: Paper) -> str:
    if paper.superseded_by:
        return f"対象外（{paper.superseded_by}行目を採用）"
    return _VERDICTS[paper.verdict]


def _papers(marks: Marks) -> Iterator[Line]:
    """A superseded row has no score, so that a column's sum or mean counts each student once."""
    identity, headings = marks.layout.identity, marks.layout.header.texts
    id_heading = "ID" if identity.id is None else headings[identity.id]
    is_shown = (True, True, bool(identity.groups), identity.name is not None)

    def who(*fields: str | float) -> Line:
        return [field for field, shown in zip(fields, is_shown, strict=True) if shown]

    others = [headings[column] for column in identity.others]
    per_item = [f"{marks.title(item)} {part}" for item in marks.points for part in ("解答", "判定", "得点")]
    yield [*who("元の行", id_heading, "クラス", "氏名"), "得点", "満点", "判定", *per_item, "フィードバック", *others]
    for paper, row in zip(marks.papers, marks.layout.rows, strict=True):
        line = [*who(paper.row, paper.id, paper.group, paper.name)]
        line += ["" if paper.superseded_by else paper.score, marks.full_score, standing(paper)]
        for each in paper.items.values():
            has_points = not (each.mark in FOR_REVIEW or paper.superseded_by)
            line += [each.answer, each.sign, as_number(each.earned) if has_points else ""]
        yield [*line, marks.feedback(paper), *(row.at(column).shown for column in identity.others)]


def _reviews(marks: Marks) -> Iterator[Line]:
    yield ["空欄", "解答", "理由", "人数", "該当者（元の行）"]
    for blank, answer, reason, papers, *_ in reviews(marks):
        yield [blank, answer, reason, len(papers), "、".join(f"{paper.id}（{paper.row}）" for paper in papers)]


def _tallies(marks: Marks) -> Iterator[Line]:
    mistakes = [heading for rank in "123" for heading in (f"多い誤答 {rank}", "人数")]
    yield ["空欄", _RATE, "正解", "不正解", "要確認", "未解答", *mistakes]
    for tally in tallies(marks):
        line: list[str | float] = [tally.blank, tally.rate]
        waiting = sum(tally.counts[mark] for mark in FOR_REVIEW)
        line += [tally.counts["correct"], tally.counts["wrong"], waiting, tally.counts["unanswered"]]
        for group in tally.commonest_wrong:
            line += [group.answer, len(group.papers)]
        yield line


def _conditions(marks: Marks) -> Iterator[Line]:
    yield ["項目", "内容"]
    yield from columns_read(marks)
    yield from ((f"{marks.title(item)} の配点", as_number(points)) for item, points in marks.points.items())
    yield ["再提出", resubmission_rule(marks)]
    yield from (["試した入力", everything_tried(name)] for name in marks.exhausted)
    yield from (["注意", each.message] for each in marks.notices)
    yield from (["注意", each.message] for each in marks.cautions)


def everything_tried(name: str) -> str:
    return f"{name} で決められた入力は、全て試しました。"


def columns_read(marks: Marks) -> Iterator[tuple[str, str]]:
    layout = marks.layout
    if layout.identity.id is not None:
        yield "ID", layout.header.describe(*layout.identity.groups, layout.identity.id)
    for at, columns in enumerate(layout.answers):
        yield from ((marks.title((at, label)), layout.header.describe(column)) for label, column in columns.items())


def resubmission_rule(marks: Marks) -> str:
    sent = marks.layout.identity.sent
    last = "いちばん下の行" if sent is None else f"{marks.layout.header.describe(sent)}が最も遅い行"
    return f"最後の提出（{last}）を採用します。"


def _csv(lines: Sequence[Line]) -> bytes:
    """Japanese Excel reads UTF-8 only after a byte order mark."""
    text = io.StringIO()
    csv.writer(text).writerows([csv_cell(each) if isinstance(each, str) else each for each in line] for line in lines)
    return text.getvalue().encode("utf-8-sig", "replace")


def _workbook(pages: Mapping[str, Sequence[Line]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font, PatternFill

    book = Workbook()
    book.remove(book.worksheets[0])
    wrapped, bold = Alignment(vertical="top", wrap_text=True), Font(bold=True)
    grey, yellow = (PatternFill("solid", fgColor=colour) for colour in ("E7E6E6", "FFF2CC"))
    for title, lines in pages.items():
        page = book.create_sheet(title)
        for row, line in enumerate(lines, 1):
            for column, value in enumerate(line, 1):
                cell = page.cell(row, column)
                cell.alignment = wrapped
                if isinstance(value, str) and value:
                    cell.value = _NOT_IN_XML.sub("\ufffd", value)
                    cell.data_type, cell.number_format = "s", "@"  # text now, and still text after an edit
                elif value != "":
                    cell.value = value
                    cell.number_format = "0%" if lines[0][column - 1] == _RATE else "General"
                if row == 1:
                    cell.font, cell.fill = bold, grey
                elif value == SIGNS["invalid"]:
                    cell.fill = yellow
        for heading, *cells in page.iter_cols():
            texts = [str(cell.value or "") for cell in (heading, *cells) if cell.number_format != "0%"]
            widest = max(display_width(part) for text in texts for part in text.split("\n"))
            page.column_dimensions[heading.coordinate[:-1]].width = min(widest + 4, _MAX_COLUMN_WIDTH)
        page.freeze_panes = "C2" if page is book.worksheets[0] else "A2"
        page.auto_filter.ref = page.dimensions
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()
