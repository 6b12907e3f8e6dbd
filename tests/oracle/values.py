"""Values and operators, as docs/language.md words them. Nothing here comes from the engine."""

import math
import operator
import re
from decimal import Decimal
from fractions import Fraction
from functools import reduce


class Failure(Exception):
    """The program's error. Its argument is the family: see `comparison.FAMILIES`."""

    row = None


class OutOfScope(Exception):
    """The oracle has no opinion: a limit is near, or the program uses something that is not modelled."""


class Byte(int):
    pass


class Digits(int):
    """Eight digits that are decimal until they meet a Byte or a bit operator."""


class Growing(list):
    pass


class Object:
    def __init__(self, name, fields, definition=None):
        self.name, self.fields, self.definition = name, fields, definition


class Line(Object):
    """A stack or a queue. `out` is the end that gives elements back."""

    def __init__(self, name):
        super().__init__(name, {"要素": []})
        self.items, self.out = self.fields["要素"], -1 if name == "Stack" else 0


def is_undefined(x):
    return x is None or (type(x) is Growing and not x)


def is_integer(x):
    return isinstance(x, int) and not isinstance(x, bool)


def is_number(x):
    return is_integer(x) or isinstance(x, float)


def need(x, is_fit):
    if not is_fit:
        raise Failure("undefined" if is_undefined(x) else "type")
    return x


def number(x):
    return need(x, is_number(x))


def sequence(x):
    return need(x, isinstance(x, list | str))


def array(x):
    return need(x, isinstance(x, list))


def truth(x):
    return need(x, isinstance(x, bool))


def filled(x):
    if not x:
        raise Failure("empty")
    return x


def denoised(x):
    return float(f"{x:.12g}") if isinstance(x, float) and abs(x) < 1e11 else x


def is_whole(x):
    return is_integer(x) or (isinstance(x, float) and abs(x) < 2**53 and denoised(x).is_integer())


def whole(x):
    return round(need(x, is_whole(x)))


def count(x):
    if whole(x) < 0:
        raise Failure("negative-count")
    return whole(small(x, 300))


def small(x, limit):
    if x > limit:
        raise OutOfScope("too large")
    return x


def pattern(x):
    return Byte(str(int(x)), 2) if type(x) is Digits else x


def copy(x):
    if not isinstance(x, list):
        return x
    small(len(show(x)), 5000)
    return [copy(item) for item in x] if x else type(x)()


def show(x, depth=2, is_inside=False):
    if is_undefined(x):
        return "未定義の値"
    if isinstance(x, str):
        return x if not is_inside else f"「{x}」" if '"' in x else f'"{x}"'
    if isinstance(x, list):
        return "{" + ", ".join(show(item, depth, True) for item in x) + "}"
    if isinstance(x, Object):
        fields = ", ".join(f"{name}: {show(item, depth - 1, True)}" for name, item in x.fields.items() if depth)
        return f"{x.name}({fields if depth else '…'})"
    if isinstance(x, int):
        return f"{x:08b}" if type(x) is Byte else str(x).lower()
    if math.isinf(x):
        return "∞" if x > 0 else "-∞"
    if x and not 1e-9 < abs(x) < 1e11:
        raise OutOfScope("the reference does not say how such a real prints")
    return format(Decimal(f"{x + 0.0:.12g}"), "f")


def meet(a, b):
    return (pattern(a), pattern(b)) if Byte in (type(a), type(b)) else (a, b)


def arithmetic(apply, divides=False):
    def calculate(a, b):
        a, b = meet(number(a), number(b))
        if divides and b == 0:
            raise Failure("zero-division")
        try:
            result = apply(a, b)
        except OverflowError:
            raise Failure("real") from None
        except ZeroDivisionError:
            raise Failure("zero-division") from None
        if isinstance(result, int):
            small(result.bit_length(), 2000)
            is_byte = type(a) is type(b) is Byte or (Byte in (type(a), type(b)) and 0 <= result < 256)
            return Byte(result % 256) if is_byte else int(result)
        if isinstance(result, complex) or math.isnan(result):
            raise Failure("not-a-number")
        if math.isinf(result) and math.inf not in (abs(a), abs(b)):
            raise Failure("real")
        return result

    return calculate


