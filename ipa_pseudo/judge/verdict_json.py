"""The shape of a verdict as JSON. docs/commands.md says what the fields mean."""

from typing import TypedDict


class MarkJson(TypedDict):
    verdict: str


class CautionJson(TypedDict):
    kind: str
    message: str


class ContrastJson(TypedDict):
    input: str
    results: dict[str, str]
    is_made_up: bool


class CounterexampleJson(TypedDict):
    input: str
    expected: str
    actual: str
    symptom: str
    note: str
    error: dict[str, object] | None
    divergence: dict[str, object] | None
    inferred: str | None
    focus: dict[str, object] | None


class VerdictJson(TypedDict):
    verdict: str | None
    blanks: dict[str, MarkJson]
    inputs_tried: int
    is_exhaustive: bool
    cautions: list[CautionJson]
    contrasts: list[ContrastJson]
    counterexample: CounterexampleJson | None
    slip: str | None
    alternatives: list[str]
    error: dict[str, object] | None
    errors: list[dict[str, object]]
