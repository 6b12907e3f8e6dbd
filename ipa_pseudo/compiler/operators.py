"""Use Python's own operator wherever the types prove that it means the same as the checked one.

An undefined operand, a zero divisor or an index past the end needs no test: Python raises, and the site's replay finds
the cause. What Python would let through (a huge or negative result) gets a guard that falls back to the runtime.
"""

import ast
from collections.abc import Sequence

from ..analysis.operations import divides_exactly, result_of
from ..analysis.types import ARRAY, BOOLEAN, GROWING, INTEGER, NUMBER, OBJECT, REAL, STRING, UNBOUNDED, UNDEFINED
from ..runtime.limits import FREE_CHARACTERS, LARGE
from ..runtime.operations import Op
from . import templates as py
from .context import Context, Operand

ARITHMETIC = {Op.ADD: "a + b", Op.SUBTRACT: "a - b", Op.MULTIPLY: "a * b"}
_DIVISIONS = (Op.QUOTIENT, Op.DIVIDE_DROPPING_FRACTION, Op.REMAINDER)
_ORDERINGS = {Op.LESS: "a < b", Op.AT_MOST: "a <= b", Op.GREATER: "a > b", Op.AT_LEAST: "a >= b"}
_PARITIES = {Op.IS_EVEN: "a & 1 == 0", Op.IS_ODD: "a & 1 == 1"}
_ON_BITS = {Op.BIT_AND: "a & b", Op.BIT_OR: "a | b", Op.BIT_XOR: "a ^ b"}
_UNDEFINED_TESTS = {Op.IS_UNDEFINED: "a is None", Op.IS_DEFINED: "a is not None"}
_ON_NUMBERS = {Op.NEGATE: "-a", Op.ABS: "abs(a)"}
_ON_SEQUENCES = {Op.LENGTH: "len(a)", Op.IS_EMPTY: "len(a) == 0"}
ONE_DIGIT = (1 << 30) - 1  # CPython has a faster comparison for integers up to this
_NOT_LARGE = f"({{}} < {ONE_DIGIT} or a < {LARGE})"
_NOT_LARGE_NEGATIVE = f"({{}} > -{ONE_DIGIT} or a > -{LARGE})"
SEQUENCE = ARRAY | GROWING | STRING


def native(context: Context, op: Op, operands: Sequence[Operand]) -> ast.expr | None:
    """None if only the runtime's checked operation will do."""

    def all_are(kinds: int) -> bool:
        return all(operand.type.is_only_or_undefined(kinds) for operand in operands)

    if op in ARITHMETIC and all_are(NUMBER):
        return _arithmetic(context, op, *operands)
    if op in (Op.ADD, Op.CONCATENATE) and all_are(STRING):
        guarded = "t if len(t := joined) <= free else sized_string(t)"
        return py.expression(guarded, t=context.temporary(), joined=_plain("a + b", operands), free=FREE_CHARACTERS)
    if op in _DIVISIONS and all_are(INTEGER):
        return _division(context, op, *operands)
    if op is Op.DIVIDE and all_are(INTEGER) and divides_exactly(*(operand.type for operand in operands)):
        return _exact_division(context, op, *operands)
    if op in _ORDERINGS and (all_are(NUMBER) or all_are(STRING)):
        return _plain(_ORDERINGS[op], operands)
    if op in (Op.EQUAL, Op.NOT_EQUAL):
        return _equality(op, *operands)
    if op in _UNDEFINED_TESTS and not operands[0].type.may_be(GROWING):
        return _plain(_UNDEFINED_TESTS[op], operands)
    if op is Op.IS_DIVISIBLE and all_are(INTEGER):
        return _exact_division(context, op, *operands)
    if op in _PARITIES and all_are(INTEGER):
        return _plain(_PARITIES[op], operands)
    if op in _ON_BITS and all_are(INTEGER) and all(operand.type.growth < UNBOUNDED for operand in operands):
        return _plain(_ON_BITS[op], operands)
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
        shifted if is_in_range else f"None if first < base else {shifted}", i=again, first=first, base=base
    )