def rounding(magnitude):
    def rounded(x):
        if is_integer(number(x)):
            return int(x)
        if abs(x) >= 2**53:
            raise Failure("inexact")
        return magnitude(abs(Fraction(denoised(x)))) * (-1 if x < 0 else 1)

    return rounded


cut = rounding(math.floor)


def drop_fraction(x):
    return cut(x) if isinstance(x, float) and math.isfinite(x) else x


def true_quotient(a, b):
    if is_integer(a) and is_integer(b):
        if a % b == 0:
            return a // b
        small(max(abs(a), abs(b) * 10), 999_999)  # beyond this, the engine keeps the fraction exact
    return a / b


def quotient(a, b):
    return int(Fraction(a, b)) if is_integer(a) and is_integer(b) else cut(a / b)


def remainder(a, b):
    taken = b * quotient(a, b)
    return 0.0 if isinstance(a - taken, float) and denoised(taken) == denoised(a) else a - taken


def add(a, b):
    if not (isinstance(a, str) or isinstance(b, str)):
        return arithmetic(operator.add)(a, b)
    text = "".join(show(need(x, isinstance(x, str) or is_number(x))) for x in (a, b))
    small(len(text), 5000)
    return text


def square_root(x):
    if number(x) < 0:
        raise Failure("negative-root")
    return math.isqrt(x) if is_integer(x) and math.isqrt(x) ** 2 == x else math.sqrt(small(x, 1e9))


def numeral(text):
    if not text.isascii() and any(map(str.isdigit, text)):
        raise OutOfScope("wide digits")
    found = re.fullmatch(r"[-+]?\d+(\.\d+)?", text.strip())
    return found and (float(text) if found[1] else int(text[: small(len(text), 300)]))


def converted(x):
    if isinstance(x, str) and numeral(x) is None:
        raise Failure("not-numeric")
    return numeral(x) if isinstance(x, str) else number(x)


def equal(a, b):
    if is_undefined(a) or is_undefined(b):
        return is_undefined(a) and is_undefined(b)
    if is_number(a) and is_number(b):
        return operator.eq(*meet(a, b))
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(equal, a, b))
    if type(a) is type(b):
        return a == b
    if any(isinstance(x, str) and is_number(y) and numeral(x) is None for x, y in ((a, b), (b, a))):
        return False
    raise Failure("type")


def ordering(compare):
    def ordered(a, b):
        need(a, not is_undefined(a))
        need(b, (is_number(a) and is_number(b)) or type(a) is type(b) is str)
        return compare(*meet(a, b))

    return ordered


def contains(x, items):
    if isinstance(items, str):
        return need(x, isinstance(x, str)) in items
    return any(equal(item, x) for item in array(items))


def bits(x):
    return pattern(x) if is_integer(x) else whole(x)


def bitwise(apply):
    def combined(a, b):
        if type(a) is type(b) is bool:
            return apply(a, b)
        result = apply(bits(a), bits(b))
        is_byte = Byte in (type(a), type(b)) or type(a) is type(b) is Digits
        return Byte(result % 256) if is_byte and result < 256 else result

    return combined


def shift(apply):
    def shifted(x, places):
        result = apply(bits(x), count(places))
        small(result.bit_length(), 2000)
        return Byte(result % 256) if type(bits(x)) is Byte else result

    return shifted


def position(index):
    if isinstance(index, float) and not is_whole(index):
        raise Failure("fractional-index")
    return whole(index)


def element(items, index, base):
    sequence(items)
    if not 0 <= position(index) - base < len(items):
        raise Failure("undefined" if is_undefined(items) else "index")
    return items[position(index) - base]


def character(items, index):
    sequence(items)
    return element(items or "", index, 1)


def substring(text, start, stop):
    need(text, isinstance(text, str))
    start, stop = whole(start), whole(stop)
    if stop != start - 1 and not 1 <= start <= stop <= len(text):
        raise Failure("index")
    return text[start - 1 : stop] if stop >= start else ""


