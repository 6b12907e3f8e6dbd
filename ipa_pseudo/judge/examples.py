"""Hold a program against the examples that the question itself states. This needs no key."""

from ..diagnostics import PseudoError
from ..engine import Inputs, Program
from ..problem import Case, Problem, describe_inputs, generated_inputs, run_case
from ..problem.cases import Difference
from ..source import Fills
from .behaviour import Observer
from .trials import MAX_GENERATED_STEPS
from .verdict import Counterexample, Verdict


def has_examples(problem: Problem) -> bool:
    return any(case.expects_anything for case in problem.spec.cases)


def judge_by_examples(problem: Problem, fills: Fills) -> Verdict:
    """Examples can rule answers out, but not in: those that meet them all are `undecided`.

    A wrong verdict's `inputs_tried` is the number of the case.
    """
    try:
        program = problem.program(fills)
        if not has_examples(problem):
            _start(problem, program)
        for number, case in enumerate(problem.spec.cases, 1):
            if case.expects_anything and (unmet := run_case(program, case, max_steps=MAX_GENERATED_STEPS)):
                return Verdict("wrong", {}, number, _counterexample(program, case, unmet[0]))
    except PseudoError as error:
        return Verdict("invalid", {}, mistakes=error.diagnostics)
    return Verdict("undecided", {}, sum(case.expects_anything for case in problem.spec.cases))


def _start(problem: Problem, program: Program) -> None:
    """Raises for an unknown name. Only a run can tell, since its inputs may supply the name."""
    stored = [case.inputs for case in problem.spec.cases]
    program.run(next(iter(stored or generated_inputs(problem, program)), Inputs()), max_steps=1)


def _counterexample(program: Program, case: Case, unmet: Difference) -> Counterexample:
    shown = Counterexample(case.inputs, describe_inputs(case.inputs), unmet.expected, unmet.actual, "example")
    if unmet.aspect in ("value", "executed", "times_true"):
        return shown
    actual = Observer((), program).observe(program, case.inputs, MAX_GENERATED_STEPS)
    stated = filter(
        None, [(case.output or "").rstrip(), case.value.string if case.value else "", case.error and "（エラー）"]
    )
    shown = shown._replace(expected="\n".join(stated), actual=actual.described())
    if actual.never_ends:
        return shown._replace(symptom="endless")
    return shown._replace(symptom="error", error=unmet.error) if unmet.error else shown
