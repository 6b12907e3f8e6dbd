"""What each blank is worth."""

from collections.abc import Sequence
from decimal import Decimal

from ..allotting import WHOLE, Item, allot
from ..quiz import Quiz
from .answers import items_of
from .columns import Layout
from .questions import Question

__all__ = ["Item", "as_number", "read_points"]


def read_points(
    settings: Sequence[str], quiz: Quiz, questions: Sequence[Question], layout: Layout
) -> dict[Item, Decimal]:
    """The quiz's, unless `settings` say otherwise."""
    items = [(at, item) for at, each in enumerate(questions) for item in items_of(each, layout.answers[at])]

    def printed(item: Item) -> Decimal:
        """A choice's points are shared by its blanks, if the sheet has a column for each."""
        if item in quiz.points or not quiz.shows_points:
            return quiz.points.get(item, Decimal(1))
        whole, sharing = quiz.points.get((item[0], WHOLE), Decimal(1)), [each for each in items if each[0] == item[0]]
        share = round(whole / len(sharing), 2)
        return whole - share * (len(sharing) - 1) if item == sharing[-1] else share

    return allot(settings, quiz.problems, items, printed)


def as_number(points: Decimal) -> float:
    """Whole points stay whole in JSON and in a cell."""
    return int(points) if points == int(points) else float(points)
