"""Put a question's parts together as a problem."""

from collections.abc import Sequence
from typing import NamedTuple

from ..diagnostics import Diagnostic
from ..problem import Problem
from ..problem.saving import make_problem
from .blanks import with_blanks
from .choices import read_choices
from .layout import Parts


class Reading(NamedTuple):
    problem: Problem
    parts: Parts
    assumptions: Sequence[str] = ()
    """Each choice that had to be made to get on, as a sentence for the user."""
    unread: Diagnostic | None = None
    """Why the choices could not be read. The problem then has none: it can be run, and judging it raises this."""


def read_question(name: str, parts: Parts) -> Reading:
    """`parts.answer` becomes the problem's `answer`. Raises PseudoError for what cannot be read in one way."""
    listing, cells = with_blanks(name, parts.listing, parts.statement, read_choices(parts.choices))
    problem = make_problem(
        name,
        listing,
        title=parts.title or None,
        statement=parts.statement or None,
        explanation=parts.explanation or None,
        answer=(cells and parts.answer) or None,
        choices=cells or None,
    )
    return Reading(problem, parts)
