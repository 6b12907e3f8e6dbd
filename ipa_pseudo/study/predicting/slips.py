"""The values that a careless reading of an expression gives."""

from collections.abc import Iterator, Mapping

from ...analysis import lowered as n
from ...runtime import Op, Value
from .peeking import Peek, applied

_CONFUSED = {
    Op.ADD: (Op.SUBTRACT, "足すところを引くと"),
    Op.SUBTRACT: (Op.ADD, "引くところを足すと"),
    Op.MULTIPLY: (Op.ADD, "掛けるところを足すと"),
    Op.POWER: (Op.MULTIPLY, "累乗を掛け算と取り違えると"),
    Op.QUOTIENT: (Op.REMAINDER, "商を余りと取り違えると"),
    Op.DIVIDE_DROPPING_FRACTION: (Op.REMAINDER, "商を余りと取り違えると"),
    Op.REMAINDER: (Op.QUOTIENT, "余りを商と取り違えると"),
    Op.BIT_AND: (Op.BIT_OR, "論理積を論理和と取り違えると"),
    Op.BIT_OR: (Op.BIT_AND, "論理和を論理積と取り違えると"),
    Op.BIT_XOR: (Op.BIT_OR, "排他的論理和を論理和と取り違えると"),
    Op.SHIFT_LEFT: (Op.SHIFT_RIGHT, "シフトの向きを取り違えると"),
    Op.SHIFT_RIGHT: (Op.SHIFT_LEFT, "シフトの向きを取り違えると"),
    Op.MAX: (Op.MIN, "最大と最小を取り違えると"),
    Op.MIN: (Op.MAX, "最小と最大を取り違えると"),
}


def slips_in(
    formula: n.Expression, target: n.Expression | None, peek: Peek, earlier: Mapping[str, Value]
) -> Iterator[tuple[Value, str]]:
    """Each with the sentence that names it. `earlier` has the value that a variable held before its present one."""
    for part in n.walk(formula):
        for misread, value, slip in _misreadings(part, peek, earlier):
            yield peek.taking({misread: value}).value(formula), f"{slip}、この値になります。"
    if target:
        yield peek.value(target), "これは、この行を実行する前の値です。"


def _misreadings(part: n.Node, peek: Peek, earlier: Mapping[str, Value]) -> Iterator[tuple[n.Node, Value, str]]:
    match part:
        case n.Name(name=name) if isinstance(earlier.get(name), int | float | str):
            yield part, earlier[name], f"{name} の一つ前の値を使うと"
        case n.Index(index=index) | n.Operation(op=Op.CHARACTER, operands=(_, index)):
            for shift, side in ((-1, "前"), (1, "後ろ")):
                yield index, applied(Op.ADD.function, peek.value(index), shift), f"一つ{side}を読むと"
        case n.Field(owner=owner):
            yield part, peek.value(owner), f".{part.name} をたどり忘れると"
        case n.Operation(op=op, operands=operands) if op in _CONFUSED:
            values, (other, slip) = list(map(peek.value, operands)), _CONFUSED[op]
            if op is Op.ADD and all(isinstance(value, str) for value in values):
                yield part, "".join(reversed(values)), "逆の順につなぐと"
            else:
                yield part, applied(other.function, *values), slip
