"""Each operation as Python: Python's own operator wherever the kinds show that it means the same."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ...analysis import lowered as n
from ...analysis.types import ARRAY, BITS, BOOLEAN, GROWING, NUMBER, OBJECT, STRING, UNDEFINED
from ...runtime.operations import Op
from . import arithmetic, sequences
from .code import Code, binary, call, literal, negation, refusal

if TYPE_CHECKING:
    from .expressions import Expressions

_ORDERS = {Op.LESS: "<", Op.AT_MOST: "<=", Op.GREATER: ">", Op.AT_LEAST: ">="}
_OPPOSITE_SIGNS = {"==": "!=", "is": "is not", "in": "not in"}


def translate(expressions: Expressions, node: n.Operation) -> Code:
    with expressions.knowing(arithmetic.decided_digits(expressions, node)):
        if node.op in _TESTS:
            return _TESTS[node.op](expressions, node, False)
        if node.op in _ORDERS:
            left, right = map(expressions.value, node.operands)
            return binary(left, _ORDERS[node.op], right)
        if node.op is Op.NOT:
            return opposite(expressions, node.operands[0])
        if node.op is Op.READ:
            return expressions.context.helper("read_value")
        if node.op in (Op.EXIT, Op.FAIL):
            return call("sys.exit", *([literal("エラー終了")] if node.op is Op.FAIL else []))
        return (arithmetic.RULES | sequences.RULES)[node.op](expressions, node)


def opposite(expressions: Expressions, test: n.Expression) -> Code:
    if isinstance(test, n.Operation) and test.op in _TESTS:
        with expressions.knowing(arithmetic.decided_digits(expressions, test)):
            return _TESTS[test.op](expressions, test, True)
    if isinstance(test, n.Operation) and test.op is Op.NOT:
        return expressions.value(test.operands[0])
    return negation(expressions.value(test))


def _compared(left: Code, sign: str, right: Code, is_negated: bool) -> Code:
    return binary(left, _OPPOSITE_SIGNS[sign] if is_negated else sign, right)


def _equal(expressions: Expressions, node: n.Operation, is_negated: bool) -> Code:
    kinds, (a, b) = expressions.kinds, node.operands
    is_negated ^= node.op is Op.NOT_EQUAL
    for subject, other in ((a, b), (b, a)):
        if isinstance(other, n.Constant) and other.value is None:
            return _undefined(expressions, n.Operation(node.span, Op.IS_UNDEFINED, (subject,)), is_negated)
        if isinstance(other, n.Constant) and isinstance(other.value, bool):
            if kinds.of(subject).kinds != BOOLEAN:
                return _compared(expressions.value(subject), "is", literal(other.value), is_negated)
            return expressions.value(subject) if other.value != is_negated else opposite(expressions, subject)
        if kinds.of(subject).may_be(GROWING) and _may_be_empty(expressions, other):
            raise refusal("python.unset-array", subject)
    if not kinds.is_a(OBJECT, a, b):
        _check_for_containers(expressions, node)
    return _compared(expressions.value(a), "is" if kinds.is_a(OBJECT, a, b) else "==", expressions.value(b), is_negated)


def _check_for_containers(expressions: Expressions, node: n.Operation) -> None:
    """A stack or a queue is a list here, which Python would compare by its contents."""
    kinds = expressions.kinds
    within = (
        known.join(kinds.elements(known._replace(arrays=kinds.origins_within(known))))
        for known in map(kinds.of, node.operands)
    )
    if expressions.context.has_containers and all(known.may_be(OBJECT) for known in within):
        raise refusal("python.mixed-kinds", node)


def _may_be_empty(expressions: Expressions, node: n.Expression) -> bool:
    is_filled = isinstance(node, n.ArrayLiteral) and node.items
    return expressions.kinds.of(node).may_be(ARRAY | UNDEFINED) and not is_filled


def _undefined(expressions: Expressions, node: n.Operation, is_negated: bool) -> Code:
    """An array that nothing has been stored in yet is an empty list."""
    (subject,), kinds = node.operands, expressions.kinds
    known, code = kinds.of(subject), expressions.value(subject)
    is_negated ^= node.op is Op.IS_DEFINED
    if isinstance(subject, n.Constant | n.ArrayLiteral) and not n.has_effect(subject):
        code = code if isinstance(subject, n.ArrayLiteral) else Code("None") if subject.value is None else Code("...")
    if not known.may_be(GROWING):
        return _compared(code, "is", Code("None"), is_negated)
    if not (known.is_only_or_undefined(ARRAY | GROWING) and all(map(kinds.grows, known.arrays))):
        raise refusal("python.unset-array", subject)
    return binary(call("len", code), ">" if is_negated else "==", literal(0))


def _flag_or_equal(expressions: Expressions, node: n.Operation, is_negated: bool) -> Code:
    value = node.operands[1]
    if not expressions.kinds.of(value).may_be(BOOLEAN):
        return _equal(expressions, node, is_negated)
    if expressions.kinds.of(value).may_be(NUMBER | BITS | STRING | ARRAY | OBJECT):
        raise refusal("python.mixed-kinds", node)
    return opposite(expressions, value) if is_negated else expressions.value(value)


def _contained(expressions: Expressions, node: n.Operation, is_negated: bool) -> Code:
    _check_for_containers(expressions, node)
    value, collection = map(expressions.value, node.operands)
    return _compared(value, "in", collection, is_negated)


def _divisible(expressions: Expressions, node: n.Operation, is_negated: bool) -> Code:
    a, *divisor = node.operands
    if divisor and not expressions.kinds.are_whole(a, *divisor):
        rest = expressions.context.helper("real_remainder", *map(expressions.value, node.operands))
    else:
        rest = binary(expressions.whole(a), "%", expressions.value(*divisor) if divisor else literal(2))
    return _compared(rest, "==", literal(0), is_negated != (node.op is Op.IS_ODD))


def _equal_or_divisible(expressions: Expressions, node: n.Operation, is_negated: bool) -> Code:
    """Whether a remainder is 0 does not depend on its sign."""
    match node.operands:
        case n.Operation(op=Op.REMAINDER, operands=operands), n.Constant(value=0) if not any(
            expressions.kinds.of(each).may_be(BITS) for each in operands
        ):
            test = n.Operation(node.span, Op.IS_DIVISIBLE, operands)
            return _divisible(expressions, test, is_negated != (node.op is Op.NOT_EQUAL))
    return _equal(expressions, node, is_negated)


def _empty(expressions: Expressions, node: n.Operation, is_negated: bool) -> Code:
    return binary(call("len", expressions.value(*node.operands)), ">" if is_negated else "==", literal(0))


_TESTS: dict[Op, Callable[[Expressions, n.Operation, bool], Code]] = {
    Op.EQUAL: _equal_or_divisible,
    Op.NOT_EQUAL: _equal_or_divisible,
    Op.IS_UNDEFINED: _undefined,
    Op.IS_DEFINED: _undefined,
    Op.FLAG_OR_EQUAL: _flag_or_equal,
    Op.IS_IN: _contained,
    Op.IS_DIVISIBLE: _divisible,
    Op.IS_EVEN: _divisible,
    Op.IS_ODD: _divisible,
    Op.IS_EMPTY: _empty,
}
