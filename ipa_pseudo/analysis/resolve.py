"""Bind every name in a program to what it means, and lower its wordings.

Definitions are collected first, so a call may come before its function. Variables are bound in the written tree, since
lowering needs their types. Calls and loop exits are linked in the lowered tree. Errors are gathered, not raised.
"""

import math
from collections.abc import Mapping, Sequence

from ..diagnostics import Diagnostic, PseudoError, suggestion
from ..runtime.objects import BUILT_IN_CLASSES
from ..runtime.operations import BITWISE, BUILT_IN_FUNCTIONS, SEVERAL, SHIFTS
from ..source import Span
from . import lowered as n
from .bindings import Resolution, Routine, Unit
from .lowering import lower
from .variables import bind_variables, never_assigned

_BUILT_IN_METHODS = {
    (name[2:-2], int(name[-1])) for kind in BUILT_IN_CLASSES.values() for name in dir(kind) if name.startswith("m_")
}
_LOOPS: dict[n.Leaving, tuple[type, ...]] = {
    n.Leaving.FOR: (n.For, n.ForEach),
    n.Leaving.WHILE: (n.While, n.DoWhile),
    n.Leaving.DO: (n.DoWhile,),
}


def resolve(unit: Unit) -> Resolution:
    resolution = Resolution(unit)
    resolver = _Resolver(resolution)
    resolver.define()
    bind_variables(resolution)
    unknown = list(never_assigned(resolution))
    lower(resolution)
    resolver.link()
    resolution.errors = sorted(resolution.errors + unknown, key=lambda error: error.kind != "syntax")
    return resolution


def is_built_in_method(name: str, count: int) -> bool:
    return (name, count) in _BUILT_IN_METHODS


def loop_left_by(jump: n.Break, loops: Sequence[n.Loop], markers: Mapping[Span, str]) -> n.Loop:
    """`loops` are those around it, the outermost first. Raises unless its words single one out."""
    named = [
        loop
        for loop in loops
        if jump.marker in (None, markers.get(loop.span)) and isinstance(loop, _LOOPS.get(jump.loop, n.Loop))
    ]
    if jump.loop is n.Leaving.NAMED:
        named += [loop for loop in loops if isinstance(loop, n.For | n.ForEach) and loop.counter.name == jump.marker]
    if jump.loop is n.Leaving.OUTER:  # of three loops, either of two could be meant
        named = named[:1] if len(named) == 2 else []
    if named:
        return named[-1]
    if jump.marker and jump.loop is not n.Leaving.NAMED:
        raise PseudoError.of("name.unknown-marker", jump.span.place, marker=jump.marker)
    code = "syntax.unclear-loop" if loops else "syntax.break-outside"
    raise PseudoError.of(code, jump.span.place, text=jump.span.shown)


