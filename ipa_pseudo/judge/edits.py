"""Hold line edits to what the problem demands of them, and find which edits of a wrong set are at fault."""

from collections.abc import Callable, Iterator
from itertools import islice

from ..diagnostics import Diagnostic
from ..engine import Program
from ..problem import LINE_EDITS, Problem
from ..runtime import same_value
from ..source import Answer, Fills, Scan, is_line_edit
from .spelling import spelling
from .trials import Trials, UnsoundProblem
from .verdict import Mark

_PRESERVED_ON = 12  # trials. A variable that is put to another use shows it on the first few.
_MAX_BLAMED = 12  # each edit costs up to two attempts


def unmet_demands(problem: Problem, trials: Trials, program: Program, fills: Fills) -> Iterator[Diagnostic]:
    demands, edits = problem.spec.edits, _edits(fills)
    if not edits:
        return
    if demands.fewer_lines and _lines(problem, {}) - _lines(problem, edits) < demands.fewer_lines:
        yield Diagnostic("judge.too-few-deleted", count=demands.fewer_lines)
    for trial in islice(trials, _PRESERVED_ON if demands.preserve else 0):
        wanted, got = (each.run(trial.inputs, max_steps=trial.allowance) for each in (trials.key, program))
        for name in () if wanted.error or got.error else demands.preserve:
            if name not in wanted.variables:
                raise UnsoundProblem(Diagnostic("judge.unknown-preserved", name=name))
            if not same_value(wanted.variables[name], got.variables.get(name)):
                yield Diagnostic("judge.not-preserved", name=name)
                return


def blame_edits(edits: Fills, key: Fills, mark: Mark, attempt: Callable[[Fills], Mark]) -> dict[str, Mark]:
    """The marks of a set that was given `mark` as a whole. If it only lacks edits, `LINE_EDITS` takes the blame."""
    key = _edits(key)
    suspects = [
        label
        for label, edit in edits.items()
        if label not in key or spelling(edit.text.string) != spelling(key[label].text.string)
    ]
    if not key or len(suspects) > _MAX_BLAMED:
        return dict.fromkeys(edits, mark)
    marks: dict[str, Mark] = dict.fromkeys(edits, "correct")
    if not suspects or (key.keys() - edits.keys() and attempt({**key, **edits}) == "correct"):
        return marks | {LINE_EDITS: "wrong"}

    def mended(label: str) -> Fills:
        return {each: edit for each, edit in edits.items() if each != label} | _only(key, label)

    # Edits in other words may fit only each other, so first look for one whose mending is enough.
    if culprits := [label for label in suspects if attempt(mended(label)) == "correct"]:
        return marks | dict.fromkeys(culprits, mark)
    alone = {label: attempt({**key, label: edits[label]}) for label in suspects}
    if all(each == "correct" for each in alone.values()):
        return marks | dict.fromkeys(suspects, mark)
    # An edit that clashes with one of the key's was readable among the candidate's own.
    return marks | {label: "wrong" if each == "invalid" != mark else each for label, each in alone.items()}


def _edits(fills: Fills) -> Fills:
    return {label: answer for label, answer in fills.items() if is_line_edit(label)}


def _only(fills: Fills, label: str) -> dict[str, Answer]:
    return {label: fills[label]} if label in fills else {}


def _lines(problem: Problem, edits: Fills) -> int:
    listing, _ = problem.filled(edits, is_partial=True)
    return sum(bool(line.strip()) for line in Scan(listing.string).code.split("\n"))
