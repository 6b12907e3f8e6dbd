"""Read a request's fields, and make of them a program and its inputs."""

from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import Any, TypeVar

from ..diagnostics import PseudoError
from ..engine import DEFAULT_MAX_STEPS, Inputs, Program
from ..judge import Judge
from ..problem import Problem
from ..source import Answer, Fills, Text, parse_fills, parse_label

T = TypeVar("T")
Json = dict[str, Any]

PAGE_MAX_STEPS = 5_000_000  # a few seconds on a phone; a request may ask for more


class Request:
    def __init__(self, fields: object) -> None:
        if not isinstance(fields, dict):
            raise PseudoError.of("web.bad-request", field="request")
        self._fields: Mapping[str, object] = fields

    def __contains__(self, field: str) -> bool:
        return self._fields.get(field) is not None

    def get(self, field: str, default: T) -> T:
        value = self._fields.get(field)
        if value is None:
            return default
        if type(value) is not type(default):
            raise PseudoError.of("web.bad-request", field=field)
        return value

    @property
    def max_steps(self) -> int:
        return min(max(self.get("max_steps", PAGE_MAX_STEPS), 1), DEFAULT_MAX_STEPS)

    def fills(self, problem: Problem) -> Fills:
        """A choice's answers, or the boxes that were filled together with the line edits."""
        if "choice" in self:
            label = self.get("choice", "")
            if label not in problem.question.choices:
                raise PseudoError.of("web.bad-request", field="choice")
            return problem.choice(label).fills
        boxes = Request(self.get("fills", Json()))
        typed = [Answer.typed(parse_label(label) or label, boxes.get(label, "")) for label in boxes._fields]
        edits = parse_fills(Text.typed("行の変更", self.get("edits", "")))
        return {answer.label: answer for answer in typed if answer.text.string} | edits

    def program(self, problem: Problem) -> Program:
        fills = problem.completed(self.fills(problem)).fills
        if self.get("op", "") in ("steps", "trace"):
            problem.guard_key(fills)
        return problem.program(fills)

    def inputs(self, problem: Problem, judge_of: Callable[[Problem], Judge]) -> Inputs:
        """Those of a verdict's counterexample, of a case, or as typed; with none of these, of the question itself."""
        spec, given = problem.spec, Request(self.get("input", Json()))
        stored: Iterable[Inputs]
        if "trial" in given:
            stored, number = (trial.inputs for trial in judge_of(problem).trials), given.get("trial", 1)
        elif "case" in given:
            stored, number = (case.inputs for case in spec.cases), given.get("case", 1)
        elif "code" in given or "stdin" in given:
            code = [Text.typed("呼出し", line) for line in given.get("code", "").splitlines() if line.strip()]
            return Inputs(code=code, stdin=given.get("stdin", ""))
        elif claimed := problem.question.case_of(self.get("choice", "")):
            return claimed.inputs
        else:
            return spec.cases[0].inputs if spec.cases else Inputs()
        found = next(islice(stored, number - 1, None), None) if 0 < number < 1_000_000 else None
        if found is None:
            raise PseudoError.of("web.bad-request", field="input")
        return found
