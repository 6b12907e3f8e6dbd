"""A short run's trace table, with the questions that fill it in."""

from collections.abc import Sequence
from typing import NamedTuple

from ...diagnostics import PseudoError
from ...engine import Inputs, Outcome, Program
from ...problem import Problem
from ...problem.generation.dice import Dice
from ...runtime import NOTHING, brief
from ...trace import Row
from ..judging import Examiner
from .asking import predictions_of
from .branches import forks_of
from .choosing import Course, course_of, short_courses
from .prediction import Prediction
from .witness import Witness


class Exercise(NamedTuple):
    program: Program
    """With its key filled in, and not masked."""
    inputs: Inputs
    input: str
    """The same in words."""
    rows: Sequence[Row]
    """Those of the listing. They keep the steps' numbers, so there are gaps where `given` ran."""
    predictions: Sequence[Prediction]
    outcome: Outcome
    is_whole: bool
    """False if no input is short enough, and the table stops part of the way."""
    tells_answer: bool
    """Whether this is the very run that the problem asks about."""

    @property
    def ending(self) -> list[str]:
        """What is said under the finished table."""
        if not self.is_whole:
            return ["実行はまだ続きますが、長くなるので、ここまでにします。"]
        values = [f"実行結果: {brief(value)}" for value in self.outcome.values if value is not NOTHING]
        return values + [f"出力: {' / '.join(self.outcome.output.splitlines())}"] * bool(self.outcome.output)


def exercise_of(examiner: Examiner, seed: int, *, on_question: bool = False) -> Exercise:
    """Successive seeds give different inputs. The question's own is taken on request, or if there is no other.

    Raises PseudoError if the program does not run, or leaves nothing to ask.
    """
    problem = examiner.known.keyed
    if problem.blank_labels and not problem.spec.key:
        raise PseudoError.of("predict.no-key", name=problem.title)
    program = problem.program(problem.spec.key)
    courses = [] if on_question and problem.question.cases else short_courses(problem, program)
    tells_answer = not courses and bool(problem.question.cases)
    if tells_answer:
        courses = [course_of(program, _asked_about(problem))]
    for turn in range(len(courses)):
        course = courses[(seed + turn) % len(courses)]
        if (exercise := _exercise(program, course, seed, tells_answer)).predictions:
            return exercise
    raise PseudoError.of("predict.nothing-to-ask" if courses else "predict.no-run", name=problem.title)


def _asked_about(problem: Problem) -> Inputs:
    case = problem.question.case_of(problem.question.answer or "")
    assert case
    return case.inputs


def _exercise(program: Program, course: Course, seed: int, tells_answer: bool) -> Exercise:
    witness = Witness(program, course.last_step + course.is_whole)  # room to fail in, if it does
    outcome = program.run(course.inputs, probe=witness, on_output=witness.printed)
    forks = forks_of(program.resolution_with(course.inputs).unit)
    predictions = predictions_of(witness.scenes, forks, Dice(seed))
    rows = [row for row in witness.trace.rows if row.line is not None]
    return Exercise(program, course.inputs, course.words, rows, predictions, outcome, course.is_whole, tells_answer)
