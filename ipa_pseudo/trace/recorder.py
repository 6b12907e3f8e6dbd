"""Record the rows of a trace. Steps that are not selected are only counted, so memory does not grow with the run."""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from ..analysis.lowered import has_effect
from ..diagnostics import PseudoError, suggestion
from ..engine import Point, Program, Step, StepCounter, StepKind
from ..runtime import NOTHING, Machine, Value
from ..runtime.objects import ListElement
from ..source import fold
from ..syntax import nodes as n
from .columns import changing_first
from .snapshots import MAX_PARTS, Camera, is_partial, text_of
from .watches import read_watch

DEFAULT_ROWS = 200
_TOP_LEVEL = 0
_STEPS_PER_LOOK = 20  # what it costs to look at the variables, besides a step for each part copied


class Selection(NamedTuple):
    """Which steps become rows."""

    watch: Sequence[str] = ()
    """Only these variables, elements or fields and, without `at` or `calls`, only the steps that change them."""
    at: Sequence[str] = ()
    """Only these lines or markers."""
    calls: bool = False
    first_step: int = 1
    max_rows: int = DEFAULT_ROWS


class Row(NamedTuple):
    """The state just after a step."""

    step: int
    depth: int
    kind: StepKind
    line: int | None  # None outside the listing
    marker: str | None
    function: str
    text: str
    truth: bool | None
    variables: Mapping[str, Value]  # snapshots
    changed: Mapping[str, Value]  # what each changed variable held before
    output: str
    result: Value = NOTHING  # on the return or, where returns get no rows, on the call


class Trace(NamedTuple):
    rows: Sequence[Row]
    steps: int
    next_step: int | None
    """The first step for which there was no room, or no patience."""
    has_cut_values: bool
    is_whole: bool
    """False if the run goes on beyond `steps`."""

    @property
    def names(self) -> list[str]:
        """The variables that ever have a value, in the order in which they get it."""
        return list({name: 0 for row in self.rows for name, value in row.variables.items() if value is not None})


