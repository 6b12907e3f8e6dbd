"""The JSON interface: one object in, one object out. docs/browser.md lists the operations.

It reads no file and runs no reference solver. All that it knows is in the request, or in the problems it was given.
"""

import json
import sys
from collections.abc import Callable, Mapping

from ..diagnostics import Diagnostic, PseudoError
from ..engine import Outcome, Program
from ..judge import Judge, Verdict
from ..problem import Problem, describe_inputs, read_picture, shown_lines
from ..runtime import NOTHING, brief
from ..trace import Recorder, Selection, row_cells
from ..trace.stepper import Stepper
from .requests import Json, Request

_MAX_OUTPUT = 100_000
_TRACE_ROWS = 300
_PASTED = "プログラム"


class Interface:
    """`sources` gives each problem's `listing`, `problem_file` and `explanation` (as HTML), by name."""

    def __init__(self, sources: Mapping[str, Mapping[str, str]]) -> None:
        sys.set_int_max_str_digits(0)  # the language has its own, higher limit
        self._sources = sources
        self._problems: dict[str, Problem] = {}
        self._judges: dict[str, Judge] = {}

    def answer(self, text: str) -> str:
        """Never raises: whatever goes wrong is in the reply's `errors`."""
        try:
            reply = self._answer(text)
        except PseudoError as error:
            reply = {"errors": [_diagnostic(each) for each in error.diagnostics]}
        except Exception as error:
            reply = {
                "errors": [_diagnostic(Diagnostic("cli.internal", error=f"{type(error).__name__}: {error}"[:200]))]
            }
        return json.dumps({"format": 1, **reply})

    def _answer(self, text: str) -> Json:
        try:
            request = Request(json.loads(text))
        except (ValueError, RecursionError):
            raise PseudoError.of("web.bad-request", field="request") from None
        operations: dict[str, Callable[[Request, Problem], Json]] = {
            "read": self._read,
            "check": self._check,
            "reveal": self._reveal,
            "run": self._run,
            "steps": self._steps,
            "trace": self._trace,
        }
        operation = operations.get(request.get("op", ""))
        if operation is None:
            raise PseudoError.of("web.bad-request", field="op")
        return operation(request, self._problem(request))

    def _problem(self, request: Request) -> Problem:
        if "problem" not in request:
            return Problem.from_texts(_PASTED, request.get("listing", ""), request.get("problem_file", ""))
        name = request.get("problem", "")
        if name not in self._sources:
            raise PseudoError.of("web.bad-request", field="problem")
        if name not in self._problems:
            source = self._sources[name]
            self._problems[name] = Problem.from_texts(name, source["listing"], source["problem_file"])
        return self._problems[name]

    def _judge(self, problem: Problem) -> Judge:
        if problem is not self._problems.get(problem.name):
            return Judge(problem)
        if problem.name not in self._judges:
            self._judges[problem.name] = Judge(problem)
        return self._judges[problem.name]

    def _read(self, request: Request, problem: Problem) -> Json:
        reply: Json = {"blanks": problem.blank_labels, "functions": [], "has_entry": None, "errors": []}
        try:
            program = request.program(problem)
        except PseudoError as error:
            return reply | {"errors": [_diagnostic(each) for each in error.diagnostics]}
        functions = [{"name": name, "parameters": parameters} for name, parameters in program.functions]
        return reply | {"functions": functions, "has_entry": program.has_entry}

    def _check(self, request: Request, problem: Problem) -> Json:
        if "choice" in request:
            verdict = self._judge(problem).judge_choice(request.get("choice", ""))
        else:
            judge = self._judge(problem)
            try:
                fills = request.fills(problem)
            except PseudoError as error:
                return _verdict(Verdict("invalid", {}, mistakes=error.diagnostics), problem)
            verdict = judge.judge(fills)
        return _verdict(verdict, problem)

    def _reveal(self, request: Request, problem: Problem) -> Json:
        return {
            "key": {label: answer.text.string for label, answer in problem.spec.key.items()},
            "answer": problem.question.answer,
            "explanation": self._sources.get(request.get("problem", ""), {}).get("explanation", ""),
            "errors": [],
        }

    def _run(self, request: Request, problem: Problem) -> Json:
        program, inputs = request.program(problem), request.inputs(problem, self._judge)
        outcome = program.run(inputs, max_steps=request.max_steps)
        drawing = problem.spec.drawing if not inputs.code and len(outcome.output) <= _MAX_OUTPUT else None
        picture = read_picture(drawing, program, inputs, outcome.output) if drawing else None
        return {"input": describe_inputs(inputs), **_outcome(outcome), "picture": picture and picture._asdict()}

    def _steps(self, request: Request, problem: Problem) -> Json:
        program, inputs = request.program(problem), request.inputs(problem, self._judge)
        stepper = Stepper(
            program, problem.spec.drawing, max(request.get("from", 1), 1), with_outline=request.get("outline", True)
        )
        outcome = program.run(inputs, max_steps=request.max_steps, probe=stepper)
        if not request.get("outline", True):
            return {"window": stepper.window, "errors": []}
        return {
            "input": describe_inputs(inputs),
            **_outcome(outcome),
            "lines": _lines(program),
            "index_base": program.index_base,
            "indexes": stepper.indexes,
            "has_picture": bool(problem.spec.drawing and problem.spec.drawing.variables),
            "outline": stepper.outline,
            "is_cut": stepper.is_cut,
            "window": stepper.window,
        }

    def _trace(self, request: Request, problem: Problem) -> Json:
        program, inputs = request.program(problem), request.inputs(problem, self._judge)
        recorder = Recorder(program, Selection(first_step=max(request.get("from", 1), 1), max_rows=_TRACE_ROWS))
        outcome = program.run(inputs, max_steps=request.max_steps, probe=recorder, on_output=recorder.printed)
        trace = recorder.trace
        names = trace.names
        return {
            **_outcome(outcome),
            "names": names,
            "rows": [
                {"step": row.step, "cells": row_cells(row, names), "changed": list(row.changed)} for row in trace.rows
            ],
            "next_step": trace.next_step,
            "lines": _lines(program),
            "counts": [count._asdict() for count in recorder.counts(program)],
        }


