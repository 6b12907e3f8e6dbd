"""Search for inputs on which programs do something new: take another branch, or bring a comparison nearer to equality.

The work is counted in runs and steps, and the dice are seeded, so the same inputs are found on every computer.
"""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from ...engine import Inputs, Program, Sensor
from ...problem import Problem, describe_inputs
from ...problem.generation.dice import Dice
from ...runtime import Value
from ..behaviour import Behaviour, Observer
from .space import Space, size_of, spaces_of
from .templates import Row, templates_of

_KEY_RUNS, _KEY_STEPS = 500, 150_000
_ANSWER_RUNS, _ANSWER_STEPS = 250, 60_000
_SHRINKING_RUNS, _SHRINKING_STEPS = 300, 100_000
_TRIES_PER_RUN = 3
_LEAST_STEPS, _MOST_STEPS = 3000, 40_000  # that the key may take on one made-up input


class Find(NamedTuple):
    """A made-up input, and what the key does on it."""

    space: Space
    row: Row
    expected: Behaviour

    @property
    def inputs(self) -> Inputs:
        return self.space.template.inputs(self.row)

    @property
    def written_out(self) -> tuple[Inputs, str]:
        inputs, given = self.space.template.written_out(self.row)
        return inputs, ", ".join(
            [*given, *[describe_inputs(inputs)] * (not given or inputs != Inputs(literals=inputs.literals))]
        )


class _Nearness:
    """A sensor: for each way in which a run went from one test to the next, how near that came to equality."""

    def __init__(self) -> None:
        self.gaps: dict[Hashable, int | float] = {}
        self._previous: Hashable = None

    def __call__(self, test: int, truth: bool, left: Value = None, right: Value = None) -> bool:
        gap = abs(left - right) if type(left) in (int, float) and type(right) in (int, float) else 0
        outcome = test, truth, gap == 0
        way, self._previous = (self._previous, outcome), outcome
        if self.gaps.setdefault(way, gap) > gap:
            self.gaps[way] = gap
        return truth


class _Parent(NamedTuple):
    space: int
    row: Row
    gap: int | float = 0  # by which it missed equality in the comparison that it is kept for


class _Frontier:
    """The rows from which the next are varied: those that first did something, and those nearest to an equality."""

    def __init__(self) -> None:
        self.firsts: list[_Parent] = []
        self._latest: list[_Parent] = []
        self._nearest: dict[tuple[int, int, Hashable], _Parent] = {}

    def offer(self, space: int, row: Row, *sensors: _Nearness) -> None:
        known = len(self._nearest)
        for side, sensor in enumerate(sensors):
            for way, gap in sensor.gaps.items():
                if (best := self._nearest.get((side, space, way))) is None or gap < best.gap:
                    self._nearest[side, space, way] = _Parent(space, row, gap)
        self._latest = [_Parent(space, row, gap) for sensor in sensors for gap in sensor.gaps.values()]
        if len(self._nearest) > known or not sensors:
            self.firsts.append(_Parent(space, row))

    def pick(self, dice: Dice) -> _Parent:
        """Going on from the latest row keeps the search from sticking at a near miss."""
        parents = dice.pick((self._latest, self._nearest.values(), (), ()))
        near = [parent for parent in parents if 0 < parent.gap < math.inf]
        return dice.pick(near or self.firsts)


