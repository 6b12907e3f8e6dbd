"""Storing an array copies it."""

from .faults import Fault
from .limits import MAX_ARRAY_NESTING, OBJECT_STEPS
from .machine import charge, charge_elements
from .values import Growing, Value


def copy(value: Value, depth: int = 0) -> Value:
    """What is stored when a value is stored: a deep copy of an array, and anything else as it is."""
    if not isinstance(value, list):
        return value
    if depth >= MAX_ARRAY_NESTING:
        raise Fault("limit.array-nesting", limit=MAX_ARRAY_NESTING)
    if depth:
        charge(OBJECT_STEPS + len(value))
    else:
        charge_elements(len(value))
    if not value:
        return type(value)()
    if {list, Growing}.isdisjoint(map(type, value)):
        return list(value)
    return [copy(item, depth + 1) for item in value]


def copies(row: list[Value], count: int) -> list[Value]:
    """The rows of a new table. One that holds no arrays is looked through only once."""
    if not row or not {list, Growing}.isdisjoint(map(type, row)):
        return [copy(row, 1) for _ in range(count)]
    charge(count * (OBJECT_STEPS + len(row)))
    return [row[:] for _ in range(count)]
