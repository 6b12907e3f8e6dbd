"""Results of `study` as the JSON that the page reads. docs/page-protocol.md says what the fields mean."""

from collections.abc import Iterable, Sequence
from typing import NotRequired, TypedDict

from ..diagnostics import Diagnostic
from ..engine import Program
from ..judge.verdict_json import CautionJson
from ..problem import describe_inputs, shown_lines
from ..runtime import NOTHING, Value, brief, holds_objects, whole
from ..study import Run

MAX_OUTPUT = 100_000

Object = dict[str, object]


class Reply(TypedDict):
    errors: list[Object]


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
    borrowed: list[str]
    output: str
    is_output_cut: bool
    values: list[str]
    steps: int
    warnings: list[Object]
    error: Object | None


def outcome(run: Run) -> OutcomeReply:
    output, values, warnings, error, steps, *_ = run.outcome
    return OutcomeReply(
        input=describe_inputs(run.inputs),
        borrowed=list(run.borrowed),
        output=output[:MAX_OUTPUT],
        is_output_cut=len(output) > MAX_OUTPUT,
        values=[_value(value) for value in values if value is not NOTHING],
        steps=steps,
        warnings=diagnostics(warnings),
        error=diagnostic(error) if error else None,
        errors=[],
    )


def _value(value: Value) -> str:
    text = whole(value) if holds_objects(value) else brief(value, 10_000)
    return text[:MAX_OUTPUT] + "…" * (len(text) > MAX_OUTPUT)


def lines(program: Program) -> list[Object]:
    markers = {span.home.row: marker for span, marker in program.unit.markers.items() if span.text is program.listing}
    return [
        {
            "row": line.row,
            "number": line.number,
            "marker": markers.get(line.row),
            "parts": [{"text": text, "blank": label} for text, label in line.parts],
        }
        for line in shown_lines(program.listing, as_printed=True)
    ]


def diagnostics(found: Iterable[Diagnostic]) -> list[Object]:
    return [diagnostic(each) for each in found]


def diagnostic(found: Diagnostic) -> Object:
    """`row`, `start` and `end` are in the listing, in code points. Inside an answer, they are its blank's."""
    place = found.place
    where: Object = dict.fromkeys(("row", "start", "end", "listing_line", "quoted"))
    if (home := place and (place.host or place)) and home.document.is_listing:
        start = home.column - 1
        end = min(start + home.end - home.start, len(home.document.rows[home.row]))
        where = {"row": home.row, "start": start, "end": end, "listing_line": home.line}
        where["quoted"] = home.document.rows[home.row].strip()[:200]
    calls = [
        {"function": call.function, "line": call.place and call.place.line, "times": call.times}
        for call in found.calls[:10]
    ]
    wording = {"title": found.title, "cause": found.cause, "hint": found.hint}
    return {**found.to_json(), **where, **wording, "calls": calls}
