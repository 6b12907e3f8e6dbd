"""Check the size of a formula's variables, in place of the size of each of its results.

While `n` is small, nothing in `3 × n ＋ 1` can be large, so one comparison stands for two checks.
"""

import ast
import math
from collections.abc import Callable

from ..analysis import lowered as n
from ..analysis.types import INTEGER, UNBOUNDED
from ..runtime.limits import LARGE
from ..runtime.operations import Op
from . import templates as py
from .context import Context
from .operators import ARITHMETIC, ONE_DIGIT


class Formulas:
    def __init__(self, context: Context, compile_leaf: Callable[[n.Expression], ast.expr]) -> None:
        self._context = context
        self._types = context.types
        self._compile_leaf = compile_leaf
        self._covered: set[n.Node] = set()  # inside a formula that has a shortcut, and so is compiled twice

    def shortcut(self, node: n.Operation) -> tuple[ast.expr, ast.expr] | None:
        """A test, and the formula without checks for when it holds. None unless that makes fewer comparisons."""
        if not self._context.loops or node in self._covered or not self._is_checked(node):
            return None
        if self._largest(node) >= LARGE or any(map(n.has_effect, n.walk(node))):
            return None
        parts = self._parts(node)
        names = {part.name: part for part in parts if isinstance(part, n.Name)}
        tests = [test for name in names.values() for test in self._tests(name)]
        checked = [part for part in parts if self._is_checked(part)]
        if not 0 < len(tests) <= sum(1 + (self._types.of(part).low < 0) for part in checked):
            return None
        self._covered.update(n.walk(*node.operands))
        return ast.BoolOp(ast.And(), tests) if tests[1:] else tests[0], self._unchecked(node)

    def _is_checked(self, node: n.Expression) -> bool:
        return isinstance(node, n.Operation) and node.op in ARITHMETIC and self._types.of(node).growth >= UNBOUNDED

    def _parts(self, node: n.Expression) -> list[n.Expression]:
        """The formula and its operands, down to variables and to whatever is known to be small."""
        if not isinstance(node, n.Operation) or self._is_small(node):
            return [node]
        return [node, *(part for operand in node.operands for part in self._parts(operand))]

    def _is_small(self, node: n.Expression) -> bool:
        known = self._types.of(node)
        return -ONE_DIGIT <= known.low <= known.high <= ONE_DIGIT and not self._is_checked(node)

    def _largest(self, node: n.Expression) -> float:
        """A bound on the size of every part, once the tests hold. Infinite if there is none."""
        known = self._types.of(node)
        if known.kinds != INTEGER:
            return math.inf
        if self._is_small(node):
            return max(-known.low, known.high, 1)
        match node:
            case n.Name():
                return ONE_DIGIT
            case n.Operation(operands=(left, right)) if node.op in ARITHMETIC:
                a, b = self._largest(left), self._largest(right)
                return min(a * b if node.op is Op.MULTIPLY else a + b, LARGE)
        return math.inf

    def _tests(self, name: n.Name) -> list[ast.expr]:
        known, code = self._types.of(name), self._compile_leaf(name)
        needed = {"x < limit": known.high > ONE_DIGIT, "x > -limit": known.low < -ONE_DIGIT}
        return [py.expression(test, x=code, limit=ONE_DIGIT) for test, is_needed in needed.items() if is_needed]

    def _unchecked(self, node: n.Expression) -> ast.expr:
        if not isinstance(node, n.Operation) or self._is_small(node):
            return self._compile_leaf(node)
        a, b = map(self._unchecked, node.operands)
        return py.expression(ARITHMETIC[node.op], a=a, b=b)
