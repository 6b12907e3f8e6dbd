"""The run that the arguments of `run`, `trace` and `convert` ask for."""

from argparse import Namespace
from pathlib import Path

from ..diagnostics import PseudoError
from ..engine import Inputs
from ..problem import Choices, Problem, Written
from ..study import MissingParts, RunRequest
from ..study.supplying import laid_over
from . import status, views
from .loading import load, without_gaps
from .options import read_answers, typed_call
from .stdin import ProgramInput
from .terminal import Terminal


def run_request(options: Namespace, terminal: Terminal, *, needs_answers: bool = True) -> RunRequest:
    """`--fill` is laid over the choice, or else over the fill-in file."""
    problem, is_pasted = load(options, terminal, only_runs=True)
    spec = problem.spec
    is_answered = spec.key or options.choice or options.fill
    if needs_answers and is_pasted and isinstance(spec.question, Choices) and not is_answered:
        raise PseudoError.of("question.needs-choice", label=problem.choice_labels()[0])
    label = "" if options.choice is None else problem.choice_label(options.choice)
    asks_for_a_value = isinstance(spec.question, Written) and spec.question.asking.ask
    call = _call_of(problem, label) if (is_pasted or label or asks_for_a_value) and not options.case else Inputs()
    stdin = call.stdin or ProgramInput(terminal, str(spec.cases[0].inputs.stdin) if spec.cases else "")
    inputs = laid_over(call, typed_call(options))._replace(stdin=stdin)
    chosen = problem.choice(label).fills.values() if label else [problem.fill_file]
    answers = [*chosen, *read_answers(options.fill)]
    return RunRequest(problem, answers, inputs, options.max_steps, options.reveal, options.count)


def answered_gaps(request: RunRequest, missing: MissingParts, options: Namespace, terminal: Terminal) -> RunRequest:
    """Asks for what a bare listing lacks. If nobody answers, lists it and ends the command."""
    if terminal.can_ask:
        problem = without_gaps(request.problem, request.problem.folder or Path(), options, terminal, only_runs=True)
        if problem is not request.problem:
            return request._replace(problem=problem)
    if terminal.wants_json:
        terminal.fail(missing.diagnostics, skeleton=missing.gaps.skeleton)
    else:
        views.show_gaps(terminal, request.problem, missing.gaps)
    raise status.Ended


def _call_of(problem: Problem, label: str) -> Inputs:
    """Only its inputs: what a choice claims of the run is for `check` to judge."""
    case = problem.question.case_of(label)
    return case.inputs if case else Inputs()
