"""Turn lark's trees for expressions into nodes. Each method is a rule of the grammar."""

import math
from decimal import Decimal
from typing import Any, Literal

from lark import Token, Tree

from ..diagnostics import PseudoError
from ..source import Span
from . import conditions, phrases
from . import nodes as n
from .arithmetic import Operand, Suffix, combine
from .conditions import Predicate, Test
from .lexer import Lexer
from .pairs import partner

MAX_DIGITS = 100_000

_CONSTANTS: dict[str, bool | float | str | None] = {
    **dict.fromkeys(("true", "真"), True),
    **dict.fromkeys(("false", "偽"), False),
    **dict.fromkeys(("∞", "無限大"), math.inf),
    **dict.fromkeys(("空文字列", "空の文字列"), ""),
}

Atom = tuple[n.Expression, Span]
Expressions = tuple[n.Expression, ...]


class ValueBuilder:
    def __init__(self, lexer: Lexer) -> None:
        self._lexer = lexer
        self._types: dict[str, n.DeclaredType | None] = {}  # by the latest declaration of each name

    def _build(self, tree: Tree[Token]) -> Any:
        children = [self._build(child) if isinstance(child, Tree) else child for child in tree.children]
        return getattr(self, tree.data)(self._lexer.span(tree.meta.start_pos, tree.meta.end_pos), *children)

    def _span(self, token: Token) -> Span:
        return self._lexer.span(token.start_pos or 0, token.end_pos or 0)

    # ---- Conditions

    def expression(self, span: Span, *parts: Any) -> n.Expression:
        operators: list[Literal["and", "or"]] = ["and" if word.type == "AND" else "or" for word in parts[1::2]]
        return conditions.join(parts[::2], operators)

    def signs(self, span: Span, *parts: Any) -> Test:
        return Test(span, conditions.signs(span, parts[::2], parts[1::2]))

    def subject_is(self, span: Span, subject: n.Expression, predicate: Predicate) -> Test:
        return Test(span, subject, predicate)

    def carried(self, span: Span, predicate: Predicate) -> Test:
        if predicate.alone and conditions.is_condition(predicate.alone):
            return Test(span, predicate.alone)
        return Test(span, None, predicate)

    def pair(self, span: Span, first: n.Expression, second: n.Expression, words: Token, copula: Token | None) -> Test:
        return Test(span, conditions.related(second, words, copula).apply(partner(first, second, self._types), span))

    def two_subjects(
        self, span: Span, first: n.Expression, second: n.Expression, words: Token, predicate: Predicate
    ) -> Test:
        first = partner(first, second, self._types)
        is_either = "かが" in words or "一方" in words
        return Test(span, conditions.said_of_two(span, first, second, predicate, "or" if is_either else "and"))

    def one_of(self, span: Span, *parts: Any) -> Predicate:
        return conditions.one_of(parts[:-2], parts[-1])

    def in_range(
        self, span: Span, low: n.Expression, high: n.Expression, words: Token, copula: Token | None
    ) -> Predicate:
        is_outside = ("外" in words) != conditions.is_negative(words, copula)
        return conditions.both(conditions.related(low, "以上"), conditions.related(high, "以下"), is_outside)

    def neither(self, span: Span, *values: n.Expression) -> Predicate:
        return conditions.neither(values)

    def stored(self, span: Span, array: n.Expression, value: n.Expression, words: Token) -> Test:
        return Test(span, conditions.negated(n.Operation(span, "is_in", (value, array)), conditions.is_negative(words)))

    def bare(self, span: Span, value: n.Expression) -> Predicate:
        return conditions.related(value, "")._replace(is_bare=True)

    def has_property(self, span: Span, word: Token, copula: Token | None) -> Predicate:
        return conditions.has_property(word, copula)

    def divisible(self, span: Span, *parts: Any) -> Predicate:
        return conditions.divisible(parts[:-2], conditions.is_negative(*parts[-2:]))

    def related(self, span: Span, value: n.Expression, words: Token, copula: Token | None) -> Predicate:
        return conditions.related(value, words, copula)

    def is_or_not(self, span: Span, value: n.Expression, copula: Token) -> Predicate:
        alone = n.Operation(span, "not", (value,)) if conditions.is_negative(copula) else value
        return conditions.related(value, "", copula)._replace(alone=alone)

    def between(
        self, span: Span, low: n.Expression, above: Token, high: n.Expression, below: Token, copula: Token | None
    ) -> Predicate:
        limits = conditions.related(low, above), conditions.related(high, below)
        return conditions.both(*limits, conditions.is_negative(copula))

    # ---- Operators

    def arithmetic(self, span: Span, *parts: Any) -> n.Expression:
        return combine(parts[::2], [sign.lower() for sign in parts[1::2]])

    def operand(self, span: Span, *parts: Any) -> Operand:
        prefixes = [(part.lower(), self._span(part)) for part in parts if isinstance(part, Token)]
        (atom, atom_span), *suffixes = parts[len(prefixes) :]
        return Operand(prefixes, atom, atom_span, suffixes)

    # ---- Suffixes

    def subscript(self, span: Span, *indexes: n.Expression) -> Suffix:
        def apply(array: n.Expression, whole: Span) -> n.Expression:
            for index in indexes:
                array = n.Index(whole, array, phrases.as_whole(index))
            return array

        return Suffix(span, apply)

    def member(self, span: Span, name: Token, arguments: Expressions | None) -> Suffix:
        if arguments is None:
            return Suffix(span, lambda owner, whole: n.Field(whole, owner, str(name)))
        return Suffix(span, lambda owner, whole: n.MethodCall(whole, owner, str(name), arguments))

    def filler(self, span: Span) -> Suffix:
        return Suffix(span, lambda value, whole: value)

    def phrase(self, span: Span, words: Token) -> Suffix:
        return phrases.plain_phrase(span, words)

    def counted_phrase(self, span: Span, count: n.Expression, unit: Token) -> Suffix:
        if unit.type == "ELEMENT":
            return Suffix(span, lambda array, whole: n.Index(whole, array, phrases.as_whole(count), is_ordinal=True))
        if unit.type == "TIMES":
            return phrases.operation(span, "multiply", count, is_unclear=True)
        if unit.type == "POWER":
            return phrases.operation(span, "power", count)
        return phrases.operation(span, "character", phrases.as_whole(count))

    def combined(self, span: Span, other: n.Expression, words: Token) -> Suffix:
        suffix = phrases.combination(span, other, words)
        if not words.startswith(("の", "と")):
            return suffix
        return suffix._replace(apply=lambda first, whole: suffix.apply(partner(first, other, self._types), whole))

    def from_end(self, span: Span, count: n.Expression, unit: Token) -> Suffix:
        return phrases.operation(span, "from_end", count)

    def substring(self, span: Span, first: n.Expression, last: n.Expression) -> Suffix:
        return phrases.operation(span, "substring", first, last)

    def characters_from(self, span: Span, first: n.Expression, count: n.Expression) -> Suffix:
        return phrases.characters(span, first, count)

    def first_characters(self, span: Span, count: n.Expression) -> Suffix:
        return self.substring(span, n.Constant(span, 1), count)

    def onward(self, span: Span, first: n.Expression) -> Suffix:
        return phrases.characters(span, first, None)

    def cell(self, span: Span, row: n.Expression, column: n.Expression) -> Suffix:
        def apply(table: n.Expression, whole: Span) -> n.Expression:
            line = n.Index(whole, table, phrases.as_whole(row), is_ordinal=True)
            return n.Index(whole, line, phrases.as_whole(column), is_ordinal=True)

        return Suffix(span, apply)

    def line_sum(self, span: Span, words: Token, number: n.Expression) -> Suffix:
        return phrases.operation(span, "row_sum" if "行" in words else "column_sum", number)

    def shift_toward(self, span: Span, direction: Token, count: n.Expression) -> Suffix:
        return phrases.operation(span, "shift_left" if "左" in direction else "shift_right", count, is_unclear=True)

    def shift_by(self, span: Span, count: n.Expression, direction: Token) -> Suffix:
        return self.shift_toward(span, direction, count)

    def divided(self, span: Span, divisor: n.Expression, words: Token) -> Suffix:
        name = {"商": "quotient", "り": "remainder", "値": "divide"}[words[-1]]
        return phrases.operation(span, name, divisor, is_unclear=True)

    # ---- Atoms

    def number(self, span: Span, token: Token) -> Atom:
        digits = token.lower()
        if len(digits) == 8 and not digits.strip("01"):
            return n.BinaryDigits(span, digits), span
        if len(digits) > MAX_DIGITS:
            raise PseudoError.of("limit.digits", span.place, limit=MAX_DIGITS)
        if digits.startswith(("0x", "0b")):
            return n.Constant(span, int(digits, 0)), span
        if len(digits) >= 4 and digits.startswith("0") and not digits.strip("01") and int(digits, 2) > 1:
            raise PseudoError.of("syntax.unclear-digits", span.place, text=span.shown[:40])
        if digits.isdigit():
            return n.Constant(span, int(Decimal(digits))), span  # int(str) stops at 4,300 digits
        if math.isinf(float(digits)):
            raise PseudoError.of("limit.real", span.place)
        return n.Constant(span, float(digits)), span

    def string(self, span: Span, token: Token) -> Atom:
        return n.Constant(span, span.text.string[span.start + 1 : span.end - 1]), span

    def constant(self, span: Span, word: Token) -> Atom:
        if word == "改行":
            return n.NewLine(span), span
        if word.endswith("配列"):
            return n.ArrayLiteral(span, ()), span
        return n.Constant(span, _CONSTANTS.get(word.lower())), span

    def name(self, span: Span, name: Token) -> Atom:
        return n.Name(span, str(name)), span

    def call(self, span: Span, name: Token, arguments: Expressions) -> Atom:
        return n.Call(span, str(name), arguments), span

    def group(self, span: Span, *items: n.Expression) -> Atom:
        return items[0] if len(items) == 1 else n.ArrayLiteral(span, items), span

    def array(self, span: Span, *items: n.Expression) -> Atom:
        return n.ArrayLiteral(span, items), span

    def filled(self, span: Span, *parts: n.Expression) -> Atom:
        return n.FilledArray(span, parts[:-1], parts[-1]), span

    def sized(self, span: Span, size: n.Expression) -> Atom:
        return self.filled(span, size, n.Constant(span, None))

    def rounded(self, span: Span, opening: Token, value: n.Expression, closing: Token) -> Atom:
        name, wanted = ("floor", "⌋") if opening == "⌊" else ("ceiling", "⌉")
        if closing != wanted:
            raise PseudoError.of("syntax.unclosed-bracket", self._span(opening).place, text=opening, closing=wanted)
        return phrases.rounding(name, value, span), span

    def arguments(self, span: Span, *items: n.Expression) -> Expressions:
        return items
