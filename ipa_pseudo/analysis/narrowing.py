"""What a condition tells about the variables in it."""

from collections.abc import Callable

from ..runtime.operations import OPPOSITES, Op
from . import lowered as n
from .bindings import Resolution, Variable
from .types import INTEGER, UNDEFINED, Type

Environment = dict[Variable, Type]

_UNSET = Type(UNDEFINED)
_MIRRORED = {Op.LESS: Op.GREATER, Op.GREATER: Op.LESS, Op.AT_MOST: Op.AT_LEAST, Op.AT_LEAST: Op.AT_MOST}


def join_environments(first: Environment | None, second: Environment | None) -> Environment | None:
    """None stands for a point that cannot be reached."""
    if first is None or second is None:
        only = second if first is None else first
        return None if only is None else dict(only)
    return {each: first.get(each, _UNSET).join(second.get(each, _UNSET)) for each in first.keys() | second.keys()}


def narrow(
    environment: Environment,
    condition: n.Expression,
    holds: bool,
    resolution: Resolution,
    type_of: Callable[[n.Expression], Type],
) -> None:
    match condition:
        case n.Logic() if (condition.operator == "and") == holds:
            for side in (condition.left, condition.right):
                narrow(environment, side, holds, resolution, type_of)
        case n.Operation(op=Op.NOT):
            narrow(environment, condition.operands[0], not holds, resolution, type_of)
        case n.Operation(op=Op.IS_DEFINED | Op.IS_UNDEFINED, operands=(n.Name() as name,)):
            if (condition.op is Op.IS_DEFINED) == holds and (tested := resolution.variables[name]) in environment:
                environment[tested] = environment[tested].without(UNDEFINED)
        case n.Operation(operands=(left, right)) if condition.op in OPPOSITES:
            relation = condition.op if holds else OPPOSITES[condition.op]
            for side, other, seen_from_side in (
                (left, right, relation),
                (right, left, _MIRRORED.get(relation, relation)),
            ):
                variable = resolution.variables[side] if isinstance(side, n.Name) else None
                if variable and variable in environment:
                    environment[variable] = _compared(environment[variable], seen_from_side, type_of(other))


def _compared(known: Type, relation: Op, other: Type) -> Type:
    if relation is Op.NOT_EQUAL and other.kinds == UNDEFINED:
        return known.without(UNDEFINED)
    if relation in _MIRRORED:
        known = known.without(UNDEFINED)
    if not (known.may_be(INTEGER) and other.may_be(INTEGER) and other.is_only_or_undefined(INTEGER)):
        return known
    low, high = known.low, known.high
    if relation in (Op.GREATER, Op.AT_LEAST, Op.EQUAL):
        low = max(low, other.low + (relation is Op.GREATER))
    if relation in (Op.LESS, Op.AT_MOST, Op.EQUAL):
        high = min(high, other.high - (relation is Op.LESS))
    if relation is Op.NOT_EQUAL and other.kinds == INTEGER and other.low == other.high == low:
        low += 1
    return known._replace(low=low, high=high)
