"""Judge an answer."""

from collections.abc import Sequence

from ...judge import Verdict
from ...judge.verdict_json import CautionJson, ContrastJson, MarkJson
from ...study.judging import Examiner
from ..replies import Object, Reply, diagnostic, diagnostics
from ..requests import Request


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
    error: Object | None
    mistakes: list[Object]


def verdict(found: Verdict) -> CheckReply:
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
            "replay": {} if example.symptom == "claim" else {"trial": found.inputs_tried},
        },
        error=plain["error"],
        mistakes=diagnostics(found.mistakes),
        errors=[],
    )


def check(request: Request, examiner: Examiner) -> CheckReply:
    if "choice" in request:
        return verdict(examiner.choice(request.get("choice", "")).verdict)
    return verdict(examiner.answers(request.answers(examiner.problem)).verdict)


OPERATIONS = {"check": check}