class Search:
    def __init__(self, problem: Problem, key: Program, observer: Observer) -> None:
        self._problem, self._key, self._observer = problem, key, observer
        self._templates = templates_of(problem, key)
        self.spaces = spaces_of(problem, self._templates, key)
        self._sensed: dict[tuple[int, str], _Nearness] = {}
        self._usual_warnings: set[str] = set()
        self._most_steps = _MOST_STEPS

    @property
    def has_freedom(self) -> bool:
        return any(space.free or space.template.is_made_up for space in self.spaces)

    @cached_property
    def finds(self) -> list[Find]:
        """What the key alone leads to, the smallest first."""
        return sorted(self.as_found(), key=lambda find: size_of(find.row))

    def as_found(self) -> Iterator[Find]:
        frontier = _Frontier()
        examples = [(at, row) for at, space in enumerate(self.spaces) for row in space.template.rows]
        shown = [
            self._observer.observe(self._key, self.spaces[at].template.inputs(row), _MOST_STEPS, _Nearness())
            for at, row in examples
        ]
        self._usual_warnings = {warning.code for each in shown for warning in each.outcome.warnings}
        self._most_steps = min(max([_LEAST_STEPS, *(20 * each.outcome.steps for each in shown)]), _MOST_STEPS)
        for at, row in examples:  # even one that is too long to run, or not legal, has neighbours
            frontier.offer(at, row)
        budget = _Budget(_KEY_RUNS, _KEY_STEPS)
        starts = [(at, row) for at, row in examples if self.spaces[at].fits(row)]
        for at, row in _rows(self.spaces, starts, frontier, budget):
            sensor = _Nearness()
            if find := self._tried(self.spaces[at], row, budget, sensor):
                frontier.offer(at, row, sensor)
                self._sensed[at, repr(row)] = sensor
                yield find

    def against(self, answer: Program, run: Callable[[Find, Sensor], Behaviour]) -> Iterator[tuple[Find, Behaviour]]:
        """The key's finds, and then those that the answer leads to. `run` tries the answer on one."""
        frontier = _Frontier()
        frontier.offer(self.spaces.index(self.finds[0].space), self.finds[0].row)
        for find in self.finds:
            at, sensor = self.spaces.index(find.space), _Nearness()
            yield find, run(find, sensor)
            frontier.offer(at, find.row, self._sensed[at, repr(find.row)], sensor)
        spaces, budget = (
            spaces_of(self._problem, self._templates, self._key, answer),
            _Budget(_ANSWER_RUNS, _ANSWER_STEPS),
        )
        for at, row in _rows(spaces, (), frontier, budget, known=self._sensed):
            sensors = _Nearness(), _Nearness()
            if found := self._tried(spaces[at], row, budget, sensors[0]):
                yield found, run(found, sensors[1])
                frontier.offer(at, row, *sensors)

    def shrink(self, find: Find, fails_alike: Callable[[Find], bool]) -> None:
        """Offer ever smaller inputs."""
        budget, seen = _Budget(_SHRINKING_RUNS, _SHRINKING_STEPS), set()
        rows = find.space.simpler(find.row)
        while budget.remains and (row := next(rows, None)) is not None:
            if repr(row) not in seen and size_of(row) < size_of(find.row):
                seen.add(repr(row))
                if (smaller := self._tried(find.space, row, budget, _Nearness())) and fails_alike(smaller):
                    find, rows = smaller, find.space.simpler(row)

    def _tried(self, space: Space, row: Row, budget: "_Budget", sensor: _Nearness) -> Find | None:
        """None if the key fails, runs far longer than on the examples, or warns as it did not on them."""
        expected = self._observer.observe(self._key, space.template.inputs(row), self._most_steps, sensor)
        budget.spend(expected.outcome.steps)
        is_usual = self._usual_warnings.issuperset(warning.code for warning in expected.outcome.warnings)
        return Find(space, row, expected) if is_usual and not expected.outcome.error else None


class _Budget:
    def __init__(self, runs: int, steps: int) -> None:
        self.runs, self._steps = runs, steps

    @property
    def remains(self) -> bool:
        return self.runs > 0 and self._steps > 0

    def spend(self, steps: int) -> None:
        self.runs -= 1
        self._steps -= steps


def _rows(
    spaces: Sequence[Space],
    starts: Sequence[tuple[int, Row]],
    frontier: _Frontier,
    budget: _Budget,
    known: Iterable[tuple[int, str]] = (),
) -> Iterator[tuple[int, Row]]:
    """Distinct rows, each varied from one on the frontier."""
    dice, seen = Dice(), {*known, *((at, repr(row)) for at, row in starts)}
    yield from starts
    for _ in range(_TRIES_PER_RUN * budget.runs if frontier.firsts else 0):
        at, parent, gap = frontier.pick(dice)
        row = spaces[at].varied(parent, dice, gap) if spaces[at].free else None
        if not budget.remains:
            return
        if row is not None and (at, repr(row)) not in seen:
            seen.add((at, repr(row)))
            yield at, row
