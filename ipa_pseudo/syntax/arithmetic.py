"""Group operators by precedence, and decide what each の… phrase covers."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from ..diagnostics import PseudoError
from ..source import Span
from . import nodes as n

# From the loosest to the tightest.
_LEVELS = (
    {"∨": "bit_or"},
    {"▽": "bit_xor", "xor": "bit_xor"},
    {"∧": "bit_and"},
    {"<<": "shift_left", ">>": "shift_right"},
    {"+": "add", "-": "subtract"},
    {"*": "multiply", "/": "divide", "%": "remainder", "mod": "remainder", "div": "quotient"},
)
_OPERATORS = {sign: (level, name) for level, signs in enumerate(_LEVELS) for sign, name in signs.items()}
_PREFIXES = {"-": "negate", "+": "plus", "not": "not", "!": "not", "√": "sqrt"}

Reach = Literal["operand", "division", "rounding", "conversion", "unclear"]


class Suffix(NamedTuple):
    """Something written after an operand. `apply` takes the operand and the span of the two together.

    `reach` says what it covers after an operator: the `operand` alone; the `division` just before it, which it needs;
    that division if there is one (`rounding`); or, for `unclear`, either the operand or more, so it is refused.
    A `conversion` is unclear after `×` or `÷`, or on a number written out: there it could be meant for the result.
    """

    span: Span
    apply: Callable[[n.Expression, Span], n.Expression]
    reach: Reach = "operand"


class Operand(NamedTuple):
    prefixes: Sequence[tuple[str, Span]]
    atom: n.Expression
    atom_span: Span  # with its brackets
    suffixes: Sequence[Suffix]


class _Term(NamedTuple):
    value: n.Expression
    span: Span


def combine(operands: Sequence[Operand], signs: Sequence[str]) -> n.Expression:
    start = operands[0].prefixes[0][1] if operands[0].prefixes else operands[0].atom_span
    terms = [_term(operands[0], start, follows_operator=False)]
    pending: list[str] = []

    def reduce(down_to: int) -> None:
        while pending and _OPERATORS[pending[-1]][0] >= down_to:
            right, left = terms.pop(), terms.pop()
            span = left.span.to(right.span)
            terms.append(_Term(n.Operation(span, _OPERATORS[pending.pop()][1], (left.value, right.value)), span))

    for sign, operand in zip(signs, operands[1:], strict=True):
        reduce(_OPERATORS[sign][0])
        pending.append(sign)
        if sign in "*/" or (isinstance(operand.atom, n.Constant) and type(operand.atom.value) is not str):
            operand = _doubting_conversion(operand)
        taking = (at for at, suffix in enumerate(operand.suffixes) if suffix.reach in ("division", "rounding"))
        cut = next(taking, None) if sign == "/" else None
        terms.append(_term(operand._replace(suffixes=operand.suffixes[:cut]), start, follows_operator=True))
        if cut is not None:
            reduce(_OPERATORS[sign][0])
            quotient = _suffixed(terms.pop(), operand.suffixes[cut : cut + 1], start, follows_operator=False)
            terms.append(_suffixed(quotient, operand.suffixes[cut + 1 :], start, follows_operator=bool(pending)))
    reduce(0)
    return terms[0].value


def _doubting_conversion(operand: Operand) -> Operand:
    """Only straight after the atom: in `2 × s の i 文字目を整数型に変換した値`, it is the character's."""
    if not operand.suffixes or operand.suffixes[0].reach != "conversion":
        return operand
    return operand._replace(suffixes=[operand.suffixes[0]._replace(reach="unclear"), *operand.suffixes[1:]])


def _term(operand: Operand, start: Span, *, follows_operator: bool) -> _Term:
    is_signed = any(sign in "+-" for sign, _ in operand.prefixes)
    atom = _Term(operand.atom, operand.atom_span)
    value, span = _suffixed(atom, operand.suffixes, start, follows_operator=follows_operator or is_signed)
    for sign, sign_span in reversed(operand.prefixes):
        span = sign_span.to(span)
        if sign == "-" and isinstance(value, n.Constant) and type(value.value) in (int, float):
            assert isinstance(value.value, int | float)
            value = n.Constant(span, -value.value)
        else:
            value = n.Operation(span, _PREFIXES[sign], (value,))
    return _Term(value, span)


def _suffixed(term: _Term, suffixes: Sequence[Suffix], start: Span, *, follows_operator: bool) -> _Term:
    for suffix in suffixes:
        if follows_operator and suffix.reach in ("rounding", "unclear"):
            before = Span(start.text, start.start, term.span.start).shown
            operand, phrase = term.span.shown, suffix.span.shown
            raise PseudoError.of(
                "syntax.unclear-reach",
                suffix.span.place,
                phrase=phrase,
                wide=f"({before} {operand}) {phrase}",
                narrow=f"{before} ({operand} {phrase})",
            )
        span = term.span.to(suffix.span)
        term = _Term(suffix.apply(term.value, span), span)
    return term
