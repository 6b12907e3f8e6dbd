"""Read a number, and tell the comma in `1,000` from the comma in a list."""

import math
import re
from decimal import Decimal

from ..diagnostics import PseudoError
from ..runtime.limits import MAX_DIGITS
from ..source import Span
from ..source.scan import is_word_char
from . import nodes as n
from .lexer import Lexer

_LIST_SIGNS = re.compile(r"[(\[{]|[)\]}]|,")
_KEYWORD_BEFORE = re.compile(r"(?:^|\W)(?:if|elseif|while|for|return|and|or|not|mod) ?$")
_IN_SIGHT = 400  # characters of a list, so that a long one is not read again for each of its items


def numeral(span: Span, digits: str) -> n.Expression:
    if len(digits) == 8 and not digits.strip("01"):
        return n.BinaryDigits(span, digits)
    if len(digits) > MAX_DIGITS:
        raise PseudoError.of("limit.digits", span.place, limit=MAX_DIGITS)
    if digits.startswith(("0x", "0b")):
        return n.Constant(span, int(digits, 0))
    if len(digits) >= 4 and digits.startswith("0") and not digits.strip("01") and int(digits, 2) > 1:
        raise PseudoError.of("syntax.unclear-digits", span.place, text=span.shown[:40])
    if digits.isdigit():
        return n.Constant(span, int(Decimal(digits)))  # int(str) stops at 4,300 digits
    if math.isinf(float(digits)):
        raise PseudoError.of("limit.real", span.place)
    return n.Constant(span, float(digits))


def is_one_number(lexer: Lexer, start: int, end: int, opening: int | None) -> bool:
    """Whether `1,500` is a number and not two, inside the bracket at `opening`. Raises if it could be either."""
    span, string = lexer.span(start, end), lexer.string
    if "、" in span.text.string[span.start : span.end] or end - start > 40:
        return False
    if opening is None:
        return True
    if ",0" in string[start:end]:  # no item of a list is written 000, unless the list is of codes such as 110,011
        groups = string[start:end].split(",")
        return not (len(groups[0]) == 3 and string[opening] != "(" and any(map(int, map(float, groups[1:]))))
    if not _holds_list(string, opening, end):
        return True
    own = {_spelling(lexer, at) for at in range(start, end) if string[at] == ","}
    others = {_spelling(lexer, at) for at in _commas(string, opening) if not _is_between_groups(string, at)}
    if others and others.isdisjoint(own):
        raise PseudoError.of("syntax.unclear-comma", span.place, text=span.shown)
    return False


def _holds_list(string: str, opening: int, end: int) -> bool:
    """Round brackets do after a name, or with nothing but numbers in them."""
    before = string[max(opening - 10, 0) : opening]
    follows_name = is_word_char(before.rstrip()[-1:]) and not _KEYWORD_BEFORE.search(before)
    is_call = follows_name or before.endswith(("する", "て", "げ"))
    return string[opening] != "(" or is_call or bool(re.compile(r"\([0-9, ]+\)").match(string, opening, end + 40))


def _commas(string: str, opening: int) -> list[int]:
    commas, depth = [], 0
    for found in _LIST_SIGNS.finditer(string, opening, opening + _IN_SIGHT):
        depth += (found[0] in "([{") - (found[0] in ")]}")
        if not depth:
            break
        if depth == 1 and found[0] == "," and string[found.end() : found.end() + 1] != "\n":
            commas.append(found.start())
    return commas


def _is_between_groups(string: str, comma: int) -> bool:
    return bool(re.compile("(?<=[0-9]),[0-9]{3}(?![0-9])").match(string, comma))


def _spelling(lexer: Lexer, comma: int) -> tuple[str, bool]:
    text, start, end = lexer.span(comma, comma + 1)
    return text.string[start], text.string[end : end + 1].isspace()
