"""Describe a run's plain input values coarsely enough that most runs share one compilation."""

from collections.abc import Iterable

from ..analysis.types import NEVER, Type, integer, of_scalar
from ..diagnostics import PseudoError
from ..runtime import Value
from ..runtime.limits import MAX_ARRAY_NESTING

_PLAIN = (int, float, bool, str, list, type(None))


def shape_of(value: Value) -> tuple[Type, ...]:
    """The type of the value if it is no array, then of its elements that are no arrays, and so on inwards."""
    levels: list[Type] = []
    items: Iterable[Value] = [value]
    while len(levels) <= MAX_ARRAY_NESTING:
        level, arrays = NEVER, []
        for item in items:
            if type(item) not in _PLAIN or item != item:
                raise PseudoError.of("name.unusable-value", value=repr(item)[:40])
            if isinstance(item, list):
                arrays.append(item)
            else:
                known = of_scalar(item)
                level = level.join(integer(growth=known.growth) if type(item) is int else known)
        levels.append(level)
        if not arrays:
            return tuple(levels)
        items = [item for array in arrays for item in array]
    raise PseudoError.of("limit.array-nesting", limit=MAX_ARRAY_NESTING)
