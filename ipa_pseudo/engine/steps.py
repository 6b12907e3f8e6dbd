"""The one numbering of a run's steps, which the trace table, the stepper and the judge's first difference share."""

from collections.abc import Container, Sequence
from typing import Literal, NamedTuple

from ..compiler import Point
from ..runtime import NOTHING, Machine, Value
from ..runtime.faults import Exit
from .counts import LineCounter

StepKind = Literal["statement", "condition", "call", "return"]


class Step(NamedTuple):
    """A statement has finished, a condition has been tested, or a call has begun or is ending."""

    number: int  # from 1
    depth: int  # the calls in progress, its own included
    kind: StepKind
    point: Point
    truth: bool | None = None
    result: Value = NOTHING


class StepCounter(LineCounter):
    """Numbers every step, and gives `took` those at the `wanted` points. A run that would pass `last_step` is cut."""

    wanted: Container[int]

    def __init__(self, last_step: float) -> None:
        self.last_step = last_step
        self.steps = self._depth = 0
        self.is_cut = False

    def start(self, points: Sequence[Point], machine: Machine) -> None:
        super().start(points, machine)
        self.wanted = range(len(points))

    def took(self, step: Step) -> None:
        """`machine` has the state just after the step."""

    def after(self, point: int) -> None:
        self._number("statement", point)

    def tested(self, point: int, truth: bool) -> None:
        self._held[point] += truth
        self._number("condition", point, truth)

    def entered(self, point: int) -> None:
        self._executed[point] += 1
        self._depth += 1
        self._number("call", point)

    def left(self, point: int, value: Value) -> None:
        self._number("return", point, None, value)
        self._depth -= 1

    def _number(self, kind: StepKind, point: int, truth: bool | None = None, result: Value = NOTHING) -> None:
        if self.steps >= self.last_step:
            self.is_cut = True
            raise Exit
        self.steps += 1
        if point in self.wanted:
            self.took(Step(self.steps, self._depth, kind, self.points[point], truth, result))
