"""The operations on arrays, strings, stacks and queues."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...analysis import lowered as n
from ...analysis.types import ARRAY, BITS, GROWING, NUMBER, OBJECT, STRING
from ...runtime.operations import Op
from .arithmetic import text_of
from .code import Code, binary, call, refusal, signed
from .effects import has_calls

if TYPE_CHECKING:
    from .arithmetic import Rule
    from .expressions import Expressions


def _suffixed(suffix: str) -> Rule:
    return lambda expressions, node: expressions.value(*node.operands).then(suffix)


def _called(function: str) -> Rule:
    return lambda expressions, node: call(function, *map(expressions.value, node.operands))


def _measure(expressions: Expressions, node: n.Operation) -> Code:
    code = expressions.value(*node.operands)
    if expressions.kinds.is_a(NUMBER | BITS, *node.operands):
        return code
    if not expressions.kinds.is_a(~(NUMBER | BITS), *node.operands):
        raise refusal("python.mixed-kinds", node)
    return call("len", code)


def _column_count(expressions: Expressions, node: n.Operation) -> Code:
    (table,) = node.operands
    code = expressions.value(table)
    if expressions.kinds.has_empty_arrays or has_calls(table):
        return expressions.context.helper("column_count", code)
    return call("len", code.then("[0]"))


def _sum(expressions: Expressions, node: n.Operation) -> Code:
    kinds, (array, *position) = expressions.kinds, node.operands
    code, items = expressions.value(array), kinds.elements(kinds.of(array))
    if position:
        if expressions.is_out_of_range(n.Index(node.span, array, position[0])):
            raise refusal("python.out-of-range", node)
        offset, items = expressions.offset_of(position[0], expressions.context.base), kinds.elements(items)
        if node.op is Op.COLUMN_SUM:
            if has_calls(*position):
                raise refusal("python.call-in-size", node)
            row = expressions.context.temporary("row")
            return call("sum", f"{row}[{offset}] for {row} in {code}")
        code = code.then(f"[{offset}]")
    return expressions.context.helper("total_of", code) if items.may_be(ARRAY) else call("sum", code)


def _character(expressions: Expressions, node: n.Operation) -> Code:
    sequence, position = node.operands
    offset = expressions.offset_of(position, 1) if node.op is Op.CHARACTER else signed("-", expressions.whole(position))
    return expressions.value(sequence).then(f"[{offset}]")


def _substring(expressions: Expressions, node: n.Operation) -> Code:
    text, first, last = node.operands
    start = expressions.offset_of(first, 1).text
    is_to_end = isinstance(last, n.Operation) and last.op is Op.LENGTH and last.operands == (text,)
    stop = "" if is_to_end else expressions.shifted(last, 0).text
    return expressions.value(text).then(f"[{'' if start == '0' else start}:{stop}]")


def _last_characters(expressions: Expressions, node: n.Operation) -> Code:
    text, count = node.operands
    code, length = expressions.value(text), expressions.whole(count)
    if expressions.kinds.are_whole(count) and expressions.kinds.of(count).low > 0:
        return code.then(f"[{signed('-', length)}:]")
    return code.then(f"[::-1][:{length}][::-1]")  # [-0:] would be all of it


def _dequeue(expressions: Expressions, node: n.Operation) -> Code:
    known, code = expressions.kinds.of(*node.operands), expressions.value(*node.operands)
    if node.op is Op.TAKE:
        return expressions.context.helper("take_from", code)
    if known.may_be(OBJECT) and known.may_be(ARRAY):
        raise refusal("python.mixed-kinds", node)
    return code.then(".dequeue()" if known.may_be(OBJECT) else ".pop(0)")


def _at_position(expressions: Expressions, node: n.Operation) -> Code:
    array, offset = expressions.value(node.operands[0]), expressions.offset_of(node.operands[1], 1)
    return array.then(f".pop({offset})" if node.op is Op.REMOVE_AT else f".insert({offset}, {array.then('.pop()')})")


def _sort(expressions: Expressions, node: n.Operation) -> Code:
    array, direction = node.operands
    order = ["reverse=True"] if isinstance(direction, n.Constant) and direction.value == -1 else []
    code = expressions.value(array)
    return call("sorted", code, *order) if node.op is Op.SORTED else code.then(call(".sort", *order).text)


def _copy(expressions: Expressions, node: n.Operation) -> Code:
    known, code = expressions.kinds.of(*node.operands), expressions.value(*node.operands)
    if node.op is Op.COPY:
        return expressions.copy(code, known) if known.may_be(ARRAY) else code
    return (code if expressions.kinds.is_flat(*node.operands) else expressions.copy(code, known)).then("[::-1]")


def _concatenate(expressions: Expressions, node: n.Operation) -> Code:
    kinds, (a, b) = expressions.kinds, node.operands
    if kinds.is_a(NUMBER | BITS | STRING, a, b):
        return binary(text_of(expressions, a), "+", text_of(expressions, b))
    if not (kinds.is_a(ARRAY | GROWING, a) or kinds.is_a(ARRAY | GROWING, b)):
        raise refusal("python.mixed-kinds", node)
    joined = binary(expressions.value(a), "+", expressions.value(b))
    return joined if kinds.is_flat(a) and kinds.is_flat(b) else expressions.context.helper("copied", joined)


RULES: dict[Op, Rule] = {
    Op.LENGTH: _called("len"),
    Op.ROW_COUNT: _called("len"),
    Op.MAX: _called("max"),
    Op.MIN: _called("min"),
    Op.FIRST: _suffixed("[0]"),
    Op.LAST: _suffixed("[-1]"),
    Op.TOP: _suffixed("[-1]"),
    Op.POP: _suffixed(".pop()"),
    Op.ONE_CHARACTER: lambda expressions, node: expressions.value(*node.operands),
    Op.MEASURE: _measure,
    Op.COLUMN_COUNT: _column_count,
    Op.SUBSTRING: _substring,
    Op.LAST_CHARACTERS: _last_characters,
    Op.CONCATENATE: _concatenate,
    **dict.fromkeys((Op.SUM, Op.ROW_SUM, Op.COLUMN_SUM), _sum),
    **dict.fromkeys((Op.CHARACTER, Op.FROM_END), _character),
    **dict.fromkeys((Op.DEQUEUE, Op.TAKE), _dequeue),
    **dict.fromkeys((Op.REMOVE_AT, Op.MOVE_LAST), _at_position),
    **dict.fromkeys((Op.SORT, Op.SORTED), _sort),
    **dict.fromkeys((Op.COPY, Op.REVERSED), _copy),
}
