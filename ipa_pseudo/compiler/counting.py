"""Recognise a `while` whose last statement steps a counter, as `j ← j ＋ k` does.

If nothing else assigns the counter or leaves the loop, the passes can be counted from it, not charged one by one.
"""

from typing import NamedTuple

from ..analysis import lowered as n
from ..analysis.flow import names_changed_by
from ..analysis.types import INDEX_LIKE, INTEGER, UNBOUNDED, Type
from ..runtime.operations import Op
from .expressions import Expressions

_DIRECTIONS = {Op.AT_MOST: Op.ADD, Op.LESS: Op.ADD, Op.AT_LEAST: Op.SUBTRACT, Op.GREATER: Op.SUBTRACT}


class Stride(NamedTuple):
    counter: n.Name  # as it is read in the last statement
    change: Op
    step: n.Expression


def stride_of(loop: n.While, inside: list[n.Node], expressions: Expressions) -> Stride | None:
    match loop.body[-1:]:
        case (n.Assignment(target=n.Name() as target, value=n.Operation(op=Op.ADD | Op.SUBTRACT) as value),):
            counter, step = value.operands
        case _:
            return None
    context = expressions.context
    variable = context.resolution.variables[target]
    if not isinstance(counter, n.Name) or counter.name != target.name or context.has_probes:
        return None
    is_steady = (
        _are_small_integers((counter, step), expressions)
        and context.types.of(step).low >= 1
        and expressions.fits(Type(INTEGER), variable.type)
        and _assigned(inside).count(counter.name) == 1
        and not any(isinstance(node, n.Break | n.Return) for node in inside)
    )
    return Stride(counter, value.op, step) if is_steady else None


def as_counted(
    loop: n.While, stride: Stride, inside: list[n.Node], expressions: Expressions
) -> tuple[n.For, bool] | None:
    """The same loop as a `for`, if its condition is only a fixed bound; and whether it stops short of that bound."""
    match loop.condition:
        case n.Operation(op=relation, operands=(n.Name(name=stride.counter.name) as counter, bound)):
            pass
        case _:
            return None
    names = [node for node in n.walk(bound, stride.step) if isinstance(node, n.Name)]
    variables = [expressions.context.resolution.variables[name] for name in (counter, *names)]
    is_counted = (
        _DIRECTIONS.get(relation) == stride.change
        and _are_small_integers((counter, bound), expressions)
        and {name.name for name in names}.isdisjoint(_assigned(inside))
        and all(variable.scope != "field" for variable in variables)
        and not (expressions.has_calls(loop) and any(variable.is_shared for variable in variables))
    )
    counted = n.For(loop.span, counter, counter, bound, stride.step, stride.change is Op.SUBTRACT, loop.body[:-1])
    return (counted, relation in (Op.LESS, Op.GREATER)) if is_counted else None


def can_pay_afterwards(loop: n.While, stride: Stride, inside: list[n.Node], expressions: Expressions) -> bool:
    """Whether the loop is sure to end soon, as one that walks along an array is, and shows nothing meanwhile."""
    context = expressions.context
    counter = context.types.of(stride.counter)
    names = [node for node in n.walk(*loop.body[:-1], loop.condition) if isinstance(node, n.Name)]
    return (
        counter.high - counter.low <= INDEX_LIKE
        and all(context.types.of(name).kinds == INTEGER for name in names if name.name == stride.counter.name)
        and isinstance(stride.step, n.Constant)
        and stride.step.value == 1
        and not context.resolution.variables[stride.counter].is_shared
        and not expressions.has_calls(loop)
        and not any(isinstance(node, n.Loop | n.Print) for node in inside)
    )


def _are_small_integers(parts: tuple[n.Expression, ...], expressions: Expressions) -> bool:
    types = map(expressions.context.types.of, parts)
    are_small = all(each.kinds == INTEGER and each.growth < UNBOUNDED - 1 for each in types)
    return are_small and all(map(expressions.cannot_fail, parts))


def _assigned(inside: list[n.Node]) -> list[str]:
    return [name.name for node in inside for name in names_changed_by(node)]
