"""The pages of a workbook on which the teacher decides: rulings, policies and corrections."""

from collections.abc import Sequence
from decimal import Decimal

from .decisions import CORRECTIONS, POLICIES, Correction, Ruling
from .header import letter
from .marking import Marks
from .points import as_number
from .results import points_shown
from .spreadsheet import Formula, Line, Page
from .statistics import Group

HELD, OTHERS, POLICY_PAGE, CORRECTION_PAGE = "要確認", "ほかの解答", "方針", "訂正"
NUMBER, ITEM, ANSWER, RULING, VERSION = "番号", "問題", "解答", "裁定", "版"
POLICY, IS_USED, CORRECTION = "方針", "使う", "訂正"
WAITING = "要確認"
RIGHT, WRONG = "○〇◯◎o", "×✕✖x"

_HEADINGS = (
    "空欄",
    ANSWER,
    "修正案",
    RULING,
    "判定",
    "得点",
    "配点",
    "人数",
    "理由",
    "該当者（元の行）",
    NUMBER,
    VERSION,
)
_COLUMNS = {heading: letter(at) for at, heading in enumerate(_HEADINGS)}
_REPAIRED = {"correct": "（こう直すと正解）", "wrong": "（こう直しても不正解）"}
_UNUSED = "この裁定は使っていません。理由は、シート「採点の条件」の注意にあります"
_SPARE_CORRECTIONS = 10


def ruling_page(marks: Marks, title: str, groups: Sequence[Group], first: int, unused: Sequence[Ruling] = ()) -> Page:
    """The rows are numbered from `first`. The marks find a row by its number, so that the page may be sorted."""
    lines: list[Line] = [_HEADINGS]
    for at, group in enumerate(groups):
        marked, points = group.marked, marks.points[group.item]
        repair = marked.repair and marked.repair + _REPAIRED.get(marked.repair_mark or "", "")
        who = "、".join(f"{paper.who}（{paper.row}）" for paper in group.papers)
        lines.append(
            [
                *(group.blank, group.answer, repair, _as_typed(group.ruling.given)),
                *_outcome(group, points, row=at + 2),
                *(
                    as_number(points),
                    len(group.papers),
                    group.reason or marked.note,
                    who,
                    first + at,
                    group.ruling.version,
                ),
            ]
        )
    lines += [
        [
            _titled(marks, each.item),
            each.answer,
            "",
            _as_typed(each.given),
            "",
            "",
            "",
            0,
            _UNUSED,
            "",
            number,
            each.version,
        ]
        for number, each in enumerate(unused, first + len(groups))
    ]
    width = len(_HEADINGS) - (not any(line[-1] for line in lines[1:]))
    partial = range(1, min(int(max(marks.points.values())), 10))
    offered = [RIGHT[0], WRONG[0], *map(str, partial)]
    return Page(title, [line[:width] for line in lines], {RULING: offered}, frozen_columns=2)


def looked_up(page: str, number: int, heading: str, value: str | float) -> Formula:
    """A cell of a ruling's row. If the row is deleted, the mark stays as it is."""
    wanted, numbers = (f"'{page}'!${column}:${column}" for column in (_COLUMNS[heading], _COLUMNS[NUMBER]))
    return Formula(f"=IFERROR(INDEX({wanted},MATCH({number},{numbers},0)),{_constant(value)})", value)


def _outcome(group: Group, points: Decimal, row: int) -> tuple[Formula, Formula]:
    """The sign and the points. They refer to their own row only, and so survive sorting."""
    marked = group.marked
    now = unruled = marked.sign, points_shown(marked)
    if group.ruling.given:
        before = marked._replace(mark=marked.judged, earned=points * (marked.judged == "correct"))
        unruled = before.sign, points_shown(before)
    ruling, earned, full = (f"{_COLUMNS[heading]}{row}" for heading in (RULING, "得点", "配点"))
    is_right, is_wrong = _is_one_of(ruling, RIGHT), _is_one_of(ruling, WRONG)
    typed = f'IF(ISNUMBER({ruling}),IF(AND({ruling}>=0,{ruling}<={full}),{ruling},""),"")'
    if isinstance(given := _as_typed(group.ruling.given), str) and given.strip(RIGHT + WRONG):  # such as `2点`
        typed = f"IF({ruling}={_constant(given)},{_constant(now[1])},{typed})"
    score = f'=IF({ruling}="",{_constant(unruled[1])},IF({is_right},{full},IF({is_wrong},0,{typed})))'
    by_score = f'IF({earned}="","{WAITING}",IF({is_wrong},"×",IF({earned}={full},"○",IF({earned}=0,"×","△"))))'
    return Formula(f'=IF({ruling}="","{unruled[0]}",{by_score})', now[0]), Formula(score, now[1])


def _is_one_of(cell: str, signs: str) -> str:
    return "OR(" + ",".join(f'TRIM({cell})="{sign}"' for sign in signs) + ")"


def _as_typed(given: str) -> str | float:
    return float(given) if given.replace(".", "", 1).isdecimal() else given


def _constant(value: str | float) -> str:
    return '"' + value.replace('"', '""') + '"' if isinstance(value, str) else str(value)


def policy_page(marks: Marks) -> Page:
    lines = [[words, RIGHT[0] * (policy in marks.decisions.policies)] for policy, words in POLICIES.items()]
    return Page(POLICY_PAGE, [[POLICY, IS_USED], *lines], {IS_USED: [RIGHT[0], WRONG[0]]})


def titled_corrections(marks: Marks) -> list[tuple[str, Correction]]:
    return [(_titled(marks, each.item), each._replace(place="")) for each in marks.decisions.corrections]


def _titled(marks: Marks, key: str) -> str:
    return next((marks.title(item) for item in marks.points if marks.key(item) == key), key)


def correction_page(marks: Marks, titles: str) -> Page:
    """`titles` is the range that lists the items."""
    entries: dict[str, Sequence[str]] = {ITEM: titles, CORRECTION: list(CORRECTIONS.values()), ANSWER: [], VERSION: []}
    lines = [[title, CORRECTIONS[each.kind], each.answer, each.version] for title, each in titled_corrections(marks)]
    spare: list[Line] = [[]] * _SPARE_CORRECTIONS
    return Page(CORRECTION_PAGE, [list(entries), *lines, *spare], entries, dict.fromkeys(entries, "@"))
