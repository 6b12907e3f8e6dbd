"""Run one full set of answers beside the key, until an input shows a difference."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..diagnostics import Diagnostic
from ..engine import Program, Sensor
from ..problem import describe_inputs
from .behaviour import Behaviour, Symptom, symptom
from .inference import Find
from .trials import Trial, Trials
from .verdict import Counterexample


class Result(NamedTuple):
    """`number` counts the inputs tried, from 1."""

    number: int
    trial: Trial
    actual: Behaviour

    @property
    def symptom(self) -> Symptom | None:
        return symptom(self.trial.expected, self.actual)

    @property
    def differing(self) -> list[str]:
        return self.trial.expected.differing(self.actual)


def results(trials: Trials, program: Program) -> Iterator[Result]:
    """On the problem's own inputs first, so that a fault is shown on a made-up one only if it must be."""
    observe, number = trials.observer.observe, 0
    for source in (trials, trials.near_numbers_of(program)):
        for trial in source:
            yield Result(number := number + 1, trial, observe(program, trial.inputs, trial.allowance))

    def run(find: Find, sensor: Sensor) -> Behaviour:
        return observe(program, find.inputs, Trial.of(find).allowance, sensor)

    for find, actual in trials.search.against(program, run) if trials.search else ():
        yield Result(number := number + 1, Trial.of(find), actual)


def counterexample(result: Result, trials: Trials, program: Program, state: Sequence[str] = ()) -> Counterexample:
    """`state` names the variables that are at fault, if nothing that the run shows is."""
    if result.trial.find and not result.actual.never_ends:  # an endless run is too slow to repeat
        result = _shrunk(result, trials, program, state)
    trial, actual, found = result.trial, result.actual, result.symptom or "state"
    names = [name for name in result.differing if name in state]
    expected, got = (
        side.described(with_watched=found == "watch", with_state=names) for side in (trial.expected, actual)
    )
    error = actual.outcome.error
    if error and error.code in ("limit.steps", "limit.steps-in-loop"):  # their advice, --max-steps, does not apply
        error = Diagnostic("judge.too-many-steps", error.place, limit=trial.allowance, key=trial.expected.outcome.steps)
    if trial.find is None:
        return Counterexample(trial.inputs, describe_inputs(trial.inputs), expected, got, found, error)
    assumptions = "。".join(trial.find.space.assumptions)
    inferred = Diagnostic("judge.made-up-input", assumptions=assumptions or "引数の型").cause
    return Counterexample(*trial.find.written_out, expected, got, found, error, inferred=inferred)


def _shrunk(result: Result, trials: Trials, program: Program, state: Sequence[str]) -> Result:
    """A wrong result must not shrink into a crash, nor a crash into a wrong result."""
    assert trials.search and result.trial.find
    smallest = result

    def fails_alike(find: Find) -> bool:
        nonlocal smallest
        trial = Trial.of(find)
        other = Result(result.number, trial, trials.observer.observe(program, trial.inputs, trial.short_allowance))
        is_wrong = other.symptom is not None if result.symptom else not set(state).isdisjoint(other.differing)
        if is_alike := is_wrong and other.actual.error_kind == result.actual.error_kind:
            smallest = other
        return is_alike

    trials.search.shrink(result.trial.find, fails_alike)
    return smallest
