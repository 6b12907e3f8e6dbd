"""A trace of a run's first steps and no others, so that the page's tables cover just what its stepper does."""

from collections.abc import Sequence

from ..engine import LineCount, Point, Program, StepKind
from ..problem import printed_words
from ..runtime import NOTHING, Machine, Value
from .recorder import Recorder, Selection


class Excerpt(Recorder):
    def __init__(self, program: Program, selection: Selection, last_step: int) -> None:
        super().__init__(program, selection)
        self.last_step = last_step
        self._counts_at_end: list[LineCount] = []

    def start(self, points: Sequence[Point], machine: Machine) -> None:
        """Objects are numbered as they are created, so that they have the stepper's numbers on every page."""
        super().start(points, machine)
        machine.on_created = self._camera.number

    def counts(self, program: Program) -> list[LineCount]:
        """A cut comes when the next step has already been counted, so these were taken before it began."""
        return self._counts_at_end if self.is_cut else super().counts(program)

    def _number(self, kind: StepKind, point: int, truth: bool | None = None, result: Value = NOTHING) -> None:
        super()._number(kind, point, truth, result)
        if self.steps == self.last_step:
            self._counts_at_end = super().counts(self._program)

    def _words(self, point: Point) -> str:
        return printed_words(point.span)

    def _add_patience(self, steps: int) -> None:
        """The end is fixed."""
