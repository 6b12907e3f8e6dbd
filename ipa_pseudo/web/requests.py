"""Read a request's fields as what `study` is asked."""

from base64 import b64decode
from collections.abc import Mapping
from typing import Any, TypeVar

from ..diagnostics import PseudoError
from ..engine import DEFAULT_MAX_STEPS, Inputs
from ..problem import VALUE, Problem
from ..source import Text
from ..study import Answers, RunRequest, typed_answers
from ..study.judging import Examiner
from ..study.requests import fills_of
from ..study.typed_inputs import typed_inputs
from ..trace import split_watches

T = TypeVar("T")
Json = dict[str, Any]

PAGE_MAX_STEPS = 5_000_000  # a few seconds on a phone; a request may ask for more
_MAX_TRIAL = 1_000_000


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

    def texts(self, field: str) -> dict[str, str]:
        members = Request(self.get(field, Json()))
        return {name: members.get(name, "") for name in members._fields}

    def file(self, field: str) -> bytes:
        try:
            return b64decode(self.get(field, ""), validate=True)
        except ValueError:
            raise PseudoError.of("web.bad-request", field=field) from None

    @property
    def first_step(self) -> int:
        return max(self.get("from", 1), 1)

    @property
    def watch(self) -> list[str]:
        text = self.get("watch", "")
        return split_watches(text) if text.strip() else []

    def answers(self, problem: Problem) -> Answers:
        """A choice's answers, or the boxes that were filled together with the line edits."""
        if "choice" in self:
            return list(problem.choice(self.get("choice", "")).fills.values())
        typed = typed_answers({label: text for label, text in self.texts("fills").items() if label != VALUE})
        return [*(answer for answer in typed if answer.text.string), Text.typed("行の変更", self.get("edits", ""))]

    def to_run(self, examiner: Examiner) -> RunRequest:
        max_steps = min(max(self.get("max_steps", PAGE_MAX_STEPS), 1), DEFAULT_MAX_STEPS)
        return RunRequest(examiner.known.keyed, self.answers(examiner.problem), self.inputs(examiner), max_steps)

    def inputs(self, examiner: Examiner) -> Inputs:
        """Those of a verdict's counterexample, of a case, or as typed; with none of these, of the question itself."""
        given, cases = Request(self.get("input", Json())), examiner.problem.spec.cases
        if "trial" in given:
            number = given.get("trial", 1)
            found = examiner.trial_inputs(number, self.answers(examiner.problem)) if 0 < number < _MAX_TRIAL else None
        elif "case" in given:
            found = cases[number - 1].inputs if 0 < (number := given.get("case", 1)) <= len(cases) else None
        elif "typed" in given:
            fills = fills_of(self.answers(examiner.problem))
            found = typed_inputs(examiner.problem, fills, given.get("typed", ""), given.get("stdin", ""))
        elif "code" in given or "stdin" in given:
            code = [Text.typed("呼出し", line) for line in given.get("code", "").splitlines() if line.strip()]
            found = Inputs(code=code, stdin=given.get("stdin", ""))
        else:
            found = examiner.question_inputs(self.get("choice", ""))
        if found is None:
            raise PseudoError.of("web.bad-request", field="input")
        return found
