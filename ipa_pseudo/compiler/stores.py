"""Compile the statements that change a variable, an element or a field.

The order is: any calls inside the target, then the value, then the rest of the target.
"""

import ast
from contextlib import AbstractContextManager

from ..analysis import lowered as n
from ..analysis.bindings import parts_of, root_of
from ..analysis.types import ANY, ARRAY, GROWING, INTEGER, REAL, STRING, UNDEFINED, Type
from ..runtime.growth import CHECKED_EVERY
from ..runtime.limits import FREE_CHARACTERS, MAX_ELEMENTS
from ..runtime.operations import Op
from . import operators
from . import templates as py
from .context import Operand
from .cursors import moved_cursor
from .expressions import Expressions

Code = list[ast.stmt]


def _path(target: n.Expression) -> list[n.Index]:
    """`a[i]` and `a[i][j]`, for `a[i][j]`."""
    return [*_path(target.array), target] if isinstance(target, n.Index) else []


class Stores:
    def __init__(self, expressions: Expressions) -> None:
        self._expressions = expressions
        self._context = expressions.context
        self._resolution = self._context.resolution
        self._types = self._context.types

    def _evaluated(self, parts: list[n.Expression], code: Code) -> AbstractContextManager[None]:
        """Evaluate these once, however often the statement mentions them."""
        expressions = self._expressions
        return expressions.knowing({part: self._context.held(expressions.value(part), code) for part in parts})

    def _calls_in(self, target: n.Expression) -> list[n.Expression]:
        return [part for part in parts_of(target) if self._expressions.has_calls(part)]

    def declaration(self, node: n.Declaration) -> Code:
        if node.target in self._resolution.idle_declarations:
            return []
        declared = self._resolution.variables[node.target].type
        sizes = [self._expressions.value(size) for size in node.sizes]
        known = self._types.of(node.value) if node.value else Type(UNDEFINED)
        if node.value:
            value = self._expressions.stored(node.value)
            value = py.call("with_size", value, *sizes) if sizes else value
        else:
            value = py.call("filled", None, *sizes) if sizes else unset(declared)
        return self.store(node.target, self._context.at(node.span, value, (node.target, *node.sizes)), known, node)

    def assignment(self, node: n.Assignment) -> Code:
        if move := moved_cursor(node, self._context):
            return move
        value, code = node.value, Code()
        if (
            isinstance(value, n.Operation)
            and value.op in (Op.ADD, Op.CONCATENATE)
            and self._extends_string(node.target, *value.operands)
        ):
            return self._extend_string(node.target, value.operands[1], value)
        with self._evaluated(self._calls_in(node.target), code):
            return code + self.store(node.target, self._expressions.stored(value), self._types.of(value), node)

    def swap(self, node: n.Swap) -> Code:
        code = Code()
        swaps_variable = isinstance(node.first, n.Name)
        parts = [part for target in (node.first, node.second) for part in parts_of(target)]
        has_calls = any(map(self._expressions.has_calls, parts))
        with self._evaluated(
            [part for part in parts if swaps_variable or has_calls or not isinstance(part, n.Name)], code
        ):
            first, second = self._context.held(self._moved(node.first), code), self._moved(node.second)
            code += self.store(node.first, second, self._types.of(node.second), node)
            return code + self.store(node.second, first, self._types.of(node.first), node)

    def _moved(self, target: n.Target) -> ast.expr:
        """A swap moves an array without copying it, unless it is a parameter's, which the caller still has."""
        is_borrowed = isinstance(target, n.Name) and self._resolution.variables[target].scope == "parameter"
        return self._expressions.stored(target) if is_borrowed else self._expressions.value(target)

    def append(self, node: n.Append) -> Code:
        target, code, is_first = node.target, Code(), node.end is n.End.FIRST
        if not is_first and self._extends_string(target, target, node.value):
            return self._extend_string(target, node.value, node)
        with self._evaluated(self._calls_in(target), code):
            value, known = self._expressions.stored(node.value), self._types.of(node.value)
            if node.manner is n.Adding.JOINED:
                value = self._conformed_by("conform_joined", value, target, node)
            else:
                value = self._conformed(value, known, target, 1, node)
            value = self._context.held(value, code)
            array = self._expressions.operand(target)
            may_create = self._may_create(target)
            is_array = array.type.is_only(ARRAY | GROWING | (0 if may_create else UNDEFINED))
            if is_array and not is_first and node.manner is not n.Adding.JOINED:
                template = "if not len(first) & mask and again: make_room(again, value)\nagain.append(value)"
                holes = {"again": array.again, "first": array.code, "value": value}
                checked, fast = py.statements(template, mask=CHECKED_EVERY - 1, **holes)
                replay = py.call("append", None, None, False)
                return [*code, self._context.at(node.span, checked, (target,), replay), fast]
            helper = "join_to" if node.manner is n.Adding.JOINED else "append"
            extended = py.call(helper, array.code, value, may_create, is_first)
            return code + self._put(target, self._context.at(node.span, extended, (target, node.value)))

    def remove(self, node: n.Remove) -> Code:
        code = Code()
        with self._evaluated(self._calls_in(node.target), code):
            rest = py.call("remove", self._expressions.value(node.target), node.end and node.end is n.End.FIRST)
            return code + self._put(node.target, self._context.at(node.span, rest, (node.target,)))

    def fill(self, node: n.Fill) -> Code:
        target, known, code = node.target, self._types.of(node.value), Code()
        root = root_of(target)
        if isinstance(root, n.Name):
            self._context.read_early.add(self._resolution.variables[root])
        another = self._expressions.value(node.value) if self._resolution.makes_object(node.value) else None
        with self._evaluated([*parts_of(target), node.value], code):
            value, array = self._expressions.value(node.value), self._expressions.value(target)
            filling = py.call("fill", array, self._conformed_by("conform_filling", value, target, node))
            if another:  # each element gets an object of its own
                template = "fill_apart((t := array), [first] + [another for _ in places_after_first(t)])"
                filling = py.expression(
                    template, t=self._context.temporary(), array=array, first=value, another=another
                )
            fill: Code = [ast.Expr(self._context.at(node.span, filling, (target,)))]
            if node.manner is n.Filling.EVERY_ELEMENT:
                return code + fill
            assign = self.store(target, self._expressions.stored(node.value), known, node)
            if node.manner is n.Filling.WHOLE:
                test = py.expression("not isinstance(value, list)", value=value)
            elif self._types.of(target).may_be(ARRAY):
                indexes = [self._expressions.value(step.index) for step in _path(target)]
                holds = py.call("holds_array", self._expressions.value(root), self._context.base, *indexes)
                test = py.expression("holds and not isinstance(value, list)", holds=holds, value=value)
            else:
                return code + assign
            return code + py.statements("if test: fill\nelse: assign", test=test, fill=fill, assign=assign)

    def _conformed_by(self, helper: str, value: ast.expr, target: n.Expression, where: n.Node) -> ast.expr:
        """For a value that may be an element of the target or an array of them."""
        only, *others = self._resolution.declared_types(target)
        if others or only is None:
            return value
        return self._context.at(
            where.span, py.call(helper, value, self._expressions.element_type(only), only.dimensions)
        )

    def store(self, target: n.Expression, value: ast.expr, known: Type, where: n.Node) -> Code:
        value = self._conformed(value, known, target, 0, where)
        if isinstance(target, n.Name) and known.may_be(REAL) and self._types.before_assignment(target).may_be(INTEGER):
            variable = self._resolution.variables[target]
            if not (variable.type or variable.is_counter or variable.scope == "argument"):
                self._context.read_early.add(variable)
                watched = py.call("watch_for_fraction", value, self._context.variable(variable))
                value = self._context.at(where.span, watched, (target,))
        return self._put(target, value)

    def _conformed(self, value: ast.expr, known: Type, target: n.Expression, depth: int, where: n.Node) -> ast.expr:
        """`depth` is 1 for a value that becomes an element of the target."""
        candidates = {each and each.indexed() if depth else each for each in self._resolution.declared_types(target)}
        if len(candidates) == 1 or all(self._expressions.fits(known, each) for each in candidates):
            return self._expressions.conformed(value, known, next(iter(candidates)), where)
        field = root_of(target)
        assert isinstance(field, n.Field)
        owner = self._expressions.value(field.owner)
        code = py.call("conform_to_field", value, owner, field.name, depth + len(_path(target)))
        return self._context.at(field.span, code, (field.owner,))

    def _may_create(self, target: n.Expression) -> bool:
        return isinstance(target, n.Name) and self._resolution.variables[target].may_grow

    def _put(self, target: n.Expression, value: ast.expr) -> Code:
        if isinstance(target, n.Index):
            return self._put_element(target, value)
        if isinstance(target, n.Name):
            place = self._context.variable(self._resolution.variables[target], is_assigned=True)
        elif isinstance(target, n.Field):
            owner = self._expressions.value(target.owner)
            place = self._expressions.member(target, ast.Attribute(owner, f"v_{target.name}", ast.Store()), owner)
            return [ast.Assign([place], value)]
        else:
            return [ast.Expr(value)]
        return py.statements("place = value", place=place, value=value)

    def _put_element(self, target: n.Index, value: ast.expr) -> Code:
        root, path, base = root_of(target), _path(target), self._context.base
        has_whole_indexes = all(self._types.of(step.index).is_only_or_undefined(INTEGER) for step in path)
        may_create = self._may_create(root) and self._types.of(root).may_be(UNDEFINED)
        is_plain = all(self._types.of(step.array).is_only_or_undefined(ARRAY) for step in path) and not may_create
        code = Code()
        is_in_order = len(path) == 1 or all(self._expressions.cannot_fail(step.index) for step in path)
        if is_plain and has_whole_indexes and is_in_order and isinstance(root, n.Name):
            return [self._plain_store(target, value)]
        value = value if isinstance(value, ast.Name) else self._context.held(value, code)
        container, *indexes = (self._simple(part, code) for part in (root, *(step.index for step in path)))
        checked = self._put(root, self._checked_store(container, path, indexes, value, may_create))
        if not has_whole_indexes:
            return code + checked
        for step, index in zip(path, indexes, strict=True):
            known = Operand(self._context, index, self._types.of(step.index), is_stable=True)
            container = py.expression("container[offset]", container=container, offset=operators.offset(known, base))
        template = "try: place = value\nexcept (TypeError, IndexError): checked"
        return code + py.statements(template, place=container, value=value, checked=checked)

    def _simple(self, node: n.Expression, code: Code) -> ast.expr:
        value = self._expressions.value(node)
        is_cheap = isinstance(value, ast.Name) or (isinstance(value, ast.BinOp) and self._expressions.cannot_fail(node))
        return value if is_cheap else self._context.held(value, code)

    def _plain_store(self, target: n.Index, value: ast.expr) -> ast.stmt:
        parts, base = (target.array, target.index), self._context.base
        (array, index), replayed = self._expressions.operands(parts)
        place = self._expressions.place(target, array, index, ast.Store())
        return ast.Assign(
            [self._context.at(target.span, place, parts, py.call("store", *replayed, None, base, False))], value
        )

    def _checked_store(
        self, container: ast.expr, path: list[n.Index], indexes: list[ast.expr], value: ast.expr, may_create: bool
    ) -> ast.expr:
        """Each level stores what the next one gives back, since a string or a missing row comes back as a new value."""
        step, base = path[0], self._context.base
        held = Operand(self._context, container, ANY, is_stable=isinstance(container, ast.Name))
        if path[1:]:
            row = py.call("row_for_writing", held.again, indexes[0], base, may_create)
            row = self._context.at(step.span, row, (step.array, step.index))
            value = self._checked_store(row, path[1:], indexes[1:], value, may_create=False)
        code = py.call("store", held.code, indexes[0], value, base, may_create)
        return self._context.at(step.span, code, (step.array, step.index))

    def _extends_string(self, target: n.Expression, left: n.Expression, right: n.Expression) -> bool:
        variables = self._resolution.variables
        if not (isinstance(target, n.Name) and isinstance(left, n.Name) and variables[target] is variables[left]):
            return False
        variable = variables[target]
        return (
            variable.scope != "field"
            and not (variable.is_shared and self._expressions.has_calls(right))
            and self._expressions.fits(Type(STRING), variable.type)
            and all(self._types.of(side).is_only_or_undefined(STRING) for side in (left, right))
            and self._types.of(left).may_be(STRING)
        )

    def _extend_string(self, target: n.Expression, tail: n.Expression, where: n.Node) -> Code:
        """CPython extends a string in place, without copying it, if a local holds its only reference."""
        assert isinstance(target, n.Name)
        code, variable = Code(), self._resolution.variables[target]
        more = self._context.held(self._expressions.value(tail), code)
        text = self._context.variable(variable, is_assigned=True)
        local = self._context.temporary() if variable.is_shared else text
        (joining,) = py.statements("local += more", local=local, more=more)
        self._context.at(where.span, joining, (target, tail), py.call("op_add", local, more))
        if variable.is_shared:
            template = "local = text\ntext = None\njoining\ntext = local\nlocal = None"
            code += py.statements(template, local=local, text=text, joining=[joining])
        else:
            code.append(joining)
        guard = "if len(text) > limit: sized_string(text)"
        if not self._is_short(tail):
            guard += "\nif len(more) > free: sized_string(more)"
        return code + py.statements(guard, text=text, more=more, limit=MAX_ELEMENTS, free=FREE_CHARACTERS)

    def _is_short(self, text: n.Expression) -> bool:
        match text:
            case n.Index(array=whole) | n.Operation(op=Op.CHARACTER | Op.FROM_END, operands=(whole, _)):
                return self._types.of(whole).is_only_or_undefined(STRING)
        return isinstance(text, n.Constant) and len(str(text.value)) <= FREE_CHARACTERS


def unset(declared: n.DeclaredType | None) -> ast.expr:
    """An array is there from the start, so that a function it is passed to can fill it."""
    return py.call("Growing") if declared and declared.dimensions else ast.Constant(None)
