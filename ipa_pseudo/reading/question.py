"""Put a question's parts together as a problem."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..diagnostics import Diagnostic, PseudoError
from ..problem import Problem
from ..problem.saving import make_problem, revised
from ..source import read_listing
from .blanks import with_blanks
from .choices import Choices, read_choices
from .layout import Parts
from .statement import (
    Outline,
    Statement,
    asked_runs,
    claims_of,
    conventions_of,
    examples_of,
    given_of,
    read_statement,
    without_contradicted,
    written_of,
)

_ASKS = re.compile(r"(?:か|答えよ|求めよ|なさい)\??$")
_NEGATED = re.compile(
    "(?:誤(?:り(?:の|な|である|[にと]なる)|っている|った)|間違(?:っている|った|いの)|不適[切当]な|[^。、，,]{1,6}(?<!少)ない)"
    "(?:もの|の|答え|字句|記述|選択肢|組み?合わ?せ)(?:[はを][、，,]?(?:どれ|[^。]{0,12}選[べびんぶ択]))"
)


class Reading(NamedTuple):
    problem: Problem
    parts: Parts
    assumptions: Sequence[str] = ()
    """Each choice that had to be made to get on, as a sentence for the user."""
    unread: Diagnostic | None = None
    """Why the choices could not be read. The problem then has none: it can be run, and judging it raises this."""


def read_question(name: str, parts: Parts) -> Reading:
    """`parts.answer` becomes the problem's `answer`. Raises PseudoError for what cannot be read in one way."""
    choices = read_choices(parts.choices)
    listing, cells = with_blanks(name, parts.listing, parts.statement, choices)
    if cells and (negated := _NEGATED.search("".join(parts.statement.split()))):
        raise PseudoError.of("statement.negated", words=negated[0])
    index_base, division, assumptions = conventions_of(parts.statement, listing)
    problem = make_problem(
        name,
        listing,
        title=parts.title or None,
        statement=parts.statement or None,
        explanation=parts.explanation or None,
        index_base=index_base,
        division=division,
        answer=(cells and parts.answer) or None,
        choices=cells or None,
    )
    reading = Reading(problem, parts, assumptions)
    if parts.statement or (choices.texts and not cells):
        reading = _with_statement(reading, choices)
    problem, dropped = without_contradicted(reading.problem)
    return reading._replace(problem=problem, assumptions=[*reading.assumptions, *dropped])


def _with_statement(reading: Reading, choices: Choices) -> Reading:
    problem, parts = reading.problem, reading.parts
    is_about_a_run = bool(choices.texts and not problem.question.choices)
    try:
        outline = Outline(problem)
    except PseudoError as error:  # a run will say the same
        return reading._replace(unread=error.diagnostics[0] if is_about_a_run else None)
    statement = read_statement(parts.statement, outline, choices.columns)
    cases = examples_of(statement, outline)
    if not (is_about_a_run or problem.blank_labels):
        reading = _asking_for_a_value(reading, statement, outline)
        if reading.problem.question.can_be_judged:
            return reading
        cases = [*asked_runs(statement, outline), *cases]
    given = given_of(statement.data, outline, [] if is_about_a_run else cases)
    problem = revised(problem, given=given or None, cases=cases or None)
    if not is_about_a_run:
        return reading._replace(problem=_without_bare_call(problem, outline) if cases else problem)
    problem_to_ask = _without_bare_call(problem, outline)
    try:
        question, claims, assumptions = claims_of(statement, choices, outline, problem_to_ask)
    except PseudoError as error:
        return reading._replace(problem=problem_to_ask if cases else problem, unread=error.diagnostics[0])
    problem = revised(problem_to_ask, question=question, choices=claims, answer=parts.answer or None)
    return Reading(problem, parts, [*reading.assumptions, *assumptions])


def _asking_for_a_value(reading: Reading, statement: Statement, outline: Outline) -> Reading:
    """A question that is not understood as one keeps its problem, which can still be run."""
    if not any(each.asks or _ASKS.search(each.text) for each in statement.sentences):
        return reading
    given, cases = given_of(statement.data, outline, []), examples_of(statement, outline)
    problem = _without_bare_call(revised(reading.problem, given=given or None, cases=cases or None), outline)
    try:
        question, _, assumptions = written_of(statement, outline, problem)
        problem = revised(problem, question=question)
    except PseudoError as error:
        remark = Diagnostic("written.not-read", reason=error.diagnostics[0].cause).cause
        return reading._replace(assumptions=[*reading.assumptions, remark])
    return Reading(problem, reading.parts, [*reading.assumptions, *assumptions])


def _without_bare_call(problem: Problem, outline: Outline) -> Problem:
    """Left in, it would run before each call that the statement makes."""
    return problem._replace(listing=read_listing(problem.name, outline.without_bare_call))
