"""Run one case through the oracle and every mode of the compiler, and say where they differ."""

from copy import copy, deepcopy
from typing import NamedTuple

from ipa_pseudo.diagnostics import PseudoError
from ipa_pseudo.engine import Inputs, Probe, Program
from ipa_pseudo.runtime import literal
from ipa_pseudo.source import Text, read_listing, substitute

from .evaluator import MAX_STATEMENTS, Evaluator
from .features import SAVING_STEPS, optimisations_made
from .values import Failure, OutOfScope, show

FAMILIES = {
    **dict.fromkeys(("wrong-type", "not-a-condition", "not-comparable", "no-member"), "type"),
    **dict.fromkeys(("index-zero", "index-of-empty", "position"), "index"),
}
"""The reference does not tell these errors apart. Any other error's family is the last part of its code."""
MAX_STEPS = 20_000_000
MODES = ("optimised", "unoptimised", "probed")


class Case(NamedTuple):
    listing: str
    base: int | None = None
    division: str = "real"
    settings: tuple = ()  # of (name, plain value)
    entry: tuple = ()  # expressions to evaluate after the top level
    modes: tuple = MODES
    cut: float | None = 0.5  # the share of its steps that one more run is allowed


class Result(NamedTuple):
    output: str
    values: list
    error: tuple | None  # the family and the row


class Loaded(Program):
    """One case's program. It is read and bound once, however many ways it is compiled."""

    _bound = None

    def _resolved(self, inputs):
        self._bound = self._bound or super()._resolved(inputs)
        return self._bound

    def afresh(self, *, optimise):
        twin = copy(self)
        del twin._optimise, twin._prepared  # so that this fails if the engine no longer has them
        twin._optimise, twin._prepared = optimise, {}
        return twin


def load(case):
    listing = substitute(read_listing("case.pseudo", case.listing))
    return Loaded(*listing, index_base=case.base, division=case.division)


def inputs_of(case):
    return Inputs(deepcopy(dict(case.settings)), [Text.typed("-e", code) for code in case.entry])


def expected(case, program, max_statements=MAX_STATEMENTS):
    """The oracle's result, and how many statements it ran."""
    entry = [statement.value for (statement,) in program.resolution_with(inputs_of(case)).unit.entry]
    oracle = Evaluator(program.resolution.unit, program.index_base, case.division, dict(case.settings), max_statements)
    values, error = [], None
    try:
        values.extend(show(value, is_inside=True) for value in oracle.run(entry))
    except Failure as failure:
        error = failure.args[0], failure.row
    return Result("".join(oracle.lines), values, error), oracle.statements


def _result(outcome):
    error = outcome.error
    name = error and error.code.split(".")[1]
    failure = error and (FAMILIES.get(name, name), error.place and error.place.row)
    return Result(outcome.output, list(map(literal, outcome.values)), failure)


def _details(outcome):
    """What the oracle does not model, but on which the compiler's modes must agree."""
    reports = sorted((each.code, each.place and each.place.row) for each in outcome.warnings)
    return tuple(reports), outcome.error.code if outcome.error else outcome.steps


def disagreement(case):
    """None if all agree. Raises PseudoError if the listing is refused, and OutOfScope if the oracle gives up."""
    program = load(case)
    return difference(case, program, expected(case, program)[0])


def difference(case, program, wanted):
    programs, outcomes = {}, {}
    try:
        for mode in case.modes:
            programs[mode], probe = (
                program.afresh(optimise=mode != "unoptimised"),
                Probe() if mode == "probed" else None,
            )
            outcomes[mode] = programs[mode].run(inputs_of(case), max_steps=MAX_STEPS, probe=probe)
            if _result(outcomes[mode]) != wanted:
                return f"oracle: {wanted}\n{mode}: {_result(outcomes[mode])}"
        details = {mode: _details(outcome) for mode, outcome in outcomes.items()}
        if len(set(details.values())) > 1 and not _is_work_saved(case, program, outcomes):
            return f"warnings, error codes or steps differ: {details}"
        mode = "limited"
        return _difference_under_limits(case, programs["optimised"], wanted, outcomes["optimised"].steps)
    except PseudoError:
        raise
    except Exception as crash:  # a disagreement like any other, so that it is shrunk
        return f"oracle: {wanted}\n{mode}: {crash!r}"


def _is_work_saved(case, program, outcomes):
    """A copy that is proved needless is neither made nor charged, so only then may optimised code take fewer steps."""
    if len({_details(outcome._replace(steps=0)) for outcome in outcomes.values()}) > 1:
        return False
    with optimisations_made() as made:
        program.afresh(optimise=True).run(inputs_of(case), max_steps=1)
    return bool(made & SAVING_STEPS) and outcomes["optimised"].steps == min(each.steps for each in outcomes.values())


def _difference_under_limits(case, program, wanted, steps):
    """A run needs exactly the steps that it reports, and one that is stopped has printed a part of the whole."""
    if case.cut is None or steps < 2:
        return None
    limit = max(1, round(steps * case.cut))
    outcome = program.run(inputs_of(case), max_steps=limit)
    if outcome.error and outcome.error.code.startswith("limit.steps"):
        is_right = wanted.output.startswith(outcome.output) and (limit < steps or wanted.error)
    else:  # a run that fails may have paid for passes that it never made
        is_right = _result(outcome) == wanted and (limit == steps or wanted.error)
    return None if is_right else f"oracle: {wanted}\nwith {limit} of its {steps} steps: {_result(outcome)}"


def shrunk(case, check=disagreement):
    """Delete runs of lines for as long as the disagreement stays."""
    lines = case.listing.splitlines()
    for width in (12, 6, 3, 1, 4, 3, 2, 1):
        for start in reversed(range(len(lines))):
            rest = lines[:start] + lines[start + width :]
            try:
                lines = rest if check(case._replace(listing="\n".join(rest))) else lines
            except (PseudoError, OutOfScope, KeyError, ValueError, AttributeError):  # no longer a whole program
                continue
    return case._replace(listing="\n".join(lines))
