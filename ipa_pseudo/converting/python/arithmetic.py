"""The operations on numbers and bits."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ...analysis import lowered as n
from ...analysis.types import ARRAY, BITS, BOOLEAN, INTEGER, NUMBER, OBJECT, REAL, STRING
from ...runtime.operations import BITWISE, SHIFTS, Gives, Op
from .code import Code, binary, call, literal, refusal, signed

if TYPE_CHECKING:
    from .expressions import Expressions

    Rule = Callable[[Expressions, n.Operation], Code]

SIGNS = {
    Op.ADD: "+",
    Op.SUBTRACT: "-",
    Op.MULTIPLY: "*",
    Op.POWER: "**",
    Op.BIT_AND: "&",
    Op.BIT_OR: "|",
    Op.BIT_XOR: "^",
    Op.SHIFT_LEFT: "<<",
    Op.SHIFT_RIGHT: ">>",
}
_TOWARD_ZERO = (Op.INTEGER_PART, Op.ROUND_DOWN, Op.DROP_FRACTION, Op.TO_INTEGER)
_NOT_FOR_BYTES = (Op.POWER, Op.NEGATE, Op.ABS, Op.DIVIDE)


def decided_digits(expressions: Expressions, node: n.Operation) -> dict[n.Expression, Code]:
    """Eight binary digits are a pattern beside a bit operator or an 8ビット型, and otherwise decimal."""
    kinds, context = expressions.kinds, expressions.context
    digits = [each for each in node.operands if isinstance(each, n.BinaryDigits)]
    others = [kinds.of(each) for each in node.operands if each not in digits]
    if not (digits and context.resolution.uses_bits):
        return {}
    if node.op in SHIFTS:
        patterns = [each for each in digits if each is node.operands[0]]
    elif node.op is Op.BIT_NOT or (node.op in BITWISE and not others):
        patterns = digits
    elif node.op in BITWISE:
        return {each: Code(f"0b{each.digits}") for each in digits}
    elif node.op.gives not in (Gives.ARITHMETIC, Gives.TRUTH) or node.op is Op.IS_IN:
        return {}
    elif not any(known.may_be(BITS) for known in others):
        patterns = []
    elif all(map(kinds.is_byte, {*node.operands} - {*digits})):
        patterns = digits
    else:
        return {}
    return {
        each: context.helper("Byte", f"0b{each.digits}") if each in patterns else literal(int(each.digits))
        for each in digits
    }


def _operator(expressions: Expressions, node: n.Operation) -> Code:
    is_on_bits = node.op in (*BITWISE, *SHIFTS)
    _check_for_bytes(expressions, node)
    left, right = map(
        expressions.whole if is_on_bits and not _has_bytes(expressions, node) else expressions.value, node.operands
    )
    return binary(left, SIGNS[node.op], right)


def _has_bytes(expressions: Expressions, node: n.Operation) -> bool:
    return any(expressions.kinds.of(each).may_be(BITS) for each in node.operands)


def _check_for_bytes(expressions: Expressions, node: n.Operation) -> None:
    if node.op in _NOT_FOR_BYTES and _has_bytes(expressions, node):
        raise refusal("python.byte-arithmetic", node)


def _add(expressions: Expressions, node: n.Operation) -> Code:
    kinds, (a, b) = expressions.kinds, node.operands
    if kinds.is_a(STRING, a) or kinds.is_a(STRING, b):
        return binary(text_of(expressions, a), "+", text_of(expressions, b))
    # A word that is read into a number's variable makes Python's `+` fail, and never gives another result.
    is_declared_numeric = all(kinds.is_declared_number(each) for each in (a, b)) and kinds.reads_input
    if kinds.is_a(~STRING, a, b) or is_declared_numeric:
        return _operator(expressions, node)
    return expressions.context.helper("add_or_join", expressions.value(a), expressions.value(b))


def text_of(expressions: Expressions, node: n.Expression) -> Code:
    known, code = expressions.kinds.of(node), expressions.value(node)
    if known.may_be(ARRAY | OBJECT):
        raise refusal("python.text-of-array", node)
    if known.is_only_or_undefined(STRING):
        return code
    return expressions.context.helper("as_text", code) if known.may_be(REAL | BOOLEAN) else call("str", code)


def _divide(expressions: Expressions, node: n.Operation) -> Code:
    kinds, (a, b) = expressions.kinds, map(expressions.value, node.operands)
    _check_for_bytes(expressions, node)
    if kinds.are_whole(node):  # inference has shown that it leaves no remainder, and counts on an int
        return binary(a, "//", b)
    may_be_integers = all(kinds.of(each).may_be(INTEGER) for each in node.operands)
    needs_exactness = kinds.has_large_numbers or expressions.context.resolution.unit.drops_fractions
    return expressions.context.helper("divide", a, b) if may_be_integers and needs_exactness else binary(a, "/", b)


def _divide_by_kind(expressions: Expressions, node: n.Operation) -> Code:
    kinds, (a, b) = expressions.kinds, map(expressions.value, node.operands)
    if kinds.are_whole(*node.operands):
        return _whole_division(expressions, node)
    if all(kinds.of(each).may_be(INTEGER | BITS) for each in node.operands):
        return expressions.context.helper("divide_by_kind", a, b)
    return binary(a, "/", b)


def _whole_division(expressions: Expressions, node: n.Operation) -> Code:
    kinds, (a, b) = expressions.kinds, map(expressions.value, node.operands)
    sign, helper = ("%", "remainder") if node.op is Op.REMAINDER else ("//", "quotient")
    if kinds.are_natural(*node.operands):
        return binary(a, sign, b)
    return expressions.context.helper(helper if kinds.are_whole(*node.operands) else f"real_{helper}", a, b)


def _sign(expressions: Expressions, node: n.Operation) -> Code:
    _check_for_bytes(expressions, node)
    code = expressions.value(*node.operands)
    return call("abs", code) if node.op is Op.ABS else signed("-", code) if node.op is Op.NEGATE else code


def _square_root(expressions: Expressions, node: n.Operation) -> Code:
    code = expressions.value(*node.operands)
    if expressions.kinds.are_whole(node):
        return call("math.isqrt", code)
    needs_exactness = expressions.kinds.has_large_numbers or expressions.context.resolution.unit.drops_fractions
    return expressions.context.helper("square_root", code) if needs_exactness else call("math.sqrt", code)


def _rounded(expressions: Expressions, node: n.Operation) -> Code:
    kinds, context, (operand,) = expressions.kinds, expressions.context, node.operands
    if node.op is Op.TO_INTEGER and kinds.of(operand).may_be(STRING):
        return context.helper("integer_part", context.helper("as_number", expressions.value(operand)))
    if kinds.are_whole(operand):
        is_byte = kinds.of(operand).may_be(BITS) and node.op is not Op.DROP_FRACTION
        return call("int", expressions.value(operand)) if is_byte else expressions.value(operand)
    if isinstance(operand, n.Operation) and kinds.is_a(INTEGER, *operand.operands):
        rounds_down = node.op in _TOWARD_ZERO or (node.op is Op.FLOOR and kinds.are_natural(*operand.operands))
        if operand.op is Op.DIVIDE and rounds_down:
            return _whole_division(expressions, operand)
        if operand.op is Op.SQRT and rounds_down:
            return call("math.isqrt", expressions.value(*operand.operands))
    code = _exact(expressions, operand)
    if node.op in (Op.FLOOR, Op.CEILING):
        return call("math.floor" if node.op is Op.FLOOR else "math.ceil", context.helper("denoised", code))
    return context.helper({Op.ROUND_UP: "round_up", Op.ROUND: "round_half_up"}.get(node.op, "integer_part"), code)


def _exact(expressions: Expressions, node: n.Expression) -> Code:
    """A quotient of large integers is rounded from its exact value."""
    kinds = expressions.kinds
    operands = node.operands if isinstance(node, n.Operation) and node.op is Op.DIVIDE else ()
    if operands and kinds.has_large_numbers and kinds.is_a(INTEGER, *operands):
        return call("Fraction", *map(expressions.value, operands))
    return expressions.value(node)


def _rounded_to_places(expressions: Expressions, node: n.Operation) -> Code:
    value, place = node.operands
    places = expressions.shifted(place, -1 if node.op is Op.ROUND_AT else 0)
    return expressions.context.helper("round_to", expressions.value(value), places)


def _to_real(expressions: Expressions, node: n.Operation) -> Code:
    code = expressions.value(*node.operands)
    is_number = expressions.kinds.is_a(NUMBER | BITS, *node.operands)
    return call("float", code if is_number else expressions.context.helper("as_number", code))


RULES: dict[Op, Rule] = {
    **dict.fromkeys(SIGNS, _operator),
    **dict.fromkeys((*_TOWARD_ZERO, Op.ROUND_UP, Op.FLOOR, Op.CEILING, Op.ROUND), _rounded),
    **dict.fromkeys((Op.ROUND_AT, Op.ROUND_TO), _rounded_to_places),
    **dict.fromkeys((Op.QUOTIENT, Op.REMAINDER), _whole_division),
    **dict.fromkeys((Op.NEGATE, Op.PLUS, Op.ABS), _sign),
    Op.ADD: _add,
    Op.JOIN: lambda expressions, node: binary(
        expressions.value(node.operands[0]), "+", expressions.value(node.operands[1])
    ),
    Op.DIVIDE: _divide,
    Op.DIVIDE_DROPPING_FRACTION: _divide_by_kind,
    Op.SQRT: _square_root,
    Op.BIT_NOT: lambda expressions, node: signed("~", expressions.value(*node.operands)),
    Op.WHOLE: lambda expressions, node: expressions.whole(*node.operands),
    Op.TO_REAL: _to_real,
    Op.TO_STRING: lambda expressions, node: text_of(expressions, *node.operands),
}
