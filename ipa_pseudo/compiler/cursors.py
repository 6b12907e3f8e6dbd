"""Keep an offset beside each index that an innermost loop only ever moves by 1.

One of the two new values is the other's old one, so a move costs one sum, and an element none.
"""

import ast

from ..analysis import Variable
from ..analysis import lowered as n
from ..analysis.flow import changed_by
from ..analysis.types import INTEGER, Type
from ..runtime.operations import Op
from . import templates as py
from .context import Context, python_name
from .expressions import Expressions


def start_cursors(loop: n.Loop, expressions: Expressions, *, apart_from: Variable | None) -> list[ast.stmt]:
    context, code = expressions.context, list[ast.stmt]()
    for variable in _cursors(loop, expressions) if context.base == 1 else ():
        if variable is not apart_from:
            offset = context.less_one[python_name(variable)] = context.temporary()
            code += py.statements("offset = index - 1", offset=offset, index=context.variable(variable))
    return code


def moved_cursor(node: n.Assignment, context: Context) -> list[ast.stmt] | None:
    """None if the target is no cursor."""
    if not (context.less_one and isinstance(node.target, n.Name) and isinstance(node.value, n.Operation)):
        return None
    variable = context.resolution.variables[node.target]
    if not (offset := context.less_one.get(python_name(variable))):
        return None
    template = "offset = index; index += 1" if node.value.op is Op.ADD else "index = offset; offset -= 1"
    return py.statements(template, offset=offset, index=context.variable(variable, is_assigned=True))


def _cursors(loop: n.Loop, expressions: Expressions) -> list[Variable]:
    variables, types = expressions.context.resolution.variables, expressions.context.types
    nodes = list(n.walk(loop))
    moves = {node.target for node in nodes if isinstance(node, n.Assignment) and _is_move(node, expressions)}
    if not moves:
        return []
    targets = {target for node in nodes if isinstance(node, n.Statement) for target in changed_by(node)}
    unfit = {
        variables[node]
        for node in nodes
        if isinstance(node, n.Name) and node not in moves and (node in targets or types.of(node).kinds != INTEGER)
    }
    moved = {variables[target] for target in moves if isinstance(target, n.Name)} - unfit
    indexes = (variables[node.index] for node in nodes if isinstance(node, n.Index) and isinstance(node.index, n.Name))
    return [
        variable
        for variable in dict.fromkeys(indexes)
        if variable in moved
        and variable.scope != "field"
        and not (variable.is_shared and expressions.has_calls(loop))
        and expressions.fits(Type(INTEGER), variable.type)
    ]


def _is_move(node: n.Assignment, expressions: Expressions) -> bool:
    match node.target, node.value:
        case n.Name(name=name), n.Operation(op=Op.ADD | Op.SUBTRACT, operands=(n.Name() as old, n.Constant(value=1))):
            return old.name == name and expressions.cannot_fail(node.value)
    return False
