"""A class's marks on the terminal and as JSON."""

from collections import Counter
from pathlib import Path
from statistics import fmean

from rich.cells import chop_cells

from ..authoring.grading import Marks, Paper, Ruling, reviews, tallies
from ..authoring.grading.marking import Change
from ..authoring.grading.points import Item, as_number
from ..authoring.grading.results import standing
from ..authoring.grading.statistics import Group
from ..authoring.grading.terms import columns_read, everything_tried, resubmission_rule
from ..diagnostics import display_width
from .terminal import Terminal
from .verdicts import SIGNS, caution_lines, one_line
from .views import clipped, padded

_WIDTH = 78
_BAR = 20


def to_json(marks: Marks) -> dict[str, object]:
    def group_json(group: Group) -> dict[str, object]:
        rows = [paper.row for paper in group.papers]
        return {"answer": group.answer, "count": len(rows), "rows": rows, "version": group.ruling.version}

    def review_json(group: Group) -> dict[str, object]:
        repair = {"repair": group.marked.repair or None, "repair_verdict": group.marked.repair_mark}
        return {"blank": _label(marks, group.item), "reason": group.reason, **group_json(group), **repair}

    def change_json(change: Change) -> dict[str, object]:
        moves = [{"row": each.row, "id": each.id, "before": old, "after": new} for each, old, new in change.moves]
        return {"cause": change.cause, "moves": moves}

    def ruling_json(ruling: Ruling) -> dict[str, object]:
        return {"item": ruling.item, "answer": ruling.answer, "given": ruling.given, "version": ruling.version}

    labels = {
        marks.title((at, label)): _label(marks, (at, label))
        for at, own in enumerate(marks.layout.answers)
        for label in own
    }
    return {
        "rows": [_paper_json(marks, paper) for paper in marks.papers],
        "full_score": marks.full_score,
        "review": list(map(review_json, reviews(marks))),
        "statistics": {
            _label(marks, each.item): {
                "rate": each.rate,
                "commonest_wrong": list(map(group_json, each.commonest_wrong)),
            }
            for each in tallies(marks)
        },
        "columns": {labels.get(title, title): column for title, column in columns_read(marks)},
        "absent": marks.roll
        and [{"id": each.id, "name": each.name, "group": each.group} for each in marks.roll.absent],
        "policies": list(marks.decisions.policies),
        "rulings": [{**ruling_json(each), "used": each not in marks.unused} for each in marks.decisions.rulings],
        "changes": list(map(change_json, marks.changes)),
        "cautions": [caution._asdict() for caution in marks.cautions],
        "warnings": [notice.to_json() for notice in marks.notices],
        "error": None,
    }


def _label(marks: Marks, item: Item) -> str:
    """A blank's label, after its problem's name if there are several problems."""
    return marks.key(item) if len(marks.questions) > 1 else item[1]


def _paper_json(marks: Marks, paper: Paper) -> dict[str, object]:
    judged = list(zip(marks.questions, paper.judgements, strict=True))
    uses = Counter(label for question in marks.questions for label in question.labels)
    return {
        "id": paper.id,
        "verdict": paper.verdict,
        "blanks": {
            f"{question.name}:{label}" if uses[label] > 1 else label: {"verdict": mark}
            for question, judgement in judged
            for label, mark in judgement.blanks.items()
        },
        "row": paper.row,
        "superseded": paper.superseded_by is not None,
        "score": paper.score,
        "points": {_label(marks, item): as_number(each.earned) for item, each in paper.items.items()},
        "version": paper.version,
        "feedback": marks.feedback(paper),
        "problems": {
            question.name: {
                "verdict": judgement.verdict,
                "blanks": {label: {"verdict": mark} for label, mark in judgement.blanks.items()},
                "is_exhaustive": judgement.is_exhaustive,
            }
            for question, judgement in judged
        },
    }


