"""Recognise a `while` that only counts, so that it can be compiled like a `for`.

while (j ≦ n)
  …                 assigns none of j, n and k, and does not leave the loop
  j ← j ＋ k
endwhile
"""

from ..analysis.flow import names_changed_by
from ..analysis.types import INTEGER, UNBOUNDED, Type
from ..syntax import nodes as n
from .expressions import Expressions

_DIRECTIONS = {"at_most": "add", "less": "add", "at_least": "subtract", "greater": "subtract"}


def as_counted(loop: n.While, inside: list[n.Node], expressions: Expressions) -> tuple[n.For, bool] | None:
    """The same loop as a `for`, and whether that stops short of its bound."""
    context = expressions.context
    variables, types = context.resolution.variables, context.types
    match loop.condition, loop.body[-1:]:
        case (
            n.Operation(name=relation, operands=(n.Name() as counter, bound)),
            (
                n.Assignment(
                    target=n.Name() as target, value=n.Operation(name=change, operands=(n.Name() as old, step))
                ),
            ),
        ) if _DIRECTIONS.get(relation) == change and counter.name == target.name == old.name:
            pass
        case _:
            return None
    parts = counter, bound, step
    names = [node for node in n.walk(bound, step) if isinstance(node, n.Name)]
    assigned = [name.name for node in inside for name in names_changed_by(node)]
    has_calls = any(isinstance(node, n.Call | n.MethodCall) for node in inside)
    is_counted = (
        not context.has_probes
        and all(types.of(part).kinds == INTEGER and types.of(part).growth < UNBOUNDED - 1 for part in parts)
        and all(map(expressions.cannot_fail, parts))
        and types.of(step).low >= 1
        and expressions.fits(Type(INTEGER), variables[counter].type)
        and assigned.count(counter.name) == 1
        and not any(name.name in assigned for name in names)
        and not (has_calls and any(variables[name].is_shared for name in (counter, *names)))
        and all(variables[name].scope != "field" for name in (counter, *names))
        and not any(isinstance(node, n.Break | n.Return) for node in inside)
    )
    counted = n.For(loop.span, counter, counter, bound, step, change == "subtract", loop.body[:-1])
    return (counted, relation in ("less", "greater")) if is_counted else None
