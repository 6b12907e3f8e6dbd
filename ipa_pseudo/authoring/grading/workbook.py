"""The marks as a workbook, in which a ruling flows into the totals as soon as it is typed."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from .decision_pages import (
    HELD,
    OTHERS,
    WAITING,
    correction_page,
    looked_up,
    policy_page,
    ruling_page,
    titled_corrections,
)
from .header import letter
from .marking import FOR_REVIEW, Marks
from .points import Item, as_number
from .record import Record, fingerprints, paper_fingerprints
from .results import ABSENT, PARTS, SCORE, STANDING, is_known_by_name, points_shown, result_lines
from .spreadsheet import Formula, Line, Page, as_xlsx
from .statistics import distinct_answers, held, tallies
from .terms import columns_read, everything_tried, resubmission_rule

_RESULTS, _TALLIES, _RATE = "採点結果", "空欄別", "正答率"
_STANDINGS = (
    (WAITING, WAITING),
    ("×", "不正解"),
    ("△", "不正解"),
    ("未解答", "未完成"),
)
"""The first sign that a paper has decides."""
_SHORTFALLS = ("×", "△", "未解答")
_HOW_TO = (
    "青い欄に記入します。「要確認」と「ほかの解答」の裁定（○、×、点数）は、すぐに得点と平均点に反映されます。",
    "方針と訂正は、保存してから採点し直すと反映されます。フィードバック、「空欄別」、個票も、そのときに変わります。",
    "青い欄のほかに書いたことは、採点し直したブックには入りません。そのときは、前のブックも残ります。",
)

_Places = Mapping[tuple[int, Item], tuple[str, int]]
"""By a paper's row and an item, the page and the number of the row on which its answer is ruled."""


def workbook(marks: Marks) -> bytes:
    waiting = held(marks)
    others = [group for group in distinct_answers(marks) if group.answer and group.marked.judged not in FOR_REVIEW]
    rulings = [*(group.ruling for group in waiting), *marks.unused, *(group.ruling for group in others)]
    first_other = len(rulings) - len(others) + 1
    places = {
        (paper.row, group.item): (page, number)
        for page, groups, first in ((HELD, waiting, 1), (OTHERS, others, first_other))
        for number, group in enumerate(groups, first)
        for paper in group.papers
    }
    pages = [
        Page(_RESULTS, results := _results(marks, places), frozen_columns=2),
        ruling_page(marks, HELD, waiting, 1, marks.unused),
        Page("集計", list(_summary(marks, results))),
        Page(_TALLIES, list(_tallies(marks)), formats={_RATE: "0%"}),
        ruling_page(marks, OTHERS, others, first_other),
        policy_page(marks),
        correction_page(marks, f"='{_TALLIES}'!$A$2:$A${len(marks.points) + 1}"),
        Page("得点の変化", list(_changes(marks))),
        Page("採点の条件", list(_conditions(marks))),
    ]
    record = Record(
        [ruling._replace(place="") for ruling in rulings],
        titled_corrections(marks),
        dict(marks.decisions.scores),
        dict(marks.decisions.bases),
        {page.title: fingerprints(page) for page in pages},
        {marks.title(item): marks.key(item) for item in marks.points},
        paper_fingerprints(marks),
    )
    return as_xlsx([*pages, record.page()], WAITING)


def _results(marks: Marks, places: _Places) -> list[Line]:
    headings, *lines = result_lines(marks, marks.title)
    score, standing = headings.index(SCORE, 2), headings.index(STANDING, 2)
    sign_columns = [standing + 2 + at * len(PARTS) for at in range(len(marks.points))]  # the points are next to each
    for row, (paper, line) in enumerate(zip(marks.papers, lines, strict=False), 2):
        if paper.superseded_by:
            continue
        for (item, marked), column in zip(paper.items.items(), sign_columns, strict=True):
            if place := places.get((paper.row, item)):
                earned = points_shown(marked)
                line[column : column + 2] = looked_up(*place, STANDING, marked.sign), looked_up(*place, SCORE, earned)
        line[score] = Formula(f"=SUM({','.join(f'{letter(at + 1)}{row}' for at in sign_columns)})", paper.score)
        signs = "&".join(f"{letter(at)}{row}" for at in sign_columns)
        summed_up = _standing if len(marks.questions) == 1 else _quiz_standing
        line[standing] = summed_up(signs, [marked.sign for marked in paper.items.values()])
    return [headings, *lines]


