"""The type of each operation's result."""

import math
from collections.abc import Sequence
from functools import reduce

from ..runtime.limits import MAX_ELEMENTS
from .types import BITS, BOOLEAN, INTEGER, NEVER, NUMBER, REAL, STRING, UNBOUNDED, Type, integer

_ANY_NUMBER = integer().join(Type(REAL | BITS))
_TESTS = ("not", "equal", "not_equal", "less", "at_most", "greater", "at_least", "is_undefined", "is_defined")
_FIXED = {
    **dict.fromkeys((*_TESTS, "is_in", "is_divisible", "is_even", "is_odd", "is_empty"), Type(BOOLEAN)),
    **dict.fromkeys(("length", "row_count", "column_count"), integer(0, MAX_ELEMENTS, 0)),
    **dict.fromkeys(("str", "join", "substring", "one_character"), Type(STRING)),
    **dict.fromkeys(("sum", "row_sum", "column_sum"), _ANY_NUMBER),
    "real": Type(REAL),
    "read": integer().join(Type(REAL | STRING)),
    "exit": NEVER,
}
_ROUNDINGS = ("integer_part", "round_down", "round_up", "floor", "ceiling", "round", "int")
_BITWISE = ("bit_and", "bit_or", "bit_xor")


def result_of(name: str, operands: Sequence[Type]) -> Type:
    """For every operation that does not reach into an array."""
    if name in _FIXED:
        return _FIXED[name]
    first = operands[0]
    kinds = reduce(lambda kinds, operand: kinds | operand.kinds, operands, 0)
    if name in _ROUNDINGS:
        return integer(first.low, first.high, first.growth) if first.is_only_or_undefined(INTEGER) else integer()
    if name == "drop_fraction":
        return first.join(integer()) if first.may_be(REAL) else first
    text = Type(STRING if name == "add" and kinds & STRING else BOOLEAN if name in _BITWISE and kinds & BOOLEAN else 0)
    if not all(operand.may_be(NUMBER | BITS) for operand in operands):
        return text
    if kinds & BITS:
        return _ANY_NUMBER.join(text)
    is_whole = name in (*_BITWISE, "quotient", "shift_left", "shift_right")
    if kinds & REAL and (is_whole or name == "sqrt"):
        return integer().join(Type(0 if is_whole else REAL)).join(text)
    is_real = kinds & REAL or name in ("divide", "divide_exactly", "sqrt") or (name == "power" and operands[1].low < 0)
    whole = _integer_result(name, *operands) if all(operand.may_be(INTEGER) for operand in operands) else NEVER
    return whole.join(Type(REAL if is_real else 0)).join(text)


def sum_growth(a: Type, b: Type) -> int:
    return a.growth + 1 if a.growth == b.growth else max(a.growth, b.growth)


def _integer_result(name: str, a: Type, b: Type = NEVER) -> Type:
    if a.low > a.high or (b.kinds and b.low > b.high):  # on a path that cannot be taken
        return Type(INTEGER)
    is_natural = a.low >= 0 and b.low >= 0
    floor = 0 if is_natural else -math.inf
    match name:
        case "add":
            return integer(a.low + b.low, a.high + b.high, sum_growth(a, b))
        case "subtract":
            return integer(a.low - b.high, a.high - b.low, sum_growth(a, b))
        case "multiply":
            return integer(a.low * b.low if is_natural else floor, growth=a.growth + b.growth + 1)
        case "remainder":
            return integer(0 if a.low >= 0 else -math.inf, max(b.high, -b.low) - 1, min(a.growth, b.growth))
        case "quotient" | "divide_dropping_fraction":
            return integer(a.low // b.high if is_natural and 0 < b.high < math.inf else floor, growth=a.growth)
        case "divide" | "divide_exactly" | "shift_right" | "sqrt":
            return integer(floor, growth=a.growth)
        case "negate":
            return integer(-a.high, -a.low, a.growth)
        case "plus":
            return integer(a.low, a.high, a.growth)
        case "abs":
            return integer(0, growth=a.growth)
        case "bit_and" | "bit_or" | "bit_xor":
            return integer(floor, growth=max(a.growth, b.growth))
    return integer(floor, growth=UNBOUNDED)
