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
    if multiple := _tested_multiple(condition, holds, type_of):
        name, factor = multiple
        if (divided := resolution.variables[name]) in environment:
            environment[divided] = environment[divided]._replace(factor=factor)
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


def _tested_multiple(
    condition: n.Expression, holds: bool, type_of: Callable[[n.Expression], Type]
) -> tuple[n.Name, int] | None:
    """A variable, and the constant that the condition shows it to be a multiple of."""
    match condition:
        case n.Operation(op=Op.IS_EVEN | Op.IS_ODD, operands=(n.Name() as name,)):
            return (name, 2) if (condition.op is Op.IS_EVEN) == holds else None
        case n.Operation(op=Op.IS_DIVISIBLE, operands=(n.Name() as name, n.Constant(value=int(divisor)))):
            return (name, divisor) if holds and divisor > 1 else None
        case n.Operation(
            op=Op.EQUAL | Op.NOT_EQUAL,
            operands=(
                n.Operation(op=Op.REMAINDER, operands=(n.Name() as name, n.Constant(value=int(divisor)))),
                n.Constant(value=int(rest)),
            ),
        ) if divisor > 1 and type(rest) is int:
            is_equal = (condition.op is Op.EQUAL) == holds
            is_not_odd = not is_equal and (divisor, rest) == (2, 1) and type_of(name).low >= 0  # −3 mod 2 is −1
            return (name, divisor) if (is_equal and rest == 0) or is_not_odd else None
    return None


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
