"""Arithmetic with every check. Compiled code comes here whenever it cannot prove that Python's own operator will do."""

import math
import operator
from collections.abc import Callable
from decimal import Decimal
from functools import cache

from .console import numeral
from .display import brief, show
from .faults import Fault, misuse
from .limits import FREE_BITS, FREE_CHARACTERS, MAX_DIGITS, MAX_ELEMENTS
from .machine import charge, warn
from .values import INTEGERS, NUMBERS, REALS, Byte, Digits, Ratio, Value, without_noise

_MAX_BITS = int(MAX_DIGITS * math.log2(10))
_LARGE_STEPS = 8


def number(value: Value, culprit: int = 0) -> Value:
    if type(value) not in NUMBERS:
        raise misuse(value, culprit, "数値")
    return value


def integer(value: Value, culprit: int = 0) -> int:
    """A whole real counts as an integer."""
    if type(value) in REALS and abs(value) < 2**53 and type(value) is float and without_noise(value).is_integer():
        return round(value)
    if type(value) not in INTEGERS:
        raise misuse(value, culprit, "整数")
    return int(value)


def meet(a: Value, b: Value) -> tuple[Value, Value, bool]:
    """Two numbers ready for an operator, and whether its result is an 8ビット型."""
    kinds = type(number(a, 0)), type(number(b, 1))
    if Byte not in kinds:
        return a, b, False
    return a.pattern if kinds[0] is Digits else a, b.pattern if kinds[1] is Digits else b, True


@cache
def _too_large() -> int:
    return int(10**MAX_DIGITS)


def sized_integer(result: int) -> int:
    bits = result.bit_length()
    if bits > FREE_BITS:
        if bits >= _MAX_BITS and abs(result) >= _too_large():
            raise Fault("limit.digits", limit=MAX_DIGITS)
        charge(_LARGE_STEPS + (bits >> 10))
    return result


def sized_string(result: str) -> str:
    if len(result) > FREE_CHARACTERS:
        if len(result) > MAX_ELEMENTS:
            raise Fault("limit.characters", limit=MAX_ELEMENTS)
        charge(len(result) >> 6)
    return result


def _charge_product(a: Value, b: Value) -> None:
    if isinstance(a, int) and isinstance(b, int) and a.bit_length() > FREE_BITS:
        charge(_LARGE_STEPS + (a.bit_length() >> 7) * (1 + (b.bit_length() >> 8)))


def _calculate(apply: Callable[[Value, Value], Value], a: Value, b: Value) -> Value:
    a, b, is_byte = meet(a, b)
    try:
        result = apply(a, b)
    except OverflowError:
        raise Fault("limit.real") from None
    if isinstance(result, int):
        return _as_byte(result, a, b) if is_byte else sized_integer(result)
    if math.isnan(result):
        raise Fault("value.not-a-number", left=brief(a), right=brief(b))
    if math.isinf(result) and math.inf not in (abs(a), abs(b)):
        raise Fault("limit.real")
    return result


def _as_byte(result: int, a: Value, b: Value) -> int:
    """Only between two bit patterns does a result wrap round. An integer operand is never cut to eight bits."""
    if 0 <= result < 256:
        return Byte(result)
    if type(a) is not type(b):
        return sized_integer(result)
    warn("value.wrapped", value=brief(result), result=brief(Byte(result & 255)))
    return Byte(result & 255)


def add(a: Value, b: Value) -> Value:
    if type(a) is int and type(b) is int:
        return sized_integer(a + b)
    if type(a) is str or type(b) is str:
        for culprit, value in enumerate((a, b)):
            if type(value) is not str and type(value) not in NUMBERS:
                raise misuse(value, culprit, "文字列か数値")
        return sized_string(to_string(a) + to_string(b))
    return _calculate(operator.add, a, b)


def join(a: Value, b: str) -> str:
    """`x ＋ y を文字列型に変換した値` with a number for x could as well mean the sum as a string, so it is refused."""
    if type(a) is not str:
        raise misuse(a, 0, "文字列")
    return sized_string(a + b)


def subtract(a: Value, b: Value) -> Value:
    return _calculate(operator.sub, a, b)


def multiply(a: Value, b: Value) -> Value:
    if b != 0:  # so that only a large result is ever charged
        _charge_product(a, b)
    return _calculate(operator.mul, a, b)


def _check_divisor(a: Value, b: Value) -> None:
    if meet(a, b)[1] == 0:
        raise Fault("value.zero-division", 1)
    _charge_product(a, b)


def _exact_quotient(a: Value, b: Value) -> Value:
    if not (isinstance(a, int) and isinstance(b, int)):
        return a / b
    whole, rest = divmod(a, b)
    if not rest:
        return whole
    if abs(whole) < 1e6 and abs(b) < 1e5:
        return a / b
    ratio = Ratio(a / b)
    ratio.numerator, ratio.denominator = (int(a), int(b)) if b > 0 else (-a, -b)
    return ratio


def divide(a: Value, b: Value) -> Value:
    if type(a) is int and type(b) is int and -1_000_000 < a < 1_000_000 and 0 < b < 100_000:
        return a / b if a % b else a // b
    _check_divisor(a, b)
    return _calculate(_exact_quotient, a, b)


def divide_dropping_fraction(a: Value, b: Value) -> Value:
    """`÷` where the problem says `division = "integer"`."""
    return quotient(a, b) if type(a) in INTEGERS and type(b) in INTEGERS else divide(a, b)


def _toward_zero(a: Value, b: Value) -> int:
    if isinstance(a, int) and isinstance(b, int):
        return a // b if (a < 0) == (b < 0) else -(-a // b)
    return integer_part(a / b)


