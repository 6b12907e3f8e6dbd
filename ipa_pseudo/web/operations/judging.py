"""Judge an answer."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from ...judge import Verdict
from ...judge.verdict_json import CautionJson, ContrastJson, MarkJson
from ...problem import VALUE, Problem, item_of
from ...study.judging import Examiner, Judged
from ..replies import Object, Reply, diagnostic, diagnostics
from ..requests import Request


class Lead(TypedDict):
    """Where a wrong verdict sends the learner: to its counterexample in the stepper, or back to an item's box."""

    to: Literal["stepper", "answer"]
    item: str | None
    awaited: list[str]
    """The empty items that keep the stepper shut, since it would show the key's answers to them."""


class CheckReply(Reply):
    verdict: str
    headline: str
    blanks: dict[str, MarkJson]
    alternatives: Sequence[str]
    inputs_tried: int
    is_exhaustive: bool
    cautions: list[CautionJson]
    contrasts: list[ContrastJson]
    counterexample: Object | None
    slip: str | None
    error: Object | None
    mistakes: list[Object]
    lead: Lead | None


def verdict(found: Verdict, lead: Lead | None = None) -> CheckReply:
    plain, example = found.to_json(), found.counterexample
    return CheckReply(
        verdict=found.verdict,
        headline=found.headline,
        blanks=plain["blanks"],
        alternatives=found.alternatives,
        inputs_tried=found.inputs_tried,
        is_exhaustive=found.is_exhaustive,
        cautions=plain["cautions"],
        contrasts=plain["contrasts"],
        counterexample=example
        and {
            **example.to_json(),
            "error": example.error and diagnostic(example.error),
            "replay": {} if example.symptom in ("claim", "written") else {"trial": found.inputs_tried},
        },
        slip=plain["slip"],
        error=plain["error"],
        mistakes=diagnostics(found.mistakes),
        lead=lead,
        errors=[],
    )


def check(request: Request, examiner: Examiner) -> CheckReply:
    if "choice" in request:
        judged = examiner.choice(request.get("choice", ""))
    elif VALUE in request.texts("fills"):
        judged = examiner.value(request.texts("fills")[VALUE])
    else:
        judged = examiner.answers(request.answers(examiner.problem))
    return verdict(judged.verdict, _lead(examiner.known.keyed, judged))


def _lead(problem: Problem, judged: Judged) -> Lead | None:
    found = judged.verdict
    if found.verdict != "wrong":
        return None
    awaited = problem.unmaskable(problem.completed(judged.fills).fills) if found.counterexample else []
    at_fault = (item_of(label) for label, mark in found.blanks.items() if mark == "wrong")
    item = next(at_fault, next(map(item_of, judged.fills), None))
    return Lead(to="stepper" if found.counterexample and not awaited else "answer", item=item, awaited=awaited)


OPERATIONS = {"check": check}
