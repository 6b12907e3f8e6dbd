"""How the class did on each blank, and what the teacher has to look at."""

from collections import Counter
from typing import NamedTuple

from ...judge import Mark, spelling
from ...source import fold
from .marking import FOR_REVIEW, Marks, Paper
from .points import Item

_COMMONEST = 3


class Group(NamedTuple):
    """The papers that gave one answer, however they spaced it."""

    blank: str
    answer: str
    reason: str
    papers: list[Paper]


class Tally(NamedTuple):
    blank: str
    counts: Counter[Mark]
    commonest_wrong: list[Group]

    @property
    def rate(self) -> float:
        return self.counts["correct"] / self.counts.total()


def tallies(marks: Marks) -> list[Tally]:
    """Over the submissions that count."""
    return [
        Tally(
            marks.title(item),
            Counter(paper.items[item].mark for paper in marks.counted),
            _groups(marks, item, "wrong")[:_COMMONEST],
        )
        for item in marks.points
    ]


def reviews(marks: Marks) -> list[Group]:
    return [group for item in marks.points for mark in FOR_REVIEW for group in _groups(marks, item, mark)]


def _groups(marks: Marks, item: Item, mark: Mark) -> list[Group]:
    """The largest first."""
    groups: dict[str, Group] = {}
    is_value = marks.questions[item[0]].judge.values is not None  # its spaces count: `1 2` is not `12`
    for paper in marks.counted:
        answer, given, reason = paper.items[item]
        if given == mark:
            groups.setdefault(
                fold(answer) if is_value else spelling(answer), Group(marks.title(item), answer, reason, [])
            ).papers.append(paper)
    return sorted(groups.values(), key=lambda group: -len(group.papers))
