"""Weigh runs, and keep those that are worth tracing by hand and about equally long."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..diagnostics import PseudoError
from ..engine import Outcome, Point, Step, StepCounter
from ..problem.generation.dice import Dice
from ..problem.generation.scope import scalars
from ..runtime import Value
from ..syntax import nodes as n
from .chance import seeded
from .sheet import Sheet
from .starts import Start, copied, is_example, source_of

IDEAL_LENGTH, MOST_LENGTH = 48, 80  # lines followed; at four to six seconds each, about five minutes
SPREAD = 1.25  # how much longer or shorter than the usual length a version may be
_SLACK = 2  # lines, for programs so short that one more test is beyond the spread
_SKIMMED = 0.25  # the weight of a line in a helper that builds the data, or of a test that has become familiar
_FAMILIAR = 8  # times with the same outcome
_MOST_TO_THE_END = 200  # of a longer run, only the opening is asked about
LIMITS = (MOST_LENGTH, _MOST_TO_THE_END, 1000)  # each is for a program that has no run within the one before
STEPS_PER_LINE = 3  # at most, with returns and what is skimmed
_BATCH, _PILOTS = 60, 4
_ENOUGH, _MANY = 4, 20  # runs of the pilot
_BARREN_BATCHES = 6
_LARGE = 1000


class Run(NamedTuple):
    start: Start
    outcome: Outcome
    steps: Sequence[Step]
    """Those in the listing."""
    points: Sequence[Point]
    length: float

    @property
    def reach(self) -> int:
        """How many statements it runs, and outcomes of conditions it meets."""
        return len({(step.point.span.start, step.truth) for step in self.steps})

    @property
    def is_long(self) -> bool:
        return self.length > _MOST_TO_THE_END

    def steps_at(self, point: Point) -> list[Step]:
        return [step for step in self.steps if step.point.span == point.span]


class _Log(StepCounter):
    def __init__(self, last_step: float) -> None:
        super().__init__(last_step)
        self.taken: list[Step] = []

    def took(self, step: Step) -> None:
        if step.kind != "return" and not (isinstance(step.point.node, n.Declaration) and not step.point.node.value):
            self.taken.append(step)


def follow(sheet: Sheet, start: Start, most_steps: int) -> Run | None:
    """None if it is longer. Raises if it fails."""
    log = _Log(most_steps)
    outcome = sheet.program.run(copied(start.inputs), probe=log)
    if outcome.error:
        raise PseudoError(outcome.error)
    own = [step for step in log.taken if step.point.span.text is sheet.listing]
    tests = Counter((step.point.span.start, step.truth) for step in own if step.truth is not None)
    skimmed = len(log.taken) - len(own) + sum(max(count - _FAMILIAR, 0) for count in tests.values())
    length = len(log.taken) - (1 - _SKIMMED) * skimmed
    return None if log.is_cut else Run(start, outcome, own, log.points, length)


class Runs:
    """A pilot, the same for every seed, settles how long a version is and how much of the program it must reach."""

    def __init__(self, sheet: Sheet, limits: Sequence[int] = LIMITS) -> None:
        self._sheet, self._source = sheet, source_of(sheet)
        pilot = next((list(found.values()) for found in map(self._pilot, limits) if found), [])
        if not pilot:
            always_fails = self._errors and len(self._errors) == len(self._known)
            raise self._errors[0] if always_fails else PseudoError.of("vary.no-short-run", name=sheet.problem.name)
        self.has_only_examples = self._source.is_exhausted and all(map(self._is_example, pilot))
        if len(pilot) < _MANY:  # the examples, which are not asked again, must not set the standard
            pilot = list(filter(self._is_new, pilot)) or pilot
        small = [run for run in pilot if not _has_large_numbers(run)]
        self._allows_large = len(small) < min(len(pilot), _ENOUGH) or 2 * _most_reach(small) < _most_reach(pilot)
        self._settle(pilot if self._allows_large else small)
        self.every = list(filter(self._is_new, filter(self._fits, pilot))) if self._source.is_exhausted else []
        """All that are fit to ask about, where the inputs are so few that the pilot met them all."""

    def _pilot(self, most_length: int) -> dict[str, Run]:
        self._most_length = most_length
        self._known: dict[str, Run | None] = {}
        self._errors: list[PseudoError] = []
        pilot: dict[str, Run] = {}
        for number in range(_PILOTS):
            pilot |= {run.start.identity: run for run in self._drawn(seeded("pilot", number), _BATCH)}
            if len(pilot) >= _MANY or self._source.is_exhausted:
                break
        return pilot

    def _settle(self, pilot: Sequence[Run]) -> None:
        most = _most_reach(pilot)
        common = sorted(run.reach for run in pilot)[-_ENOUGH:][0]
        self._least_reach = min(most - most // 8, max(common, most - most // 3)) if _repeats(pilot) else most // 2
        lengths = sorted(run.length for run in pilot if run.reach >= self._least_reach)
        ideal = min(IDEAL_LENGTH, lengths[-1])

        def unfitness(usual: float) -> tuple[int, float]:
            return -min(sum(_is_near(each, usual) for each in lengths), _ENOUGH), max(usual / ideal, ideal / usual)

        self._usual = min((each for each in lengths if each >= ideal * 0.6), key=unfitness)

    def fresh(self, seed: int) -> Iterator[Run]:
        """Distinct ones, until several batches in a row, each larger than the last, bring nothing new."""
        if self.every:  # in turn, so that the next seed brings another
            first = seed % len(self.every)
            yield from self.every[first:] + self.every[:first]
            return
        seen: set[str] = set()
        dice, barren = seeded("inputs", seed), 0
        while barren < _BARREN_BATCHES:
            size, barren = _BATCH << barren, barren + 1
            for run in self._drawn(dice, size):
                if self._fits(run) and run.start.identity not in seen:
                    seen.add(run.start.identity)
                    barren = 0
                    yield from [run] * self._is_new(run)
            if self._source.is_exhausted:
                return

    def _is_new(self, run: Run) -> bool:
        return self.has_only_examples or not self._is_example(run)

    def _is_example(self, run: Run) -> bool:
        return is_example(self._sheet, run.start.written())

    def _fits(self, run: Run) -> bool:
        is_handy = self._allows_large or not _has_large_numbers(run)
        return is_handy and run.reach >= self._least_reach and _is_near(run.length, self._usual)

    def _drawn(self, dice: Dice, count: int) -> Iterator[Run]:
        starts = self._source.draw(dice, count, lambda start: self._short(start) is not None)
        return filter(None, map(self._short, starts))

    def _short(self, start: Start) -> Run | None:
        identity = start.identity
        if identity not in self._known:
            self._known[identity] = None
            try:
                run = follow(self._sheet, start, STEPS_PER_LINE * self._most_length)
                if run and run.steps and run.length <= self._most_length:
                    self._known[identity] = run
            except PseudoError as error:
                self._errors.append(error)
        return self._known[identity]


def _is_near(length: float, usual: float) -> bool:
    return usual / SPREAD <= length <= usual * SPREAD or abs(length - usual) <= _SLACK


def _most_reach(runs: Iterable[Run]) -> int:
    return max((run.reach for run in runs), default=0)


def _repeats(runs: Sequence[Run]) -> bool:
    """Without a loop or recursion, no one run can reach most branches."""
    return any(len(run.steps) > run.reach for run in runs)


def _has_large_numbers(run: Run) -> bool:
    inputs = run.start.inputs
    values: list[Value] = [*inputs.settings.values(), *inputs.arguments.values(), *inputs.literals.values()]
    return any(isinstance(each, int | float) and abs(each) >= _LARGE for each in scalars(values))
