"""Run one case through the oracle and every mode of the compiler, and say where they differ."""

from copy import deepcopy
from typing import NamedTuple

from ipa_pseudo.diagnostics import PseudoError
from ipa_pseudo.engine import Inputs, Probe, Program
from ipa_pseudo.runtime import literal
from ipa_pseudo.source import Text, read_listing, substitute

from .evaluator import Evaluator
from .values import Failure, OutOfScope, show

FAMILIES = {
    **dict.fromkeys(("wrong-type", "not-a-condition", "not-comparable", "no-member"), "type"),
    **dict.fromkeys(("index-zero", "index-of-empty", "position"), "index"),
}
"""The reference does not tell these errors apart. Any other error's family is the last part of its code."""
MAX_STEPS = 20_000_000


class Case(NamedTuple):
    listing: str
    base: int | None = None
    division: str = "real"
    settings: tuple = ()  # of (name, plain value)
    entry: tuple = ()  # expressions to evaluate after the top level


class Result(NamedTuple):
    output: str
    values: list
    error: tuple | None  # the family and the row


def load(case, optimise=True):
    listing = substitute(read_listing("case.pseudo", case.listing))
    return Program(*listing, index_base=case.base, division=case.division, optimise=optimise)


def expected(case, program):
    """The oracle's result, and how many statements it ran."""
    unit = program.resolution_with(Inputs(dict(case.settings), [Text.typed("-e", code) for code in case.entry])).unit
    entry = [statement.value for (statement,) in unit.entry]
    oracle = Evaluator(program.resolution.unit, program.index_base, case.division, dict(case.settings))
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
    return reports, outcome.error.code if outcome.error else outcome.steps


def disagreement(case):
    """None if all agree. Raises PseudoError if the listing is refused, and OutOfScope if the oracle gives up."""
    optimised = load(case)
    wanted, _ = expected(case, optimised)
    modes = {"unoptimised": (load(case, False), None), "optimised": (optimised, None), "probed": (optimised, Probe())}
    details = {}
    for mode, (program, probe) in modes.items():
        inputs = Inputs(deepcopy(dict(case.settings)), [Text.typed("-e", code) for code in case.entry])
        try:
            outcome = program.run(inputs, max_steps=MAX_STEPS, probe=probe)
        except PseudoError:
            raise
        except Exception as crash:  # a disagreement like any other, so that it is shrunk
            return f"oracle: {wanted}\n{mode}: {crash!r}"
        if _result(outcome) != wanted:
            return f"oracle: {wanted}\n{mode}: {_result(outcome)}"
        details[mode] = _details(outcome)
        if details[mode] != details["unoptimised"]:
            return f"warnings, error codes or steps differ: {details}"
    return None


def shrunk(case):
    """Delete runs of lines for as long as the disagreement stays."""
    lines = case.listing.splitlines()
    for width in (12, 6, 3, 1, 4, 3, 2, 1):
        for start in reversed(range(len(lines))):
            rest = lines[:start] + lines[start + width :]
            try:
                lines = rest if disagreement(case._replace(listing="\n".join(rest))) else lines
            except (PseudoError, OutOfScope, KeyError, ValueError, AttributeError):  # no longer a whole program
                continue
    return case._replace(listing="\n".join(lines))
