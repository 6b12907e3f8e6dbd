"""The JSON interface: one object in, one object out. docs/page-protocol.md lists the operations.

It reads no file and runs no reference solver. All that it knows is in the request, or in the problems it was given.
"""

import json
import sys
from collections.abc import Callable, Mapping

from ..diagnostics import Diagnostic, PseudoError
from ..problem import Problem, texts_of
from ..study import Runner, RunRequest
from ..study.judging import Examiner
from ..study.tracing import Tracer
from ..trace import Selection, row_cells
from . import replies
from .entry import plain_html
from .replies import Reply, diagnostics
from .requests import Request

_TRACE_ROWS = 300
_PASTED = "プログラム"
_BRINGING = ("questions", "answers", "understand", "describe")


class Interface:
    """`sources` gives each problem's `listing`, `problem_file` and `explanation` (as HTML), by name."""

    def __init__(self, sources: Mapping[str, Mapping[str, str]]) -> None:
        sys.set_int_max_str_digits(0)  # the language has its own, higher limit
        self._sources = sources
        self._examiners: dict[str, Examiner] = {}
        self._operations: dict[str, Callable[[Request, Examiner], Reply]] = {
            "read": _read,
            "check": _check,
            "reveal": self._reveal,
            "run": _run,
            "steps": _steps,
            "trace": _trace,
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
        explanation = source["explanation"] if source else plain_html(examiner.problem.spec.explanation)
        cautions = [caution.to_json() for caution in examiner.known.open_cautions]
        return replies.RevealReply(
            key=texts_of(question.key), answer=question.answer, explanation=explanation, cautions=cautions, errors=[]
        )


def _read(request: Request, examiner: Examiner) -> replies.ReadReply:
    problem = examiner.problem
    reply = replies.ReadReply(blanks=problem.blank_labels, functions=[], has_entry=None, errors=[])
    try:
        program = Runner(RunRequest(problem, request.answers(problem))).program
    except PseudoError as error:
        return {**reply, "errors": diagnostics(error.diagnostics)}
    reply["functions"] = [{"name": name, "parameters": parameters} for name, parameters in program.functions]
    return {**reply, "has_entry": program.has_entry}


def _check(request: Request, examiner: Examiner) -> replies.CheckReply:
    if "choice" in request:
        return replies.verdict(examiner.choice(request.get("choice", "")).verdict)
    return replies.verdict(examiner.answers(request.answers(examiner.problem)).verdict)


def _run(request: Request, examiner: Examiner) -> replies.RunReply:
    runner = Runner(request.to_run(examiner))
    run = runner.run()
    picture = runner.picture(run) if len(run.outcome.output) <= replies.MAX_OUTPUT else None
    changes = [change.to_json() for change in run.changes]
    return {**replies.outcome(run), "changes": changes, "picture": picture and picture._asdict()}


def _steps(request: Request, examiner: Examiner) -> replies.StepsReply | replies.WindowReply:
    tracer, with_outline = Tracer(request.to_run(examiner)), request.get("outline", True)
    run, stepper = tracer.step(request.first_step, with_outline=with_outline)
    if not with_outline:
        return replies.WindowReply(window=stepper.window, errors=[])
    drawing = examiner.problem.spec.drawing
    return replies.StepsReply(
        **replies.outcome(run),
        lines=replies.lines(tracer.program),
        index_base=tracer.program.index_base,
        indexes=stepper.indexes,
        has_picture=bool(drawing and drawing.variables),
        outline=stepper.outline,
        is_cut=stepper.is_cut,
        window=stepper.window,
    )


def _trace(request: Request, examiner: Examiner) -> replies.TraceReply:
    tracer = Tracer(request.to_run(examiner))
    run, trace = tracer.trace(Selection(request.watch, first_step=request.first_step, max_rows=_TRACE_ROWS))
    names = trace.names
    return replies.TraceReply(
        **replies.outcome(run),
        names=names,
        rows=[{"step": row.step, "cells": row_cells(row, names), "changed": list(row.changed)} for row in trace.rows],
        next_step=trace.next_step,
        lines=replies.lines(tracer.program),
        counts=[count._asdict() for count in run.counts],
        counted_to=None if trace.is_whole else trace.steps,
    )
