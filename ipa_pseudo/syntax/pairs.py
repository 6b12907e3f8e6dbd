"""Decide whether the phrase in `a と b の文字数` is said of b alone or of both."""

from collections.abc import Mapping

from ..diagnostics import PseudoError
from ..source import fold
from . import nodes as n

_OF_NUMBERS = ("power", "abs", "sqrt")
_OF_STRINGS = ("character", "first", "last", "from_end")


def partner(first: n.Expression, second: n.Expression, types: Mapping[str, n.DeclaredType | None]) -> n.Expression:
    """`first`, with the phrase of `second` if it must be meant for both. Refused if it only may be."""
    if not (isinstance(first, n.Target) and isinstance(second, n.Operation) and second.operands):
        return first
    owner, whole = second.operands[0].span, second.span
    phrase = whole.text.string[owner.end : whole.end].strip()
    is_bracketed = "(" in fold(whole.text.string[first.span.end : whole.start])
    if is_bracketed or not phrase.startswith("の"):
        return first
    declared = types.get(first.name) if isinstance(first, n.Name) else None
    is_sequence = declared is not None and (declared.dimensions > 0 or declared.element == "文字列型")
    is_unknown = isinstance(first, n.Name) and declared is None
    if second.name == "length" and is_sequence:
        return n.Operation(first.span, "length", (first,))
    # An array beside a count is an error when it runs, but a string beside one would only be unequal.
    may_be_length = second.name == "length" and is_unknown and "要素" not in phrase
    if may_be_length or second.name in _OF_NUMBERS or (second.name in _OF_STRINGS and (is_sequence or is_unknown)):
        raise PseudoError.of(
            "syntax.unclear-reach",
            whole.place,
            phrase=phrase,
            wide=f"({first.span.shown} {phrase}) と ({whole.shown})",
            narrow=f"{first.span.shown} と ({whole.shown})",
        )
    return first
