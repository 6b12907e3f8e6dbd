"""Record a run's trace table, and beside each row what a question about it needs: how things stood just before."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from ...analysis import lowered as n
from ...analysis.flow import changed_by, operands_of
from ...engine import Point, Program, Step
from ...runtime import Instance, Op, Value, is_undefined, same_value
from ...trace import Selection
from ...trace.excerpt import Excerpt
from ...trace.snapshots import text_of
from .peeking import UNKNOWN, Peek, is_pure
from .slips import slips_in


class Seen(NamedTuple):
    """A value as it was then."""

    text: str
    value: Value


@dataclass
class Scene:
    """One execution of a clause of the listing."""

    point: Point
    node: n.Node
    """The clause or, of a line that declares several names, the only one that gets a value."""
    formula: n.Expression | None
    """The condition, the value that is stored or returned, or the end of a `for`."""
    previous: "Scene | None"
    """In the same call."""
    step: int = 0
    truth: bool | None = None
    has_called: bool = False
    variables: dict[str, str] = field(default_factory=dict)
    reads: dict[str, str] = field(default_factory=dict)
    worked: str | None = None
    foreseen: Value = UNKNOWN
    """What `formula` was worked out to be. `worked` is believed only if the run bears this out."""
    slips: list[tuple[Seen, str]] = field(default_factory=list)
    nearby: list[Seen] = field(default_factory=list)
    way: dict[n.Node, Value] = field(default_factory=dict)
    """The indexes and owners that lead to its target: after `a[a[1]] ← 2` the same words may mean another place."""
    outcome: Seen | None = None
    """What the run stored or returned."""


class Witness(Excerpt):
    def __init__(self, program: Program, last_step: int) -> None:
        super().__init__(program, Selection(max_rows=last_step), last_step)
        self.scenes: list[Scene] = []
        self._current: dict[int, Scene] = {}  # by depth
        self._calls: dict[int, str] = {}  # by depth, with their arguments
        self._earlier: dict[int, dict[str, Value]] = {}  # by depth, the value that each variable had before its last

    def before(self, point: int) -> None:
        super().before(point)
        clause = self.points[point]
        node = _core(clause.node)
        scene = self._current[self._depth] = Scene(clause, node, _formula(node), self._current.get(self._depth))
        if clause.span.text is self._program.listing:
            self._set(scene, self._peek(self.machine.local_variables()))

    def took(self, step: Step) -> None:
        super().took(step)
        if step.kind == "return":
            self._returned(step)
        elif step.kind == "call":
            self._calls[step.depth] = self._rows[-1].text
        elif step.point.span.text is self._program.listing:
            scene = self._current[step.depth]
            scene.step, scene.truth = step.number, step.truth
            scene.outcome = self._stored(scene)
            self.scenes.append(scene)
            self._earlier.setdefault(step.depth, {}).update(self._rows[-1].changed)

    def _set(self, scene: Scene, peek: Peek) -> None:
        node, formula = scene.node, scene.formula
        scene.variables = self._named(node, peek)
        if formula is None:
            return
        target = next(iter(changed_by(node)), None)
        scene.way = {part: peek.value(part) for part in _way_to(target)}
        if is_pure(formula):
            scene.reads = {name: self._brief(value) for name, value in peek.reads(formula)}
            scene.foreseen, scene.worked = peek.value(formula), peek.worked(formula, self._brief)
        else:  # of what it reads, only a local is sure to be left alone by its calls
            local = self.machine.local_variables()
            names = (part.name for part in n.walk(formula) if isinstance(part, n.Name))
            scene.reads = {name: self._brief(local[name]) for name in names if isinstance(local.get(name), int | float)}
        if scene.point.kind == "statement":
            slips = slips_in(formula, target, peek, self._earlier.get(self._depth, {}))
            scene.slips = [(self._seen(value), slip) for value, slip in slips if value is not UNKNOWN]
            scene.nearby = [self._seen(value) for value in islice(_parts_of(peek.variables), 40)]

    def _stored(self, scene: Scene) -> Seen | None:
        node, peek = scene.node, self._peek(self.machine.local_variables())
        if scene.formula is None or not changed_by(node):
            return None
        if not is_pure(scene.formula) and any(peek.value(part) != value for part, value in scene.way.items()):
            return None  # a call moved the target, and which came first is not for us to guess
        value = peek.taking(scene.way).value(changed_by(node)[0])
        if isinstance(node, n.Append):
            is_one = isinstance(value, list) and value and node.manner is not n.Adding.JOINED
            value = value[-1 if node.end is n.End.LAST else 0] if is_one else UNKNOWN
        return None if value is UNKNOWN else self._seen(value)

    def _returned(self, step: Step) -> None:
        scene = self._current.pop(step.depth, None)
        self._earlier.pop(step.depth, None)
        if scene and isinstance(scene.node, n.Return) and scene.formula and step.result is not UNKNOWN:
            scene.outcome = self._seen(step.result)
        if caller := self._current.get(step.depth - 1):  # the call may have changed what its caller goes on with
            caller.has_called = True
            if step.result is not UNKNOWN and (call := self._calls.get(step.depth)):
                caller.reads[call] = self._brief(step.result)
            for _, variables in islice(self.machine.calls(), 1, 2):
                caller.variables = self._named(caller.node, self._peek(variables))

    def _peek(self, local: Mapping[str, Value]) -> Peek:
        fields = owner.contents() if isinstance(owner := local.get("this"), Instance) else {}
        return Peek({**self.machine.global_variables(), **fields, **local}, self._program.index_base)

    def _named(self, node: n.Node, peek: Peek) -> dict[str, str]:
        parts = [*(changed_by(node) if isinstance(node, n.Loop) else ()), *operands_of(node)]
        names = [part.name for part in n.walk(*parts) if isinstance(part, n.Name) and part.name in peek.variables]
        return {name: text_of(self._camera.snapshot(peek.variables[name])) for name in names}

    def _seen(self, value: Value) -> Seen:
        return Seen(self._brief(value), None if is_undefined(value) else value)

    def _brief(self, value: Value) -> str:
        """An object is its number and its plain fields, without all that it links to."""
        if not isinstance(value, Instance):
            return text_of(self._camera.snapshot(value))
        plain = [self._brief(part) for part in value.contents().values() if isinstance(part, int | float | str)]
        return f"#{self._camera.number(value)}" + (f"({', '.join(plain)})" if plain else "")


def is_borne_out(scene: Scene) -> bool:
    actual = scene.truth if scene.point.kind == "condition" else scene.outcome and scene.outcome.value
    return scene.foreseen is not UNKNOWN and same_value(scene.foreseen, actual)


def _core(node: n.Node) -> n.Node:
    parts = node.parts if isinstance(node, n.Several) else ()
    active = [part for part in parts if not isinstance(part, n.Declaration) or part.value]
    return active[0] if len(active) == 1 else node


def _formula(node: n.Node) -> n.Expression | None:
    match node:
        case n.Branch() | n.While() | n.DoWhile():
            return node.condition
        case n.For():
            return node.stop
        case n.ForEach():
            return node.array
        case n.Assignment() | n.Declaration() | n.Append() | n.Return():
            formula = node.value
            while isinstance(formula, n.Operation) and formula.op is Op.COPY:
                (formula,) = formula.operands
            return formula
        case n.Swap():
            return node.second
    return None


def _way_to(target: n.Node | None) -> list[n.Node]:
    if isinstance(target, n.Index):
        return [*_way_to(target.array), target.index]
    return [target.owner] if isinstance(target, n.Field) else []


def _parts_of(variables: Mapping[str, Value]) -> Iterator[Value]:
    """The variables' values, then their elements and fields, the nearest first."""
    pending, met = list(variables.values()), set()
    for value in pending:
        if not isinstance(value, list):
            yield value
        if isinstance(value, list | Instance) and id(value) not in met:
            met.add(id(value))
            pending += value if isinstance(value, list) else value.contents().values()
