"""What the running code does with each array: which elements it is at, and whether it takes the array for a tree."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from ..analysis import lowered as n
from ..engine import Program
from ..runtime import Instance, Machine, Op, Value
from .heaps import heaps
from .pointers import bodies_by_function, index_variables, is_visible
from .watches import ARITHMETIC, calculated, element_of, field_of

_Variables = Mapping[str, Value]
_CALCULATIONS: Mapping[object, Callable[[Value, Value], Value]] = {
    **ARITHMETIC,
    **dict.fromkeys((Op.DIVIDE, Op.DIVIDE_DROPPING_FRACTION, Op.QUOTIENT), lambda a, b: a // b if b else None),
    Op.REMAINDER: lambda a, b: a % b if b else None,
}


class InUse(NamedTuple):
    """By the identity of an array or a string. Positions are offsets from 0."""

    elements: Mapping[int, set[int]] = {}
    heap_roots: Mapping[int, int] = {}


class ArrayUses:
    def __init__(self, program: Program) -> None:
        self._base, self._heaps = program.index_base, heaps(program)
        self._pointers = index_variables(program)
        self._accesses = {name: list(_accesses(body)) for name, body in bodies_by_function(program).items()}

    def at(self, machine: Machine) -> InUse:
        """The caller counts too: its statement is not over, and may store a result."""
        elements: defaultdict[int, set[int]] = defaultdict(set)
        roots = {}
        globals_ = machine.global_variables()
        for site, locals_ in islice(machine.calls(), 2):
            owner = locals_.get("this")
            variables = {**globals_, **(owner.contents() if isinstance(owner, Instance) else {}), **locals_}
            for array, index in self._positions(site.function, variables):
                if isinstance(array, list | str) and isinstance(index, int) and 0 <= index - self._base < len(array):
                    elements[id(array)].add(index - self._base)
            for name, root in self._heaps.get(site.function, {}).items():
                if isinstance(variables.get(name), list):
                    roots[id(variables[name])] = root - self._base
        return InUse(elements, roots)

    def _positions(self, function: str, variables: _Variables) -> Iterator[tuple[Value, Value]]:
        for array, (names, _) in self._pointers.get(function, {}).items():
            yield from ((variables.get(array), variables.get(name)) for name in names)
        for owner, index in self._accesses.get(function, ()):
            yield self._value(owner, variables), self._value(index, variables)

    def _value(self, expression: n.Expression, variables: _Variables) -> Value:
        """Undefined for whatever would have to be run. It only chooses what is shown, so near enough will do."""
        match expression:
            case n.Constant(value=value):
                return value
            case n.Name(name=name):
                return variables.get(name)
            case n.Field(owner=owner, name=name):
                return field_of(self._value(owner, variables), name)
            case n.Index(array=array, index=index):
                return element_of(self._value(array, variables), self._value(index, variables), self._base)
            case n.Operation(op=Op.LENGTH, operands=(array,)):
                return len(value) if isinstance(value := self._value(array, variables), list | str) else None
            case n.Operation(op=op, operands=(left, right)) if op in _CALCULATIONS:
                return calculated(_CALCULATIONS[op], self._value(left, variables), self._value(right, variables))
        return None


def _accesses(body: n.Body) -> Iterator[tuple[n.Expression, n.Expression]]:
    for node in n.walk(*body):
        match node:
            case n.Index(array=array, index=index) | n.Operation(op=Op.CHARACTER, operands=(array, index)):
                if is_visible(node):
                    yield array, index
