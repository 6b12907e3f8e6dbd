"""Truth, comparison and bits, with every check."""

import operator
from collections.abc import Callable

from .console import numeral
from .display import brief
from .faults import Fault, describe, misuse
from .limits import MAX_DIGITS
from .machine import charge_elements, warn
from .numbers import integer, meet, sized_integer
from .values import INTEGERS, NUMBERS, Byte, Digits, Instance, Value, is_undefined

Comparison = Callable[[Value, Value], bool]


def truth(value: Value) -> bool:
    if type(value) is bool:
        return value
    raise Fault("value.undefined") if is_undefined(value) else Fault("value.not-a-condition", value=describe(value))


def logical_not(value: Value) -> bool:
    return not truth(value)


def logical_operand(value: Value) -> Value:
    """The left side of `and` or `or`, checked before the right side is evaluated."""
    return value if type(value) in INTEGERS else truth(value)


def _logical(bitwise: Callable[[Value, Value], Value], left: Value, right: Value) -> Value:
    if type(left) is bool and type(right) is bool:
        return right
    if type(left) in INTEGERS and type(right) in INTEGERS:
        return bitwise(left, right)
    if is_undefined(right):
        raise Fault("value.undefined", 1)
    culprit = 1 if type(left) is bool or type(right) is not bool else 0
    raise Fault("value.not-a-condition", culprit, value=describe((left, right)[culprit]))


def logical_and(left: Value, right: Value) -> Value:
    return _logical(bit_and, left, right)


def logical_or(left: Value, right: Value) -> Value:
    return _logical(bit_or, left, right)


def equal(a: Value, b: Value) -> bool:
    if type(a) is type(b) and not isinstance(a, list):
        return bool(a == b)
    if is_undefined(a) or is_undefined(b):
        if type(a) in NUMBERS or type(b) in NUMBERS:
            warn("value.undefined-compared", 0 if is_undefined(a) else 1)
        return is_undefined(a) and is_undefined(b)
    return _equal(a, b)


def _equal(a: Value, b: Value) -> bool:
    """Also for the elements of an array, where an undefined one is no cause for a warning."""
    if is_undefined(a) or is_undefined(b):
        return is_undefined(a) and is_undefined(b)
    if type(a) in NUMBERS and type(b) in NUMBERS:
        a, b, _ = meet(a, b)
        return bool(a == b)
    if isinstance(a, list) and isinstance(b, list):
        charge_elements(min(len(a), len(b)))
        return len(a) == len(b) and all(map(_equal, a, b))
    if type(a) is type(b) or (isinstance(a, Instance) and isinstance(b, Instance)):
        return bool(a == b)
    # "end" is no number on any reading. Whether "1" is 1 depends on what the author had in mind.
    text, other = (a, b) if type(a) is str else (b, a)
    if type(text) is str and type(other) in NUMBERS and numeral(text) is None:
        return False
    raise Fault("value.not-comparable", left=describe(a), right=describe(b))


def not_equal(a: Value, b: Value) -> bool:
    return not equal(a, b)


def flag_or_equal(subject: Value, value: Value) -> bool:
    """In `x が 0 かつ v である`, a truth value is a test of its own, and anything else is said of the subject."""
    return value if type(value) is bool else equal(subject, value)


def is_defined(value: Value) -> bool:
    return not is_undefined(value)


def _ordering(compare: Comparison) -> Comparison:
    def checked(a: Value, b: Value) -> bool:
        if type(a) is type(b) and type(a) in (int, float, str):
            return compare(a, b)
        if is_undefined(a) or is_undefined(b):
            raise Fault("value.undefined", 0 if is_undefined(a) else 1)
        if type(a) not in NUMBERS or type(b) not in NUMBERS:
            raise Fault("value.not-comparable", left=describe(a), right=describe(b))
        return compare(*meet(a, b)[:2])

    return checked


less, at_most, greater, at_least = map(_ordering, (operator.lt, operator.le, operator.gt, operator.ge))


def is_in(value: Value, collection: Value) -> bool:
    if type(collection) is str:
        if type(value) is not str:
            raise misuse(value, 0, "文字列")
        charge_elements(len(collection) >> 6)
        return value in collection
    if not isinstance(collection, list):
        raise misuse(collection, 1, "配列")
    charge_elements(len(collection))
    return any(_equal(item, value) for item in collection)


def _bits(value: Value, culprit: int) -> int:
    return value.pattern if type(value) is Digits else value if type(value) is Byte else integer(value, culprit)


def _bitwise(apply: Callable[[int, int], int]) -> Callable[[Value, Value], Value]:
    def checked(a: Value, b: Value) -> Value:
        if type(a) is bool and type(b) is bool:
            return apply(a, b)
        result = apply(_bits(a, 0), _bits(b, 1))
        is_byte = Byte in (type(a), type(b)) or type(a) is type(b) is Digits
        return Byte(result & 255) if is_byte and result < 256 else sized_integer(result)

    return checked


bit_and, bit_or, bit_xor = map(_bitwise, (operator.and_, operator.or_, operator.xor))


def bit_not(value: Value) -> Value:
    """An integer has no width, so it has no complement."""
    if type(value) not in (Byte, Digits):
        raise misuse(value, 0, "8ビット型の値")
    return Byte(_bits(value, 0) ^ 255)


def bit_count(value: Value) -> int:
    count = integer(value, 1)
    if count < 0:
        raise Fault("value.negative-count", 1, value=brief(count))
    return count


def shift_left(value: Value, places: Value) -> Value:
    bits, count = _bits(value, 0), bit_count(places)
    if type(bits) is Byte:
        return Byte((bits << min(count, 8)) & 255)
    if bits and count > 4 * MAX_DIGITS:
        raise Fault("limit.digits", limit=MAX_DIGITS)
    return sized_integer(bits << count) if bits else 0


def shift_right(value: Value, places: Value) -> Value:
    bits, count = _bits(value, 0), bit_count(places)
    return Byte(bits >> count) if type(bits) is Byte else sized_integer(bits >> count)
