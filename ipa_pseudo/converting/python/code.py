"""Pieces of Python text: expressions that know when they need brackets, and lines that know where they came from."""

import math
from collections.abc import Iterable
from enum import IntEnum, auto
from typing import NamedTuple

from ...diagnostics import Place, PseudoError
from ...runtime.display import format_integer
from ...source import Span
from ...syntax.nodes import Node

_LONGEST_DECIMAL = 4000  # Python reads no decimal literal of over 4,300 digits


class Level(IntEnum):
    """Python's precedence, from the loosest."""

    OR = auto()
    AND = auto()
    NOT = auto()
    COMPARISON = auto()
    BIT_OR = auto()
    BIT_XOR = auto()
    BIT_AND = auto()
    SHIFT = auto()
    SUM = auto()
    PRODUCT = auto()
    SIGN = auto()
    POWER = auto()
    ATOM = auto()


_LEVELS = {
    sign: level
    for level, signs in {
        Level.OR: "or",
        Level.AND: "and",
        Level.BIT_OR: "|",
        Level.BIT_XOR: "^",
        Level.BIT_AND: "&",
        Level.SHIFT: "<< >>",
        Level.SUM: "+ -",
        Level.PRODUCT: "* / // %",
        Level.POWER: "**",
    }.items()
    for sign in signs.split()
}


class Code(NamedTuple):
    text: str
    level: int = Level.ATOM

    def __str__(self) -> str:
        return self.text

    def within(self, level: int) -> str:
        return self.text if self.level >= level else f"({self.text})"

    def then(self, suffix: str) -> "Code":
        """With an index, a member or arguments after it."""
        return Code((f"({self})" if self.text.isdigit() else self.within(Level.ATOM)) + suffix)


def binary(left: Code, sign: str, right: Code) -> Code:
    level = _LEVELS.get(sign, Level.COMPARISON)
    if level <= Level.AND:  # a mixture of the two is easier to read with brackets
        sides = (side.text if side.level == level else side.within(Level.NOT) for side in (left, right))
        return Code(f" {sign} ".join(sides), level)
    if Level.BIT_OR <= level <= Level.SHIFT:  # and few remember how these bind
        return Code(
            f"{left.text if left.level == level else left.within(Level.SIGN)} {sign} {right.within(Level.SIGN)}", level
        )
    groups_left = level not in (Level.COMPARISON, Level.POWER)
    return Code(f"{left.within(level if groups_left else level + 1)} {sign} {right.within(level + 1)}", level)


def signed(sign: str, operand: Code) -> Code:
    return Code(sign + operand.within(Level.POWER), Level.SIGN)


def negation(test: Code) -> Code:
    return Code(f"not {test.within(Level.BIT_OR)}", Level.NOT)


def listed(items: Iterable[Code | str]) -> str:
    return ", ".join(map(str, items))


def call(function: str, *arguments: Code | str) -> Code:
    return Code(f"{function}({listed(arguments)})")


def literal(value: float | str | None) -> Code:
    if isinstance(value, str):
        escaped = "".join('\\"' if char == '"' else char if char == "\u3000" else repr(char)[1:-1] for char in value)
        return Code(f'"{escaped}"')
    if value is None or isinstance(value, bool):
        return Code(repr(value))
    if value < 0:
        return signed("-", literal(-value))
    if isinstance(value, float):
        return Code('float("inf")' if math.isinf(value) else repr(value))
    digits = format_integer(value)
    return Code(digits if len(digits) <= _LONGEST_DECIMAL else hex(value))


class Line(NamedTuple):
    text: str
    home: Place | None = None
    depth: int = 0


Block = list[Line]


def home_of(span: Span) -> Place | None:
    """None for code that nobody typed, such as the call of `main`."""
    return span.home if span.text.string else None


def lines(span: Span, *texts: Code | str) -> Block:
    return [Line(row, home_of(span)) for text in texts for row in str(text).split("\n")]


def indented(block: Block) -> Block:
    return [line._replace(depth=line.depth + 1) for line in block or [Line("pass")]]


def refusal(code: str, node: Node) -> PseudoError:
    return PseudoError.of(code, home_of(node.span), text=node.span.shown)
