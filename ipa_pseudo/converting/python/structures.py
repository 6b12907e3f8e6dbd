"""Lists and trees that the inputs give as plain values, and that results are shown as."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...analysis import lowered as n
from ...analysis.types import ARRAY, OBJECT
from ...engine.linking import members_of
from ...runtime import Op, Value
from ...runtime.faults import Fault
from ...runtime.objects import ListElement
from ...runtime.shapes import Shape, node_shape
from ...runtime.trees import as_triples, read_tree
from .code import Code, listed, literal, refusal
from .context import Context

if TYPE_CHECKING:
    from .expressions import Expressions


def shape_of(context: Context, kind: str) -> Shape | None:
    return node_shape(kind, members_of(context.classes[kind]) if kind in context.classes else ListElement.field_types)


def _members(context: Context, names: tuple[str, ...]) -> str:
    return f"[{listed(literal(context.field(name)) for name in names)}]"


def values_of(context: Context, start: Code, shape: Shape) -> Code:
    helper = "tree_values" if shape.is_tree else "list_values"
    return context.helper(helper, start, _members(context, shape.data), _members(context, shape.onward))


def linked(expressions: Expressions, node: n.Linked) -> Code:
    context, (given, *sought) = expressions.context, node.operands
    known, shape = expressions.kinds.of(given), shape_of(context, node.owner)
    if node.action is n.Linking.AS_WRITTEN and not known.may_be(ARRAY):
        return expressions.value(given)
    if shape is None:
        raise refusal("python.structure", node)
    data, links = _members(context, shape.data), _members(context, shape.onward)
    if node.action is n.Linking.LAST_NODE:
        return context.helper("last_node", expressions.value(given), links)
    if node.action is n.Linking.NODE_HOLDING:
        member = literal(context.field(shape.data[0]))
        return context.helper("node_holding", expressions.value(given), links, member, expressions.value(*sought))
    if known.may_be(OBJECT) or expressions.kinds.elements(known).may_be(OBJECT):
        raise refusal("python.structure", node)
    if node.action is n.Linking.BY_INSERTION:
        values = context.helper("search_tree", expressions.value(given))
    else:
        values = _tree(node, shape) if shape.is_tree else expressions.value(given)
    back = [literal(context.field(shape.back))] if shape.back else []
    helper = "linked_tree" if shape.is_tree else "linked_list"
    return context.helper(helper, values, context.class_name(node.owner), data, links, *back)


def _tree(node: n.Linked, shape: Shape) -> Code:
    """There are several ways to write a tree, so it is read here and written out in one."""
    values = _constant(node.operands[0])
    try:
        tree = read_tree(values, len(shape.data))
    except Fault:
        raise refusal("python.structure", node) from None
    return _written(as_triples(tree))


def _constant(node: n.Expression) -> Value:
    match node:
        case n.Constant():
            return node.value
        case n.ArrayLiteral():
            return list(map(_constant, node.items))
        case n.Operation(op=Op.NEGATE, operands=(n.Constant(value=int(value) | float(value)),)):
            return -value
        case n.Operation(op=Op.COPY, operands=(inner,)):
            return _constant(inner)
    raise refusal("python.structure", node)


def _written(value: Value) -> Code:
    return Code(f"[{listed(map(_written, value))}]") if isinstance(value, list) else literal(value)
