"""Work out before an innermost loop the rows, offsets, sums and lengths that stay the same in it.

One that cannot be worked out is held as None, since the loop may never use it. If it does, Python raises, and the
site's replay finds the cause in the code as it was written.
"""

import ast
from collections.abc import Hashable

from ..analysis import lowered as n
from ..analysis.bindings import root_of
from ..analysis.flow import changed_by
from ..analysis.types import ARRAY, GROWING, INTEGER, STRING, UNDEFINED
from ..runtime.operations import Op
from . import operators
from . import templates as py
from .expressions import Expressions
from .stores import Code


class Hoisting:
    def __init__(self, expressions: Expressions, loop: n.Loop) -> None:
        self._expressions = expressions
        self._context = expressions.context
        self._types = self._context.types
        self._variables = self._context.resolution.variables
        nodes = list(n.walk(loop))
        self._repeated = list(n.walk(*loop.body)) if isinstance(loop, n.For | n.ForEach) else nodes
        changes = [(node, target) for node in nodes if isinstance(node, n.Statement) for target in changed_by(node)]
        self._assigned = {self._variables[target] for _, target in changes if isinstance(target, n.Name)}
        self._has_calls = any(map(self._may_change_anything, nodes))
        self._keeps_rows = not self._has_calls and all(self._leaves_rows(*change) for change in changes)
        self._resizes = self._has_calls or any(isinstance(node, n.Append | n.Remove | n.Fill) for node, _ in changes)
        self._held: dict[Hashable, ast.expr] = {}

    def before_loop(self) -> Code:
        context, expressions, code = self._context, self._expressions, Code()
        covered: set[n.Node] = set()  # parts of what is held already
        for node in self._repeated:
            if node in covered:
                continue
            if isinstance(node, n.Operation) and self._is_steady_result(node):
                context.results[node] = self._value(node, code)
                covered.update(n.walk(node))
            elif isinstance(node, n.Index) and not expressions.has_calls(node):
                if self._is_steady_row(node.array):
                    context.rows[node] = self._value(node.array, code)
                    covered.update(n.walk(node.array))
                if self._is_steady_index(node.index):
                    self._hold_offset(node, code)
                    covered.update(n.walk(node.index))
        return code

    def _value(self, node: n.Expression, code: Code) -> ast.expr:
        if (key := self._spelling(node)) not in self._held:
            self._hold(key, self._expressions.value(node), code)
        return self._held[key]

    def _hold_offset(self, node: n.Index, code: Code) -> None:
        if (key := self._spelling_of_offset(node.index)) not in self._held:
            offset = operators.offset(self._expressions.operand(node.index), self._context.base)
            if isinstance(offset, ast.Name) or isinstance(node.index, n.Constant):
                return
            self._hold(key, offset, code)
        self._context.offsets[node] = self._held[key]

    def _hold(self, key: Hashable, value: ast.expr, code: Code) -> None:
        held = self._held[key] = self._context.temporary()
        code += py.statements("try: held = value\nexcept Exception: held = None", held=held, value=value)

    # ---- What stays the same

    def _is_steady(self, name: n.Name) -> bool:
        variable = self._variables[name]
        is_exposed = variable.scope == "field" or (variable.is_shared and self._has_calls)
        return variable not in self._assigned and not is_exposed

    def _is_steady_index(self, index: n.Expression) -> bool:
        return (
            self._types.of(index).is_only_or_undefined(INTEGER)
            and self._expressions.cannot_fail(index)
            and all(self._is_steady(node) for node in n.walk(index) if isinstance(node, n.Name))
        )

    def _is_steady_result(self, node: n.Operation) -> bool:
        """Only what cannot fail: a result has no site of its own."""
        if node.op is not Op.LENGTH:
            return self._is_steady_index(node) and any(isinstance(part, n.Name) for part in node.operands)
        (sequence,) = node.operands
        kinds = self._types.of(sequence).kinds
        is_fixed = kinds == STRING or (kinds == ARRAY and not self._resizes)
        return is_fixed and isinstance(sequence, n.Name) and self._is_steady(sequence)

    def _is_steady_row(self, row: n.Expression) -> bool:
        if not (self._keeps_rows and isinstance(row, n.Index) and self._is_array(row) and self._is_array(row.array)):
            return False
        table = row.array
        is_steady = self._is_steady(table) if isinstance(table, n.Name) else self._is_steady_row(table)
        return is_steady and self._is_steady_index(row.index)

    def _is_array(self, node: n.Expression) -> bool:
        return self._types.of(node).is_only_or_undefined(ARRAY | GROWING)

    def _may_change_anything(self, node: n.Node) -> bool:
        """The method of a built-in class changes only its own object."""
        if isinstance(node, n.MethodCall):
            return (node.name, len(node.arguments)) in self._context.resolution.methods
        return n.has_effect(node)

    def _leaves_rows(self, statement: n.Node, target: n.Expression) -> bool:
        """Whether the change creates, replaces and moves no row of any table: two names may be one table."""
        if isinstance(statement, n.Append | n.Remove | n.Fill):
            return isinstance(target, n.Name) and self._is_flat(target)
        if not isinstance(target, n.Index):
            return True
        row = target.array
        while isinstance(row, n.Index):
            row = row.array
            if self._types.of(row).may_be(GROWING | (UNDEFINED if row is root_of(target) else 0)):
                return False
        return self._is_flat(target.array)

    def _is_flat(self, array: n.Expression) -> bool:
        return not self._types.elements(self._types.of(array)).may_be(ARRAY | GROWING)

    def _spelling(self, node: n.Node) -> Hashable:
        """Equal for expressions that are written alike, and need the same guards."""
        match node:
            case n.Name():
                return self._variables[node]
            case n.Constant():
                return node.value
            case n.Operation():
                return node.op, *map(self._spelling, node.operands)
            case n.Index():
                return self._spelling(node.array), self._spelling_of_offset(node.index)
        return node

    def _spelling_of_offset(self, index: n.Expression) -> Hashable:
        return "offset", self._spelling(index), self._types.of(index).low >= self._context.base
