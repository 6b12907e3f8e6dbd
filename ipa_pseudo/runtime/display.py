"""Values as text and as JSON, and whether two runs gave the same one."""

import math
from decimal import Decimal

from .values import NOTHING, NUMBERS, REALS, Byte, Digits, Instance, Value, is_undefined, without_noise

_OBJECT_DEPTH = 2  # a linked list is neither printed to its end nor followed round a cycle
_BRIEF = 60


def format_integer(integer: int) -> str:
    return str(int(integer)) if integer.bit_length() < 2000 else str(Decimal(integer))  # str() stops at 4,300 digits


def show(value: Value) -> str:
    """As a program prints it."""
    return value if type(value) is str else literal(value)


def literal(value: Value, depth: int = _OBJECT_DEPTH) -> str:
    """As it is written in pseudocode."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int):
        return f"{int(value):08b}" if type(value) is Byte else format_integer(value)
    if isinstance(value, float):
        return _real(value)
    if isinstance(value, str):
        return f"「{value}」" if '"' in value else f'"{value}"'
    if is_undefined(value):
        return "未定義の値"
    if isinstance(value, list):
        return "{" + ", ".join([literal(item, depth) for item in value]) + "}"
    if isinstance(value, Instance):
        parts = [f"{name}: {literal(part, depth - 1)}" for name, part in value.contents().items()] if depth else ["…"]
        return f"{type(value).__name__}({', '.join(parts)})"
    return "（値なし）"


def is_abridged(value: Value, depth: int = _OBJECT_DEPTH) -> bool:
    """Whether its literal leaves out the contents of some object."""
    if isinstance(value, Instance):
        return not depth or any(is_abridged(part, depth - 1) for part in value.contents().values())
    return isinstance(value, list) and any(is_abridged(item, depth) for item in value)


def brief(value: Value, limit: int = _BRIEF) -> str:
    """A literal that is cut to `limit` characters, and costs little however large the value is."""
    if isinstance(value, int) and value.bit_length() > 4 * limit:
        return f"約 {round(value.bit_length() * math.log10(2)):,} 桁の整数"
    if isinstance(value, Instance):
        parts = [f"{name}: {_brief_part(part, limit)}" for name, part in value.contents().items()]
        text = f"{type(value).__name__}({', '.join(parts)})"
    elif isinstance(value, list) and value:
        text = ""
        for item in value:
            text += ", " if text else "{"
            if len(text) > limit:  # what follows is cut off below
                break
            text += _brief_part(item, limit - len(text) + 20)
        text += "}"
    else:
        text = literal(value[:limit] if isinstance(value, str) else value)
    return text if len(text) <= limit else text[: limit - 1] + "…"


def _brief_part(value: Value, limit: int) -> str:
    return literal(value, 0) if isinstance(value, Instance) else brief(value, limit)


def _real(real: float) -> str:
    if math.isinf(real):
        return "∞" if real > 0 else "-∞"
    if real == 0:
        return "0"
    digits = format(Decimal(f"{real:.12g}" if not 1e11 <= abs(real) < 1e16 else repr(float(real))).normalize(), "f")
    return digits if len(digits) <= 24 else f"{real:.12g}"


def to_json(value: Value) -> object:
    if value is NOTHING or is_undefined(value):
        return None
    if isinstance(value, list):
        return [to_json(item) for item in value]
    if isinstance(value, bool | str):
        return value
    if isinstance(value, int):
        return int(value)
    if isinstance(value, float) and math.isfinite(value):
        real = without_noise(value)
        return int(real) if real.is_integer() and abs(real) < 2**53 else float(real)
    return show(value)


def same_value(first: Value, second: Value) -> bool:
    """Equality across runs: reals within 1e-9, and objects by their contents and the way they link."""
    pending = [(first, second)]
    seen: set[tuple[int, int]] = set()
    while pending:
        a, b = pending.pop()
        if is_undefined(a) or is_undefined(b):
            is_same = is_undefined(a) and is_undefined(b)
        elif isinstance(a, list) and isinstance(b, list):
            is_same = len(a) == len(b)
            pending += zip(a, b, strict=False)
        elif isinstance(a, Instance) and isinstance(b, Instance):
            is_same = type(a).__name__ == type(b).__name__
            if (id(a), id(b)) not in seen:
                seen.add((id(a), id(b)))
                pending += zip(a.contents().values(), b.contents().values(), strict=False)
        elif type(a) in NUMBERS and type(b) in NUMBERS:
            is_same = _same_number(a, b)
        else:
            is_same = type(a) is type(b) and a == b
        if not is_same:
            return False
    return True


def _same_number(a: Value, b: Value) -> bool:
    if {type(a), type(b)} == {Byte, Digits}:
        a, b = (number.pattern if type(number) is Digits else number for number in (a, b))
    if a == b or not (type(a) in REALS or type(b) in REALS):
        return bool(a == b)
    try:
        return math.isclose(a, b, rel_tol=1e-9, abs_tol=1e-9)
    except OverflowError:
        return False
