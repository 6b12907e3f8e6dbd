"""The run that the arguments of `run` and `trace` ask for."""

from argparse import Namespace

from ..diagnostics import PseudoError
from ..engine import Inputs
from ..problem import Choices, Problem, Written
from ..study import RunRequest
from ..study.supplying import laid_over
from .loading import load
from .options import read_answers, typed_call
from .stdin import ProgramInput
from .terminal import Terminal


def run_request(options: Namespace, terminal: Terminal) -> RunRequest:
    """`--fill` is laid over the choice, or else over the fill-in file."""
    problem, is_pasted = load(options, terminal, only_runs=True)
    spec = problem.spec
    if is_pasted and isinstance(spec.question, Choices) and not (spec.key or options.choice or options.fill):
        raise PseudoError.of("question.needs-choice", label=problem.choice_labels()[0])
    label = "" if options.choice is None else problem.choice_label(options.choice)
    asks_for_a_value = isinstance(spec.question, Written) and spec.question.asking.ask
    call = _call_of(problem, label) if (is_pasted or label or asks_for_a_value) and not options.case else Inputs()
    stdin = call.stdin or ProgramInput(terminal, str(spec.cases[0].inputs.stdin) if spec.cases else "")
    inputs = laid_over(call, typed_call(options))._replace(stdin=stdin)
    chosen = problem.choice(label).fills.values() if label else [problem.fill_file]
    answers = [*chosen, *read_answers(options.fill)]
    return RunRequest(problem, answers, inputs, options.max_steps, options.reveal, options.count)


def _call_of(problem: Problem, label: str) -> Inputs:
    """Only its inputs: what a choice claims of the run is for `check` to judge."""
    case = problem.question.case_of(label)
    return case.inputs if case else Inputs()