def show(terminal: Terminal, marks: Marks, written: Path | None) -> None:
    """The line for each student is left out when a file has it."""
    _show_columns(terminal, marks)
    if not written:
        _show_papers(terminal, marks)
    _show_tallies(terminal, marks)
    _show_reviews(terminal, marks)
    counted = marks.counted
    mean = fmean(paper.score for paper in counted)
    terminal.show((f"{len(counted):,} 人を採点しました。", "label"), f"平均 {mean:.1f} 点（{marks.full_score} 点満点）")
    if waiting := sum(paper.needs_review for paper in counted):
        terminal.show((f"{waiting:,} 人に要確認の解答があります。", "warning"), "その空欄の点は、まだ入っていません。")
    if superseded := len(marks.papers) - len(counted):
        terminal.show(f"同じ ID の再提出があり、{superseded:,} 行を対象外にしました。")
        terminal.show(resubmission_rule(marks))
    for name in marks.exhausted:
        terminal.show(everything_tried(name))
    for line in caution_lines(marks.cautions):
        terminal.show(*line)
    terminal.report(marks.notices)
    terminal.say(f"{written} に書きました。" if written else "-o 結果.xlsx を付けると、ファイルに書きます。")


def _show_columns(terminal: Terminal, marks: Marks) -> None:
    layout = marks.layout
    worksheet = f"シート「{layout.worksheet}」の " if layout.worksheet else ""
    terminal.show(("読み取った列", "label"), f"（見出しは {worksheet}{layout.header.number}行目）")
    columns = list(columns_read(marks))
    width = max(display_width(title) for title, _ in columns)
    for title, column in columns:
        terminal.show(clipped(f"  {padded(title, width)}  {column}", _WIDTH))
    terminal.show()


def _show_papers(terminal: Terminal, marks: Marks) -> None:
    names = [
        clipped(one_line(f"{each.group} {each.id} {each.name}".strip()) or "（ID なし）", 28) for each in marks.papers
    ]
    width = max(map(display_width, names))
    terminal.show(("採点結果", "label"), "（○ 正解、× 不正解、？ 要確認、－ 未解答）")
    for name, paper in zip(names, marks.papers, strict=True):
        signs = [SIGNS[each.mark] for each in paper.items.values()]
        score = "" if paper.superseded_by else f"{paper.score} 点"
        remark = f"  {standing(paper)}" if paper.superseded_by else f"  {score}"
        terminal.show((f"{paper.row:>5}行目  ", "gutter"), f"{padded(name, width)}  ", *signs, remark)
    terminal.show()


def _show_tallies(terminal: Terminal, marks: Marks) -> None:
    terminal.show(("正答率と、多かった誤答", "label"))
    width = max(display_width(marks.title(item)) for item in marks.points)
    for tally in tallies(marks):
        filled = round(tally.rate * _BAR)
        share = f"  {tally.counts['correct']:,} / {tally.counts.total():,} 人"
        rate = f"  {padded(tally.blank, width)}  {tally.rate:>4.0%} "
        terminal.show(rate, ("#" * filled, "good"), ("." * (_BAR - filled), "gutter"), share)
        for group in tally.commonest_wrong:
            terminal.show(
                "      ", SIGNS["wrong"], f" {len(group.papers):>3} 人  {clipped(one_line(group.answer), 58)}"
            )
    terminal.show()


def _show_reviews(terminal: Terminal, marks: Marks) -> None:
    groups = reviews(marks)
    if not groups:
        return
    terminal.show(("要確認", "warning"), "（読み取れないか、正誤を決められない解答）")
    for blank, answer, reason, papers, *_ in groups:
        terminal.show(clipped(f"  {blank}  {one_line(answer)}", _WIDTH))
        for sentence in reason.split("。"):
            for line in chop_cells(f"{sentence}。", _WIDTH - 6):
                terminal.show(f"      {line}")
        who = "、".join(f"{one_line(paper.id)}（{paper.row}行目）" for paper in papers)
        terminal.show((clipped(f"      {len(papers):,} 人: {who}", _WIDTH), "gutter"))
    terminal.show()
