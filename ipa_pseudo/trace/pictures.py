"""The picture at each step. It may depend on earlier steps, so every window follows the run from its start."""

from collections.abc import Mapping
from itertools import islice
from typing import Literal, NamedTuple

from ..engine import Program, Step
from ..problem import Drawing
from ..problem.drawing import Towers
from ..runtime import Machine, Value

Absence = Literal["not-yet", "too-large", "other-shape"]

_CALLERS = 12  # deep recursion is not searched to its bottom at every step


class Sight(NamedTuple):
    picture: dict[str, object] | None
    absence: Absence | None


class Pictures:
    """Give `follow` every step, and then ask `now` about any."""

    def __init__(self, drawing: Drawing, program: Program) -> None:
        self._drawing, self._names = drawing, set(drawing.variables)
        self._are_global = self._names <= set(program.resolution.globals)
        self._writers: dict[int, bool] = {}  # by the point's identity
        self._departed = Sight(None, "not-yet")
        self._settled: list[list[int]] = []

    def follow(self, step: Step, machine: Machine) -> None:
        if step.kind == "statement" and self._drawing.kind == "towers" and self._is_written_by(step):
            towers = self._drawing.state(machine.visible_variables())
            if isinstance(towers, Towers) and not towers.has_copies:
                self._settled = towers.towers
        elif step.kind == "return" and not self._are_global:
            leaving = machine.visible_variables()
            if self._holds(leaving) and not self._held_by_caller(machine):
                self._departed = self._sight(leaving, is_past=True)

    def now(self, machine: Machine) -> Sight:
        """A local array is still drawn in the calls that its function makes, and as it last was after it returns."""
        visible = machine.visible_variables()
        variables = visible if self._holds(visible) else self._held_by_caller(machine)
        return self._sight(variables, is_past=False) if variables else self._departed

    def _is_written_by(self, step: Step) -> bool:
        if id(step.point) not in self._writers:
            self._writers[id(step.point)] = not self._names.isdisjoint(step.point.writes)
        return self._writers[id(step.point)]

    def _holds(self, variables: Mapping[str, Value]) -> bool:
        return all(variables.get(name) is not None for name in self._names)

    def _held_by_caller(self, machine: Machine) -> Mapping[str, Value] | None:
        globals_ = machine.global_variables()
        views = (globals_ | variables for _, variables in islice(machine.calls(), 1, 1 + _CALLERS))
        return next(filter(self._holds, views), None)

    def _sight(self, variables: Mapping[str, Value], *, is_past: bool) -> Sight:
        picture = self._drawing.state(variables)
        if picture is None and any(variables[name] == [] for name in self._names):
            return Sight(None, "not-yet")
        if picture is None:
            return Sight(None, "too-large" if self._drawing.is_too_large(variables) else "other-shape")
        fields = {**picture._asdict(), "variable": self._drawing.variables[0], "is_past": is_past}
        if isinstance(picture, Towers):
            fields |= {"settled": self._settled, "disks": self._drawing.extent(variables)}
        return Sight(fields, None)
