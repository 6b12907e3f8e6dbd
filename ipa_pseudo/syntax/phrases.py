"""What each の… phrase means."""

import re

from ..diagnostics import PseudoError
from ..source import Span
from . import nodes as n
from .arithmetic import Reach, Suffix

_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")

# The first pattern found in the phrase names its operation.
_MEANINGS: tuple[tuple[str, str, Reach], ...] = (
    ("要素の?数|個数|文字数|長|サイズ", "length", "operand"),
    ("行数", "row_count", "operand"),
    ("列数", "column_count", "operand"),
    ("複製|コピー", "copy", "operand"),
    ("最大値", "max", "operand"),
    ("最小値", "min", "operand"),
    ("符号", "negate", "unclear"),
    ("絶対値", "abs", "unclear"),
    ("平方根", "sqrt", "unclear"),
    ("整数部", "integer_part", "rounding"),
    ("捨て", "round_down", "rounding"),
    ("上げ", "round_up", "rounding"),
    ("四捨五入", "round", "rounding"),
    ("末尾|最後", "last", "operand"),
    ("先頭|最初", "first", "operand"),
    ("1文字", "one_character", "operand"),
    ("和|合計", "sum", "operand"),
    ("を整数", "int", "conversion"),
    ("を実数", "real", "operand"),
    ("を文字列", "str", "conversion"),
)
_COMBINATIONS = (
    ("排他的", "bit_xor"),
    ("論理和", "bit_or"),
    ("論理積", "bit_and"),
    ("和|連結|加え|足し", "add"),
    ("引い", "subtract"),
    ("積|掛け|かけ|乗じ", "multiply"),
    ("大きい", "max"),
    ("小さい", "min"),
)


def operation(span: Span, name: str, *others: n.Expression, is_unclear: bool = False) -> Suffix:
    """A phrase whose first operand is whatever stands before it."""
    reach: Reach = "unclear" if is_unclear else "operand"
    return Suffix(span, lambda operand, whole: n.Operation(whole, name, (operand, *others)), reach)


def plain_phrase(span: Span, words: str) -> Suffix:
    if words[0] in "⁰¹²³⁴⁵⁶⁷⁸⁹":
        return operation(span, "power", n.Constant(span, int(words[:100].translate(_SUPERSCRIPTS))))
    if words in ("の二乗", "の三乗"):
        return operation(span, "power", n.Constant(span, 2 if "二" in words else 3))
    if words in ("の商", "の余り", "のあまり", "の剰余"):
        return _of_division(span, "quotient" if words == "の商" else "remainder")
    if re.fullmatch("の(全ての|すべての|全|各|いずれかの)?要素", words):
        return Suffix(span, lambda array, whole: n.AllElements(whole, array, "いずれか" in words))
    name, reach = next((name, reach) for pattern, name, reach in _MEANINGS if re.search(pattern, words))
    if reach == "rounding":
        return Suffix(span, lambda operand, whole: rounding(name, operand, whole), reach)
    return operation(span, name)._replace(reach=reach)


def combination(span: Span, other: n.Expression, words: str) -> Suffix:
    """`a と b の和` and its like."""
    if "差の絶対値" in words:
        difference = operation(span, "subtract", other).apply
        return Suffix(span, lambda operand, whole: n.Operation(whole, "abs", (difference(operand, whole),)), "unclear")
    name = next(name for pattern, name in _COMBINATIONS if re.search(pattern, words))
    return operation(span, name, other, is_unclear=True)


def characters(span: Span, first: n.Expression, count: n.Expression | None) -> Suffix:
    """`count` characters from the `first`, or else all the rest."""

    def apply(text: n.Expression, whole: Span) -> n.Expression:
        if count is None:
            used_twice, last = text, n.Operation(span, "length", (text,))
        else:
            before = n.Operation(span, "subtract", (first, n.Constant(span, 1)))
            used_twice, last = first, n.Operation(span, "add", (before, count))
        if any(_is_costly(node) for node in n.walk(used_twice)):
            raise PseudoError.of("syntax.too-much-in-phrase", used_twice.span.place, text=used_twice.span.shown)
        return n.Operation(whole, "substring", (text, first, last))

    return Suffix(span, apply)


def _is_costly(node: n.Node) -> bool:
    """A call must not run twice, and nested substrings must not double at each level."""
    return isinstance(node, n.Call | n.MethodCall) or (isinstance(node, n.Operation) and node.name == "substring")


def rounding(name: str, operand: n.Expression, span: Span) -> n.Expression:
    """A division that is about to be rounded keeps its fraction, even where `÷` drops it."""
    if isinstance(operand, n.Operation) and operand.name == "divide":
        operand = n.Operation(operand.span, "divide_exactly", operand.operands)
    if isinstance(operand, n.Operation) and operand.name == "quotient" and name in ("round_up", "round"):
        raise PseudoError.of("syntax.rounded-quotient", span.place, text=span.shown)
    return n.Operation(span, name, (operand,))


def as_whole(value: n.Expression) -> n.Expression:
    """An index or a bound with a division written in it loses its fraction."""
    if any(isinstance(node, n.Operation) and node.name == "divide" for node in n.walk(value)):
        return n.Operation(value.span, "drop_fraction", (value,))
    return value


def _of_division(span: Span, name: str) -> Suffix:
    def apply(division: n.Expression, whole: Span) -> n.Expression:
        if not (isinstance(division, n.Operation) and division.name == "divide"):
            raise PseudoError.of("syntax.no-division", span.place, phrase=span.shown)
        return n.Operation(whole, name, division.operands)

    return Suffix(span, apply, "division")
