"""Compile expressions."""

import ast
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from ..analysis import Routine
from ..analysis import lowered as n
from ..analysis.operations import result_of
from ..analysis.types import ARRAY, BOOLEAN, GROWING, INTEGER, NUMBER, OBJECT, REAL, STRING, UNBOUNDED, UNDEFINED, Type
from ..runtime.declared import REAL_ONLY
from ..runtime.operations import Gives, Op
from . import operators
from . import templates as py
from .context import Context, Operand
from .copies import Copies
from .formulas import Formulas
from .inlining import Inlining

_FITTING_KINDS = {
    "整数型": INTEGER,
    "実数型": NUMBER,
    REAL_ONLY: REAL,
    "文字型": STRING,
    "文字列型": STRING,
    "論理型": BOOLEAN,
    "8ビット型": 0,
}


class Expressions:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.known: dict[n.Expression, ast.expr] = {}  # already evaluated, into a temporary
        self.entry_calls: set[n.Expression] = set()  # whose arguments the run is told of
        self._resolution = context.resolution
        self._types = context.types
        self._copies = Copies(context.resolution, context.types)
        self._formulas = Formulas(context, self.value)
        self._inlining = Inlining(self)
        self._subjects: list[ast.expr] = []
        self._elements: list[ast.expr] = []
        self._has_calls: dict[n.Node, bool] = {}

    @contextmanager
    def knowing(self, values: Mapping[n.Expression, ast.expr]) -> Iterator[None]:
        """Inside, these expressions are not evaluated again."""
        self.known.update(values)
        yield
        for node in values:
            del self.known[node]

    def has_calls(self, node: n.Node) -> bool:
        """Whether evaluating it can change anything."""
        if node not in self._has_calls:
            self._has_calls[node] = n.has_effect(node) or any(self.has_calls(child) for child in node.children())
        return self._has_calls[node]

    def cannot_fail(self, node: n.Expression) -> bool:
        """Whether it may be evaluated out of turn, as long as nothing is assigned meanwhile."""
        if isinstance(node, n.Constant | n.Name):
            return True
        if not (isinstance(node, n.Operation) and node.op in (Op.ADD, Op.SUBTRACT)):
            return False
        types = [self._types.of(operand) for operand in node.operands]
        is_small = all(each.kinds == INTEGER for each in types) and result_of(node.op, types).growth < UNBOUNDED
        return is_small and all(map(self.cannot_fail, node.operands))

    def value(self, node: n.Expression) -> ast.expr:
        code = self.result(node)
        is_call = isinstance(node, n.Call | n.MethodCall) and node not in self.known
        if is_call and self._types.may_lack_value(node):
            return self.context.at(node.span, py.call("need_value", code))
        return code

    def stored(self, node: n.Expression) -> ast.expr:
        """The value as it is stored: an array is copied."""
        code = self.value(node)
        return self.context.at(node.span, py.call("op_copy", code)) if self._copies.is_needed(node) else code

    def condition(self, node: n.Expression) -> ast.expr:
        operand = self.operand(node)
        if operand.type.is_only(BOOLEAN):
            return operand.code
        if operand.type.is_only_or_undefined(BOOLEAN):
            code = py.expression("again if code is not None else truth(None)", again=operand.again, code=operand.code)
        else:
            code = py.call("truth", operand.code)
        return self.context.at(node.span, code)

    def operand(self, node: n.Expression, *, calls_follow: bool = False) -> Operand:
        code = self.value(node)
        is_shared = isinstance(node, n.Name) and node not in self.known and self._resolution.variables[node].is_shared
        is_stable = isinstance(code, ast.Name) and not (calls_follow and is_shared)
        return Operand(self.context, code, self._types.of(node), is_stable=is_stable)

    def operands(self, nodes: Sequence[n.Expression]) -> tuple[list[Operand], list[ast.expr]]:
        """Also the code that gives the same values again in a replay, where no call may be repeated."""
        has_calls = any(self.has_calls(node) for node in nodes if node not in self.known)
        operands = self._in_order(nodes)
        return operands, [operand.again if has_calls else operand.code for operand in operands]

    def _in_order(self, nodes: Sequence[n.Expression]) -> list[Operand]:
        has_calls = any(self.has_calls(node) for node in nodes if node not in self.known)
        return [self.operand(node, calls_follow=has_calls) for node in nodes]

    def result(self, node: n.Expression) -> ast.expr:
        """Like `value`, for the places where a call need not give one."""
        if node in self.known:
            return self.known[node]
        match node:
            case n.Operation():
                return self.context.results.get(node) or self._operation(node)
            case n.Name():
                return self.context.variable(self._resolution.variables[node])
            case n.Constant():
                return ast.Constant(node.value)
            case n.Index():
                return self._index(node)
            case n.Field():
                (owner,), (again,) = self.operands((node.owner,))
                return self.member(node, py.attribute(owner.code, f"v_{node.name}"), again)
            case n.Logic():
                return self._logic(node)
            case n.Call():
                return self._call(node)
            case n.MethodCall():
                owner = self.operand(node.owner, calls_follow=True)
                again = owner.again
                method = self.member(node, py.attribute(owner.code, f"m_{node.name}_{len(node.arguments)}"), again)
                code = ast.Call(method, [self.value(argument) for argument in node.arguments], [])
                replay = py.call("missing_member", again, node.name)
                return self.context.at(node.span, code, (node.owner, *node.arguments), replay)
            case n.WithSubject():
                self._subjects.append(self.context.temporary())
                subject = py.expression("(t := subject)", t=self._subjects[-1], subject=self.value(node.subject))
                test = self.value(node.test)
                self._subjects.pop()
                return py.expression("(subject, test)[1]", subject=subject, test=test)
            case n.Subject():
                return self._subjects[-1]
            case n.Quantified():
                return self._quantified(node)
            case n.Element():
                return self._elements[-1]
        return self._literal(node)

    def _quantified(self, node: n.Quantified) -> ast.expr:
        items = self.context.at(node.span, py.call("elements_now", self.value(node.array)), (node.array,))
        self._elements.append(element := self.context.temporary())
        test = self.condition(node.test)
        self._elements.pop()
        template = f"((t := items), {'any' if node.is_any else 'all'}([test for element in t]))[1]"
        return py.expression(template, t=self.context.temporary(), items=items, test=test, element=element)

    def _filled(self, node: n.FilledArray) -> ast.expr:
        """An element that is made by a call is made anew for each place, so that no two are one object."""
        parts = (node.element, *node.sizes)
        is_made = any(isinstance(each, n.Call | n.MethodCall) for each in n.walk(node.element))
        values = [ast.Constant(None) if is_made else self.value(node.element), *map(self.value, node.sizes)]
        array = self.context.at(node.span, py.call("filled", *values), parts)
        if not is_made:
            return array
        template = "put_cells((t := array), depth, [element for _ in cells(t, depth)])"
        holes = {"t": self.context.temporary(), "array": array, "element": self.stored(node.element)}
        return py.expression(template, depth=len(node.sizes), **holes)

    def member(self, node: n.Field | n.MethodCall, code: ast.expr, owner: ast.expr) -> ast.expr:
        return self.context.at(node.span, code, (node.owner,), py.call("missing_member", owner, node.name))

    def _literal(self, node: n.Expression) -> ast.expr:
        match node:
            case n.BinaryDigits():
                return (
                    py.call("Digits", int(node.digits))
                    if self._resolution.uses_bits
                    else ast.Constant(int(node.digits))
                )
            case n.Supplied():
                return py.expression("supplied[position]", position=node.position)
            case n.Linked():
                is_own = any(owner.name == node.owner for owner in self._resolution.unit.classes)
                kind = py.name(f"c_{node.owner}" if is_own else node.owner)
                return self.context.at(node.span, py.call(node.action.value, kind, *map(self.value, node.operands)))
            case n.ArrayLiteral():
                return ast.List([self.stored(item) for item in node.items], ast.Load())
            case n.FilledArray():
                return self._filled(node)
        assert isinstance(node, n.NewLine)
        return py.name("NOTHING")

    def _operation(self, node: n.Operation) -> ast.expr:
        op, parts = node.op, node.operands
        if op is Op.NOT:
            return py.expression("not condition", condition=self.condition(parts[0]))
        shortcut = self._formulas.shortcut(node)
        replayed: list[ast.expr]
        if op in operators.ARITHMETIC and all(self._types.of(part).kinds == INTEGER for part in parts):
            operands, replayed = self._in_order(parts), []  # Python cannot raise
        else:
            operands, replayed = self.operands(parts)
        if not (self.context.is_sensed and op.gives is Gives.TRUTH):
            code = self._applied(node, operands, replayed)
            return self.context.at(node.span, ast.IfExp(*shortcut, code)) if shortcut else code
        values = [operand.again for operand in operands]
        return py.call("probe", len(self.context.sites), self._applied(node, operands, values), *values)

    def _applied(self, node: n.Operation, operands: list[Operand], replayed: list[ast.expr]) -> ast.expr:
        op, parts = node.op, node.operands
        base = [self.context.base] if op in (Op.ROW_SUM, Op.COLUMN_SUM) else []
        if code := operators.native(self.context, op, operands):
            return self.context.at(node.span, code, parts, py.call(op.python_name, *replayed) if replayed else None)
        return self.context.at(node.span, py.call(op.python_name, *(each.code for each in operands), *base), parts)

    def _index(self, node: n.Index) -> ast.expr:
        parts, base = (node.array, node.index), self.context.base
        (array, index), replayed = self.operands(parts)
        if array.type.is_only_or_undefined(operators.SEQUENCE) and index.type.is_only_or_undefined(INTEGER):
            code = self.place(node, array, index, ast.Load())
            return self.context.at(node.span, code, parts, py.call("element", *replayed, base))
        return self.context.at(node.span, py.call("element", array.code, index.code, base), parts)

    def place(self, node: n.Index, array: Operand, index: Operand, use: ast.expr_context) -> ast.expr:
        """Python's subscript, with the row and the offset that a loop holds ready."""
        context = self.context
        offset = context.offsets.get(node) or operators.offset(index, context.base)
        row = context.rows.get(node, array.code)
        if node in context.rows and not self.cannot_fail(node.index):  # a missing row must be the first to fail
            row = py.expression("held or row", held=row, row=array.code)
        return ast.Subscript(row, offset, use)

    def _logic(self, node: n.Logic) -> ast.expr:
        sides = node.left, node.right
        if all(self._types.of(side).is_only_or_undefined(BOOLEAN) for side in sides):
            return py.expression(f"a {node.operator} b", a=self.condition(node.left), b=self.condition(node.right))
        code = py.expression(
            f"t if (t := logical_operand(a)) is decisive else logical_{node.operator}(t, b)",
            t=self.context.temporary(),
            decisive=node.operator == "or",
            a=self.value(node.left),
            b=self.value(node.right),
        )
        return self.context.at(node.span, code, sides)

    def _call(self, node: n.Call) -> ast.expr:
        callee = self._resolution.callees.get(node)
        if callee is None:
            return self.context.at(node.span, py.call(node.name, *map(self.value, node.arguments)))
        if node not in self.entry_calls and (inlined := self._inlining.call(node, callee)):
            return inlined
        this = [py.name("v_this")] if callee.owner and not callee.is_constructor else []
        arguments = self.arguments(node, callee)
        if node in self.entry_calls:
            names = (parameter.name for parameter in callee.parameters)
            arguments = [py.call("passed", *each) for each in zip(names, arguments, strict=True)]
        return self.context.at(node.span, self.context.call(callee, *this, *arguments))

    def arguments(self, node: n.Call, callee: Routine) -> list[ast.expr]:
        """An array passes by reference, so only a new one can be converted to its parameter's type."""
        return [
            self.conformed(self.value(argument), self._types.of(argument), parameter.type, argument)
            if n.is_new_array(argument)
            else self.value(argument)
            for argument, parameter in zip(node.arguments, callee.parameters, strict=True)
        ]

    # ---- Declared types

    def element_type(self, declared: n.DeclaredType) -> str:
        return REAL_ONLY if declared.element == "実数型" and self._resolution.unit.drops_fractions else declared.element

    def fits(self, known: Type, declared: n.DeclaredType | None) -> bool:
        if declared is None or known.is_only(UNDEFINED):
            return True
        if declared.dimensions:
            return known.is_only_or_undefined(ARRAY | GROWING) and self.fits(
                self._types.elements(known), declared.indexed()
            )
        return not declared.element or known.is_only_or_undefined(
            _FITTING_KINDS.get(self.element_type(declared), OBJECT)
        )

    def conformed(
        self, code: ast.expr, known: Type, declared: n.DeclaredType | None, where: n.Node, *, is_borrowed: bool = False
    ) -> ast.expr:
        """A borrowed array (a parameter's or a result's) belongs to somebody else, so its elements stay as they are."""
        if declared is None or self.fits(known, declared):
            return code
        helper = "check" if is_borrowed and declared.dimensions else "conform"
        return self.context.at(where.span, py.call(helper, code, self.element_type(declared), declared.dimensions))
