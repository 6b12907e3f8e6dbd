"""Which variables hold a position in which array, as far as the visible text of a program tells."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import TypedDict

from ..analysis import lowered as n
from ..engine import Program
from ..runtime import Op

Pointers = dict[str, list[list[str]]]
"""By array or string: the variables that point along its first dimension, and along its second."""


class Walk(TypedDict):
    """Within these rows, a counter points into these arrays and no others, whatever it does in other loops."""

    counter: str
    rows: list[int]
    arrays: list[str]


def walks(program: Program) -> Iterator[Walk]:
    for body in bodies_by_function(program).values():
        for loop in n.walk(*body):
            if isinstance(loop, n.For) and loop.span.text is program.listing:
                name = loop.counter.name
                arrays = [array for array, (first, second) in _pointers((loop,)).items() if name in first + second]
                rows = [node.span.home.row for node in n.walk(loop) if node.span.text is program.listing]
                if arrays:
                    yield Walk(counter=name, rows=[min(rows), max(rows)], arrays=arrays)


def index_variables(program: Program) -> dict[str, Pointers]:
    """By function, with "" for the top level."""
    return {name: _pointers(body) for name, body in bodies_by_function(program).items()}


def bodies_by_function(program: Program) -> dict[str, n.Body]:
    return {"": program.resolution.unit.body} | {name: each.body for name, each in functions_by_name(program).items()}


def functions_by_name(program: Program) -> dict[str, n.Function]:
    """Methods too, named as the call stack names them."""
    methods = {
        each.name if each.name == owner.name else f"{owner.name}.{each.name}": each
        for owner in program.resolution.unit.classes
        for each in owner.methods
    }
    return {each.name: each for each in program.resolution.unit.functions} | methods


def _pointers(body: n.Body) -> Pointers:
    found: defaultdict[str, list[list[str]]] = defaultdict(lambda: [[], []])

    def point(array: str, dimension: int, *names: str | None) -> None:
        known = found[array][dimension]
        known += [name for name in dict.fromkeys(names) if name and name not in known]

    assignments = assignments_in(*body)
    times_set = Counter(name for name, _ in assignments)
    for node in n.walk(*body):
        match node:
            case n.Index(array=n.Name() as array, index=index) if is_visible(array):
                point(array.name, 0, variable_near(index))
            case n.Index(array=n.Index(array=n.Name() as array), index=index) if is_visible(array):
                point(array.name, 1, variable_near(index))
            case n.Operation(op=Op.CHARACTER, operands=(n.Name() as array, index)) if is_visible(array):
                point(array.name, 0, variable_near(index))
            case n.For(counter=counter, start=start, stop=stop):
                for measured in filter(None, map(_array_measured, (start, stop))):
                    point(measured, 0, counter.name)
    for name, value in assignments:
        # A variable that is set only once, as in `n ← aの要素数`, is a size.
        if times_set[name] > 1 and (source := _array_measured(value)):
            point(source, 0, name)
    for name, value in assignments:
        if ends := _ends_halved(value):
            for array_name, (known, _) in found.items():
                if {name, *ends} & set(known):
                    point(array_name, 0, *ends, name)
    return dict(found)


def assignments_in(*roots: n.Node) -> list[tuple[str, n.Expression]]:
    return [
        (node.target.name, node.value)
        for node in n.walk(*roots)
        if isinstance(node, n.Assignment | n.Declaration) and isinstance(node.target, n.Name) and node.value
    ]


def is_visible(expression: n.Expression) -> bool:
    """What a borrowed answer says must not show in the picture."""
    return not any(node.span.is_hidden for node in n.walk(expression))


def _without_offset(expression: n.Expression) -> n.Expression | None:
    """`i ＋ 1` is near `i`, but `n − i` and `9 − i` are near nothing."""
    if not is_visible(expression):
        return None
    match expression:
        case n.Operation(op=Op.ADD | Op.SUBTRACT, operands=(term, n.Constant())):
            return term
        case n.Operation(op=Op.ADD, operands=(n.Constant(), term)):
            return term
    return expression


def variable_near(expression: n.Expression) -> str | None:
    term = _without_offset(expression)
    return term.name if isinstance(term, n.Name) else None


def _array_measured(expression: n.Expression) -> str | None:
    match _without_offset(expression):
        case n.Operation(op=Op.LENGTH, operands=(n.Name() as array,)):
            return array.name
    return None


def _ends_halved(expression: n.Expression) -> tuple[str, str] | None:
    """`low` and `high`, of a binary search's `(low ＋ high) ÷ 2`."""
    match _without_offset(expression):
        case n.Operation(
            operands=(n.Operation(op=Op.ADD, operands=(n.Name() as low, n.Name() as high)), n.Constant(value=2))
        ):
            return low.name, high.name
    return None
