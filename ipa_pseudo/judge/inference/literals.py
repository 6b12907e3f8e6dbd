"""Find the values that are written out in a case's code, or in `given`."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from ...engine import Program
from ...runtime import Op, Value, literal
from ...source import Span
from ...syntax import nodes as n
from ...syntax import written as w

_BITS = n.DeclaredType("8ビット型")


class Literal(NamedTuple):
    """An argument or an assigned value. `name` is its parameter's or its variable's."""

    span: Span
    statement: Span
    value: Value
    name: str
    role: Hashable
    declared: n.DeclaredType | None

    def spelled(self, value: Value) -> str:
        return f"{value:08b}" if self.declared == _BITS else literal(value)


def value_of(written: n.Expression, *, has_gaps: bool = False) -> Value:
    """None unless it is a number, a string, a truth value, or an array of nothing else. A tree may have gaps."""
    match w.bare(written):
        case n.Constant(value=value):
            return value
        case w.Operator(word=word, operands=(n.Constant(value=int() | float() as size),)) if word.meaning is Op.NEGATE:
            return -size
        case n.ArrayLiteral(items=items):
            values = [value_of(item, has_gaps=has_gaps) for item in items]
            unread = (item for item, value in zip(items, values, strict=True) if value is None)
            return values if all(has_gaps and isinstance(item, n.Constant) for item in unread) else None
    return None


def literals_in(statements: Sequence[n.Statement], key: Program, *, with_assigned: bool = True) -> list[Literal]:
    found = []
    for statement in statements:
        for node in n.walk(statement):
            for written, name, role, declared in _places(node, key, with_assigned):
                if declared == _BITS and isinstance(written, n.BinaryDigits):
                    value = int(written.digits, 2)
                else:
                    value = value_of(written, has_gaps=key.nodes.is_tree(declared))
                if value is not None:
                    found.append(Literal(written.span, statement.span, value, name, role, declared))
    return found


def _places(
    node: n.Node, key: Program, with_assigned: bool
) -> list[tuple[n.Expression, str, Hashable, n.DeclaredType | None]]:
    if isinstance(node, n.Assignment) and isinstance(node.target, n.Name) and with_assigned:
        return [(node.value, node.target.name, node.target.name, None)]
    if not isinstance(node, n.Call | n.MethodCall):
        return []
    resolution, count = key.resolution, len(node.arguments)
    namesakes = (
        resolution.namesakes(node.name, None)
        if isinstance(node, n.Call)
        else resolution.methods.get((node.name, count), [])
    )
    parameters = next((each.parameters for each in namesakes if len(each.parameters) == count), None)
    return [
        (
            argument,
            parameters[at].name if parameters else node.name,
            (node.name, at),
            parameters[at].type if parameters else None,
        )
        for at, argument in enumerate(node.arguments)
    ]