def _plain(template: str, operands: Sequence[Operand]) -> ast.expr:
    return py.expression(template, **{hole: operand.code for hole, operand in zip("ab", operands, strict=False)})


def _checked(op: Op, a: Operand, b: Operand) -> ast.expr:
    return py.call(op.python_name, a.again, b.again)


def _checked_unless(guard: str, fast: str) -> str:
    """The usual case comes last, where it needs no jump to the end."""
    return f"checked if not ({guard}) else {fast}"


def _arithmetic(context: Context, op: Op, a: Operand, b: Operand) -> ast.expr:
    result = result_of(op, (a.type, b.type))
    if not result.may_be(REAL) and result.growth < UNBOUNDED:
        return _plain(ARITHMETIC[op], (a, b))
    t = context.temporary()
    is_charged_by_result = not result.may_be(REAL) and (op is not Op.MULTIPLY or a.type.growth < UNBOUNDED)
    checked = py.call("sized_integer", t) if is_charged_by_result else _checked(op, a, b)
    bound: float = LARGE
    if result.may_be(REAL):
        bound = float(LARGE) if result.may_be(INTEGER) else 1e300  # two reals compare fastest
        guard = "low < (t := plain) < high"
    elif result.low >= 0:
        guard = f"(t := plain) < {ONE_DIGIT} or t < high"
    else:
        guard = f"(t := plain) < {ONE_DIGIT} and t > -{ONE_DIGIT} or low < t < high"
    plain = _plain(ARITHMETIC[op], (a, b))
    return py.expression(_checked_unless(guard, "t"), t=t, plain=plain, checked=checked, low=-bound, high=bound)


def _division(context: Context, op: Op, a: Operand, b: Operand) -> ast.expr:
    """Python rounds down and the pseudocode toward zero, so they agree only when nothing is negative."""
    is_parity = op is Op.REMAINDER and isinstance(b.code, ast.Constant) and b.code.value == 2
    guards = ["{} >= 0"] * (a.type.low < 0) + [_NOT_LARGE] * (a.type.growth >= UNBOUNDED and not is_parity)
    return _guarded(context, op, a, b, guards + ["b > 0"] * (b.type.low < 0))


def _exact_division(context: Context, op: Op, a: Operand, b: Operand) -> ast.expr:
    """For a division that is the same in Python whatever the signs."""
    guards = [_NOT_LARGE] + [_NOT_LARGE_NEGATIVE] * (a.type.low < 0)
    return _guarded(context, op, a, b, guards if a.type.growth >= UNBOUNDED else [])


def _guarded(context: Context, op: Op, a: Operand, b: Operand, guards: Sequence[str]) -> ast.expr:
    """Python's division if the guards hold. In them, {} stands for the dividend."""
    if not guards:
        return _plain(_division_by(op, b.code), (a, b))
    checked = _checked(op, a, b)
    template, test = _division_by(op, b.code), " and ".join(guards)
    holes = {"a": a.again, "b": b.again, "checked": checked, "first": a.code}
    if b.is_stable and (a.is_stable or "{}" in test):
        test = test.replace("{}", "first", 1).replace("{}", "a")
        return py.expression(_checked_unless(test, template), **holes)
    guarded = f"t if (t := plain) is not None and {test.replace('{}', 'a')} else checked"
    return py.expression(guarded, t=context.temporary(), plain=_plain(template, (a, b)), **holes)


def _division_by(op: Op, divisor: ast.expr) -> str:
    """Shifts and masks are faster than dividing by a power of two."""
    match divisor:
        case ast.Constant(int(value)) if value > 1 and value.bit_count() == 1:
            rest, quotient = f"a & {value - 1}", f"a >> {value.bit_length() - 1}"
        case _:
            rest, quotient = "a % b", "a // b"
    return {Op.REMAINDER: rest, Op.IS_DIVISIBLE: f"{rest} == 0"}.get(op, quotient)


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
