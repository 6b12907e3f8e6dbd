"""What all parts of the compiler share: sites, temporaries, Python names and probe points."""

import ast
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import CodeType
from typing import TypeVar

from ..analysis import Resolution, Routine, Types, Variable
from ..analysis import lowered as n
from ..analysis.types import Type
from ..runtime.faults import LoopSite, Site
from ..source import Span, Text
from . import templates as py
from .points import Point, PointKind

Located = TypeVar("Located", bound=ast.expr | ast.stmt)

NOWHERE = Text.typed("", "").span()
_PREFIXES = {"global": "g", "argument": "a"}


class Operand:
    """Compiled code for a value. `code` evaluates it; after that, `again` gives it without evaluating it twice."""

    def __init__(self, context: "Context", code: ast.expr, known: Type, *, is_stable: bool = False) -> None:
        self.code = code
        self.type = known
        self.is_stable = is_stable or isinstance(code, ast.Constant)
        self._context = context
        self._again = code if self.is_stable else None

    def less_one(self, code: ast.expr) -> ast.expr | None:
        return self._context.less_one.get(code.id) if isinstance(code, ast.Name) else None

    @property
    def again(self) -> ast.expr:
        """Changes `code`, so ask for this first."""
        if self._again is None:
            self._again = self._context.temporary()
            self.code = py.expression("(t := code)", t=self._again, code=self.code)
        return self._again


class Context:
    def __init__(self, resolution: Resolution, types: Types, *, has_probes: bool, is_sensed: bool = False) -> None:
        self.resolution = resolution
        self.types = types
        self.has_probes = has_probes
        self.is_sensed = is_sensed
        self.base = resolution.unit.index_base
        self.sites = [Site(NOWHERE, "", (), ())]
        self.points: list[Point] = []
        self.called: set[Routine] = set()  # by their own names, in the code so far
        self.routine: Routine | None = None
        self.loops: tuple[LoopSite, ...] = ()
        self.assigned_globals: set[str] = set()
        self.read_early: set[Variable] = set()  # locals that the compiled code may read before assigning
        self.less_one: dict[str, ast.expr] = {}  # by Python name, a variable that holds one less
        self.stand_ins: dict[Variable, ast.expr] = {}  # what to read in place of a counter that is not kept
        self.rows: dict[n.Index, ast.expr] = {}  # by element of the innermost loop, a variable that holds its row
        self.offsets: dict[n.Index, ast.expr] = {}  # and one that holds its offset
        self.results: dict[n.Operation, ast.expr] = {}  # the same for a sum or a length
        self._temporaries = 0
        self._caller: Site | None = None

    def enter(self, routine: Routine | None) -> None:
        self.routine = routine
        self.assigned_globals, self.read_early = set(), set()

    def forget_held(self) -> None:
        """At the end of a loop, for which they were worked out."""
        self.less_one, self.rows, self.offsets, self.results = {}, {}, {}, {}

    @contextmanager
    def inside(self, callee: Routine, call: Span) -> Iterator[None]:
        """For a callee's code that is compiled into its caller."""
        caller, self._caller = self.routine, Site(call, self.routine.name if self.routine else "", self.loops, ())
        self.routine = callee
        yield
        self.routine, self._caller = caller, None

    # ---- Sites

    def at(self, span: Span, node: Located, operands: Sequence[n.Node] = (), replay: ast.expr | None = None) -> Located:
        """Mark code as coming from `span`. If Python raises there, `replay` is evaluated to find the cause."""
        if not hasattr(node, "lineno"):
            site = Site(
                span, self.routine.name if self.routine else "", self.loops, tuple(each.span for each in operands)
            )
            site.caller = self._caller
            if replay:
                site.replay = lambda: _compiled(replay)
            node.lineno = len(self.sites)
            self.sites.append(site)
        return node

    def all_at(self, span: Span, body: list[ast.stmt], operands: Sequence[n.Node] = ()) -> list[ast.stmt]:
        for statement in body:
            self.at(span, statement, operands)
        return body

    def charge(self, span: Span, steps: int = 1) -> list[ast.stmt]:
        if steps == 1:
            return self.all_at(span, py.statements("for tick in ticks: break"))
        self.assigned_globals.add("fuel")
        return self.all_at(span, py.statements("if (fuel := fuel - steps) < 0: refuel()", steps=steps))

    # ---- Names. The prefixes keep generated names out of a program's reach.

    def call(self, callee: Routine, *arguments: ast.expr) -> ast.expr:
        self.called.add(callee)
        return py.call(routine_name(callee), *arguments)

    def temporary(self) -> ast.Name:
        self._temporaries += 1
        return py.name(f"t{self._temporaries}")

    @contextmanager
    def temporaries(self) -> Iterator[None]:
        """Those taken inside are free again afterwards, which keeps frames small."""
        held = self._temporaries
        yield
        self._temporaries = held

    def held(self, code: ast.expr, into: list[ast.stmt]) -> ast.expr:
        """Evaluate now, and use later."""
        if isinstance(code, ast.Constant):
            return code
        temporary = self.temporary()
        into += py.statements("t = code", t=temporary, code=code)
        return temporary

    def variable(self, variable: Variable, *, is_assigned: bool = False) -> ast.expr:
        if variable.scope == "field":
            return py.attribute(py.name("v_this"), f"v_{variable.name}")
        if variable in self.stand_ins:
            return self.stand_ins[variable]
        identifier = python_name(variable)
        if is_assigned and variable.scope == "global":
            self.assigned_globals.add(identifier)
        return py.name(identifier)

    # ---- Probes

    def point(self, kind: PointKind, span: Span, node: n.Node) -> int:
        marker = self.resolution.unit.markers.get(span)
        self.points.append(Point(kind, span, node, self.routine.name if self.routine else "", marker))
        return len(self.points) - 1

    def probe(self, event: str, point: int, *arguments: ast.expr) -> ast.expr:
        code = ast.Call(py.attribute(py.name("probe"), event), [ast.Constant(point), *arguments], [])
        return self.at(self.points[point].span, code)


def python_name(variable: Variable) -> str:
    return f"{_PREFIXES.get(variable.scope, 'v')}_{variable.name}"


def routine_name(routine: Routine) -> str:
    if routine.is_initialiser:
        return f"i_{routine.name}"
    return f"f_{routine.name}" + (f"_{len(routine.parameters)}" if routine.owner else "")


def _compiled(code: ast.expr) -> CodeType:
    tree = ast.Expression(code)
    py.inherit_lines(tree)
    return compile(tree, "<replay>", "eval")
