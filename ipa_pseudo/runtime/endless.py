"""Watch a few hundred steps one by one, to see which loop is running and whether it can ever end.

A run is deterministic. If a loop comes back to the same place with every variable as it was, it will do so for ever.
"""

import sys
from collections.abc import Callable, Iterable, Sequence
from types import FrameType

from .display import brief
from .faults import Fault, LoopSite, Site
from .values import Instance, Value

_MAX_CELLS = 20_000  # of all the states compared in one inspection
_EAGER_CELLS = 1_000  # after these, a state is read whole only if its outline has been seen before


class Endless(Fault):
    def __init__(self, loop: LoopSite, variables: str) -> None:
        super().__init__("limit.endless", variables=variables)
        self.loop = loop


class Inspector:
    WINDOW = 300

    def __init__(self, position: Callable[[], tuple[FrameType, Site]], outside: Callable[[], Iterable[Value]]) -> None:
        """`outside` gives the state beyond the running call: the globals, and how much input has been read."""
        self._position = position
        self._outside = outside
        self._passes: list[tuple[FrameType, LoopSite]] = []
        self._states: dict[tuple[object, ...], int] = {}
        self._outlines: set[tuple[object, ...]] = set()
        self._steps_left = 0
        self._cells_left = 0

    def begin(self, steps: int = WINDOW) -> None:
        self._passes, self._states, self._outlines = [], {}, set()
        self._steps_left, self._cells_left = min(steps, self.WINDOW), _MAX_CELLS

    def wants_next_step(self) -> bool:
        if not self._steps_left:
            return False
        self._steps_left -= 1
        frame, site = self._position()
        if site.loops and site.loops[-1].span == site.span and not site.loops[-1].is_counted and not site.operands:
            self._passes.append((frame, site.loops[-1]))
            self._compare(frame, site)
        return True

    def running_loop(self, stack: Sequence[tuple[FrameType, Site]]) -> LoopSite | None:
        """The outermost `while` that was just seen to repeat; failing that, the nearest loop, a `while` first."""
        repeating = {id(frame) for frame, _ in self._passes}
        for frame, _ in stack:
            if id(frame) in repeating:
                return _outermost(self._passes, frame)
        loops = [loop for _, site in reversed(stack) for loop in site.loops]
        return next((loop for loop in loops if not loop.is_counted), loops[0] if loops else None)

    def _compare(self, frame: FrameType, site: Site) -> None:
        if self._cells_left <= 0:
            return
        variables = {name: value for name, value in frame.f_locals.items() if name not in ("fuel", "tick")}
        outline = (frame, site, *[each if type(each) is int else _outline(each) for each in variables.values()])
        reserve = 0 if outline in self._outlines else _MAX_CELLS - _EAGER_CELLS
        self._outlines.add(outline)
        if self._cells_left <= reserve:
            return
        state = self._state([*variables.values(), *self._outside()], reserve)
        if state is None:
            return
        now = len(self._passes) - 1
        before = self._states.setdefault((frame, site, *state), now)
        if before < now:
            shown = [
                f"{name[2:]} = {brief(value, 24)}" for name, value in variables.items() if name[:2] in ("v_", "g_")
            ]
            raise Endless(_outermost(self._passes[before:], frame), f"（{'、'.join(shown[:6])}）" if shown else "")

    def _state(self, pending: list[Value], reserve: int) -> list[object] | None:
        """Everything that the values reach, flattened; None once the budget is down to `reserve`."""
        state: list[object] = []
        numbers: dict[int, int] = {}
        while pending:
            value = pending.pop()
            self._cells_left -= 1
            if isinstance(value, list | Instance):
                is_new = id(value) not in numbers
                state += (type(value), numbers.setdefault(id(value), len(numbers)))
                if is_new:
                    parts = value if isinstance(value, list) else list(value.contents().values())
                    state.append(len(parts))
                    pending += parts[:_MAX_CELLS]
            else:
                self._cells_left -= sys.getsizeof(value) >> 7 if isinstance(value, int | str) else 0
                state += (type(value), value if isinstance(value, int | float | str) else None)
            if len(pending) > self._cells_left - reserve:
                self._cells_left = reserve
                return None
        return state


def _outline(value: Value, *, opens_object: bool = True) -> object:
    """Quick to take, and equal for equal values."""
    if isinstance(value, (int, float)):
        return value
    if isinstance(value, (list, str)):
        return len(value)
    if opens_object and isinstance(value, Instance):
        return tuple([_outline(getattr(value, f"v_{name}"), opens_object=False) for name in value.field_types])
    return None


def _outermost(passes: Sequence[tuple[FrameType, LoopSite]], frame: FrameType) -> LoopSite:
    return min((loop for owner, loop in passes if owner is frame), key=lambda loop: loop.nesting)
