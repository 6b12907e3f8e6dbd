"""Work out an expression without running it, to explain a step and to learn what a slip would give.

What is right never comes from here, but from the run. Whatever has an effect, or fails, is `UNKNOWN`.
"""

from collections.abc import Callable, Iterator, Mapping

from ...analysis import lowered as n
from ...runtime import NOTHING, Instance, Op, Value
from ...runtime.arrays import element
from ...runtime.faults import Fault
from ...runtime.values import Digits

UNKNOWN = NOTHING

_FORMS = {
    Op.ADD: "{} ＋ {}",
    Op.SUBTRACT: "{} − {}",
    Op.MULTIPLY: "{} × {}",
    Op.DIVIDE: "{} ÷ {}",
    Op.DIVIDE_DROPPING_FRACTION: "{} ÷ {} の商",
    Op.QUOTIENT: "{} ÷ {} の商",
    Op.REMAINDER: "{} ÷ {} の余り",
    Op.POWER: "{} の {} 乗",
    Op.BIT_AND: "{} ∧ {}",
    Op.BIT_OR: "{} ∨ {}",
    Op.SHIFT_LEFT: "{} << {}",
    Op.SHIFT_RIGHT: "{} >> {}",
    Op.EQUAL: "{} ＝ {}",
    Op.NOT_EQUAL: "{} ≠ {}",
    Op.LESS: "{} ＜ {}",
    Op.AT_MOST: "{} ≦ {}",
    Op.GREATER: "{} ＞ {}",
    Op.AT_LEAST: "{} ≧ {}",
    Op.NOT: "{} でない",
    Op.IS_DIVISIBLE: "{} が {} で割り切れる",
    Op.IS_EVEN: "{} が偶数",
    Op.IS_ODD: "{} が奇数",
}


class Peek:
    """`instead` has values to take for some of the expression's parts."""

    def __init__(
        self, variables: Mapping[str, Value], base: int, instead: Mapping[n.Node, Value] | None = None
    ) -> None:
        self.variables, self._base, self._instead = variables, base, instead or {}

    def taking(self, instead: Mapping[n.Node, Value]) -> "Peek":
        return Peek(self.variables, self._base, instead)

    def value(self, node: n.Node) -> Value:
        if node in self._instead:
            return self._instead[node]
        match node:
            case n.Constant():
                return node.value
            case n.BinaryDigits():
                return Digits(node.digits)
            case n.Name():
                return self.variables.get(node.name, UNKNOWN)
            case n.Field() if isinstance(owner := self.value(node.owner), Instance):
                return owner.contents().get(node.name, UNKNOWN)
            case n.Index():
                return applied(element, self.value(node.array), self.value(node.index), self._base)
            case n.Logic() if isinstance(left := self.value(node.left), bool):
                return left if left == (node.operator == "or") else self.value(node.right)
            case n.Operation() if not node.op.has_effect:
                base = [self._base] if node.op in (Op.ROW_SUM, Op.COLUMN_SUM) else []
                return applied(node.op.function, *map(self.value, node.operands), *base)
        return UNKNOWN

    def reads(self, node: n.Node) -> Iterator[tuple[str, Value]]:
        """The variables, elements and fields that it looks at: `i`, then `a[3]`. An array is known by its elements."""
        for part in node.children():
            yield from self.reads(part)
        value = self.value(node)
        if value is not UNKNOWN and not isinstance(value, list) and (name := self.name(node)):
            yield name, value

    def name(self, node: n.Node) -> str | None:
        match node:
            case n.Name():
                return node.name
            case n.Field() if owner := self.name(node.owner):
                return f"{owner}.{node.name}"
            case n.Index() if (array := self.name(node.array)) and type(index := self.value(node.index)) is int:
                return f"{array[:-1]}, {index}]" if array.endswith("]") else f"{array}[{index}]"
            case n.Operation(op=Op.LENGTH, operands=(whole,)) if array := self.name(whole):
                return f"{array}の{'文字数' if isinstance(self.value(whole), str) else '要素数'}"
        return None

    def worked(self, node: n.Node, text: Callable[[Value], str]) -> str | None:
        """With values in place of names, as in `(23 ÷ 3 の余り) ＋ 7`. None if it would be only the result."""
        parts: tuple[n.Node, ...]
        if isinstance(node, n.Logic):
            form, parts = "{} かつ {}" if node.operator == "and" else "{} 又は {}", (node.left, node.right)
        elif isinstance(node, n.Operation) and node.op in _FORMS:
            form, parts = _FORMS[node.op], node.operands
        else:
            return None
        return form.format(*(self._operand(part, text) for part in parts))

    def _operand(self, node: n.Node, text: Callable[[Value], str]) -> str:
        if (value := self.value(node)) is UNKNOWN:  # in the half of a condition that is not reached
            return "…"
        worked = self.worked(node, text) or text(value)
        return f"({worked})" if worked != text(value) or worked.startswith("-") else worked


def applied(function: Callable[..., Value], *operands: Value) -> Value:
    if any(operand is UNKNOWN for operand in operands):
        return UNKNOWN
    try:
        return function(*operands)
    except Fault:
        return UNKNOWN


def is_pure(*nodes: n.Node) -> bool:
    return not any(map(n.has_effect, n.walk(*nodes)))
