"""Record a run for the stepper.

A run is deterministic, so stepping back is running again. The page gets an outline of every step, which is enough to
find a marked line or the end of a call, and full snapshots for one window of steps at a time.
"""

from itertools import islice

from ..engine import Probe, Program, Stop
from ..problem import Drawing
from ..runtime import NOTHING, Value, brief
from .pointers import functions_by_name, index_variables
from .requests import Json
from .snapshots import Snapshot

MAX_STEPS = 100_000
WINDOW = 100
_FRAMES = 12


class Stepper(Probe):
    def __init__(self, program: Program, drawing: Drawing | None, first: int, *, with_outline: bool) -> None:
        self.outline: dict[str, list[int]] = {"rows": [], "depths": []}
        self.window: list[Json] = []
        self.is_cut = False
        self._program, self._drawing = program, drawing
        self.indexes = index_variables(program)
        self._indexed = {name for arrays in self.indexes.values() for name in arrays}
        self._parameters = {
            name: [each.name for each in function.parameters] for name, function in functions_by_name(program).items()
        }
        self._first = max(first, 1)
        self._last = MAX_STEPS if with_outline else min(self._first + WINDOW - 1, MAX_STEPS)
        self._rows: dict[int, int] = {}
        self._step = self._depth = self._printed = 0
        self._objects: dict[int, tuple[int, Value]] = {}

    def printed(self, text: str) -> None:
        self._printed += len(text)

    def after(self, point: int) -> None:
        self._record("statement", point)

    def tested(self, point: int, truth: bool) -> None:
        self._record("condition", point, truth=truth)

    def entered(self, point: int) -> None:
        self._depth += 1
        self._record("call", point)

    def left(self, point: int, value: Value) -> None:
        self._record("return", point, result=value)
        self._depth -= 1

    def _record(self, kind: str, number: int, truth: bool | None = None, result: Value = NOTHING) -> None:
        if self._step == self._last:
            self.is_cut = True
            raise Stop
        self._step += 1
        if number not in self._rows:
            span = self.points[number].span
            self._rows[number] = span.home.row if span.text is self._program.listing else -1
        self.outline["rows"].append(self._rows[number])
        self.outline["depths"].append(self._depth)
        if self._first <= self._step < self._first + WINDOW:
            point = self.points[number]
            step = {"step": self._step, "kind": kind, "row": self._rows[number], "depth": self._depth, "truth": truth}
            told = {"code": point.span.shown, "result": None if result is NOTHING else brief(result)}
            self.window.append({**step, **told, "printed": self._printed, **self._state()})

    def _state(self) -> Json:
        snapshot, listing = Snapshot(self._objects), self._program.listing
        global_variables = snapshot.variables(self.machine.global_variables(), self._indexed)
        # The caller is in full too, so that the page can tell what changes once the call has returned.
        frames = [
            {
                "function": site.function,
                "parameters": self._parameters.get(site.function, []),
                "line": site.span.line if site.span.text is listing else None,
                "variables": snapshot.variables(variables, self._indexed, is_brief=position > 1),
            }
            for position, (site, variables) in enumerate(islice(self.machine.calls(), min(self._depth, _FRAMES)))
        ]
        return {
            "frames": frames,
            "globals": global_variables,
            "objects": snapshot.objects(),
            "picture": self._picture(),
        }

    def _picture(self) -> Json | None:
        if self._drawing and (picture := self._drawing.state(self.machine.visible_variables())):
            return {**picture._asdict(), "variable": self._drawing.variables[0]}
        return None
