"""Judge a choice that claims a result, an output, a count or an input."""

from ..engine import DEFAULT_MAX_STEPS, Program
from ..problem import Case, Claim, describe_inputs, run_case
from .trials import MAX_GENERATED_STEPS
from .verdict import Counterexample, Verdict

_SECRET = "（正解は伏せてあります）"


def judge_claim(program: Program, claim: Claim, case: Case, *, reveal: bool) -> Verdict:
    """A claim is right if running its case bears it out. The `answer` in the file is not consulted."""
    unmet = run_case(program, case, max_steps=MAX_GENERATED_STEPS if case.error == "step-limit" else DEFAULT_MAX_STEPS)
    if not unmet:
        return Verdict("correct", {}, 1)
    claimed, found = unmet[0].expected, unmet[0].actual
    if claim.is_input:
        expected, actual = claimed, found
    else:  # what the run gives is the very answer to the question
        expected, actual = (found, claimed) if reveal else (_SECRET, claim.text)
    return Verdict("wrong", {}, 1, Counterexample(case.inputs, describe_inputs(case.inputs), expected, actual, "claim"))
