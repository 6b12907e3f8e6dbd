"""Record a run for the stepper.

A run is deterministic, so stepping back is running again. The page gets an outline of every step, which is enough to
find a marked line or the end of a call, and full snapshots for one window of steps at a time.
"""

from collections import defaultdict
from itertools import islice

from ..engine import Probe, Program, Stop
from ..problem import Drawing
from ..runtime import NOTHING, Value, brief
from ..syntax import nodes as n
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
        global_variables = snapshot.variables(self.machine.global_variables())
        frames = [
            {
                "function": site.function,
                "line": site.span.line if site.span.text is listing else None,
                "variables": snapshot.variables(variables, is_brief=position > 0),
            }
            for position, (site, variables) in enumerate(islice(self.machine.calls(), min(self._depth, _FRAMES)))
        ]
        picture = self._drawing.state(self.machine.visible_variables()) if self._drawing else None
        return {
            "frames": frames,
            "globals": global_variables,
            "objects": snapshot.objects(),
            "picture": picture and picture._asdict(),
        }


def index_variables(program: Program) -> dict[str, dict[str, list[list[str]]]]:
    """By function ("" for the top level) and array: the variables written in its first index, and in its second."""
    unit = program.unit
    functions = [(each.name, each.body) for each in unit.functions]
    methods = [
        (each.name if each.name == owner.name else f"{owner.name}.{each.name}", each.body)
        for owner in unit.classes
        for each in owner.methods
    ]
    return {name: _index_variables(body) for name, body in (("", unit.body), *functions, *methods)}


def _index_variables(body: n.Body) -> dict[str, list[list[str]]]:
    found: defaultdict[str, list[list[str]]] = defaultdict(lambda: [[], []])
    for node in n.walk(*body):
        match node:
            case n.Index(array=n.Name() as array, index=index):
                dimension = 0
            case n.Index(array=n.Index(array=n.Name() as array), index=index):
                dimension = 1
            case _:
                continue
        terms = index.operands if isinstance(index, n.Operation) and index.name in ("add", "subtract") else (index,)
        names = [term for term in terms if not isinstance(term, n.Constant)]
        # `a[i ＋ 1]` is near `i`, but `a[n − i]` is near neither; and what the key says stays hidden.
        if len(names) == 1 and isinstance(names[0], n.Name) and not node.span.is_hidden:
            known = found[array.name][dimension]
            known += [names[0].name] * (names[0].name not in known)
    return dict(found)
