"""What `--watch` names: a variable, or an element or a field that is reached from one."""

import operator
import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from ..diagnostics import PseudoError
from ..engine import Program
from ..runtime import Instance, Op, Value
from ..source import Text, fold
from ..syntax import nodes as n
from ..syntax import written as w

_Reader = Callable[[Mapping[str, Value]], Value]

ARITHMETIC: Mapping[object, Callable[[Value, Value], Value]] = {
    Op.ADD: operator.add,
    Op.SUBTRACT: operator.sub,
    Op.MULTIPLY: operator.mul,
}


class Watch(NamedTuple):
    label: str
    variables: frozenset[str]
    fields: frozenset[str]
    read: _Reader
    """From the variables by name. It changes nothing, and gives undefined where there is no such element or field."""


def split_watches(text: str) -> list[str]:
    """At the commas that are outside brackets."""
    parts, depth = [""], 0
    for char in text:
        sign = fold(char)
        depth += (sign in ("[", "(")) - (sign in ("]", ")"))
        if sign in (",", "、") and not depth:
            parts.append("")
        else:
            parts[-1] += char
    return [part.strip() for part in parts]


def read_watch(text: str, program: Program) -> Watch:
    """Raises PseudoError for any other kind of expression."""
    label = fold(text).strip()
    if not re.search(r"[\[.(]", label):
        return Watch(label, frozenset([label]), frozenset(), lambda variables: variables[label])
    match program.read(Text.typed("--watch", text)).body:
        case [n.Evaluation(_, expression)] if isinstance(w.bare(expression), n.Name | n.Index | n.Field):
            nodes = list(n.walk(expression))
            names = frozenset(node.name for node in nodes if isinstance(node, n.Name))
            fields = frozenset(node.name for node in nodes if isinstance(node, n.Field))
            return Watch(label, names, fields, _reader(expression, program.index_base))
    raise PseudoError.of("trace.unwatchable", text=text)


def _reader(expression: n.Expression, base: int) -> _Reader:
    match w.bare(expression):
        case n.Name(name=name):
            return lambda variables: variables[name]
        case n.Constant(value=int(number)):
            return lambda variables: number
        case n.Field(owner=owner, name=name):
            read = _reader(owner, base)
            return lambda variables: field_of(read(variables), name)
        case n.Index(array=array, index=index, is_ordinal=False):
            left, right = _reader(array, base), _reader(index, base)
            return lambda variables: element_of(left(variables), right(variables), base)
        case w.Operator(word=word, operands=(first, second)) if word.meaning in ARITHMETIC:
            left, right = _reader(first, base), _reader(second, base)
            return lambda variables: calculated(ARITHMETIC[word.meaning], left(variables), right(variables))
    raise PseudoError.of("trace.unwatchable", text=expression.span.shown)


def field_of(owner: Value, name: str) -> Value:
    return owner.contents().get(name) if isinstance(owner, Instance) else None


def element_of(array: Value, index: Value, base: int) -> Value:
    is_inside = isinstance(array, list | str) and _is_whole(index) and 0 <= index - base < len(array)
    return array[int(index) - base] if is_inside else None


def calculated(operation: Callable[[Value, Value], Value], left: Value, right: Value) -> Value:
    return operation(left, right) if isinstance(left, int | float) and isinstance(right, int | float) else None


def _is_whole(number: Value) -> bool:
    return isinstance(number, int) or (isinstance(number, float) and number.is_integer())
