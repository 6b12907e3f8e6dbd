"""Lower operators and phrases."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any

from ...diagnostics import PseudoError
from ...runtime.operations import BITWISE, SHIFTS, Gives, Op
from ...source import Span
from ...syntax import written as w
from ...syntax.wordings import Form, Reach
from .. import lowered as n
from ..bindings import Resolution

_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_DIVISIONS = (Op.DIVIDE, Op.DIVIDE_DROPPING_FRACTION)
_HALF_UP = (Op.ROUND, Op.ROUND_AT, Op.ROUND_TO)
_OF_NUMBERS = (Op.POWER, Op.ABS, Op.SQRT, Op.INTEGER_PART, Op.ROUND_DOWN, Op.ROUND_UP, *_HALF_UP, Op.BIT_NOT)
_OF_SEQUENCES = (
    Op.CHARACTER,
    Op.FIRST,
    Op.LAST,
    Op.FROM_END,
    Op.LAST_CHARACTERS,
    Op.SORTED,
    Op.REVERSED,
    Op.ROW_SUM,
    Op.COLUMN_SUM,
)


def has_call(value: n.Node) -> bool:
    """Also true of a value with conditions inside, which must not be doubled at each level of nesting."""
    return any(n.has_effect(node) or isinstance(node, n.Logic | n.Quantified) for node in n.walk(value))


def has_division(value: n.Expression) -> bool:
    return any(isinstance(node, n.Operation) and node.op in _DIVISIONS for node in n.walk(value))


def as_whole(value: n.Expression) -> n.Expression:
    """An index or a bound with a division written in it loses its fraction."""
    return n.Operation(value.span, Op.DROP_FRACTION, (value,)) if has_division(value) else value


class Values(ABC):
    def __init__(self, resolution: Resolution) -> None:
        self._resolution = resolution

    @abstractmethod
    def _lower(self, node: n.Node) -> Any:
        """Any node, by way of the methods for each kind."""

    def _declared(self, written: n.Expression) -> n.DeclaredType | None:
        """None unless a declaration settles it."""
        value = w.bare(written)
        if isinstance(value, n.Index):
            array = self._declared(value.array)
            return array and (n.DeclaredType("文字型") if array == ("文字列型", 0) else array.indexed())
        return self._resolution.variables[value].type if isinstance(value, n.Name) else None

    @cached_property
    def _has_bit_operation(self) -> bool:
        unit = self._resolution.unit
        return any(
            (isinstance(node, w.Operator | w.Phrase) and node.word.meaning in (*BITWISE, *SHIFTS, Op.BIT_NOT))
            or (isinstance(node, n.Declaration | n.Parameter) and node.type and node.type.element == "8ビット型")
            for node in n.walk(*unit.classes, *unit.functions, *unit.top_level)
        )

    def _operation(self, span: Span, op: Op, *operands: n.Expression) -> n.Expression:
        match op, operands:
            case Op.NEGATE, (n.Constant(value=int() | float() as number),) if type(number) is not bool:
                return n.Constant(span, -number)
            case Op.ADD, (_, n.Operation(op=Op.TO_STRING)):
                op = Op.JOIN
            case Op.DIVIDE, _ if self._resolution.unit.drops_fractions:
                op = Op.DIVIDE_DROPPING_FRACTION
            case Op.EQUAL | Op.NOT_EQUAL, _:
                tested = tuple(each for each in operands if not (isinstance(each, n.Constant) and each.value is None))
                if len(tested) == 1:
                    op, operands = Op.IS_UNDEFINED if op is Op.EQUAL else Op.IS_DEFINED, tested
            case _, (n.Operation(op=Op.QUOTIENT), *_) if op in (Op.ROUND_UP, *_HALF_UP):
                raise PseudoError.of("syntax.rounded-quotient", span.place, text=span.shown)
            case _, (n.Operation(op=Op.DIVIDE_DROPPING_FRACTION) as division, *rest) if (
                op.gives is Gives.ROUNDED or op in _HALF_UP
            ):
                operands = (n.Operation(division.span, Op.DIVIDE, division.operands), *rest)  # it needs the fraction
        return n.Operation(span, op, operands)

    def _operand(self, written: n.Expression) -> Any:
        """As at school, `{a ＋ b} × c` has brackets in it: no arithmetic takes an array."""
        match written:
            case n.ArrayLiteral(items=(w.Operator(operands=(_, _)) as inner,)):
                return self._lower(inner)
        return self._lower(written)

    def _operator(self, node: w.Operator) -> n.Expression:
        op = node.word.meaning
        if not isinstance(op, Op):
            if self._has_bit_operation:
                raise PseudoError.of("syntax.power-sign", node.word.span.place)
            op = Op.POWER
        return self._operation(node.span, op, *map(self._operand, node.operands))

    def _phrase(self, node: w.Phrase) -> n.Expression:
        span, word = node.span, node.word
        is_numeric = not isinstance(word.meaning, Op) or word.meaning.gives in (Gives.ARITHMETIC, Gives.ROUNDED)
        operands = list(map(self._operand if is_numeric else self._lower, node.operands))
        if node.is_pair and word.meaning is not Op.CONCATENATE:
            operands[0] = self._partner(node.operands[0], operands[0], node.operands[1])
        if implied := word.detail or word.row.implied:
            operands.append(n.Constant(word.span, int(str(implied).translate(_SUPERSCRIPTS))))
        if word.row.is_ordinal and self._resolution.unit.index_base == 0:
            raise PseudoError.of("syntax.unclear-ordinal", span.place, text=span.shown)
        if word.meaning is Form.PLACE:
            return _moved_into_place(span, *operands)
        if word.row.reach is Reach.DIVISION:
            (division,) = operands
            if not (isinstance(division, n.Operation) and division.op in _DIVISIONS):
                raise PseudoError.of("syntax.no-division", word.span.place, phrase=word.span.shown)
            operands = list(division.operands)
        if word.meaning is Op.CHARACTER:
            operands[1] = as_whole(operands[1])
        if word.meaning is Form.DISTANCE:
            return n.Operation(span, Op.ABS, (n.Operation(span, Op.SUBTRACT, tuple(operands)),))
        if isinstance(word.meaning, Op):
            return self._operation(span, word.meaning, *operands)
        return _characters(span, word.meaning, *operands)

    def _partner(self, first: n.Expression, lowered: n.Expression, second: n.Expression) -> n.Expression:
        """In `a と b の文字数`, the phrase may be said of `a` too. Refused if both readings make sense."""
        while isinstance(second, w.Filler):
            second = second.inner
        is_plain = isinstance(lowered, n.Target | n.Call) and not isinstance(first, w.Bracketed)
        if not (is_plain and isinstance(second, w.Phrase)) or second.word.detail:
            return lowered
        op, declared = second.word.meaning, self._declared(first)
        is_sequence = declared is not None and (declared.dimensions > 0 or declared.element == "文字列型")
        if op is Op.LENGTH and (is_sequence or declared is None):
            return n.Operation(first.span, Op.LENGTH if is_sequence else Op.MEASURE, (lowered,))
        may_be_sequence = is_sequence or (declared is None and isinstance(lowered, n.Name))
        is_divided = op in (Op.QUOTIENT, Op.REMAINDER) and second.word.row.reach is Reach.UNCLEAR
        if is_divided or op in _OF_NUMBERS or (op in _OF_SEQUENCES and may_be_sequence):
            whole = second.span
            phrase = whole._replace(start=second.operands[0].span.end).shown
            raise PseudoError.of(
                "syntax.unclear-reach",
                whole.place,
                phrase=phrase,
                wide=f"({first.span.shown} {phrase}) と ({whole.shown})",
                narrow=f"{first.span.shown} と ({whole.shown})",
            )
        return lowered


def _moved_into_place(span: Span, array: n.Expression, position: n.Expression) -> n.Expression:
    """The new element has been appended by now, so the position must not depend on any array."""
    is_plain = all(
        isinstance(node, n.Name | n.Constant) or (isinstance(node, n.Operation) and node.op.gives is Gives.ARITHMETIC)
        for node in n.walk(position)
    )
    if has_call(array) or not is_plain:
        culprit = array.span if is_plain else position.span
        raise PseudoError.of("syntax.too-much-in-phrase", culprit.place, text=culprit.shown)
    return n.Operation(span, Op.MOVE_LAST, (array, position))


def _characters(span: Span, form: Form, text: n.Expression, first: n.Expression, *count: n.Expression) -> n.Expression:
    if form is Form.FIRST_CHARACTERS:
        return n.Operation(span, Op.SUBSTRING, (text, n.Constant(span, 1), first))
    if form is Form.CHARACTERS_ONWARD:
        used_twice, last = text, n.Operation(span, Op.LENGTH, (text,))
    else:
        before = n.Operation(span, Op.SUBTRACT, (first, n.Constant(span, 1)))
        used_twice, last = first, n.Operation(span, Op.ADD, (before, *count))
    # A call must not run twice, and nested substrings must not double at each level.
    is_nested = any(isinstance(node, n.Operation) and node.op is Op.SUBSTRING for node in n.walk(used_twice))
    if is_nested or has_call(used_twice):
        raise PseudoError.of("syntax.too-much-in-phrase", used_twice.span.place, text=used_twice.span.shown)
    return n.Operation(span, Op.SUBSTRING, (text, first, last))
