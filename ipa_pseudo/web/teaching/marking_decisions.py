"""A teacher's decisions as the browser keeps them: without the scores, which name the students."""

from collections.abc import Sequence
from typing import Any, TypeVar

from ...authoring.grading import Marks
from ...authoring.grading.decisions import CORRECTIONS, POLICIES, Correction, Decisions, Ruling
from ...authoring.grading.questions import Question
from ...authoring.grading.rulings import Subject, subject
from ...authoring.grading.statistics import distinct_answers
from ...diagnostics import PseudoError
from ..replies import Object
from ..requests import Json, Request

Decision = TypeVar("Decision", Ruling, Correction)


def decisions_of(request: Request) -> Decisions:
    kept = Request(request.get("decisions", Json()))
    corrections = _rows(kept, "corrections", Correction("", "everyone"))
    if any(each.kind not in CORRECTIONS for each in corrections):
        raise PseudoError.of("web.bad-request", field="corrections")
    policies = [policy for policy in POLICIES if policy in kept.get("policies", list[Any]())]
    return Decisions(_rows(kept, "rulings", Ruling("", "", "")), policies, corrections)


def _rows(kept: Request, field: str, empty: Decision) -> list[Decision]:
    rows = map(Request, kept.get(field, list[Any]()))
    return [type(empty)._make(row.get(name, "") for name in empty._fields) for row in rows]


def decisions_json(decisions: Decisions) -> Object:
    return {
        "rulings": [each._asdict() for each in decisions.rulings],
        "policies": decisions.policies,
        "corrections": [each._asdict() for each in decisions.corrections],
    }


def to_keep(marks: Marks) -> Decisions:
    """Each ruling spells its answer as the page shows it, since the page finds a ruling by its text."""
    shown = {_subject(group.ruling, marks.questions): group.answer for group in distinct_answers(marks)}
    rulings = [
        each._replace(answer=shown.get(_subject(each, marks.questions), each.answer))
        for each in marks.decisions.rulings
    ]
    return marks.decisions._replace(rulings=rulings)


def merged(kept: Decisions, typed: Decisions, questions: Sequence[Question]) -> Decisions:
    """`typed` wins where both speak, and withdraws nothing: it may be older than what was decided in the page."""
    rulings = [each for each in typed.rulings if each.given]
    ruled = {_subject(each, questions) for each in rulings}
    return Decisions(
        [*(each for each in kept.rulings if _subject(each, questions) not in ruled), *rulings],
        [*dict.fromkeys([*kept.policies, *typed.policies])],
        [*kept.corrections, *typed.corrections],
    )


def _subject(ruling: Ruling, questions: Sequence[Question]) -> Subject:
    name = ruling.item.rpartition(":")[0]
    return subject(ruling, next((each for each in questions if each.name == name), None))
