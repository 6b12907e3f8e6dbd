"""How much it means that an answer agreed with the key: whether its line ran, and whether slips would have shown."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from itertools import islice

from ..diagnostics import PseudoError
from ..engine import Probe, Program
from ..problem import Problem, item_of
from ..runtime.faults import Exit
from ..source import hide
from .behaviour import symptom
from .mutants import Mutant, mutants
from .state import SHOWN, Standing
from .trials import Trial, Trials
from .verdict import Caution

_MUTANTS_PER_BLANK = 16
_TRIALS_PER_VOTE = 40
_DETOURS = 5
_STEPS_PER_SEARCH = 200_000  # for a line that has not run, since a probed run is slow
_CRASH = "!"  # stands among the names for an error


class _Reach(Probe):
    """Ends the run once every blank's line has run."""

    def __init__(self, waiting: set[str]) -> None:
        self._waiting = waiting

    @cached_property
    def labels(self) -> list[set[str]]:
        return [
            {item_of(piece.origin.blank) for piece in point.span.pieces if piece.origin.blank} for point in self.points
        ]

    def before(self, point: int) -> None:
        self._waiting -= self.labels[point]
        if not self._waiting:
            raise Exit

    entered = before


def _path(program: Program, trial: Trial) -> bytes:
    """How each test came out."""
    truths = bytearray()

    def sense(test: int, truth: bool, left: object = None, right: object = None) -> bool:
        truths.append(truth)
        return truth

    program.run(trial.inputs, max_steps=trial.short_allowance, probe=sense)
    return bytes(truths)


class Doubts:
    """Everything here is about the key alone, so it is worked out once, and only for a blank that is asked about."""

    def __init__(self, problem: Problem, trials: Trials) -> None:
        self._problem, self._trials = problem, trials
        self._effects: dict[Mutant, set[str] | None] = {}
        self._is_weak: dict[str, bool] = {}

    @cached_property
    def standing(self) -> Standing:
        behaviours = [trial.expected for trial in self._sample]
        return Standing(self._trials.key, (each.state for each in behaviours), shows_something=self._shows_something)

    @cached_property
    def _shows_something(self) -> bool:
        return any(trial.expected.shows_something for trial in self._trials.with_finds())

    @cached_property
    def _never_run(self) -> set[str]:
        """A blank outside every statement, such as one for `endwhile`, has no run of its own to miss."""
        waiting, steps = set(self._problem.items), 0
        for trial in self._trials.with_finds():
            steps += trial.expected.outcome.steps
            self._trials.key.run(trial.inputs, max_steps=trial.allowance, probe=(probe := _Reach(waiting)))
            waiting &= {label for labels in probe.labels for label in labels}
            if not waiting or (steps > _STEPS_PER_SEARCH and trial.find):
                break
        return waiting

    def obstacles(self, labels: Collection[str]) -> dict[str, Caution]:
        """By blank, why agreeing with the key says nothing at all."""
        never_run = [label for label in labels if label in self._never_run and label not in self._problem.spec.by_value]
        unseen = [label for label in labels if label not in never_run and not self._is_observed(label)]
        kinds = (("judge.never-ran", never_run), ("judge.nothing-observed", unseen))
        return {label: Caution.of(kind, labels="、".join(found)) for kind, found in kinds for label in found}

    def cautions(self, labels: Collection[str]) -> list[Caution]:
        """The shipped problems need none, since `verify` has tried all their mutants."""
        if self._problem.is_shipped or self._trials.is_exhaustive:
            return []
        for label in labels:
            if label not in self._is_weak:
                undeclared = (each for each in self._mutants(label) if not each.is_declared_equivalent(self._problem))
                self._is_weak[label] = label not in self._problem.spec.by_value and any(
                    map(self._is_untested, undeclared)
                )
        weak = [label for label in labels if self._is_weak[label]]
        if weak:
            return [Caution.of("judge.few-inputs", labels="、".join(weak))]
        return [Caution.of("judge.narrow-inputs")] if labels and self._trials.are_narrow else []

    def effects(self, labels: Collection[str]) -> Iterator[set[str]]:
        """For each slip in those blanks that runs without error, the names of all that it changes."""
        for mutant in (mutant for label in labels for mutant in self._mutants(label)):
            if mutant not in self._effects:
                self._effects[mutant] = set().union(*self._changes(mutant, self._sample)) - {_CRASH}
            if changed := self._effects[mutant]:
                yield changed

    @cached_property
    def _sample(self) -> list[Trial]:
        trials = list(self._trials.with_finds())
        return trials[:: len(trials) // _TRIALS_PER_VOTE + 1]

    def _is_observed(self, label: str) -> bool:
        if self._shows_something or label in self._problem.spec.by_value:
            return True
        has_state = any(trial.expected.state for trial in self._sample)
        return has_state and (any(self.effects([label])) or not self._mutants(label))

    def _is_untested(self, mutant: Mutant) -> bool:
        """Whether it survives for want of an input. One that often takes another path to the same end is right too."""
        if any(self._changes(mutant, self._trials.with_finds())):
            return False
        programs = self._trials.key, self._program(mutant)
        detours = (trial for trial in self._trials.with_finds() if len({_path(each, trial) for each in programs}) > 1)
        return len(list(islice(detours, _DETOURS))) < _DETOURS

    def _changes(self, mutant: Mutant, trials: Iterable[Trial]) -> Iterator[set[str]]:
        try:
            program = self._program(mutant)
            for trial in trials:
                actual = self._trials.observer.observe(program, trial.inputs, trial.short_allowance)
                if actual.error_kind != trial.expected.error_kind:
                    yield {_CRASH}
                else:
                    hidden = trial.expected.differing(actual) if self._trials.compares_state else ()
                    yield {*hidden, *([SHOWN] if symptom(trial.expected, actual) else ())}
        except PseudoError:
            yield {_CRASH}

    def _program(self, mutant: Mutant) -> Program:
        return self._problem.program(hide(mutant.fills(self._problem)))

    def _mutants(self, label: str) -> list[Mutant]:
        return [each for each in self._all_mutants if item_of(each.label) == label][:_MUTANTS_PER_BLANK]

    @cached_property
    def _all_mutants(self) -> list[Mutant]:
        return list(mutants(self._problem))
