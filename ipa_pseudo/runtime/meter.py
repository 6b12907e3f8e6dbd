"""Count steps, at as little cost to compiled code as can be.

Steps are granted in advance to two pools. A single step takes an item from the iterator `ticks`, which is the cheapest
count that CPython has. Many steps at once are subtracted from the variable `fuel`. Only when a pool runs dry does the
code come here, where both are added up exactly and granted anew.
"""

from collections.abc import Callable, Iterator
from itertools import chain
from operator import length_hint
from types import CellType
from typing import Any

from .endless import Inspector
from .faults import Fault

_GRANT = 100_000
_STEPS_PER_WATCHED = 2500  # watching a step costs as much as taking some hundreds
_PREPAID_PASSES = 1000
_TICKS = b"\1" * (_GRANT + 1)  # an iterator over bytes makes no objects, and its position can be read and set


class Meter:
    def __init__(self, limit: int, inspector: Inspector, on_grant: Callable[[], None]) -> None:
        self.fuel = CellType(0)  # replaced by the compiled program's own variable
        self.ticks = chain.from_iterable(iter(self._more_ticks, None))
        self._granted_ticks: Any = iter(b"")
        self._limit = limit
        self._granted = 0
        self._inspector = inspector
        self._on_grant = on_grant
        self._next_inspection = self._inspection_after(0)

    @property
    def steps(self) -> int:
        return int(self._granted - self.fuel.cell_contents - length_hint(self._granted_ticks))

    def charge(self, steps: int) -> None:
        self.fuel.cell_contents -= steps
        if self.fuel.cell_contents < 0:
            self.refuel()

    def refuel(self) -> None:
        self._grant(0)

    def _more_ticks(self) -> Any:
        self._granted_ticks = iter(_TICKS)
        self._granted += len(_TICKS)
        self._grant(1)
        return self._granted_ticks

    def _grant(self, wanted: int) -> None:
        """`wanted` is 1 if a tick is about to be taken."""
        spent = self.steps
        steps = spent + wanted
        if steps > self._limit:
            raise Fault("limit.steps", limit=self._limit)
        if steps >= self._next_inspection:
            self._next_inspection = self._inspection_after(steps)
            is_last = self._next_inspection > self._limit
            self._inspector.begin(Inspector.WINDOW if is_last else steps // _STEPS_PER_WATCHED)
        if self._inspector.wants_next_step():
            grant = 0
        else:
            grant = min(_GRANT, (min(self._limit, self._next_inspection) - steps) // 2)
            if spent:
                self._on_grant()
        self._granted_ticks.__setstate__(len(_TICKS) - grant - wanted)  # has no effect once it is used up
        self.fuel.cell_contents = grant
        self._granted = spent + grant + length_hint(self._granted_ticks)

    def _inspection_after(self, steps: int) -> int:
        """Rarer and rarer, and once just before the limit, to see which loop is to blame."""
        last = max(self._limit - Inspector.WINDOW, 0)
        return min(max(_GRANT, 4 * steps), last) if steps < last or not steps else self._limit + 1

    def metered(self, start: int, step: int, passes: int, cost: int) -> Iterator[int]:
        """The counter of a loop whose passes could not all be paid in advance."""
        self.fuel.cell_contents += passes * cost
        return chain.from_iterable(self._instalments(start, step, passes, cost))

    def _instalments(self, start: int, step: int, passes: int, cost: int) -> Iterator[range]:
        while passes:
            paid = max(1, min(passes, _PREPAID_PASSES, self.fuel.cell_contents // cost))
            self.charge(paid * cost)
            yield range(start, start + paid * step, step)
            start, passes = start + paid * step, passes - paid
