"""What can be known of a value before the run: its kinds, its range, and how large it can grow."""

from __future__ import annotations

import math
from collections.abc import Hashable
from typing import NamedTuple

from ..runtime.limits import MAX_ELEMENTS, ORDINARY

UNDEFINED, INTEGER, REAL, BOOLEAN, STRING, BITS, ARRAY, GROWING, OBJECT, NO_VALUE = (1 << bit for bit in range(10))
NUMBER = INTEGER | REAL

INDEX_LIKE = 2 * MAX_ELEMENTS  # a bound on whatever is near an array's length
UNBOUNDED = 6
"""The `growth` of an integer that might reach the limit on digits.

A constant has growth 0. A sum of constants has 1, however many the steps allow, and a sum of those has 2. A product
adds the growths. A value that is fed back into itself (`x ← x ＋ x`) climbs to UNBOUNDED; a counter does not.
Each level adds about 62 bits, so a value of less growth stays within FREE_BITS.
"""


class Type(NamedTuple):
    """`low`, `high`, `growth` and `factor` describe the value if it is an integer. `arrays` are its origins."""

    kinds: int = 0
    low: float = math.inf
    high: float = -math.inf
    growth: int = 0
    arrays: frozenset[Hashable] = frozenset()
    factor: int = 1  # it is a multiple of this

    def is_only(self, kinds: int) -> bool:
        return not self.kinds & ~kinds

    def is_only_or_undefined(self, kinds: int) -> bool:
        """Python raises for most uses of None, so a value that may be undefined seldom needs a check of its own."""
        return not self.kinds & ~(kinds | UNDEFINED)

    def may_be(self, kinds: int) -> bool:
        return bool(self.kinds & kinds)

    def without(self, kinds: int) -> Type:
        return self._replace(kinds=self.kinds & ~kinds) if self.kinds & kinds else self

    def join(self, other: Type) -> Type:
        if self is other or self == other:
            return self
        if self is NEVER or other is NEVER:
            return other if self is NEVER else self
        return Type(
            self.kinds | other.kinds,
            self.low if self.low <= other.low else other.low,  # `min` and `max` would double the cost
            self.high if self.high >= other.high else other.high,
            self.growth if self.growth >= other.growth else other.growth,
            self.arrays | other.arrays if other.arrays else self.arrays,
            math.gcd(self.factor, other.factor),
        )

    def widen(self, other: Type) -> Type:
        """A join whose bounds jump outwards, so that a loop's types settle in a few rounds."""
        joined = self.join(other)
        if joined is self or not self.kinds & INTEGER:
            return joined
        low = joined.low if joined.low == self.low else 1 if joined.low >= 1 else 0 if joined.low >= 0 else -math.inf
        high = joined.high if joined.high == self.high else INDEX_LIKE if joined.high <= INDEX_LIKE else math.inf
        return joined._replace(low=low, high=high)


NEVER = Type()
ANYWHERE = "anywhere"  # where the arrays in a value of type ANY were created


def integer(low: float = -math.inf, high: float = math.inf, growth: int = UNBOUNDED) -> Type:
    low, high = (
        (-math.inf if low < -ORDINARY else min(low, ORDINARY)),
        (math.inf if high > ORDINARY else max(high, -ORDINARY)),
    )
    return Type(INTEGER, low, high, min(growth, UNBOUNDED))


ANY = Type(NO_VALUE - 1, -math.inf, math.inf, UNBOUNDED, frozenset({ANYWHERE}))


def of_scalar(value: object) -> Type:
    if type(value) is int:
        return integer(value, value, 0) if abs(value) < ORDINARY else integer()
    return Type({bool: BOOLEAN, float: REAL, str: STRING}.get(type(value), UNDEFINED))
