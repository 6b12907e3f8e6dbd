"""Find the characters that a pattern can begin with, so that the lexer compiles and tries only a few patterns."""

from collections.abc import Iterable
from typing import Any

from lark.utils import sre_parse  # type: ignore[attr-defined]  # the standard parser, under its name in this Python

_NOTHING = ""  # among initials: the pattern may match without taking a character
_ANYTHING = "any"


def initials(pattern: str) -> frozenset[str] | None:
    """In lower case. None where they cannot be listed. There may be too many, but never too few."""
    found = _of_sequence(sre_parse.parse(pattern))
    return None if found & {_NOTHING, _ANYTHING} else frozenset(found)


def _of_sequence(items: Iterable[tuple[object, Any]]) -> set[str]:
    found = {_NOTHING}
    for operation, argument in items:
        if _NOTHING in found:
            found = found - {_NOTHING} | _of_item(str(operation), argument)
    return found


def _of_item(operation: str, argument: Any) -> set[str]:
    match operation, argument:
        case "LITERAL", code:
            return _of_character(chr(code))
        case "RANGE", (low, high):
            return set().union(*(_of_character(chr(code)) for code in range(low, high + 1)))
        case "IN", members:
            return set().union(*(_of_sequence([member]) for member in members))
        case "BRANCH", (_, branches):
            return set().union(*map(_of_sequence, branches))
        case "SUBPATTERN", (*_, items):
            return _of_sequence(items)
        case "MAX_REPEAT", (least, _, items):
            return _of_sequence(items) | (set() if least else {_NOTHING})
        case "ASSERT" | "ASSERT_NOT", _:
            return {_NOTHING}
    return {_ANYTHING}


def _of_character(char: str) -> set[str]:
    return {char.lower() if has_plain_case(char) else _ANYTHING}


def has_plain_case(char: str) -> bool:
    """False where `lower` does not tell what a pattern that ignores case will match: the long s matches `s`."""
    return char.isascii() or char.lower() == char.upper()