class Recorder(StepCounter):
    """Give it to one `Program.run` as `probe`, with `printed` as `on_output`. An unknown name raises PseudoError.

    It cuts the run once it has spent `patience` steps, from the first one selected, on what makes no row.
    """

    def __init__(self, program: Program, selection: Selection, patience: float = math.inf) -> None:
        super().__init__(selection.first_step - 1 + patience)
        self._program, self._selection = program, selection
        self._watched = [read_watch(text, program) for text in selection.watch]
        self._watched_names = {name for watch in self._watched for name in watch.variables}
        self._shows_returns = not (selection.at or selection.calls)
        self._needs_change = bool(selection.watch) and self._shows_returns
        self._camera = Camera()
        self._rows: list[Row] = []
        self._next_step: int | None = None
        self._known: dict[int, dict[str, Value]] = {_TOP_LEVEL: {}} if selection.first_step == 1 else {}  # by depth
        self._open_calls: dict[int, int] = {}  # by depth, the call's position among the rows
        self._output = (0, "")

    @property
    def trace(self) -> Trace:
        next_step = self._next_step or (self.steps + 1 if self.is_cut else None)
        return Trace(self._rows, self.steps, next_step, self._camera.has_cut, not self.is_cut)

    @property
    def columns(self) -> list[str]:
        return changing_first(self.trace.names, self.points, self._executed)

    @property
    def has_room(self) -> bool:
        return self._next_step is None

    def start(self, points: Sequence[Point], machine: Machine) -> None:
        super().start(points, machine)
        self._check_watched()
        wanted = self._points_at(self._selection.at) if self._selection.at else set(range(len(points)))
        if self._selection.calls:
            wanted = {number for number in wanted if points[number].kind == "function"}
        elif self._needs_change:
            wanted = {number for number in wanted if _may_change(points[number], self._watched_names)}
        self.wanted = wanted

    def printed(self, text: str) -> None:
        step, earlier = self._output
        self._output = (self.steps + 1, (earlier if step == self.steps + 1 else "")[: MAX_PARTS + 1] + text)

    def took(self, step: Step) -> None:
        if step.kind == "return" and (position := self._open_calls.pop(step.depth, None)) is not None:
            self._rows[position] = self._rows[position]._replace(result=self._camera.snapshot(step.result))
        is_shown = step.kind != "return" or self._shows_returns
        if is_shown and step.number >= self._selection.first_step and self.has_room:
            self._record(step)
        if step.kind == "return":
            self._known.pop(step.depth, None)

    def _record(self, step: Step) -> None:
        number, depth, kind, point, truth, result = step
        if kind == "call":
            self._known[depth] = {}
        copied = self._camera.parts_copied
        variables, changed = self._look(step)
        if self._needs_change and not changed:
            self._add_patience(copied - self._camera.parts_copied - _STEPS_PER_LOOK)
            return
        if len(self._rows) == self._selection.max_rows:
            self._next_step = number
            # Only the calls that have rows still need their results.
            self.wanted = {at for at, each in enumerate(self.points) if self._open_calls and each.kind == "function"}
            return
        self._add_patience(1)
        if kind == "call" and not self._shows_returns:
            self._open_calls[depth] = len(self._rows)
        output = self._output[1] if self._output[0] == number else ""
        if len(output) > MAX_PARTS:
            output, self._camera.has_cut = output[:MAX_PARTS] + "…", True
        line = point.span.line if point.span.text is self._program.listing else None
        place = (number, depth, kind, line, point.marker, point.function)
        self._rows.append(
            Row(*place, self._text(point, kind), truth, variables, changed, output, self._camera.snapshot(result))
        )

    def _add_patience(self, steps: int) -> None:
        self.last_step += steps

    def _look(self, step: Step) -> tuple[dict[str, Value], dict[str, Value]]:
        """The variables now, and the earlier values of those that differ from when this call last saw them."""
        variables: dict[str, Value] = {}
        changed: dict[str, Value] = {}
        scopes, writes = {_TOP_LEVEL: self.machine.global_variables()}, set(step.point.writes)
        writes |= {watch.label for watch in self._watched if watch.variables & writes}
        if step.depth:
            scopes[step.depth] = self.machine.local_variables()
        for depth, live in scopes.items():
            known = self._known.get(depth)
            if self._selection.at and self._rows:
                known = dict(self._rows[-1].variables)
            shown = self._watched_in(live, scopes[_TOP_LEVEL]) if self._watched else live
            now = {name: self._camera.snapshot(value) for name, value in shown.items()}
            for name, value in now.items():
                changed.pop(name, None)  # a local hides the global
                old = None if known is None else known.get(name)
                is_written = name in writes and value is not None
                if is_written if known is None else old != value or (is_written and is_partial(value)):
                    changed[name] = old
                elif known is not None and isinstance(old, list):
                    now[name] = old  # rows share an array that stays the same
            self._known[depth] = now
            variables |= now
        return variables, changed

    def _watched_in(self, scope: Mapping[str, Value], globals_: Mapping[str, Value]) -> dict[str, Value]:
        """`a[i]` belongs to a call if either `a` or `i` does."""
        visible = {**globals_, **scope}
        return {
            watch.label: watch.read(visible)
            for watch in self._watched
            if watch.variables <= visible.keys() and not watch.variables.isdisjoint(scope)
        }

    def _text(self, point: Point, kind: StepKind) -> str:
        if not isinstance(point.node, n.Function):
            return self._words(point)
        if kind == "return":
            return f"{point.node.name} から戻る"
        live = self.machine.local_variables()
        arguments = [text_of(self._camera.snapshot(live.get(each.name))) for each in point.node.parameters]
        return f"{point.node.name}({', '.join(arguments)})"

    def _words(self, point: Point) -> str:
        return point.span.shown

    def _check_watched(self) -> None:
        nodes = list(n.walk(*(point.node for point in self.points))) if self._watched else []
        names = {node.name for node in nodes if isinstance(node, n.Name | n.Parameter)}
        for name in sorted(self._watched_names):
            if name not in names and not (name == "this" and self._program.unit.classes):
                raise PseudoError.of("trace.unknown-variable", name=name, nearby=suggestion(name, names))
        fields = {node.name for node in nodes if isinstance(node, n.Field)} | {*ListElement.field_types}
        members = n.walk(*self._program.unit.classes)
        fields |= {node.target.name for node in members if isinstance(node, n.Declaration)}
        for name in sorted({name for watch in self._watched for name in watch.fields} - fields):
            raise PseudoError.of("trace.unknown-field", name=name, nearby=suggestion(name, fields))

    def _points_at(self, places: Sequence[str]) -> set[int]:
        lines = {
            at: point.span.line for at, point in enumerate(self.points) if point.span.text is self._program.listing
        }
        markers = {at: point.marker for at, point in enumerate(self.points) if point.marker}
        chosen: set[int] = set()
        for place in places:
            name = fold(place).strip("() ").removesuffix("行目")
            if name.isdecimal():
                found = {at for at, line in lines.items() if line == int(name)}
                if not found:
                    nearest = sorted(sorted(set(lines.values()), key=lambda line: abs(line - int(name)))[:2])
                    raise PseudoError.of("trace.no-statement", line=name, lines="、".join(map(str, nearest)) or "なし")
            elif not (found := {at for at, marker in markers.items() if marker == name}):
                known = "、".join(dict.fromkeys(markers.values())) or "なし"
                raise PseudoError.of("trace.unknown-marker", name=name, markers=known)
            chosen |= found
        return chosen


def _may_change(point: Point, names: Collection[str]) -> bool:
    """False only where it is plain that the clause leaves `names` alone: an array or an object may have an alias."""
    node = point.node
    if any(name in names for name in point.writes) or isinstance(node, n.Function):
        return True
    if point.kind == "condition":
        parts = [child for child in node.children() if isinstance(child, n.Expression)]
    elif isinstance(node, n.Assignment) and isinstance(node.target, n.Name):
        if "this" in names:
            return True
        parts = [node.value]
    else:
        return True
    return any(map(has_effect, n.walk(*parts)))
