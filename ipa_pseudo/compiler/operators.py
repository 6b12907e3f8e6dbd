"""Use Python's own operator wherever the types prove that it means the same as the checked one.

An undefined operand, a zero divisor or an index past the end needs no test: Python raises, and the site's replay finds
the cause. What Python would let through (a huge or negative result) gets a guard that falls back to the runtime.
"""

import ast
from collections.abc import Sequence

from ..analysis.operations import result_of
from ..analysis.types import ARRAY, BOOLEAN, GROWING, INTEGER, NUMBER, OBJECT, REAL, STRING, UNBOUNDED, UNDEFINED
from ..runtime.limits import FREE_CHARACTERS, ORDINARY
from . import templates as py
from .context import Context, Operand

_ARITHMETIC = {"add": "a + b", "subtract": "a - b", "multiply": "a * b"}
_DIVISIONS = {"quotient": "a // b", "divide_dropping_fraction": "a // b", "remainder": "a % b"}
_ORDERINGS = {"less": "a < b", "at_most": "a <= b", "greater": "a > b", "at_least": "a >= b"}
_ON_INTEGERS = {
    "is_divisible": "a % b == 0",
    "is_even": "a % 2 == 0",
    "is_odd": "a % 2 == 1",
    "bit_and": "a & b",
    "bit_or": "a | b",
    "bit_xor": "a ^ b",
}
_UNDEFINED_TESTS = {"is_undefined": "a is None", "is_defined": "a is not None"}
_ON_NUMBERS = {"negate": "-a", "abs": "abs(a)"}
_ON_SEQUENCES = {"length": "len(a)", "is_empty": "len(a) == 0"}
_ONE_DIGIT = (1 << 30) - 1  # CPython has a faster comparison for integers up to this
SEQUENCE = ARRAY | GROWING | STRING


def native(context: Context, name: str, operands: Sequence[Operand]) -> ast.expr | None:
    """None if only the runtime's checked operation will do."""

    def all_are(kinds: int) -> bool:
        return all(operand.type.is_only_or_undefined(kinds) for operand in operands)

    if name in _ARITHMETIC and all_are(NUMBER):
        return _arithmetic(context, name, *operands)
    if name == "add" and all_are(STRING):
        guarded = "t if len(t := joined) <= free else sized_string(t)"
        return py.expression(guarded, t=context.temporary(), joined=_plain("a + b", operands), free=FREE_CHARACTERS)
    if name in _DIVISIONS and all_are(INTEGER):
        return _division(context, name, *operands)
    if name in _ORDERINGS and (all_are(NUMBER) or all_are(STRING)):
        return _plain(_ORDERINGS[name], operands)
    if name in ("equal", "not_equal"):
        return _equality(name, *operands)
    if name in _UNDEFINED_TESTS and not operands[0].type.may_be(GROWING):
        return _plain(_UNDEFINED_TESTS[name], operands)
    if name in _ON_INTEGERS and all_are(INTEGER) and all(operand.type.growth < UNBOUNDED for operand in operands):
        return _plain(_ON_INTEGERS[name], operands)
    if name in _ON_NUMBERS and all_are(NUMBER):
        return _plain(_ON_NUMBERS[name], operands)
    if name in _ON_SEQUENCES and all_are(SEQUENCE):
        return _plain(_ON_SEQUENCES[name], operands)
    if name == "character" and operands[0].type.is_only_or_undefined(SEQUENCE):
        return subscript(*operands, base=1) if operands[1].type.is_only_or_undefined(INTEGER) else None
    return None


def subscript(sequence: Operand, index: Operand, *, base: int) -> ast.expr:
    return py.expression("sequence[offset]", offset=offset(index, base), sequence=sequence.code)


def offset(index: Operand, base: int) -> ast.expr:
    """Python would count a negative offset from the end. None in its place makes Python raise instead."""
    is_in_range = index.type.low >= base
    match index.code:
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, ast.Constant(int(amount))) if is_in_range or isinstance(
            left, ast.Name
        ):
            first: ast.expr = left  # a[i ＋ 1] is Python's a[i]
            again: ast.expr = left
            base += amount if isinstance(sign, ast.Sub) else -amount
        case _:
            again = index.code if is_in_range else index.again
            first = index.code
    ready = index.less_one(again) if base == 1 else None
    shifted, again = ("i", ready) if ready else ("i - base" if base else "i", again)
    return py.expression(
        shifted if is_in_range else f"{shifted} if first >= base else None", i=again, first=first, base=base
    )


def _plain(template: str, operands: Sequence[Operand]) -> ast.expr:
    return py.expression(template, **{hole: operand.code for hole, operand in zip("ab", operands, strict=False)})


def _checked(name: str, a: Operand, b: Operand) -> ast.expr:
    return py.call(f"op_{name}", a.again, b.again)


def _arithmetic(context: Context, name: str, a: Operand, b: Operand) -> ast.expr:
    result = result_of(name, (a.type, b.type))
    if not result.may_be(REAL) and result.growth < UNBOUNDED:
        return _plain(_ARITHMETIC[name], (a, b))
    checked = _checked(name, a, b)
    bound = ORDINARY if result.may_be(INTEGER) else 1e300
    is_natural = result.low >= 0 and not result.may_be(REAL)
    guard = f"(t := plain) < {_ONE_DIGIT} or t < high" if is_natural else "low < (t := plain) < high"
    plain = _plain(_ARITHMETIC[name], (a, b))
    return py.expression(
        f"t if {guard} else checked", t=context.temporary(), plain=plain, checked=checked, low=-bound, high=bound
    )


def _division(context: Context, name: str, a: Operand, b: Operand) -> ast.expr:
    """Python rounds down and the pseudocode toward zero, so they agree only when nothing is negative."""
    guards = [
        guard
        for guard, is_needed in (
            ("a >= 0", a.type.low < 0),
            ("b > 0", b.type.low < 0),
            ("a < high", a.type.growth >= UNBOUNDED),
        )
        if is_needed
    ]
    if not guards:
        return _plain(_DIVISIONS[name], (a, b))
    checked = _checked(name, a, b)
    holes = {"a": a.again, "b": b.again, "checked": checked, "plain": _plain(_DIVISIONS[name], (a, b))}
    if a.is_stable and b.is_stable:
        return py.expression(f"plain if {' and '.join(guards)} else checked", high=ORDINARY, **holes)
    template = f"t if (t := plain) is not None and {' and '.join(guards)} else checked"
    return py.expression(template, t=context.temporary(), high=ORDINARY, **holes)


def _equality(name: str, a: Operand, b: Operand) -> ast.expr | None:
    kinds = a.type.kinds | b.type.kinds
    is_equal = name == "equal"
    if any(not kinds & ~(alike | UNDEFINED) for alike in (STRING, BOOLEAN, OBJECT)) or not kinds & ~NUMBER:
        return _plain("a == b" if is_equal else "a != b", (a, b))
    if kinds & ~(NUMBER | UNDEFINED):
        return None
    # The answer is Python's, but comparing an undefined value with a number earns a warning.
    checked = _checked(name, a, b)
    unset = " or ".join(
        f"{hole} is None" for hole, each in zip("ab", (a, b), strict=True) if each.type.may_be(UNDEFINED)
    )
    template = f"plain or ({unset}) and checked" if is_equal else f"plain and (not ({unset}) or checked)"
    return py.expression(
        template, a=a.again, b=b.again, checked=checked, plain=_plain("a == b" if is_equal else "a != b", (a, b))
    )