def extreme(compare):
    def best(*items):
        items = filled(array(items[0])) if len(items) == 1 else items
        items = [need(x, is_number(x) or isinstance(x, str)) for x in items]
        return reduce(lambda a, b: b if ordering(compare)(b, a) else a, items)

    return best


def total(items):
    return reduce(add, map(number, [total(x) if isinstance(x, list) else x for x in array(items)]), 0)


def column_count(table):
    need(table, all(isinstance(row, list) and len(row) == len(table[0]) for row in array(table)))
    return len(table[0]) if table else 0


def length(x):
    return len(x.items if isinstance(x, Line) else sequence(x))


def served(x, end):
    """The elements of an array, or of a stack or a queue that gives them back at that end."""
    return filled(x.items if isinstance(x, Line) and x.out == end else array(x))


def concatenate(a, b):
    if isinstance(a, list) and isinstance(b, list):
        return copy([*a, *b])
    return add(show(a) if is_number(a) else a, b)


OPERATIONS = {
    "add": add,
    "join": lambda a, b: add(need(a, isinstance(a, str)), b),
    "subtract": arithmetic(operator.sub),
    "multiply": arithmetic(operator.mul),
    "divide": arithmetic(true_quotient, divides=True),
    "quotient": arithmetic(quotient, divides=True),
    "remainder": arithmetic(remainder, divides=True),
    "is_divisible": lambda a, b: arithmetic(remainder, divides=True)(a, b) == 0,
    "power": arithmetic(lambda a, b: a ** small(b, 300)),
    "negate": lambda x: Byte(-x % 256) if type(x) is Byte else -number(x),
    "plus": number,
    "abs": lambda x: x if type(x) is Byte else abs(number(x)),
    "sqrt": square_root,
    "integer_part": cut,
    "round_down": cut,
    "round_up": rounding(math.ceil),
    "round": rounding(lambda x: math.floor(x + Fraction(1, 2))),
    "drop_fraction": drop_fraction,
    "int": lambda x: cut(converted(x)),
    "real": lambda x: arithmetic(operator.mul)(converted(x), 1.0),
    "str": lambda x: show(need(x, x is not None)),
    "is_even": lambda x: whole(x) % 2 == 0,
    "is_odd": lambda x: whole(x) % 2 == 1,
    "not": lambda x: not truth(x),
    "is_undefined": is_undefined,
    "is_defined": lambda x: not is_undefined(x),
    "equal": equal,
    "not_equal": lambda a, b: not equal(a, b),
    "flag_or_equal": lambda subject, x: x if isinstance(x, bool) else equal(subject, x),
    "less": ordering(operator.lt),
    "at_most": ordering(operator.le),
    "greater": ordering(operator.gt),
    "at_least": ordering(operator.ge),
    "is_in": contains,
    "bit_and": bitwise(operator.and_),
    "bit_or": bitwise(operator.or_),
    "bit_xor": bitwise(operator.xor),
    "shift_left": shift(operator.lshift),
    "shift_right": shift(operator.rshift),
    "length": length,
    "measure": lambda x: x if is_number(x) else length(x),
    "is_empty": lambda x: not length(x),
    "concatenate": concatenate,
    "top": lambda x: served(x, -1)[-1],
    "pop": lambda x: served(x, -1).pop(),
    "dequeue": lambda x: served(x, 0).pop(0),
    "take": lambda x: filled(need(x, isinstance(x, Line)).items).pop(x.out),
    "row_count": lambda x: len(array(x)),
    "column_count": column_count,
    "character": character,
    "from_end": lambda items, index: character(sequence(items)[::-1], index),
    "first": lambda x: (served(x, 0) if isinstance(x, Line) else filled(sequence(x)))[0],
    "last": lambda x: filled(sequence(x))[-1],
    "substring": substring,
    "one_character": lambda x: need(x, isinstance(x, str) and len(x) == 1),
    "sum": total,
    "max": extreme(operator.gt),
    "min": extreme(operator.lt),
    "copy": copy,
}