def _left_over(a: Value, b: Value) -> Value:
    taken = b * _toward_zero(a, b)
    return 0.0 if isinstance(taken - a, float) and without_noise(taken) == without_noise(a) else a - taken


def _divide_whole(apply: Callable[[Value, Value], Value], a: Value, b: Value) -> Value:
    _check_divisor(a, b)
    result = _calculate(apply, a, b)
    if (a < 0 or b < 0) and _left_over(a, b):
        warn("value.negative-division", left=brief(a), right=brief(b), result=brief(result))
    return result


def quotient(a: Value, b: Value) -> Value:
    return _divide_whole(_toward_zero, a, b)


def remainder(a: Value, b: Value) -> Value:
    if type(a) is int and type(b) is int and b == 2 and a >= 0:
        return a & 1  # as free as `is_even`, however large
    return _divide_whole(_left_over, a, b)


def is_divisible(a: Value, b: Value) -> bool:
    _check_divisor(a, b)
    return bool(_calculate(_left_over, a, b) == 0)


def is_even(a: Value) -> bool:
    return not integer(a) & 1


def is_odd(a: Value) -> bool:
    return not is_even(a)


def negate(a: Value) -> Value:
    return Byte(-a & 255) if type(a) is Byte else -number(a)


def absolute(a: Value) -> Value:
    return a if type(a) is Byte else abs(number(a))


def _power(base: Value, exponent: Value) -> Value:
    if base == 0 and exponent < 0:
        raise Fault("value.zero-division", 0)
    if isinstance(base, int) and isinstance(exponent, int) and exponent >= 0 and abs(base) > 1:
        if exponent > _MAX_BITS or (bits := int(math.log2(abs(base)) * exponent)) > _MAX_BITS + 1:
            raise Fault("limit.digits", limit=MAX_DIGITS)
        charge((bits >> 9) ** 2)
    result = base**exponent
    if isinstance(result, complex):
        raise Fault("value.not-a-number", left=brief(base), right=brief(exponent))
    return result


def power(base: Value, exponent: Value) -> Value:
    return _calculate(_power, base, exponent)


def square_root(a: Value) -> Value:
    if number(a) < 0:
        raise Fault("value.negative-root", value=brief(a))
    if not isinstance(a, int):
        return math.sqrt(a)
    _charge_product(a, a)
    root = math.isqrt(a)
    # Between two large squares a real could round up to the next integer; the ratio lies strictly between them.
    if root * root == a:
        return root
    return math.sqrt(a) if a < 1e10 else divide(math.isqrt(a << 128) | 1, 1 << 64)


def _rounded(value: Value, magnitude: Callable[[int, int], int]) -> int:
    """Round the magnitude, as JIS Z 8401 does, so that −2.5 mirrors 2.5."""
    if type(number(value)) in INTEGERS:
        return int(value)
    if type(value) is Ratio:
        numerator, denominator = value.numerator, value.denominator
    elif abs(value) < 2**53:
        numerator, denominator = without_noise(value).as_integer_ratio()
    else:
        raise Fault("value.inexact", value=brief(value))
    return magnitude(abs(numerator), denominator) * (-1 if numerator < 0 else 1)


def integer_part(value: Value) -> int:
    return _rounded(value, operator.floordiv)


def _rounded_with_warning(value: Value, magnitude: Callable[[int, int], int]) -> int:
    result = _rounded(value, magnitude)
    if value < 0 and result != without_noise(value):
        warn("value.negative-rounding", value=brief(value), result=result)
    return result


def round_down(value: Value) -> int:
    return _rounded_with_warning(value, operator.floordiv)


def round_up(value: Value) -> int:
    return _rounded_with_warning(value, _divide_upward)


def _divide_upward(numerator: int, denominator: int) -> int:
    return -(-numerator // denominator)


def floor(value: Value) -> int:
    return _rounded(value, _divide_upward if number(value) < 0 else operator.floordiv)


def ceiling(value: Value) -> int:
    return _rounded(value, operator.floordiv if number(value) < 0 else _divide_upward)


def round_half_up(value: Value) -> int:
    return _rounded(value, lambda numerator, denominator: (2 * numerator + denominator) // (2 * denominator))


def round_to(value: Value, places: int) -> Value:
    return divide(round_half_up(multiply(value, 10**places)), 10**places)


def round_at(value: Value, place: int) -> Value:
    return round_to(value, place - 1)


def drop_fraction(value: Value) -> Value:
    """For an index or bound with a division in it, and for what is declared 整数型."""
    if type(value) not in REALS or math.isinf(value):
        return value
    result = integer_part(value)
    if type(value) is Ratio or result != without_noise(value):
        warn("value.fraction-dropped", value=brief(value), result=brief(result))
    return result


def to_number(text: str) -> Value:
    """None if the text is not a number."""
    digits = numeral(text)
    if digits is None:
        return None
    if len(digits) > MAX_DIGITS + 1:
        raise Fault("limit.digits", limit=MAX_DIGITS)
    charge((len(digits) >> 5) ** 2)
    return _calculate(operator.mul, float(digits), 1) if "." in digits else sized_integer(int(Decimal(digits)))


def _converted(value: Value) -> Value:
    result = to_number(value) if type(value) is str else number(value)
    if result is None:
        raise Fault("value.not-numeric", value=brief(value))
    return result


def to_integer(value: Value) -> int:
    return integer_part(_converted(value))


def to_real(value: Value) -> Value:
    return _calculate(operator.mul, _converted(value), 1.0)


def to_string(value: Value) -> str:
    if value is None:
        raise Fault("value.undefined")
    if isinstance(value, int) and value.bit_length() > FREE_BITS:
        charge((value.bit_length() >> 7) ** 2)
    return value if type(value) is str else sized_string(show(value))
