"""The type of each operation's result."""

import math
from collections.abc import Sequence
from functools import lru_cache, reduce

from ..runtime.limits import MAX_ELEMENTS
from ..runtime.operations import BITWISE, Gives, Op
from .types import BITS, BOOLEAN, INTEGER, NEVER, NUMBER, REAL, STRING, UNBOUNDED, Type, integer

_ANY_NUMBER = integer().join(Type(REAL | BITS))
_FIXED = {
    Gives.TRUTH: Type(BOOLEAN),
    Gives.COUNT: integer(0, MAX_ELEMENTS, 0),
    Gives.TEXT: Type(STRING),
    Gives.NUMBER: _ANY_NUMBER,
    Gives.REAL: Type(REAL),
    Gives.WORD: integer().join(Type(REAL | STRING)),
    Gives.NOTHING: NEVER,
}


def result_of(op: Op, operands: Sequence[Type]) -> Type:
    """For every operation that does not reach into an array."""
    return _result_of(op, *operands)


@lru_cache(maxsize=256)  # a body is visited several times, and most of its types are as they were
def _result_of(op: Op, *operands: Type) -> Type:
    if op.gives in _FIXED:
        return _FIXED[op.gives]
    first = operands[0]
    kinds = reduce(lambda kinds, operand: kinds | operand.kinds, operands, 0)
    if op.gives is Gives.ROUNDED:
        return integer(first.low, first.high, first.growth) if first.is_only_or_undefined(INTEGER) else integer()
    text = Type(STRING if op is Op.ADD and kinds & STRING else BOOLEAN if op in BITWISE and kinds & BOOLEAN else 0)
    if not all(operand.may_be(NUMBER | BITS) for operand in operands):
        return text
    if kinds & BITS:
        return _ANY_NUMBER.join(text)
    is_whole = op in (*BITWISE, Op.QUOTIENT, Op.SHIFT_LEFT, Op.SHIFT_RIGHT)
    if kinds & REAL and (is_whole or op is Op.SQRT):
        return integer().join(Type(0 if is_whole else REAL)).join(text)
    if op is Op.DIVIDE and divides_exactly(*operands):
        op = Op.QUOTIENT
    is_real = kinds & REAL or op in (Op.DIVIDE, Op.SQRT) or (op is Op.POWER and operands[1].low < 0)
    whole = _integer_result(op, *operands) if all(operand.may_be(INTEGER) for operand in operands) else NEVER
    return whole.join(Type(REAL if is_real else 0)).join(text)


def divides_exactly(a: Type, b: Type) -> bool:
    """Whether `a ÷ b` leaves no fraction, if both are integers."""
    return b.low == b.high > 0 and a.factor % b.low == 0


def sum_growth(a: Type, b: Type) -> int:
    return a.growth + 1 if a.growth == b.growth else max(a.growth, b.growth)


def _integer_result(op: Op, a: Type, b: Type = NEVER) -> Type:
    if a.low > a.high or (b.kinds and b.low > b.high):  # on a path that cannot be taken
        return Type(INTEGER)
    is_natural = a.low >= 0 and b.low >= 0
    floor = 0 if is_natural else -math.inf
    match op:
        case Op.ADD:
            return integer(a.low + b.low, a.high + b.high, sum_growth(a, b))
        case Op.SUBTRACT:
            return integer(a.low - b.high, a.high - b.low, sum_growth(a, b))
        case Op.MULTIPLY:
            return integer(a.low * b.low if is_natural else floor, growth=a.growth + b.growth + 1)
        case Op.REMAINDER:
            return integer(0 if a.low >= 0 else -math.inf, max(b.high, -b.low) - 1, min(a.growth, b.growth))
        case Op.QUOTIENT | Op.DIVIDE_DROPPING_FRACTION:
            low = a.low // b.high if is_natural and 0 < b.high < math.inf else floor
            return integer(low, a.high if is_natural else math.inf, a.growth)
        case Op.DIVIDE | Op.SHIFT_RIGHT | Op.SQRT:
            return integer(floor, growth=a.growth)
        case Op.NEGATE:
            return integer(-a.high, -a.low, a.growth)
        case Op.PLUS:
            return integer(a.low, a.high, a.growth)
        case Op.ABS:
            return integer(0, growth=a.growth)
        case Op.BIT_AND | Op.BIT_OR | Op.BIT_XOR:
            return integer(floor, growth=max(a.growth, b.growth))
    return integer(floor, growth=UNBOUNDED)
