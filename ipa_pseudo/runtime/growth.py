"""Keep what a run's growing arrays hold within bounds, by an estimate that is the same on every computer."""

from collections.abc import Sized

from .faults import Fault
from .limits import MAX_ELEMENTS, MAX_GROWN_BYTES
from .machine import current
from .values import Instance, Value

CHECKED_EVERY = 128  # elements: a power of two that divides MAX_ELEMENTS


def make_room(items: Sized, value: Value) -> None:
    """Before `value` is added. It stands for all the other elements, so the estimate costs almost nothing."""
    if len(items) % CHECKED_EVERY or not items:
        return
    if len(items) >= MAX_ELEMENTS:
        raise Fault("limit.elements", limit=MAX_ELEMENTS)
    machine, size = current(), len(items) * _bytes(value)
    machine.grown_bytes += size - machine.grown.get(id(items), 0)
    machine.grown[id(items)] = size
    if machine.grown_bytes > MAX_GROWN_BYTES:
        raise Fault("limit.memory")


def _bytes(value: Value, *, follows_object: bool = True) -> int:
    """With the reference to it."""
    if isinstance(value, list):
        return 88 + (len(value) * _bytes(value[-1], follows_object=follows_object) if value else 0)
    if isinstance(value, str):
        return 8 if value.isascii() and len(value) < 2 else 88 + 2 * len(value)
    if isinstance(value, Instance) and follows_object:
        return 56 + sum(_bytes(part, follows_object=False) for part in value.contents().values())
    if isinstance(value, int) and not -5 <= value <= 256:
        return 40 + value.bit_length() // 8
    return 40 if isinstance(value, float) else 8
