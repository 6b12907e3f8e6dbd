"""Results of `study` as the JSON that the page reads. docs/page-protocol.md says what the fields mean."""

from collections.abc import Iterable, Sequence
from typing import NotRequired, TypedDict

from ..diagnostics import Diagnostic
from ..engine import Program
from ..judge import Verdict
from ..judge.verdict_json import CautionJson, ContrastJson, MarkJson
from ..problem import describe_inputs, shown_lines
from ..runtime import NOTHING, Value, brief, holds_objects, whole
from ..study import Run
from ..trace.pointers import Pointers
from ..trace.stepper import State

MAX_OUTPUT = 100_000

Object = dict[str, object]


class Reply(TypedDict):
    errors: list[Object]


class ReadReply(Reply):
    blanks: list[str]
    functions: list[Object]
    has_entry: bool | None


class RevealReply(Reply):
    key: dict[str, str]
    answer: str | None
    explanation: str
    cautions: list[CautionJson]


class QuestionsReply(Reply):
    questions: list[Object]


class AnswersReply(Reply):
    answers: dict[int, str]


class DescribeReply(Reply):
    problem: Object


class UnderstandReply(Reply):
    """With `parts` alone if they cannot be read as a problem, so that the user can still correct them."""

    parts: dict[str, str]
    texts: NotRequired[dict[str, str]]
    problem: NotRequired[Object]
    remarks: NotRequired[Sequence[str]]
    filled: NotRequired[list[Object]]
    gap: NotRequired[Object | None]
    wants_answer: NotRequired[bool]


class OutcomeReply(Reply):
    input: str
    output: str
    is_output_cut: bool
    values: list[str]
    steps: int
    warnings: list[Object]
    error: Object | None


class RunReply(OutcomeReply):
    changes: list[Object]
    picture: Object | None


class WindowReply(Reply):
    window: list[State]


class StepsReply(OutcomeReply, WindowReply):
    lines: list[Object]
    index_base: int
    indexes: dict[str, Pointers]
    has_picture: bool
    outline: dict[str, list[int]]
    is_cut: bool


class TraceReply(OutcomeReply):
    names: list[str]
    rows: list[Object]
    next_step: int | None
    lines: list[Object]
    counts: list[Object]
    counted_to: int | None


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


def outcome(run: Run) -> OutcomeReply:
    output, values, warnings, error, steps, _ = run.outcome
    return OutcomeReply(
        input=describe_inputs(run.inputs),
        output=output[:MAX_OUTPUT],
        is_output_cut=len(output) > MAX_OUTPUT,
        values=[_value(value) for value in values if value is not NOTHING],
        steps=steps,
        warnings=diagnostics(warnings),
        error=_diagnostic(error) if error else None,
        errors=[],
    )


def _value(value: Value) -> str:
    text = whole(value) if holds_objects(value) else brief(value, 10_000)
    return text[:MAX_OUTPUT] + "…" * (len(text) > MAX_OUTPUT)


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
            "error": example.error and _diagnostic(example.error),
            "replay": {} if example.symptom == "claim" else {"trial": found.inputs_tried},
        },
        error=plain["error"],
        mistakes=diagnostics(found.mistakes),
        errors=[],
    )


def lines(program: Program) -> list[Object]:
    markers = {span.home.row: marker for span, marker in program.unit.markers.items() if span.text is program.listing}
    return [
        {
            "row": line.row,
            "number": line.number,
            "marker": markers.get(line.row),
            "parts": [{"text": text, "blank": label} for text, label in line.parts],
        }
        for line in shown_lines(program.listing)
    ]


def diagnostics(found: Iterable[Diagnostic]) -> list[Object]:
    return [_diagnostic(each) for each in found]


def _diagnostic(diagnostic: Diagnostic) -> Object:
    """`row`, `start` and `end` are in the listing, in code points. Inside an answer, they are its blank's."""
    place = diagnostic.place
    where: Object = dict.fromkeys(("row", "start", "end", "listing_line"))
    if (home := place and (place.host or place)) and home.document.is_listing:
        start = home.column - 1
        end = min(start + home.end - home.start, len(home.document.rows[home.row]))
        where = {"row": home.row, "start": start, "end": end, "listing_line": home.line}
    calls = [
        {"function": call.function, "line": call.place and call.place.line, "times": call.times}
        for call in diagnostic.calls[:10]
    ]
    wording = {"title": diagnostic.title, "cause": diagnostic.cause, "hint": diagnostic.hint}
    return {**diagnostic.to_json(), **where, **wording, "calls": calls}
