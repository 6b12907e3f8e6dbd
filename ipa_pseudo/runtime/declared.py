"""What a declared type does to a value that is stored under it."""

from .copying import copy
from .display import brief
from .faults import describe
from .machine import warn
from .numbers import drop_fraction, to_real
from .objects import missing_member
from .values import INTEGERS, NUMBERS, REALS, Byte, Digits, Instance, Value, is_undefined, without_noise

REAL_ONLY = "実数型."  # 実数型 where ÷ drops the fraction of two integers, so that an integer must become a real


def conform(value: Value, element: str, dimensions: int) -> Value:
    """An array is changed in place, so it must be the store's own copy."""
    if is_undefined(value):
        return value
    if dimensions and isinstance(value, list):
        value[:] = [conform(item, element, dimensions - 1) for item in value]
        return value
    if not dimensions and type(value) in NUMBERS:
        if element == "整数型":
            return int(value) if type(value) in INTEGERS else drop_fraction(value)
        if element == "8ビット型":
            whole = value.pattern if type(value) is Digits else drop_fraction(value)
            return Byte(whole & 255) if isinstance(whole, int) else whole
        if element in ("実数型", REAL_ONLY):
            return value if type(value) in REALS else to_real(value) if element == REAL_ONLY else int(value)
    return check(value, element, dimensions)


def conform_filling(value: Value, element: str, dimensions: int) -> Value:
    """What all the elements of an array become: a row if it is an array, and otherwise the innermost element."""
    return conform(copy(value), element, max(dimensions - 1, 0) if isinstance(value, list) else 0)


def conform_joined(value: Value, element: str, dimensions: int) -> Value:
    """What is joined to an array: another such array, or one element."""
    return conform(value, element, dimensions if isinstance(value, list) else dimensions - 1)


def check(value: Value, element: str, dimensions: int) -> Value:
    """Leave the value as it is, with a warning if it is not of the declared kind."""
    if not (is_undefined(value) or _fits(value, element, dimensions)):
        declared = (element.rstrip(".") + "の配列" * dimensions).removeprefix("の")
        warn("value.declared-otherwise", value=describe(value), declared=declared)
    return value


def _fits(value: Value, element: str, dimensions: int) -> bool:
    if dimensions:
        return isinstance(value, list) or (type(value) is str and element == "文字型")
    if element in ("文字型", "文字列型"):
        return type(value) is str
    if element == "論理型":
        return type(value) is bool
    return not element or (isinstance(value, Instance) and not element.rstrip(".").endswith("型"))


def conform_to_field(value: Value, owner: Value, name: str, depth: int) -> Value:
    """For a field that several classes declare differently. `depth` counts the indexes after it."""
    if not isinstance(owner, Instance) or name not in owner.field_types:
        raise missing_member(owner, name)
    element, dimensions = owner.field_types[name] or ("", 0)
    return conform(value, element, dimensions - depth) if dimensions >= depth else value


def watch_for_fraction(new: Value, old: Value) -> Value:
    """For an undeclared variable, whose author may have expected `÷` to give an integer."""
    if type(old) is int and type(new) in REALS and not without_noise(new).is_integer() and abs(new) < 1e300:
        warn("value.became-fraction", old=brief(old), new=brief(new))
    return new