class _Resolver:
    def __init__(self, resolution: Resolution) -> None:
        self._resolution = resolution
        self._unit = resolution.unit
        self._classes = {owner.name: owner for owner in self._unit.classes}
        self._types = (*n.BASIC_TYPES, *self._classes, *BUILT_IN_CLASSES)
        self._routine: Routine | None = None
        self._reported: set[tuple[str, str]] = set()

    def define(self) -> None:
        resolution = self._resolution
        for function in self._unit.functions:
            self._define(Routine(function))
        for owner in self._unit.classes:
            self._define_class(owner)
        if "ListElement" not in self._classes:
            for name in BUILT_IN_CLASSES["ListElement"].field_types:
                resolution.field_types.setdefault(name, set()).add(None)
        for routine in resolution.routines:
            for call in (node for node in n.walk(routine.node) if isinstance(node, n.Call)):
                routine.callees.update(resolution.namesakes(call.name, routine))

    def link(self) -> None:
        for routine in self._resolution.routines:
            self._routine = routine
            self._visit(routine.node, ())
        self._routine = None
        for statement in self._resolution.unit.top_level:
            self._visit(statement, ())

    def _error(self, code: str, span: Span, name: str = "", /, **facts: object) -> None:
        """A name is reported once, and never spelled out if it comes from the key."""
        if not name or (code, name) not in self._reported:
            self._reported.add((code, name))
            is_hidden = span.pieces[0].is_hidden or (span.is_hidden and name not in span.shown)
            facts |= {"name": span.shown, "nearby": ""} if is_hidden else {"name": name}
            self._resolution.errors.append(Diagnostic(code, span.place, **facts))

    def _define(self, routine: Routine) -> None:
        node = routine.node
        owner = routine.owner.name if routine.owner and not routine.is_constructor else None
        namesakes = self._resolution.defined.setdefault((owner, node.name), [])
        for other in namesakes:
            if not (routine.owner and other.owner is routine.owner) or len(other.node.parameters) == len(
                node.parameters
            ):
                self._error("name.defined-twice", node.span, node.name, line=other.node.span.line)
        namesakes.append(routine)
        self._resolution.routines.append(routine)
        if routine.owner and not routine.is_constructor:
            self._resolution.methods.setdefault((node.name, len(node.parameters)), []).append(routine)

    def _define_class(self, owner: n.Class) -> None:
        resolution = self._resolution
        for method in owner.methods:
            self._define(Routine(method, owner))
        if all(method.name != owner.name for method in owner.methods):
            self._define(Routine(n.Function(owner.span, owner.name, (), None, ()), owner))
        for field in owner.fields:
            self._check_type(field.type, field.span)
            resolution.field_types.setdefault(field.target.name, set()).add(field.type)
        valued = tuple(
            field for field in owner.fields if field.value or field.sizes or (field.type and field.type.dimensions)
        )
        if valued:
            initialiser = Routine(n.Function(owner.span, owner.name, (), None, valued), owner, is_initialiser=True)
            resolution.initialisers[owner.name] = initialiser
            resolution.routines.append(initialiser)

    def _visit(self, node: n.Node, loops: tuple[n.Loop, ...]) -> None:
        if isinstance(node, n.Name):
            return
        self._check(node, loops)
        if isinstance(node, n.Loop):
            loops = (*loops, node)
        for child in node.children():
            if isinstance(child, n.NewLine) and isinstance(node, n.Print):
                self._resolution.prints_newline = True
            else:
                self._visit(child, loops)

    def _check(self, node: n.Node, loops: tuple[n.Loop, ...]) -> None:
        match node:
            case n.Call():
                self._bind_call(node)
            case n.MethodCall():
                self._check_method(node)
            case n.Field() if node.name not in self._resolution.field_types:
                self._error(
                    "name.unknown-field",
                    node.span,
                    node.name,
                    nearby=suggestion(node.name, self._resolution.field_types),
                )
            case n.Declaration() | n.Parameter():
                self._check_type(node.type, node.span)
            case n.Function():
                self._check_type(node.result, node.span)
            case n.Break():
                self._bind_break(node, loops)
            case n.Return() if self._routine is None:
                self._error("syntax.return-outside", node.span)
            case n.Index(is_ordinal=True) if self._unit.index_base == 0:
                self._error("syntax.unclear-ordinal", node.span, text=node.span.shown)
            case n.NewLine():
                self._error("syntax.misplaced-phrase", node.span, text=node.span.shown)
            case n.Constant() if node.value in (math.inf, -math.inf):
                self._resolution.uses_infinity = True
            case n.Operation() if node.op in (*BITWISE, *SHIFTS):
                self._resolution.uses_bits = True
            case n.Logic() if isinstance(node.left, n.BinaryDigits) or isinstance(node.right, n.BinaryDigits):
                self._resolution.uses_bits = True

    def _check_type(self, declared: n.DeclaredType | None, span: Span) -> None:
        if declared and declared.element not in self._types:
            self._error("name.unknown-type", span, declared.element, nearby=suggestion(declared.element, self._types))
        self._resolution.uses_bits |= bool(declared and declared.element == "8ビット型")

    def _bind_break(self, node: n.Break, loops: tuple[n.Loop, ...]) -> None:
        try:
            self._resolution.broken_loops[node] = loop_left_by(node, loops, self._unit.markers)
        except PseudoError as error:
            self._resolution.errors += error.diagnostics

    def _bind_call(self, call: n.Call) -> None:
        resolution, name, count = self._resolution, call.name, len(call.arguments)
        counts: Sequence[int]
        if namesakes := resolution.namesakes(name, self._routine):
            counts = [len(routine.node.parameters) for routine in namesakes]
            if count in counts:
                resolution.callees[call] = namesakes[counts.index(count)]
        elif name in BUILT_IN_CLASSES:
            counts = [0, 1] if name == "ListElement" else [0]
        elif name in BUILT_IN_FUNCTIONS and (called := BUILT_IN_FUNCTIONS[name].called):
            counts = called.counts
        else:
            known = (*(name for _, name in resolution.defined), *BUILT_IN_CLASSES, *BUILT_IN_FUNCTIONS, "print")
            self._error("name.unknown-function", call.span, name, nearby=suggestion(name, known))
            return
        if count not in counts:
            self._wrong_count(call, counts)

    def _check_method(self, call: n.MethodCall) -> None:
        known = {*self._resolution.methods, *_BUILT_IN_METHODS}
        if (call.name, len(call.arguments)) in known:
            return
        if counts := sorted(count for name, count in known if name == call.name):
            self._wrong_count(call, counts)
        else:
            self._error(
                "name.unknown-method", call.span, call.name, nearby=suggestion(call.name, (name for name, _ in known))
            )

    def _wrong_count(self, call: n.Call | n.MethodCall, counts: Sequence[int]) -> None:
        wanted = "1 個以上" if counts == SEVERAL else "か ".join(f"{count} 個" for count in counts)
        self._error("name.argument-count", call.span, call.name, wanted=wanted, count=len(call.arguments))
