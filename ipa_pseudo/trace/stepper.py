"""Record a run for the stepper.

A run is deterministic, so stepping back is running again. The page gets an outline of every step, which is enough to
find a marked line or the end of a call, and full snapshots for one window of steps at a time. A step's snapshot is the
same in every window that holds it, so whatever it takes from earlier steps is followed from the start of the run.
"""

from collections.abc import Sequence
from itertools import islice
from typing import TypedDict

from ..engine import Point, Program, Step, StepCounter, StepKind
from ..problem import Drawing
from ..runtime import NOTHING, Machine, Value, brief
from .pictures import Absence, Pictures, Sight
from .pointers import functions_by_name, index_variables
from .states import Snapshot, Variables
from .uses import ArrayUses

MAX_STEPS = 100_000
WINDOW = 100
_FRAMES = 12


class Frame(TypedDict):
    function: str
    parameters: list[str]
    line: int | None
    variables: Variables


class State(TypedDict):
    """A step, and all that the page draws of the moment after it."""

    step: int
    kind: StepKind
    row: int  # −1 outside the listing
    depth: int
    truth: bool | None
    code: str
    result: str | None
    printed: int  # characters of the output
    globals: Variables
    frames: list[Frame]  # innermost first
    objects: dict[int, object]
    picture: dict[str, object] | None
    no_picture: Absence | None


class Stepper(StepCounter):
    def __init__(self, program: Program, drawing: Drawing | None, first: int, *, with_outline: bool) -> None:
        super().__init__(MAX_STEPS if with_outline else min(first + WINDOW - 1, MAX_STEPS))
        self.outline: dict[str, list[int]] = {"rows": [], "depths": [], "calls": []}
        self.window: list[State] = []
        self.indexes = index_variables(program)
        self._program, self._first = program, first
        self._pictures = Pictures(drawing, program) if drawing and drawing.variables else None
        self._indexed = {name for arrays in self.indexes.values() for name in arrays}
        self._parameters = {
            name: [each.name for each in function.parameters] for name, function in functions_by_name(program).items()
        }
        self._rows: dict[int, int] = {}  # by the point's identity
        self._uses = ArrayUses(program)
        self._printed = 0
        self._objects: dict[int, tuple[int, Value]] = {}

    def start(self, points: Sequence[Point], machine: Machine) -> None:
        super().start(points, machine)
        machine.on_created = lambda made: self._objects.setdefault(id(made), (len(self._objects) + 1, made))

    def took(self, step: Step) -> None:
        if (row := self._rows.get(id(step.point))) is None:
            span = step.point.span
            row = self._rows[id(step.point)] = span.home.row if span.text is self._program.listing else -1
        self.outline["rows"].append(row)
        self.outline["depths"].append(step.depth)
        if step.kind == "call":
            self.outline["calls"].append(step.number)
        if self._pictures:
            self._pictures.follow(step, self.machine)
        if self._first <= step.number < self._first + WINDOW:
            self.window.append(self._state(step, row))

    def _state(self, step: Step, row: int) -> State:
        snapshot, listing = Snapshot(self._objects, self._uses.at(self.machine)), self._program.listing
        self._printed += len(self.machine.console.output_from(self._printed))
        sight = self._pictures.now(self.machine) if self._pictures else Sight(None, None)
        return State(
            step=step.number,
            kind=step.kind,
            row=row,
            depth=step.depth,
            truth=step.truth,
            code=step.point.span.shown,
            result=None if step.result is NOTHING else brief(step.result),
            printed=self._printed,
            globals=snapshot.variables(self.machine.global_variables(), self._indexed),
            # The caller is in full too, so that the page can tell what changes once the call has returned.
            frames=[
                Frame(
                    function=site.function,
                    parameters=self._parameters.get(site.function, []),
                    line=site.span.line if site.span.text is listing else None,
                    variables=snapshot.variables(variables, self._indexed, is_brief=position > 1),
                )
                for position, (site, variables) in enumerate(islice(self.machine.calls(), min(step.depth, _FRAMES)))
            ],
            objects=snapshot.objects(),
            picture=sight.picture,
            no_picture=sight.absence,
        )
