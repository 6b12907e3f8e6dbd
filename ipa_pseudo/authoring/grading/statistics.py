"""How the class did on each blank, and what the teacher has to look at."""

from collections import Counter
from typing import NamedTuple

from ...judge import Mark
from .decisions import Ruling
from .marking import FOR_REVIEW, Marked, Marks, Paper
from .points import Item
from .rulings import Subject, subject

_COMMONEST = 3


class Group(NamedTuple):
    """The papers that gave one answer in one version, however they spaced it."""

    blank: str
    answer: str
    reason: str
    papers: list[Paper]
    item: Item
    marked: Marked

    @property
    def ruling(self) -> Ruling:
        return self.marked.ruling


class Tally(NamedTuple):
    blank: str
    counts: Counter[Mark]
    commonest_wrong: list[Group]
    item: Item

    @property
    def rate(self) -> float:
        return self.counts["correct"] / self.counts.total()


def tallies(marks: Marks) -> list[Tally]:
    """Over the submissions that count."""
    return [
        Tally(
            marks.title(item),
            Counter(paper.items[item].mark for paper in marks.counted),
            [group for group in _groups(marks, item) if group.marked.mark == "wrong"][:_COMMONEST],
            item,
        )
        for item in marks.points
    ]


def distinct_answers(marks: Marks) -> list[Group]:
    return [group for item in marks.points for group in _groups(marks, item)]


def held(marks: Marks) -> list[Group]:
    """The answers left to the teacher, ruled on or not."""
    return [group for group in distinct_answers(marks) if group.marked.judged in FOR_REVIEW]


def reviews(marks: Marks) -> list[Group]:
    """Those that still wait for a ruling."""
    return [group for group in held(marks) if group.marked.mark in FOR_REVIEW]


def _groups(marks: Marks, item: Item) -> list[Group]:
    """The largest first."""
    groups: dict[tuple[Subject, Mark], Group] = {}
    title = marks.title(item)
    for paper in marks.counted:
        marked = paper.items[item]
        alike = subject(marked.ruling, marks.questions[item[0]]), marked.judged
        groups.setdefault(alike, Group(title, marked.answer, marked.reason, [], item, marked)).papers.append(paper)
    return sorted(groups.values(), key=lambda group: -len(group.papers))
