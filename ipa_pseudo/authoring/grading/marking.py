"""Give every row its marks."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from ...diagnostics import Diagnostic
from ...judge import Caution, Mark, spelling
from ...judge.verdict import Overall
from ...problem import item_of
from .answers import Response, read_response
from .cells import Cell
from .columns import Layout
from .identity import id_text
from .judging import Judgement, Task, judge_all
from .points import Item, as_number
from .questions import WHOLE, Question
from .resubmissions import find_superseded
from .sheets import Row, listed

FOR_REVIEW: tuple[Mark, ...] = ("invalid", "undecided")
_WORST_FIRST = ("invalid", "wrong", "undecided", "incomplete", "unanswered", "correct")
_SHIFTED = "見出しよりセルが多く、列がずれているおそれがあります"


class Marked(NamedTuple):
    """`reason` says why the answer needs review."""

    answer: str
    mark: Mark
    reason: str


class Paper(NamedTuple):
    row: int
    id: str
    name: str
    group: str
    superseded_by: int | None
    judgements: Sequence[Judgement]
    items: Mapping[Item, Marked]
    score: float

    @property
    def verdict(self) -> Overall:
        return min((each.verdict for each in self.judgements), key=_WORST_FIRST.index)

    @property
    def needs_review(self) -> bool:
        return any(each.mark in FOR_REVIEW for each in self.items.values())


class Marks(NamedTuple):
    questions: Sequence[Question]
    layout: Layout
    points: Mapping[Item, Decimal]
    papers: Sequence[Paper]
    notices: Sequence[Diagnostic]

    @property
    def counted(self) -> list[Paper]:
        return [paper for paper in self.papers if paper.superseded_by is None]

    @property
    def full_score(self) -> float:
        return as_number(sum(self.points.values(), Decimal()))

    @property
    def cautions(self) -> list[Caution]:
        """About the answers that earned points, each said once."""
        names = [f"{question.name}: " * (len(self.questions) > 1) for question in self.questions]
        found = (
            Caution(kind, name + message)
            for paper in self.counted
            for name, judgement in zip(names, paper.judgements, strict=True)
            for kind, message in judgement.cautions
        )
        return list(dict.fromkeys(found))

    @property
    def exhausted(self) -> list[str]:
        """The problems whose right answers were tried on every input."""
        return [
            question.name
            for at, question in enumerate(self.questions)
            if any(paper.judgements[at].is_exhaustive for paper in self.papers)
        ]

    def title(self, item: Item) -> str:
        """A blank's label, after its problem's name if there are several problems."""
        return f"{self.questions[item[0]].name}:{item[1]}" if len(self.questions) > 1 else item[1]

    def feedback(self, paper: Paper) -> str:
        lines = []
        for at, (question, judgement) in enumerate(zip(self.questions, paper.judgements, strict=True)):
            own = {item: each for item, each in paper.items.items() if item[0] == at}
            if wrong := [label for (_, label), each in own.items() if each.mark == "wrong"]:
                name = f"{question.name}: " if len(self.questions) > 1 else ""
                lines.append(f"{name}{'、'.join(wrong)}が違います。{judgement.feedback}")
            lines += [f"{self.title(item)}は確認中です。{each.reason}。" for item, each in own.items() if each.reason]
        return "\n".join(lines)


def mark_class(
    questions: Sequence[Question],
    layout: Layout,
    points: Mapping[Item, Decimal],
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Marks:
    """Every row is marked, superseded ones too, in the sheet's order."""
    shifted = [row for row in layout.rows if _is_shifted(row, layout)]
    cells = [list(_answer_cells(row, layout)) for row in layout.rows]
    responses = [list(map(read_response, questions, row)) for row in cells]
    wordings: dict[str, str] = {}
    tasks = [[_task(at, response, wordings) for at, response in enumerate(row)] for row in responses]
    distinct = list(dict.fromkeys(task for row in tasks for task in row))
    judged = {}
    for task, judgement in zip(distinct, judge_all(questions, distinct), strict=True):
        judged[task] = judgement
        progress(len(judged), len(distinct))

    identity = layout.identity
    superseded, notices = find_superseded(layout.header, layout.rows, identity)
    papers = []
    for row, own_cells, own_responses, own_tasks in zip(layout.rows, cells, responses, tasks, strict=True):
        judgements = [_with_unread(judged[task], each) for task, each in zip(own_tasks, own_responses, strict=True)]
        items = {(at, label): _marked(label, own_cells[at], own_responses[at], judgements[at]) for at, label in points}
        score = sum((points[item] for item, each in items.items() if each.mark == "correct"), Decimal())
        who = id_text(row, identity.id), id_text(row, identity.name)
        group = " ".join(row.at(column).shown for column in identity.groups)
        papers.append(Paper(row.number, *who, group, superseded.get(row.number), judgements, items, as_number(score)))
    notices += [Diagnostic("sheet.long-rows", rows=listed(shifted))] if shifted else []
    return Marks(questions, layout, points, papers, [*layout.notices, *notices])


def _is_shifted(row: Row, layout: Layout) -> bool:
    """An unquoted comma, as in `a[i, j]`, pushes the rest of a text file's row to the right."""
    return layout.worksheet is None and any(cell.text for cell in row.cells[len(layout.header.texts) :])


def _answer_cells(row: Row, layout: Layout) -> Iterator[dict[str, Cell]]:
    is_shifted = _is_shifted(row, layout)
    for columns in layout.answers:
        yield {label: Cell(row.at(at).text, _SHIFTED) if is_shifted else row.at(at) for label, at in columns.items()}


def _task(question: int, response: Response, wordings: dict[str, str]) -> Task:
    """The first way in which some words were typed stands for all the others."""
    fills = tuple((label, wordings.setdefault(spelling(text), text)) for label, text in response.fills.items())
    return Task(question, response.choice, fills)


def _with_unread(judgement: Judgement, response: Response) -> Judgement:
    if not response.unread:
        return judgement
    blanks: dict[str, Mark] = {
        label: "invalid" if item_of(label) in response.unread or WHOLE in response.unread else mark
        for label, mark in judgement.blanks.items()
    }
    return judgement._replace(verdict="invalid", blanks=blanks)


def _marked(item: str, cells: Mapping[str, Cell], response: Response, judgement: Judgement) -> Marked:
    typed = {label: cell.text for label, cell in cells.items() if item_of(label) == item and cell.text}
    typed = typed or {label: text for label, text in response.fills.items() if item_of(label) == item}
    answer = "\n".join(text if label == item else f"{label} = {text}" for label, text in typed.items())
    if item in response.unread:
        return Marked(answer or cells.get(WHOLE, Cell()).text, "invalid", response.unread[item])
    if item == WHOLE and judgement.verdict in ("undecided", "invalid") and WHOLE in judgement.reasons:
        return Marked(response.choice or "", judgement.verdict, judgement.reasons[WHOLE])
    if item == WHOLE and judgement.verdict == "undecided":
        return Marked(response.choice or "", "undecided", next(iter(judgement.reasons.values())))
    if item == WHOLE:
        chosen: Mark = "correct" if judgement.verdict == "correct" else "wrong"
        return Marked(response.choice or "", chosen if response.choice else "unanswered", "")
    marks = {label: mark for label, mark in judgement.blanks.items() if item_of(label) == item}
    worst = min(marks, key=lambda label: _WORST_FIRST.index(marks[label]))
    return Marked(answer, marks[worst], judgement.reasons.get(worst, ""))
