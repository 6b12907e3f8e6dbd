"""Count steps. Compiled code counts down a variable, and comes here only when it runs out."""

from collections.abc import Callable, Iterator
from itertools import chain
from types import CellType

from .endless import Inspector
from .faults import Fault

_GRANT = 100_000
_PREPAID_PASSES = 1000


class Meter:
    def __init__(self, limit: int, inspector: Inspector, on_grant: Callable[[], None]) -> None:
        self.fuel = CellType(0)  # replaced by the compiled program's own variable
        self._limit = limit
        self._granted = 0
        self._inspector = inspector
        self._on_grant = on_grant
        self._next_inspection = self._inspection_after(0)

    @property
    def steps(self) -> int:
        return int(self._granted - self.fuel.cell_contents)

    def charge(self, steps: int) -> None:
        self.fuel.cell_contents -= steps
        if self.fuel.cell_contents < 0:
            self.refuel()

    def refuel(self) -> None:
        steps = self.steps
        if steps > self._limit:
            raise Fault("limit.steps", limit=self._limit)
        if steps >= self._next_inspection:
            self._inspector.begin()
            self._next_inspection = self._inspection_after(steps)
        if self._inspector.wants_next_step():
            grant = 0
        else:
            grant = min(_GRANT, self._limit - steps, self._next_inspection - steps)
            if steps:
                self._on_grant()
        self._granted = steps + grant
        self.fuel.cell_contents = grant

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