def _standing(cells: str, signs: Sequence[str]) -> Formula:
    tests = "".join(f'IF(ISNUMBER(FIND("{sign}",{cells})),"{word}",' for sign, word in _STANDINGS)
    value = next((word for sign, word in _STANDINGS if sign in signs), "正解")
    return Formula(f'={tests}"正解"{")" * len(_STANDINGS)}', value)


def _quiz_standing(cells: str, signs: Sequence[str]) -> Formula:
    """One wrong answer does not make a paper of several problems wrong."""
    formula, value = '"未解答"', "未解答"
    for wanted, is_there, word in (  # each overrides those before it
        (["×"], True, "不正解"),
        (["○", "△"], True, "一部正解"),
        (_SHORTFALLS, False, "全問正解"),
        ([WAITING], True, WAITING),
    ):
        found = "OR(" + ",".join(f'ISNUMBER(FIND("{sign}",{cells}))' for sign in wanted) + ")"
        formula = f'IF({found if is_there else f"NOT({found})"},"{word}",{formula})'
        value = word if any(sign in signs for sign in wanted) == is_there else value
    return Formula(f"={formula}", value)


def _summary(marks: Marks, results: Sequence[Line]) -> Iterator[Line]:
    """Absentees and superseded rows have no score, so these functions pass over them."""
    columns = [results[0].index(heading, 2) for heading in (SCORE, STANDING)]
    scores, standings = (f"'{_RESULTS}'!${letter(at)}:${letter(at)}" for at in columns)
    values = [paper.score for paper in marks.counted]
    yield ["項目", "値"]
    yield ["平均点", Formula(f"=AVERAGE({scores})", fmean(values))]
    yield ["最高点", Formula(f"=MAX({scores})", max(values))]
    yield ["最低点", Formula(f"=MIN({scores})", min(values))]
    yield ["満点", marks.full_score]
    yield ["受験者数", Formula(f"=COUNT({scores})", len(values))]
    if marks.roll:
        yield ["欠席者数", Formula(f'=COUNTIF({standings},"{ABSENT}")', len(marks.roll.absent))]
    waiting = sum(paper.needs_review for paper in marks.counted)
    yield ["要確認が残っている人数", Formula(f'=COUNTIF({standings},"{WAITING}")', waiting)]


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


def _changes(marks: Marks) -> Iterator[Line]:
    yield ["理由", "元の行", "ID", "クラス", "氏名", "前の得点", "後の得点"]
    by_name = is_known_by_name(marks)
    for change in marks.changes:
        if not change.moves:
            yield [f"{change.cause}: 得点が変わった人はいません"]
        for paper, before, after in change.moves:
            who = ("", paper.group, paper.id) if by_name else (paper.id, paper.group, paper.name)
            yield [change.cause, paper.row, *who, before, after]


def _conditions(marks: Marks) -> Iterator[Line]:
    yield ["項目", "内容"]
    yield from (["使い方", sentence] for sentence in _HOW_TO)
    yield from columns_read(marks)
    yield from ((f"{marks.title(item)} の配点", as_number(points)) for item, points in marks.points.items())
    yield ["再提出", resubmission_rule(marks)]
    yield from (["試した入力", everything_tried(name)] for name in marks.exhausted)
    yield from (["注意", each.message] for each in marks.notices)
    yield from (["注意", each.message] for each in marks.cautions)
