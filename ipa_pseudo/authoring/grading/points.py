"""What each blank is worth."""

import re
from collections.abc import Sequence
from decimal import Decimal

from ...source import fold
from ..allotting import WHOLE, Item, allot
from ..quiz import Quiz
from .answers import items_of
from .columns import Layout
from .questions import Question, numbers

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

    positions = {str(number): f"問{at}" for at, number in enumerate(numbers(questions), 1)}
    names = {fold(question.name) for question in questions}

    def by_position(found: re.Match[str]) -> str:
        return found[0] if found[0] in names else positions.get(found[1], "問0")

    if list(positions) != [each.removeprefix("問") for each in positions.values()]:
        settings = [re.sub(r"(?<!\w)問 ?([0-9]+)", by_position, fold(each)) for each in settings]
    return allot(settings, quiz.problems, items, printed)


def as_number(points: Decimal) -> float:
    """Whole points stay whole in JSON and in a cell."""
    return int(points) if points == int(points) else float(points)
