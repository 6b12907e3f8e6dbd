"""Which arrays a program treats as binary trees, as far as its visible text tells.

An array is one if a function that walks, by a loop or by recursion, indexes it both at a position and at its
double or half. So is whatever is passed to that function in its place.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..analysis import lowered as n
from ..engine import Program
from ..runtime import Op
from .pointers import assignments_in, bodies_by_function, functions_by_name, is_visible, variable_near

Roots = dict[str, int]
"""By array, the index of its root."""

_HALVING = (Op.DIVIDE, Op.DIVIDE_DROPPING_FRACTION, Op.QUOTIENT)
_ROUNDING = (Op.INTEGER_PART, Op.ROUND_DOWN, Op.FLOOR)


class _Kin(NamedTuple):
    """An expression for a child or the parent of the position `of`."""

    of: str
    root: int | None  # `2 × p ＋ 1` is a child whichever index the root has


def heaps(program: Program) -> dict[str, Roots]:
    """By function, with "" for the top level. A global array is under every function."""
    functions, bodies = functions_by_name(program), bodies_by_function(program)
    formulas = {name: kin for name, function in functions.items() if (kin := _formula(function))}
    found = {name: _walked(name, body, formulas, program.index_base) for name, body in bodies.items()}
    known = -1
    while known < (known := sum(map(len, found.values()))):
        for caller, body in bodies.items():
            for argument, callee, parameter in _passed(body, functions):
                if (root := found[callee].get(parameter, found[caller].get(argument))) is not None:
                    found[caller].setdefault(argument, root)
                    found[callee].setdefault(parameter, root)
    shared = {
        array: root
        for name, roots in found.items()
        for array, root in roots.items()
        if array in program.resolution.globals and not _is_parameter(array, functions.get(name))
    }
    return {
        name: {array: root for array, root in shared.items() if not _is_parameter(array, functions.get(name))} | roots
        for name, roots in found.items()
    }


def _is_parameter(name: str, function: n.Function | None) -> bool:
    return function is not None and any(each.name == name for each in function.parameters)


def _passed(body: n.Body, functions: Mapping[str, n.Function]) -> Iterator[tuple[str, str, str]]:
    for call in n.walk(*body):
        if isinstance(call, n.Call) and call.name in functions:
            for argument, parameter in zip(call.arguments, functions[call.name].parameters, strict=False):
                if isinstance(argument, n.Name) and is_visible(argument):
                    yield argument.name, call.name, parameter.name


def _formula(function: n.Function) -> _Kin | None:
    """Of a function that only names one, such as `lchild(n)`."""
    match function.body:
        case [n.Return(value=n.Expression() as value)]:
            return _kin(value, {})
    return None


def _walked(function: str, body: n.Body, formulas: Mapping[str, _Kin], base: int) -> Roots:
    nodes = list(n.walk(*body))
    is_recursive = any(isinstance(node, n.Call) and node.name == function for node in nodes)
    loops = [node for node in nodes if isinstance(node, n.While | n.DoWhile)]
    jumping = {name for name, value in assignments_in(*loops) if variable_near(value) != name}
    named = [(name, kin) for name, value in assignments_in(*body) if (kin := _kin(value, formulas))]
    indexes: dict[str, list[n.Expression]] = {}
    for node in nodes:
        if isinstance(node, n.Index) and isinstance(node.array, n.Name) and is_visible(node.array):
            indexes.setdefault(node.array.name, []).append(node.index)
    roots: Roots = {}
    for array, used in indexes.items():
        names = set(map(variable_near, used))
        kins = [kin for index in used if (kin := _kin(index, formulas))]
        kins += [kin for name, kin in named if name in names and name != kin.of]
        # `p ← p ÷ 2` alone may be any halving, but going to either child is a tree.
        descents = [kin for name, kin in named if name == kin.of and name in names]
        kins += descents if len(set(descents)) > 1 else []
        if kins := [kin for kin in kins if kin.of in names and (is_recursive or kin.of in jumping)]:
            roots[array] = max(next((kin.root for kin in kins if kin.root is not None), base), base)
    return roots


def _kin(expression: n.Expression, formulas: Mapping[str, _Kin]) -> _Kin | None:
    if not is_visible(expression):
        return None
    match expression:
        case n.Call(name=name, arguments=(n.Name() as position,)) if name in formulas:
            return formulas[name]._replace(of=position.name)
        case n.Operation(op=op, operands=(inner,)) if op in _ROUNDING:
            return _kin(inner, formulas)
        case n.Operation(op=Op.ADD, operands=(double, n.Constant(value=1 | 2 as more))) if of := _doubled(double):
            return _Kin(of, 0 if more == 2 else None)
        case n.Operation(op=op, operands=(halved, n.Constant(value=2))) if op in _HALVING:
            match halved:
                case n.Name(name=of):
                    return _Kin(of, 1)
                case n.Operation(op=Op.SUBTRACT, operands=(n.Name(name=of), n.Constant(value=1))):
                    return _Kin(of, 0)
    return _Kin(of, 1) if (of := _doubled(expression)) else None


def _doubled(expression: n.Expression) -> str | None:
    match expression:
        case n.Operation(
            op=Op.MULTIPLY,
            operands=(n.Name(name=name), n.Constant(value=2)) | (n.Constant(value=2), n.Name(name=name)),
        ):
            return name
    return None
