"""The inputs that answers are tried on, each with what the key does on it."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from ..analysis.flow import names_changed_by
from ..diagnostics import Diagnostic, PseudoError, suggestion
from ..engine import DEFAULT_MAX_STEPS, Inputs, Program
from ..problem import Problem, describe_inputs, generated_inputs
from ..problem.generation import written_numbers
from ..source import hide
from ..syntax import nodes as n
from .behaviour import Behaviour, Observer
from .inference import Find, Search

ALLOWANCE_FACTOR = 20
_FEW = 8
MIN_ALLOWANCE = 300_000
MAX_GENERATED_STEPS = 2_000_000  # a generated input on which the key takes longer is passed over


class Trial(NamedTuple):
    inputs: Inputs
    expected: Behaviour
    find: Find | None = None  # if the input was made up

    @classmethod
    def of(cls, find: Find) -> "Trial":
        return cls(find.inputs, find.expected, find)

    @property
    def allowance(self) -> int:
        """The steps that an answer may take."""
        factor = 1 if self.expected.error_kind == "step-limit" else ALLOWANCE_FACTOR
        return max(MIN_ALLOWANCE, factor * self.expected.outcome.steps)

    @property
    def short_allowance(self) -> int:
        """For a run that no verdict rests on, and that may well never end."""
        return min(self.allowance, 2000 + ALLOWANCE_FACTOR * self.expected.outcome.steps)


class Trials:
    """Those that the problem gives: generated inputs, smallest first, and then the cases.

    The key runs on each only when somebody gets that far. Without `[inputs]`, `search` makes up more.
    """

    def __init__(self, problem: Problem) -> None:
        self.passed_over: list[Trial] = []  # generated inputs on which the key fails: no fault of a candidate's
        self._problem = problem
        try:
            self.key = problem.program(hide(problem.spec.key))
        except PseudoError as error:
            raise _broken_key(self._problem, error) from None
        _check_watched(problem, self.key)
        self.observer = Observer(problem.spec.watch, self.key)
        self._has_every_input = False
        self._made: list[Trial] = []
        self._pending = self._make()
        self._failure: UnsoundProblem | None = None
        if not any(True for _ in self.with_finds()):
            refusal = PseudoError.of("judge.no-inputs", name=problem.name)
            has_runs = self._inference and self._inference.spaces
            raise _broken_key(problem, refusal) if problem.question.answer and has_runs else refusal

    def __iter__(self) -> Iterator[Trial]:
        position = 0
        while position < len(self._made) or self._make_one():
            yield self._made[position]
            position += 1

    @cached_property
    def _inference(self) -> Search | None:
        return None if self._problem.spec.inputs else Search(self._problem, self.key, self.observer)

    @cached_property
    def search(self) -> Search | None:
        """None if the problem says what to try, or leaves nothing to vary."""
        search = self._inference
        try:
            return search if search and search.has_freedom and search.finds else None
        except PseudoError as error:
            raise _broken_key(self._problem, error) from None

    def with_finds(self) -> Iterator[Trial]:
        """All the inputs that do not depend on the answer."""
        yield from self
        yield from map(Trial.of, self.search.finds if self.search else ())

    @property
    def is_exhaustive(self) -> bool:
        if self._inference is None:
            return self._has_every_input
        has_slots = any(space.template.slots for space in self._inference.spaces)
        return not has_slots and not any(trial.inputs.stdin or trial.inputs.settings for trial in self)

    @property
    def are_narrow(self) -> bool:
        """Whether the inputs that were worked out could hardly leave the examples."""
        if self._inference is None:
            return False
        return not self.search or len(self.search.finds) < _FEW or any(space.is_narrow for space in self.search.spaces)

    @cached_property
    def compares_state(self) -> bool:
        """False if the problem says what to observe: with `watch`, or with `[inputs]` whose runs show something."""
        spec = self._problem.spec
        return not (spec.watch or (spec.inputs and any(trial.expected.shows_something for trial in self)))

    def near_numbers_of(self, answer: Program) -> Iterator[Trial]:
        """More from `[inputs]`, if the answer has numbers that the key lacks: a mistake may lie at one of them."""
        numbers = set(written_numbers(answer)) - {0, 1, *written_numbers(self.key)}
        if numbers and self._problem.spec.inputs and not self.is_exhaustive:
            tried = {describe_inputs(trial.inputs) for trial in self}
            for inputs in generated_inputs(self._problem, self.key, sorted(numbers)):
                if describe_inputs(inputs) not in tried:
                    expected = self.observer.observe(self.key, inputs, MAX_GENERATED_STEPS)
                    yield from [Trial(inputs, expected)] * (not expected.error_kind)

    def _make_one(self) -> bool:
        if self._failure:
            raise self._failure
        try:
            trial = next(self._pending, None)
        except PseudoError as error:
            self._failure = _broken_key(self._problem, error)
            raise self._failure from None
        self._made += [trial] if trial else []
        return trial is not None

    def _make(self) -> Iterator[Trial]:
        spec = self._problem.spec
        is_generated = False
        sample = generated_inputs(self._problem, self.key)
        self._has_every_input = sample.is_everything
        for inputs in sample:
            trial = Trial(inputs, self.observer.observe(self.key, inputs, MAX_GENERATED_STEPS))
            if trial.expected.error_kind:
                self.passed_over.append(trial)
            else:
                is_generated = True
                yield trial
        stored = [(case.inputs, case.error) for case in spec.cases]
        for inputs, error_kind in stored or [(Inputs(), None)] * (self.key.has_entry and not is_generated):
            limit = MAX_GENERATED_STEPS if error_kind == "step-limit" else DEFAULT_MAX_STEPS
            expected = self.observer.observe(self.key, inputs, limit)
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


def _broken_key(problem: Problem, error: PseudoError) -> UnsoundProblem:
    code = "judge.broken-choice" if problem.question.answer else "judge.broken-key"
    return UnsoundProblem(Diagnostic(code), *error.diagnostics)