def _lines(program: Program) -> list[Json]:
    markers = {span.home.row: marker for span, marker in program.module.markers.items()}
    return [
        {
            "row": line.row,
            "number": line.number,
            "marker": markers.get(line.row),
            "parts": [{"text": text, "blank": label} for text, label in line.parts],
        }
        for line in shown_lines(program.listing)
    ]


def _outcome(outcome: Outcome) -> Json:
    return {
        "output": outcome.output[:_MAX_OUTPUT],
        "is_output_cut": len(outcome.output) > _MAX_OUTPUT,
        "values": [brief(value, 10_000) for value in outcome.values if value is not NOTHING],
        "steps": outcome.steps,
        "warnings": [_diagnostic(warning) for warning in outcome.warnings],
        "error": outcome.error and _diagnostic(outcome.error),
        "errors": [],
    }


def _verdict(verdict: Verdict, problem: Problem) -> Json:
    reply = verdict.to_json() | {"headline": verdict.headline, "errors": []}
    reply |= {"mistakes": [_diagnostic(mistake) for mistake in verdict.mistakes]}
    if example := verdict.counterexample:
        reply["counterexample"] = example.to_json() | {
            "error": example.error and _diagnostic(example.error),
            "replay": {} if example.symptom == "claim" else {"trial": verdict.inputs_tried},
        }
    return reply


def _diagnostic(diagnostic: Diagnostic) -> Json:
    """`row`, `start` and `end` are in the listing, in code points. Inside an answer, they are its blank's."""
    place = diagnostic.place
    home = place and (place.host or place)
    where: Json = {"row": None, "start": None, "end": None}
    if home and home.document.is_listing:
        start = home.column - 1
        where = {
            "row": home.row,
            "start": start,
            "end": min(start + home.end - home.start, len(home.document.rows[home.row])),
        }
    calls = [
        {"function": call.function, "line": call.place and call.place.line, "times": call.times}
        for call in diagnostic.calls
    ]
    return (
        diagnostic.to_json()
        | where
        | {
            "title": diagnostic.title,
            "cause": diagnostic.cause,
            "hint": diagnostic.hint,
            "listing_line": home.line if home and home.document.is_listing else None,
            "calls": calls[:10],
        }
    )
