"""Check printed choices: those that fill blanks, and those that claim a result, an output, a count or an input."""

from ..diagnostics import PseudoError
from ..engine import DEFAULT_MAX_STEPS, LineCounter
from ..problem import Claim, Problem, describe_inputs, unmet_expectations
from ..source import fold, hide
from .judge import Judge
from .trials import MAX_GENERATED_STEPS
from .verdict import Counterexample, Verdict

_SECRET = "（正解は伏せてあります）"


def choice_labels(problem: Problem) -> list[str]:
    labels = [*problem.spec.choices, *problem.spec.claims]
    if not labels:
        raise PseudoError.of("judge.no-choices", name=problem.name)
    return labels


def judge_choice(problem: Problem, label: str, judge: Judge | None = None, *, reveal: bool = False) -> Verdict:
    """Pass the same `judge` for all the choices of a problem with blanks."""
    labels, label = choice_labels(problem), fold(label).strip()
    if label not in labels:
        raise PseudoError.of("judge.unknown-choice", label=label, labels="、".join(labels))
    if label in problem.spec.claims:
        return _judge_claim(problem, problem.spec.claims[label], reveal)
    return (judge or Judge(problem)).judge(problem.spec.choices[label])


def _judge_claim(problem: Problem, claim: Claim, reveal: bool) -> Verdict:
    """A claim is right if running it bears it out. The `answer` in the file is not consulted."""
    program, case = problem.program(hide(problem.spec.key)), claim.case
    counter = LineCounter() if case.needs_counts else None
    limit = MAX_GENERATED_STEPS if case.error == "step-limit" else DEFAULT_MAX_STEPS
    outcome = program.run(case.inputs, max_steps=limit, probe=counter)
    unmet = unmet_expectations(case, outcome, counter.counts(program) if counter else [])
    if not unmet:
        return Verdict("correct", {}, 1)
    _, claimed, found = unmet[0]
    if claim.is_input:
        expected, actual = claimed, found
    else:  # what the run gives is the very answer to the question
        expected, actual = (found, claimed) if reveal else (_SECRET, claim.text)
    return Verdict("wrong", {}, 1, Counterexample(case.inputs, describe_inputs(case.inputs), expected, actual, "claim"))
