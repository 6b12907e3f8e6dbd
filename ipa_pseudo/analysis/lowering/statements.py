"""Lower a whole unit, statement by statement. A wording that cannot be lowered is reported, and the rest goes on."""

from dataclasses import replace
from typing import Any

from ...diagnostics import Diagnostic, PseudoError
from ...runtime.operations import BUILT_IN_FUNCTIONS, Op
from ...syntax import written as w
from .. import lowered as n
from ..bindings import Resolution, Routine
from .conditions import Conditions
from .values import as_whole, has_division

PRINT_CALLS = ("print", "output", "出力", "出力する", "表示", "表示する", "印字", "印字する")
_LOWERED_THOUGH_EMPTY = n.Call | n.Class | w.Phrase | w.Finish | w.Unreadable


def lower(resolution: Resolution) -> None:
    """Names keep their nodes, so what was found about them still holds."""
    _Lowering(resolution).lower()


class _Lowering(Conditions):
    def __init__(self, resolution: Resolution) -> None:
        super().__init__(resolution)
        self._routine: Routine | None = None
        self._definitions: dict[n.Node, Any] = {}  # a method or a field is in its class and in a routine

    def lower(self) -> None:
        resolution, unit = self._resolution, self._resolution.unit
        for self._routine in resolution.routines:
            self._lower(self._routine.node)
        self._routine = None

        def body(nodes: tuple[n.Node, ...]) -> Any:
            return tuple(map(self._lower, nodes))

        lowered = unit._replace(
            classes=body(unit.classes),
            functions=body(unit.functions),
            body=body(unit.body),
            arguments=body(unit.arguments),
            entry=tuple(map(body, unit.entry)),
        )
        for routine in resolution.routines:
            routine.node, routine.owner = self._lower(routine.node), routine.owner and self._lower(routine.owner)
        resolution.unit = lowered

    def _lower(self, node: n.Node) -> Any:
        if not node.children() and not isinstance(node, _LOWERED_THOUGH_EMPTY):
            return node
        if isinstance(node, n.Expression):
            try:
                return self._expression(node)
            except PseudoError as error:
                self._resolution.errors += error.diagnostics
                return n.Unknown(node.span)
        if not isinstance(node, n.Class | n.Function | n.Declaration):
            return self._statement(node)
        if node not in self._definitions:
            self._definitions[node] = node.with_children(self._lower)
        return self._definitions[node]

    def _expression(self, node: n.Expression) -> Any:
        match node:
            case w.Wrapped():
                return self._lower(node.inner)
            case w.Operator():
                return self._operator(node)
            case n.Index():
                return n.Index(node.span, self._lower(node.array), as_whole(self._lower(node.index)), node.is_ordinal)
            case w.Phrase():
                return self._phrase(node)
            case w.Signs():
                return self._signs(node)
            case w.Sentence():
                return self._joined([node], [])
            case w.Joined():
                return self._joined(node.tests, [word.meaning for word in node.connectives])
            case w.Backward():
                return n.Operation(node.span, Op.REVERSED, (self._lower(node.array),))
            case w.Below():
                ceiling = n.Operation(node.span, Op.CEILING, (self._lower(node.limit),))
                return n.Operation(node.span, Op.SUBTRACT, (ceiling, n.Constant(node.span, 1)))
            case w.Elements():
                raise PseudoError.of("syntax.misplaced-phrase", node.span.place, text=node.span.shown)
            case n.Call() if (op := BUILT_IN_FUNCTIONS.get(node.name)) and self._is_built_in(node):
                if op.called and len(node.arguments) in op.called.counts:
                    return self._called(node, op)
        return node.with_children(self._lower)

    def _called(self, call: n.Call, op: Op) -> n.Expression:
        arguments = tuple(map(self._lower, call.arguments))
        is_as_written = op is Op.TO_INTEGER  # `int(a ÷ b)` has no use for the fraction
        return n.Operation(call.span, op, arguments) if is_as_written else self._operation(call.span, op, *arguments)

    def _is_built_in(self, call: n.Call) -> bool:
        return not self._resolution.namesakes(call.name, self._routine)

    def _statement(self, node: n.Node) -> n.Node:
        match node:
            case w.Change():
                target = self._lower(node.target)
                value = self._operation(node.span, node.word.meaning, target, self._lower(node.amount))
                return n.Assignment(node.span, target, value)
            case n.Fill():
                return self._fill(node)
            case w.Finish():
                return self._finish(node)
            case n.For(stop=w.Below()):
                return self._counted_below(node.with_children(self._lower))
            case n.For():
                return self._counted(node.with_children(self._lower))
            case n.Append(manner=n.Adding.JOINED) if (
                declared := self._declared(node.target)
            ) and not declared.dimensions:
                node = replace(node, manner=n.Adding.ELEMENT)
            case n.Evaluation(value=n.Call() as call) if call.name in PRINT_CALLS and self._is_built_in(call):
                return self._print(n.Print(node.span, call.arguments, None))
            case n.Print():
                return self._print(node)
        return node.with_children(self._lower)

    def _print(self, node: n.Print) -> n.Print:
        items = tuple(
            every.array if isinstance(every := w.bare(item), w.Elements) and not every.is_any else item
            for item in node.items
        )
        return n.Print(
            node.span, tuple(map(self._lower, items)), node.separator or (" " if items != node.items else None)
        )

    def _fill(self, written: n.Fill) -> n.Statement:
        node, declared = written.with_children(self._lower), self._declared(written.target)
        is_array = isinstance(written.value, w.Whole) or isinstance(node.value, n.ArrayLiteral | n.FilledArray)
        is_scalar = isinstance(node.value, n.Constant | n.BinaryDigits)
        if node.manner is n.Filling.EVERY_ELEMENT:
            return node
        if node.manner is n.Filling.EMPTY:
            is_parameter = (
                isinstance(node.target, n.Name) and self._resolution.variables[node.target].scope == "parameter"
            )
            if is_parameter or (declared and declared.dimensions):
                return n.Remove(node.span, node.target, None)
        if (
            is_array
            or node.manner is n.Filling.EMPTY
            or (node.manner is n.Filling.INITIAL and declared and not declared.dimensions)
        ):
            return n.Assignment(node.span, node.target, node.value)
        if node.manner is n.Filling.WHOLE and not node.span.is_hidden and _has_gap(written):
            self._resolution.warnings.append(Diagnostic("syntax.spaced-index", node.span.place))
        if is_scalar and (declared or node.manner is n.Filling.WHOLE):
            return replace(node, manner=n.Filling.EVERY_ELEMENT)
        return node

    def _finish(self, node: w.Finish) -> n.Statement:
        """It could end a loop, a function or the program, so it stands only where those come to the same."""
        routine, resolution = self._routine, self._resolution
        body = routine.node.body if routine else resolution.unit.top_level
        is_in_loop = any(node in n.walk(loop) for loop in n.walk(*body) if isinstance(loop, n.Loop))
        written = n.walk(*resolution.unit.classes, *resolution.unit.functions, *resolution.unit.body)
        calls = (each for each in written if isinstance(each, n.Call | n.MethodCall))
        called = {call.name for call in calls if call.span.text.string}  # nothing follows the implied call of `main`
        if is_in_loop or (routine and routine.name in called):
            resolution.errors.append(Diagnostic("syntax.unclear-ending", node.span.place, text=node.span.shown))
        return n.Return(node.span, None) if routine else n.Evaluation(node.span, n.Operation(node.span, Op.EXIT, ()))

    def _counted_below(self, loop: n.For) -> n.For:
        """The last value is the integer below the limit, which holds only for a counter that climbs by integers."""
        if loop.is_descending:
            self._resolution.errors.append(Diagnostic("syntax.misplaced-phrase", loop.span.place, text="未満"))
        start, step = (
            each
            if isinstance(each, n.Constant) and type(each.value) is int
            else n.Operation(each.span, Op.WHOLE, (each,))
            for each in (loop.start, loop.step)
        )
        return replace(loop, start=start, step=step)

    def _counted(self, loop: n.For) -> n.For:
        step = loop.step
        size = step.value if isinstance(step, n.Constant) and isinstance(step.value, int | float) else 1
        if size < 0 and not loop.is_descending:
            loop = replace(loop, step=n.Constant(step.span, -size), is_descending=True)
        is_real = ("実数型", 0) in (self._declared(loop.counter), self._declared(step))
        has_real_step = has_division(step) or type(size) is float
        return loop if is_real or has_real_step else replace(loop, start=as_whole(loop.start), stop=as_whole(loop.stop))


def _has_gap(fill: n.Fill) -> bool:
    """`a[ ] ← 0` is also what copying leaves of `a[空欄] ← 0`."""
    brackets = fill.span.text.string[fill.target.span.end : fill.value.span.start].strip()
    return brackets[1:2].isspace()
