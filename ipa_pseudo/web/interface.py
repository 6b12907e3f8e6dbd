"""The JSON interface: one object in, one object out. docs/page-protocol.md lists the operations.

It reads no file and runs no reference solver. All that it knows is in the request, or in the problems it was given.
"""

import json
import sys
from collections.abc import Callable, Mapping
from importlib import import_module

from ..diagnostics import Diagnostic, PseudoError
from ..problem import Problem
from ..study.judging import Examiner
from . import replies
from .entry import plain_html
from .operations import converting, drilling, exams, judging, predicting, running, stepping, tables
from .replies import Reply, diagnostics
from .requests import Request

_PASTED = "プログラム"
_BRINGING = ("questions", "answers", "understand", "describe")

_TEACHING = ("writing", "marking")


def _teach(request: Request) -> Reply:
    """Imports no more than it must: writing a problem does without the libraries that marking needs."""
    for name in _TEACHING:
        operations: Mapping[str, Callable[[Request], Reply]] = import_module(
            f".teaching.{name}", __package__
        ).OPERATIONS
        if operation := operations.get(request.get("op", "")):
            return operation(request)
    raise PseudoError.of("web.bad-request", field="op")


class Interface:
    """`sources` gives each problem's `listing`, `problem_file` and `explanation` (as HTML), by name."""

    def __init__(self, sources: Mapping[str, Mapping[str, str]]) -> None:
        sys.set_int_max_str_digits(0)  # the language has its own, higher limit
        self._sources = sources
        self._examiners: dict[str, Examiner] = {}
        self._operations: dict[str, Callable[[Request, Examiner], Reply]] = {
            **running.OPERATIONS,
            **judging.OPERATIONS,
            **stepping.OPERATIONS,
            **tables.OPERATIONS,
            **converting.OPERATIONS,
            **drilling.OPERATIONS,
            **predicting.OPERATIONS,
            "reveal": self._reveal,
        }

    def answer(self, text: str) -> str:
        """Never raises: whatever goes wrong is in the reply's `errors`."""
        try:
            reply = self._answer(text)
        except PseudoError as error:
            reply = Reply(errors=diagnostics(error.diagnostics))
        except Exception as error:
            fault = Diagnostic("cli.internal", error=f"{type(error).__name__}: {error}"[:200])
            reply = Reply(errors=diagnostics([fault]))
        return json.dumps({"format": 1, **reply})

    def _answer(self, text: str) -> Reply:
        try:
            request = Request(json.loads(text))
        except (ValueError, RecursionError):
            raise PseudoError.of("web.bad-request", field="request") from None
        if request.get("op", "") in _BRINGING:
            from . import bringing  # here, so that the page starts without loading the reader

            return bringing.OPERATIONS[request.get("op", "")](request)
        if request.get("op", "").startswith("teach-"):
            return _teach(request)
        if request.get("op", "") in exams.OPERATIONS:
            return exams.OPERATIONS[request.get("op", "")](request, self._sources)
        operation = self._operations.get(request.get("op", ""))
        if operation is None:
            raise PseudoError.of("web.bad-request", field="op")
        return operation(request, self._examiner(request))

    def _examiner(self, request: Request) -> Examiner:
        if "problem" not in request:
            problem_file = request.get("problem_file", "").rstrip() or None
            return Examiner(Problem.from_texts(_PASTED, request.get("listing", ""), problem_file))
        name = request.get("problem", "")
        if name not in self._sources:
            raise PseudoError.of("web.bad-request", field="problem")
        if name not in self._examiners:
            source = self._sources[name]
            self._examiners[name] = Examiner(Problem.from_texts(name, source["listing"], source["problem_file"]))
        return self._examiners[name]

    def _reveal(self, request: Request, examiner: Examiner) -> replies.RevealReply:
        question = examiner.solved().question
        source = self._sources.get(request.get("problem", ""))
        to_html = drilling.formatted_html if request.get("prose", "") == "markdown" else plain_html
        explanation = source["explanation"] if source else to_html(examiner.problem.spec.explanation)
        cautions = [caution.to_json() for caution in examiner.known.open_cautions]
        return replies.RevealReply(
            key=examiner.key_texts(), answer=question.answer, explanation=explanation, cautions=cautions, errors=[]
        )
