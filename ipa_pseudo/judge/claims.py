"""Judge a choice that claims a result, an output, a count or an input."""

from ..engine import DEFAULT_MAX_STEPS, Program
from ..problem import Case, describe_inputs, run_case
from .focus import find_focus
from .trials import MAX_GENERATED_STEPS
from .verdict import Counterexample, Verdict


def judge_claim(program: Program, case: Case, *, is_input: bool, explain: bool) -> Verdict:
    """A claim is right if running its case bears it out. The `answer` in the file is not consulted."""
    unmet = run_case(program, case, max_steps=MAX_GENERATED_STEPS if case.error == "step-limit" else DEFAULT_MAX_STEPS)
    if not unmet:
        return Verdict("correct", {}, 1)
    claimed, found = unmet[0].expected, unmet[0].actual
    # Where the choice is an input, the question states the result. Otherwise the right result is what the run gives.
    expected, actual = (claimed, found) if is_input else (found, claimed)
    focus = find_focus(program, case, unmet[0]) if explain else None
    example = Counterexample(case.inputs, describe_inputs(case.inputs), expected, actual, "claim", focus=focus)
    return Verdict("wrong", {}, 1, example)
