"""Build the nodes of expressions. Each method is a rule of the grammar."""

from typing import Any, cast

from ..diagnostics import PseudoError
from ..runtime.operations import Op
from ..source import Span
from . import nodes as n
from . import written as w
from .arithmetic import Operand, Sign, Suffix, combine
from .lexer import Lexer, Token
from .numerals import numeral
from .wordings import Form, Word

Expressions = tuple[n.Expression, ...]
Copula = Word[None] | None

_CLOSINGS: dict[object, str] = {Op.FLOOR: "⌋", Op.CEILING: "⌉", Op.ABS: "|"}


class ValueBuilder:
    def __init__(self, lexer: Lexer) -> None:
        self._lexer = lexer

    def _name(self, token: Token) -> n.Name:
        return n.Name(self._lexer.span(token.start, token.start + len(token)), str(token))

    # ---- Conditions

    def expression(self, span: Span, *parts: Any) -> n.Expression:
        return w.Joined(span, parts[::2], parts[1::2])

    def signs(self, span: Span, *parts: Any) -> n.Expression:
        return w.Signs(span, parts[::2], parts[1::2])

    def sentence(self, span: Span, subject: n.Expression, predicate: w.Predicate) -> w.Sentence:
        return w.Sentence(span, (subject,), predicate)

    def subjectless(self, span: Span, predicate: w.Predicate) -> w.Sentence:
        return w.Sentence(span, (), predicate)

    def likeness(self, span: Span, first: n.Expression, second: n.Expression, word: Sign, copula: Copula) -> w.Sentence:
        return w.Sentence(span, (first,), w.Predicate(span, (second,), word, copula), is_pair=True)

    def object_first(
        self, span: Span, value: n.Expression, subject: n.Expression, word: Sign, copula: Copula
    ) -> w.Sentence:
        return w.Sentence(span, (subject,), w.Predicate(span, (value,), word, copula))

    def several_subjects(self, span: Span, *parts: Any) -> w.Sentence:
        return w.Sentence(span, parts[:-2], parts[-1], parts[-2])

    def all_alike(self, span: Span, *parts: Any) -> w.Sentence:
        return w.Sentence(span, parts[:-2], w.Predicate(span, (), *parts[-2:]), parts[-2])

    def stored(self, span: Span, array: n.Expression, value: n.Expression, word: Sign) -> w.Sentence:
        return w.Sentence(span, (array,), w.Predicate(span, (value,), word))

    def bare(self, span: Span, value: n.Expression, copula: Copula = None) -> w.Predicate:
        return w.Predicate(span, (value,), None, copula)

    def signed(self, span: Span, sign: Sign, value: n.Expression) -> w.Predicate:
        return w.Predicate(span, (value,), sign)

    def related(self, span: Span, *parts: Any) -> w.Predicate:
        return w.Predicate(span, parts[:-2], *parts[-2:])

    def between(
        self, span: Span, low: n.Expression, above: Sign, high: n.Expression, below: Sign, copula: Copula
    ) -> w.Predicate:
        return w.Predicate(span, (low,), above, copula, w.Predicate(high.span.to(below.span), (high,), below))

    # ---- Operators

    def arithmetic(self, span: Span, *parts: Any) -> n.Expression:
        if len(parts) == 1 and type(parts[0]) is not Operand:
            return cast("n.Expression", parts[0])
        operands = [part if type(part) is Operand else Operand((), part, ()) for part in parts[::2]]
        return combine(operands, parts[1::2], span)

    def operand(self, span: Span, *parts: Any) -> Operand:
        prefixes = [part for part in parts if isinstance(part, Word)]
        return Operand(prefixes, parts[len(prefixes)], parts[len(prefixes) + 1 :])

    # ---- Suffixes

    def subscript(self, span: Span, *indexes: n.Expression, is_ordinal: bool = False) -> Suffix:
        def apply(array: n.Expression, whole: Span) -> n.Expression:
            if isinstance(array, w.Whole) and not is_ordinal:
                raise PseudoError.of("syntax.empty-index", array.span.place, text=array.span.shown)
            for index in indexes:
                array = n.Index(whole, array, index, is_ordinal)
            return array

        return Suffix(span, apply)

    def cell(self, span: Span, row: n.Expression, column: n.Expression) -> Suffix:
        return self.subscript(span, row, column, is_ordinal=True)

    def member(self, span: Span, name: Token, arguments: Expressions | None) -> Suffix:
        if arguments is None:
            return Suffix(span, lambda owner, whole: n.Field(whole, owner, str(name)))
        return Suffix(span, lambda owner, whole: n.MethodCall(whole, owner, str(name), arguments))

    def whole(self, span: Span) -> Suffix:
        gap = max(len(part) for part in self._lexer.code[span.start + 1 : span.end - 1].split(","))
        if gap > 1:  # as wide as a box, which copying loses
            raise PseudoError.of("syntax.empty-index", span.place, text="[  ]")
        return Suffix(span, lambda array, whole: w.Whole(whole, array))

    def filler(self, span: Span) -> Suffix:
        return Suffix(span, lambda value, whole: w.Filler(whole, value))

    def phrase(self, span: Span, *parts: Any, is_pair: bool = False) -> Suffix:
        (word,) = (part for part in parts if isinstance(part, Word))
        others = tuple(part for part in parts if part is not word)
        if word.meaning is Form.ORDINAL:
            return self.subscript(span, *others, is_ordinal=True)
        if word.meaning in (Form.EVERY, Form.ANY):
            return Suffix(span, lambda array, whole: w.Elements(whole, array, word.meaning is Form.ANY))
        return Suffix(span, lambda first, whole: w.Phrase(whole, word, (first, *others), is_pair), word.row.reach)

    def combined(self, span: Span, other: n.Expression, word: Sign) -> Suffix:
        return self.phrase(span, other, word, is_pair=True)

    # ---- Atoms

    def number(self, span: Span, token: Token) -> n.Expression:
        return numeral(span, token.lower())

    def grouped_number(self, span: Span, token: Token) -> n.Expression:
        digits = token.replace(",", "")
        return n.Constant(span, float(digits) if "." in digits else int(digits))

    def string(self, span: Span, token: Token) -> n.Expression:
        return n.Constant(span, span.text.string[span.start + 1 : span.end - 1])

    def constant(self, span: Span, word: Word[Any]) -> n.Expression:
        match word.meaning:
            case Form.NEW_LINE:
                return n.NewLine(span)
            case Form.EMPTY_ARRAY:
                return n.ArrayLiteral(span, ())
            case Form.EMPTY_CONTAINER:
                return n.Call(span, str(word.detail), ())
        return n.Constant(span, word.meaning)

    def blank(self, span: Span, token: Token) -> n.Expression:
        return n.Unknown(span)

    def name(self, span: Span, name: Token) -> n.Expression:
        return n.Name(span, str(name))

    def call(self, span: Span, name: Token, arguments: Expressions) -> n.Expression:
        return n.Call(span, str(name), arguments)

    def group(self, span: Span, *items: n.Expression) -> n.Expression:
        return w.Bracketed(span, items[0]) if len(items) == 1 else n.ArrayLiteral(span, items)

    def array(self, span: Span, *items: n.Expression) -> n.Expression:
        return n.ArrayLiteral(span, items)

    def filled(self, span: Span, *parts: n.Expression) -> n.Expression:
        return n.FilledArray(span, parts[:-1], parts[-1])

    def sized(self, span: Span, size: n.Expression) -> n.Expression:
        return self.filled(span, size, n.Constant(span, None))

    def enclosed(self, span: Span, opening: Sign, value: n.Expression, closing: Sign) -> n.Expression:
        if closing.meaning is not opening.meaning:
            facts = {"text": opening.span.shown, "closing": _CLOSINGS[opening.meaning]}
            raise PseudoError.of("syntax.unclosed-bracket", opening.span.place, **facts)
        return w.Operator(span, opening, (value,))

    def arguments(self, span: Span, *items: n.Expression) -> Expressions:
        return items
