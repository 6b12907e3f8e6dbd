"""Choose an input that is short enough to trace by hand, and goes down as many branches as such an input can."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ...diagnostics import PseudoError
from ...engine import Inputs, Program, Step, StepCounter
from ...judge.trials import Trials
from ...problem import Problem, describe_inputs, generated_inputs
from ...problem.generation.dice import Dice
from ...runtime import NOTHING, brief
from ...runtime.faults import Exit

MAX_ROWS = 60
_ENOUGH_ROWS = 25
_MAX_STEPS = 3000  # with those in `given`, which make no rows
_LONG_IN_A_ROW = 20  # inputs come smallest first, so after this many there is little hope of a short one
_FEW = 3
_NEARLY = 0.9
_VARIETY = 24


class Course(NamedTuple):
    """How a run goes, as far as it would be traced."""

    inputs: Inputs
    words: str
    """The inputs as the candidate is told them."""
    path: tuple[tuple[int, bool | None], ...]
    """For each row, where its clause starts and how its test came out."""
    last_step: int
    is_whole: bool
    fails: bool
    result: str

    @property
    def conduct(self) -> object:
        return self.path, self.result

    @property
    def merit(self) -> float:
        """The clauses and outcomes that it reaches. They count for less if it does not come to a proper end."""
        return len(set(self.path)) * (0.5 if self.fails else 1 if self.is_whole else 0.8)


def course_of(program: Program, inputs: Inputs, words: str = "") -> Course:
    """Raises PseudoError if the run cannot start."""
    walker = _Walker(program)
    outcome = program.run(inputs, probe=walker)
    result = "".join(brief(value) for value in outcome.values if value is not NOTHING) + outcome.output
    words = words or describe_inputs(inputs)
    return Course(inputs, words, tuple(walker.path), walker.steps, not walker.is_cut, bool(outcome.error), result)


def short_courses(problem: Problem, program: Program) -> list[Course]:
    """None goes as a run that the question asks about does, since that would answer it."""
    taboo = {course_of(program, case.inputs).conduct for case in problem.question.cases}
    distinct: dict[str, Course] = {}
    too_long = 0
    for course in _courses(problem, program):
        if course.path and course.conduct not in taboo:
            distinct.setdefault(course.words, course)
        too_long = 0 if course.is_whole else too_long + 1
        if too_long == _LONG_IN_A_ROW:
            break
    courses = sorted(distinct.values(), key=lambda course: -course.merit)
    good = [each for rank, each in enumerate(courses) if rank < _FEW or each.merit >= courses[0].merit * _NEARLY]
    for is_better in (_ends_well, _has_small_numbers, _is_ample):
        better = list(filter(is_better, good))
        good = better if len(better) >= min(_FEW, len(good) // 2 + 1) else good
    return Dice().shuffled(good[:_VARIETY])


def _ends_well(course: Course) -> bool:
    return course.is_whole and not course.fails


def _has_small_numbers(course: Course) -> bool:
    return not re.search(r"[\d.]{4}", course.words)


def _is_ample(course: Course) -> bool:
    return len(course.path) >= _ENOUGH_ROWS


def _courses(problem: Problem, program: Program) -> Iterator[Course]:
    yield from (course_of(program, case.inputs) for case in problem.spec.cases)
    if problem.spec.inputs:
        yield from (course_of(program, inputs) for inputs in generated_inputs(problem, program))
        return
    if program.has_entry and not (problem.spec.cases or problem.question.cases):
        yield course_of(program, Inputs())
        if program.run(max_steps=_MAX_STEPS).error:
            return  # it may be endless, and inference would follow it to the limit
    # The table would contradict a line that gives a variable another value than the input does.
    printed = {
        name for name, node in program.declared_globals.items() if node.value and node.span.text is program.listing
    }
    with suppress(PseudoError):  # none can be worked out
        search = Trials(problem).search
        for find in search.finds if search else ():
            if printed.isdisjoint(find.inputs.settings):
                yield course_of(program, find.inputs, find.written_out[1])


class _Walker(StepCounter):
    def __init__(self, program: Program) -> None:
        super().__init__(_MAX_STEPS)
        self._listing = program.listing
        self.path: list[tuple[int, bool | None]] = []

    def took(self, step: Step) -> None:
        if step.point.span.text is not self._listing:
            return
        if len(self.path) == MAX_ROWS:
            self.steps, self.is_cut = step.number - 1, True
            raise Exit
        self.path.append((step.point.span.start, step.truth))
