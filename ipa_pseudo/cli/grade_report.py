"""A class's marks on the terminal and as JSON."""

from collections import Counter
from pathlib import Path
from statistics import fmean

from rich.cells import chop_cells

from ..authoring.grading import Marks, Paper, Ruling, reviews, tallies
from ..authoring.grading.decisions import POLICIES
from ..authoring.grading.marking import Change
from ..authoring.grading.points import Item, as_number
from ..authoring.grading.results import standing
from ..authoring.grading.statistics import Group
from ..authoring.grading.terms import columns_read, everything_tried, resubmission_rule
from ..diagnostics import display_width
from .terminal import Terminal
from .verdicts import SIGNS, caution_lines, one_line
from .views import clipped, padded, wrapped

_WIDTH = 78
_BAR = 20
_REPAIRED = {"correct": "（こう直すと正解）", "wrong": "（こう直しても不正解）"}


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
    _show_changes(terminal, marks)
    counted = marks.counted
    mean = fmean(paper.score for paper in counted)
    terminal.show((f"{len(counted):,} 人を採点しました。", "label"), f"平均 {mean:.1f} 点（{marks.full_score} 点満点）")
    if waiting := sum(paper.needs_review for paper in counted):
        terminal.show((f"{waiting:,} 人に要確認の解答があります。", "warning"), "その空欄の点は、まだ入っていません。")
        _show_next_steps(terminal, marks, written)
    _show_decisions(terminal, marks)
    if marks.roll:
        absent = marks.roll.absent
        terminal.show(f"欠席は {len(absent):,} 人です（平均に入れていません）。" if absent else "欠席者はいません。")
        _show_wrapped(terminal, ", ".join(one_line(each.described) for each in absent), 2)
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
    names = list(map(_name, marks.papers))
    width = max(map(display_width, names))
    terminal.show(("採点結果", "label"), "（○ 正解、△ 部分点、× 不正解、？ 要確認、－ 未解答）")
    for name, paper in zip(names, marks.papers, strict=True):
        signs = [SIGNS["incomplete" if each.sign == "△" else each.mark] for each in paper.items.values()]
        score = "" if paper.superseded_by else f"{paper.score} 点"
        remark = (
            f"  {standing(paper)}"
            if paper.superseded_by
            else f"  {score}" + f"  版 {paper.version}" * bool(paper.version)
        )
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
            terminal.show("      ", SIGNS["wrong"], f" {len(group.papers):>3} 人  {clipped(_answer(group), 58)}")
    terminal.show()


def _show_reviews(terminal: Terminal, marks: Marks) -> None:
    groups = reviews(marks)
    if not groups:
        return
    terminal.show(("要確認", "warning"), "（読み取れないか、正誤を決められない解答）")
    for group in groups:
        terminal.show(clipped(f"  {group.blank}  {_answer(group)}", _WIDTH))
        for sentence in group.reason.split("。"):
            _show_wrapped(terminal, f"{sentence}。", 6)
        if repair := one_line(group.marked.repair):
            _show_wrapped(terminal, f"修正案: {repair}{_REPAIRED.get(group.marked.repair_mark or '', '')}", 6)
        who = "、".join(f"{one_line(paper.id)}（{paper.row}行目）" for paper in group.papers)
        terminal.show((clipped(f"      {len(group.papers):,} 人: {who}", _WIDTH), "gutter"))
    terminal.show()


def _show_changes(terminal: Terminal, marks: Marks) -> None:
    if not marks.changes:
        return
    terminal.show(("得点の変化", "label"))
    for cause, moves in marks.changes:
        _show_wrapped(terminal, f"{one_line(cause)}  {f'{len(moves):,} 人' if moves else '変わった人はいません'}", 2)
        names = [_name(paper) for paper, _, _ in moves]
        for name, (paper, before, after) in zip(names, moves, strict=True):
            who = padded(name, max(map(display_width, names)))
            terminal.show((f"{paper.row:>7}行目  ", "gutter"), f"{who}  {before} 点 → {after} 点")
    terminal.show()


def _show_next_steps(terminal: Terminal, marks: Marks, written: Path | None) -> None:
    settled: Counter[str] = Counter()
    for group in reviews(marks):
        settled.update(dict.fromkeys(group.marked.settled_by - set(marks.decisions.policies), len(group.papers)))
    if written and written.suffix.lower() == ".xlsx":
        terminal.show("  シート「要確認」の「裁定」に ○、× か点数を書くと、得点に入ります。")
        terminal.show("  保存して同じコマンドを実行すると、裁定を残したまま採点し直します。")
    else:
        terminal.show("  -o 結果.xlsx を付けると、そのシート「要確認」で ○、× か点数を決められます。")
    if settled:
        terminal.show("  次の方針を付けると、まとめて決められます。")
    for policy, words in POLICIES.items():
        if settled[policy]:
            _show_wrapped(terminal, f"--policy {policy:<13}  {words}（{settled[policy]:,} 件）", 2)


def _show_decisions(terminal: Terminal, marks: Marks) -> None:
    if used := len(marks.decisions.rulings) - len(marks.unused):
        terminal.show(f"裁定 {used:,} 件を反映しました。")
    if marks.unused:
        terminal.show((f"使っていない裁定が {len(marks.unused):,} 件あります。", "warning"))


def _show_wrapped(terminal: Terminal, text: str, indent: int) -> None:
    for part in filter(None, wrapped(text, _WIDTH - indent)):
        for line in chop_cells(part, _WIDTH - indent):
            terminal.show(" " * indent + line)


def _name(paper: Paper) -> str:
    return clipped(one_line(paper.who) or "（ID なし）", 28)


def _answer(group: Group) -> str:
    return f"（版 {group.ruling.version}）" * bool(group.ruling.version) + one_line(group.answer)
