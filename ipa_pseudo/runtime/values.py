"""The values of pseudocode. Most are plain Python: int, float, bool, str, list, and None for undefined."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, ClassVar, TypeAlias

Value: TypeAlias = Any


class _Nothing:
    def __repr__(self) -> str:
        return "NOTHING"


NOTHING = _Nothing()
"""What a call without `return x` gives. It is never stored."""


class Byte(int):
    """A value of 8ビット型."""

    __slots__ = ()


class Digits(int):
    """Eight binary digits as written: their decimal value, until they meet a Byte or a bit operator."""

    __slots__ = ()

    @property
    def pattern(self) -> Byte:
        return Byte(str(int(self)), 2)


class Ratio(float):
    """A quotient too large for a real to hold its fraction. It keeps the operands, so that rounding stays exact."""

    __slots__ = ("denominator", "numerator")
    numerator: int
    denominator: int


class Growing(list[Value]):
    """An array that was never given a size or a value. It grows when written to, and is undefined until then."""

    __slots__ = ()


class Instance:
    """The base of every class. Field `x` is the attribute `v_x`, and method `f` with two arguments is `m_f_2`."""

    __slots__ = ()
    field_types: ClassVar[Mapping[str, tuple[str, int] | None]] = {}

    def contents(self) -> dict[str, Value]:
        """What there is to see of the object, by name."""
        return {name: getattr(self, f"v_{name}") for name in self.field_types}


INTEGERS = (int, Byte, Digits)
REALS = (float, Ratio)
NUMBERS = INTEGERS + REALS


def is_undefined(value: Value) -> bool:
    return value is None or (type(value) is Growing and not value)


def without_noise(real: float) -> float:
    """`100 × 1.1` is 110: what lies past 12 significant digits is an artefact of binary fractions."""
    return float(f"{real:.12g}") if abs(real) < 1e11 else real
