"""The inputs that answers are tried on, each with what the key does on it."""

from collections.abc import Iterator
from typing import NamedTuple

from ..analysis.flow import names_changed_by
from ..diagnostics import Diagnostic, PseudoError, suggestion
from ..engine import DEFAULT_MAX_STEPS, Inputs, Program
from ..problem import Problem, generated_inputs
from ..source import hide
from ..syntax import nodes as n
from .behaviour import Behaviour, observe

ALLOWANCE_FACTOR = 20
MIN_ALLOWANCE = 300_000
MAX_GENERATED_STEPS = 2_000_000  # a generated input on which the key takes longer is passed over


class Trial(NamedTuple):
    inputs: Inputs
    expected: Behaviour

    @property
    def allowance(self) -> int:
        """The steps that an answer may take."""
        factor = 1 if self.expected.error_kind == "step-limit" else ALLOWANCE_FACTOR
        return max(MIN_ALLOWANCE, factor * self.expected.outcome.steps)


class Trials:
    """Generated inputs, smallest first, and then the cases. The key runs on each only when somebody gets that far."""

    def __init__(self, problem: Problem) -> None:
        self.passed_over: list[Trial] = []  # generated inputs on which the key fails: no fault of a candidate's
        self._problem = problem
        try:
            self.key = problem.program(hide(problem.spec.key))
        except PseudoError as error:
            raise _broken_key(error) from None
        _check_watched(problem, self.key)
        self._made: list[Trial] = []
        self._pending = self._make()
        self._failure: UnsoundProblem | None = None
        if not any(True for _ in self):
            raise PseudoError.of("judge.no-inputs", name=problem.name)

    def __iter__(self) -> Iterator[Trial]:
        position = 0
        while position < len(self._made) or self._make_one():
            yield self._made[position]
            position += 1

    @property
    def most_steps(self) -> int:
        return max(trial.allowance for trial in self._made)

    def _make_one(self) -> bool:
        if self._failure:
            raise self._failure
        try:
            trial = next(self._pending, None)
        except PseudoError as error:
            self._failure = _broken_key(error)
            raise self._failure from None
        self._made += [trial] if trial else []
        return trial is not None

    def _make(self) -> Iterator[Trial]:
        spec = self._problem.spec
        is_generated = False
        for inputs in generated_inputs(self._problem, self.key):
            trial = Trial(inputs, observe(self.key, inputs, spec.watch, MAX_GENERATED_STEPS))
            if trial.expected.error_kind:
                self.passed_over.append(trial)
            else:
                is_generated = True
                yield trial
        stored = [(case.inputs, case.error) for case in spec.cases]
        for inputs, error_kind in stored or [(Inputs(), None)] * (self.key.has_entry and not is_generated):
            limit = MAX_GENERATED_STEPS if error_kind == "step-limit" else DEFAULT_MAX_STEPS
            expected = observe(self.key, inputs, spec.watch, limit)
            if expected.outcome.error and expected.error_kind != error_kind:
                raise PseudoError(expected.outcome.error)
            yield Trial(inputs, expected)


class UnsoundProblem(PseudoError):
    """The problem is at fault, whatever the answer."""


def _check_watched(problem: Problem, key: Program) -> None:
    """A misspelt name would watch nothing, and let wrong answers pass."""
    nodes = n.walk(*key.unit.classes, *key.unit.functions, *key.unit.body) if problem.spec.watch else ()
    assigned = {name.name for node in nodes for name in names_changed_by(node)}
    for name in problem.spec.watch:
        if name not in assigned:
            raise UnsoundProblem(Diagnostic("judge.unknown-watch", name=name, nearby=suggestion(name, assigned)))


def _broken_key(error: PseudoError) -> UnsoundProblem:
    return UnsoundProblem(Diagnostic("judge.broken-key"), *error.diagnostics)
