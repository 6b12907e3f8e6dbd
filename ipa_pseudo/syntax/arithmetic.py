"""Group operators by precedence, and decide what each の… phrase covers."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..diagnostics import PseudoError
from ..runtime.operations import Op
from ..source import Span
from . import nodes as n
from . import written as w
from .wordings import Form, Reach, Word

# From the loosest to the tightest. A power is tighter still: it binds as `の n 乗` does.
_LEVELS = (
    (Op.BIT_OR,),
    (Op.BIT_XOR,),
    (Op.BIT_AND,),
    (Op.SHIFT_LEFT, Op.SHIFT_RIGHT),
    (Op.ADD, Op.SUBTRACT),
    (Op.MULTIPLY, Op.DIVIDE, Op.REMAINDER, Op.QUOTIENT),
)
_LEVEL: dict[Op | Form, int] = {op: level for level, ops in enumerate(_LEVELS) for op in ops}

Sign = Word[Op | Form]


class Suffix(NamedTuple):
    """Something written after an operand. `apply` takes the operand and the span of the two together."""

    span: Span
    apply: Callable[[n.Expression, Span], n.Expression]
    reach: Reach = Reach.OPERAND


class Operand(NamedTuple):
    prefixes: Sequence[Sign]
    atom: n.Expression
    suffixes: Sequence[Suffix]

    def split(self) -> tuple["Operand", Sequence[Suffix]]:
        """Before the first phrase that is about a division."""
        takers = (at for at, suffix in enumerate(self.suffixes) if suffix.reach in (Reach.DIVISION, Reach.ROUNDING))
        cut = next(takers, len(self.suffixes))
        return self._replace(suffixes=self.suffixes[:cut]), self.suffixes[cut:]


def combine(operands: Sequence[Operand], signs: Sequence[Sign], start: Span) -> n.Expression:
    if not signs:
        return _term(operands[0], start, follows_operator=False)
    operands, signs = _with_powers_as_suffixes(operands, signs, start)
    terms = [_term(operands[0], start, follows_operator=False)]
    pending: list[Sign] = []

    def reduce(down_to: int) -> None:
        while pending and _LEVEL[pending[-1].meaning] >= down_to:
            right, left = terms.pop(), terms.pop()
            terms.append(w.Operator(left.span.to(right.span), pending.pop(), (left, right)))

    for sign, operand in zip(signs, operands[1:], strict=True):
        reduce(_LEVEL[sign.meaning])
        pending.append(sign)
        is_number = isinstance(operand.atom, n.Constant) and type(operand.atom.value) is not str
        if sign.meaning in (Op.MULTIPLY, Op.DIVIDE) or is_number:
            operand = _doubting_conversion(operand)
        operand, rest = operand.split() if sign.meaning is Op.DIVIDE else (operand, ())
        terms.append(_term(operand, start, follows_operator=True))
        if rest:
            reduce(_LEVEL[Op.DIVIDE])
            quotient = _suffixed(terms.pop(), rest[:1], start, follows_operator=False)
            terms.append(_suffixed(quotient, rest[1:], start, follows_operator=bool(pending)))
    reduce(0)
    return terms[0]


def _with_powers_as_suffixes(
    operands: Sequence[Operand], signs: Sequence[Sign], start: Span
) -> tuple[list[Operand], list[Sign]]:
    """From the right, so that `2^3^2` is `2^(3^2)`."""
    kept_operands, kept_signs = [operands[-1]], []
    for operand, sign in zip(operands[-2::-1], signs[::-1], strict=True):
        if sign.meaning in _LEVEL:
            kept_signs.append(sign)
        else:
            exponent, rest = kept_operands.pop().split()
            power = _power(sign, _term(exponent, start, follows_operator=True))
            operand = operand._replace(suffixes=[*operand.suffixes, power, *rest])
        kept_operands.append(operand)
    return kept_operands[::-1], kept_signs[::-1]


def _power(sign: Sign, exponent: n.Expression) -> Suffix:
    return Suffix(sign.span.to(exponent.span), lambda base, whole: w.Operator(whole, sign, (base, exponent)))


def _doubting_conversion(operand: Operand) -> Operand:
    """Only straight after the atom: in `2 × s の i 文字目を整数型に変換した値`, it is the character's."""
    if not operand.suffixes or operand.suffixes[0].reach is not Reach.CONVERSION:
        return operand
    return operand._replace(suffixes=[operand.suffixes[0]._replace(reach=Reach.UNCLEAR), *operand.suffixes[1:]])


def _term(operand: Operand, start: Span, *, follows_operator: bool) -> n.Expression:
    if not (operand.prefixes or operand.suffixes):
        return operand.atom
    is_signed = any(sign.meaning in (Op.NEGATE, Op.PLUS) for sign in operand.prefixes)
    value = _suffixed(operand.atom, operand.suffixes, start, follows_operator=follows_operator or is_signed)
    for sign in reversed(operand.prefixes):
        value = w.Operator(sign.span.to(value.span), sign, (value,))
    return value


def _fills_a_box(words: Span) -> bool:
    """Whether they are the whole of an answer. The box then shows how far they reach."""
    blanks = {piece.origin.blank for piece in words.pieces}
    before, after = words._replace(start=0, end=words.start), words._replace(start=words.end, end=len(words.text))
    beside = {piece.origin.blank for piece in (*before.pieces[-1:], *after.pieces[:1]) if piece.text.strip()}
    return len(blanks) == 1 and blanks.isdisjoint({None, *beside})


def _suffixed(term: n.Expression, suffixes: Sequence[Suffix], start: Span, *, follows_operator: bool) -> n.Expression:
    for suffix in suffixes:
        is_unclear = follows_operator and suffix.reach in (Reach.ROUNDING, Reach.UNCLEAR)
        if is_unclear and not _fills_a_box(term.span.to(suffix.span)):
            before = Span(start.text, start.start, term.span.start).shown
            operand, phrase = term.span.shown, suffix.span.shown
            raise PseudoError.of(
                "syntax.unclear-reach",
                suffix.span.place,
                phrase=phrase,
                wide=f"({before} {operand}) {phrase}",
                narrow=f"{before} ({operand} {phrase})",
            )
        term = suffix.apply(term, term.span.to(suffix.span))
    return term
