"""Use Python's own operator wherever the types prove that it means the same as the checked one.

An undefined operand, a zero divisor or an index past the end needs no test: Python raises, and the site's replay finds
the cause. What Python would let through (a huge or negative result) gets a guard that falls back to the runtime.
"""

import ast
from collections.abc import Sequence

from ..analysis.operations import result_of
from ..analysis.types import ARRAY, BOOLEAN, GROWING, INTEGER, NUMBER, OBJECT, REAL, STRING, UNBOUNDED, UNDEFINED
from ..runtime.limits import FREE_CHARACTERS, ORDINARY
from ..runtime.operations import Op
from . import templates as py
from .context import Context, Operand

_ARITHMETIC = {Op.ADD: "a + b", Op.SUBTRACT: "a - b", Op.MULTIPLY: "a * b"}
_DIVISIONS = {Op.QUOTIENT: "a // b", Op.DIVIDE_DROPPING_FRACTION: "a // b", Op.REMAINDER: "a % b"}
_ORDERINGS = {Op.LESS: "a < b", Op.AT_MOST: "a <= b", Op.GREATER: "a > b", Op.AT_LEAST: "a >= b"}
_ON_INTEGERS = {
    Op.IS_DIVISIBLE: "a % b == 0",
    Op.IS_EVEN: "a % 2 == 0",
    Op.IS_ODD: "a % 2 == 1",
    Op.BIT_AND: "a & b",
    Op.BIT_OR: "a | b",
    Op.BIT_XOR: "a ^ b",
}
_UNDEFINED_TESTS = {Op.IS_UNDEFINED: "a is None", Op.IS_DEFINED: "a is not None"}
_ON_NUMBERS = {Op.NEGATE: "-a", Op.ABS: "abs(a)"}
_ON_SEQUENCES = {Op.LENGTH: "len(a)", Op.IS_EMPTY: "len(a) == 0"}
_ONE_DIGIT = (1 << 30) - 1  # CPython has a faster comparison for integers up to this
SEQUENCE = ARRAY | GROWING | STRING


def native(context: Context, op: Op, operands: Sequence[Operand]) -> ast.expr | None:
    """None if only the runtime's checked operation will do."""

    def all_are(kinds: int) -> bool:
        return all(operand.type.is_only_or_undefined(kinds) for operand in operands)

    if op in _ARITHMETIC and all_are(NUMBER):
        return _arithmetic(context, op, *operands)
    if op in (Op.ADD, Op.CONCATENATE) and all_are(STRING):
        guarded = "t if len(t := joined) <= free else sized_string(t)"
        return py.expression(guarded, t=context.temporary(), joined=_plain("a + b", operands), free=FREE_CHARACTERS)
    if op in _DIVISIONS and all_are(INTEGER):
        return _division(context, op, *operands)
    if op in _ORDERINGS and (all_are(NUMBER) or all_are(STRING)):
        return _plain(_ORDERINGS[op], operands)
    if op in (Op.EQUAL, Op.NOT_EQUAL):
        return _equality(op, *operands)
    if op in _UNDEFINED_TESTS and not operands[0].type.may_be(GROWING):
        return _plain(_UNDEFINED_TESTS[op], operands)
    if op in _ON_INTEGERS and all_are(INTEGER) and all(operand.type.growth < UNBOUNDED for operand in operands):
        return _plain(_ON_INTEGERS[op], operands)
    if op in _ON_NUMBERS and all_are(NUMBER):
        return _plain(_ON_NUMBERS[op], operands)
    if op in _ON_SEQUENCES and all_are(SEQUENCE):
        return _plain(_ON_SEQUENCES[op], operands)
    if op is Op.CHARACTER and operands[0].type.is_only_or_undefined(SEQUENCE):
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


def _checked(op: Op, a: Operand, b: Operand) -> ast.expr:
    return py.call(op.python_name, a.again, b.again)


def _arithmetic(context: Context, op: Op, a: Operand, b: Operand) -> ast.expr:
    result = result_of(op, (a.type, b.type))
    if not result.may_be(REAL) and result.growth < UNBOUNDED:
        return _plain(_ARITHMETIC[op], (a, b))
    checked = _checked(op, a, b)
    bound = ORDINARY if result.may_be(INTEGER) else 1e300
    is_natural = result.low >= 0 and not result.may_be(REAL)
    guard = f"(t := plain) < {_ONE_DIGIT} or t < high" if is_natural else "low < (t := plain) < high"
    plain = _plain(_ARITHMETIC[op], (a, b))
    return py.expression(
        f"t if {guard} else checked", t=context.temporary(), plain=plain, checked=checked, low=-bound, high=bound
    )


def _division(context: Context, op: Op, a: Operand, b: Operand) -> ast.expr:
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
        return _plain(_DIVISIONS[op], (a, b))
    checked = _checked(op, a, b)
    holes = {"a": a.again, "b": b.again, "checked": checked, "plain": _plain(_DIVISIONS[op], (a, b))}
    if a.is_stable and b.is_stable:
        return py.expression(f"plain if {' and '.join(guards)} else checked", high=ORDINARY, **holes)
    template = f"t if (t := plain) is not None and {' and '.join(guards)} else checked"
    return py.expression(template, t=context.temporary(), high=ORDINARY, **holes)


def _equality(op: Op, a: Operand, b: Operand) -> ast.expr | None:
    kinds = a.type.kinds | b.type.kinds
    is_equal = op is Op.EQUAL
    if any(not kinds & ~(alike | UNDEFINED) for alike in (STRING, BOOLEAN, OBJECT)) or not kinds & ~NUMBER:
        return _plain("a == b" if is_equal else "a != b", (a, b))
    if kinds & ~(NUMBER | UNDEFINED):
        return None
    # The answer is Python's, but comparing an undefined value with a number earns a warning.
    checked = _checked(op, a, b)
    unset = " or ".join(
        f"{hole} is None" for hole, each in zip("ab", (a, b), strict=True) if each.type.may_be(UNDEFINED)
    )
    template = f"plain or ({unset}) and checked" if is_equal else f"plain and (not ({unset}) or checked)"
    return py.expression(
        template, a=a.again, b=b.again, checked=checked, plain=_plain("a == b" if is_equal else "a != b", (a, b))
    )
