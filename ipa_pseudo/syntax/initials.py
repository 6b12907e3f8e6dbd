"""Find the characters that a pattern can begin with, so that the lexer compiles and tries only a few patterns."""

from collections.abc import Iterable
from typing import Any

from lark.utils import sre_parse  # type: ignore[attr-defined]  # the standard parser, under its name in this Python

_LENGTH = 2  # of an opening: the start of a match, which is shorter only if the match is
_ANY = "\0"  # in an opening, any one character
_LONGEST_RANGE = 30


def initials(pattern: str, position: int = 0) -> frozenset[str] | None:
    """The first or second characters, in lower case. None if they cannot be listed. Maybe too many, never too few."""
    found = {opening[position : position + 1] for opening in _of_sequence(sre_parse.parse(pattern))}
    return None if found & {"", _ANY} else frozenset(found)


def _of_sequence(items: Iterable[tuple[object, Any]]) -> set[str]:
    found = {""}
    for operation, argument in items:
        if any(len(opening) < _LENGTH for opening in found):
            found = _joined(found, _of_item(str(operation), argument))
    return found


def _joined(firsts: set[str], seconds: set[str]) -> set[str]:
    return {(first + second)[:_LENGTH] for first in firsts for second in seconds}


def _of_item(operation: str, argument: Any) -> set[str]:
    match operation, argument:
        case "LITERAL", code:
            return {_of_character(chr(code))}
        case "RANGE", (low, high) if high - low <= _LONGEST_RANGE:
            return {_of_character(chr(code)) for code in range(low, high + 1)}
        case "RANGE" | "CATEGORY" | "NEGATE" | "NOT_LITERAL" | "ANY", _:
            return {_ANY}
        case "IN", members:
            return set().union(*(_of_sequence([member]) for member in members))
        case "BRANCH", (_, branches):
            return set().union(*map(_of_sequence, branches))
        case "SUBPATTERN", (*_, items):
            return _of_sequence(items)
        case "MAX_REPEAT", (least, most, items):
            once = _of_sequence(items)
            return once | (_joined(once, once) if most > 1 else set()) | (set() if least else {""})
        case "ASSERT" | "ASSERT_NOT", _:
            return {""}
    return {"", _ANY, _ANY * _LENGTH}


def _of_character(char: str) -> str:
    return char.lower() if has_plain_case(char) else _ANY


def has_plain_case(char: str) -> bool:
    """False where `lower` does not tell what a pattern that ignores case will match: the long s matches `s`."""
    return char.isascii() or char.lower() == char.upper()
