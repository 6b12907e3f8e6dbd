"""Find where a run's inputs give a plain value for a list or a tree, and have its nodes linked there.

Only the inputs and the globals' initial values are rewritten. An array that the program itself passes stays an array.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from ..analysis import Unit
from ..compiler.context import NOWHERE
from ..diagnostics import PseudoError
from ..runtime import Value, holds_objects, plain
from ..runtime.objects import ListElement
from ..runtime.shapes import Members, Shape, links_of, node_shape
from ..runtime.structures import plain_tail
from ..syntax import Module
from ..syntax import nodes as n
from ..syntax import written as w

SEARCH_TREE = ("探索木", "二分探索木")
NODE_HOLDING = "節"
_HEAD = re.compile("head|first|front|先頭", re.IGNORECASE)
_TAIL = re.compile("tail|last|rear|末尾|最後尾", re.IGNORECASE)


def members_of(owner: n.Class) -> Members:
    return {field.target.name: field.type for field in owner.fields}


def with_constructors(owner: n.Class, modules: Sequence[Module]) -> n.Class:
    """A node's class that declares no constructor gets one from its data members, if the program calls that."""
    shape = node_shape(owner.name, members_of(owner))
    if shape is None or any(method.name == owner.name for method in owner.methods):
        return owner
    code = n.walk(*(part for module in modules for part in (*module.classes, *module.functions, *module.body)))
    if (owner.name, len(shape.data)) not in (
        (call.name, len(call.arguments)) for call in code if isinstance(call, n.Call)
    ):
        return owner
    stores = tuple(
        n.Assignment(NOWHERE, n.Field(NOWHERE, n.Name(NOWHERE, "this"), name), n.Name(NOWHERE, name))
        for name in shape.data
    )
    parameters = tuple(n.Parameter(owner.span, name, None) for name in shape.data)
    made = (n.Function(owner.span, owner.name, *parts) for parts in (((), None, ()), (parameters, None, stores)))
    return replace(owner, methods=(*owner.methods, *made))


class Nodes:
    """The classes that refer to themselves, and what a unit and its entries declare with them."""

    def __init__(self, unit: Unit) -> None:
        members = {"ListElement": ListElement.field_types} | {owner.name: members_of(owner) for owner in unit.classes}
        self._members = {name: each for name, each in members.items() if links_of(name, each)}
        self._functions = [*unit.functions, *(method for owner in unit.classes for method in owner.methods)]
        nodes = list(n.walk(*unit.top_level))
        declared = {node.target.name: node.type for node in nodes if isinstance(node, n.Declaration) and node.type}
        self.variables = {name: kind for name, each in declared.items() if (kind := self.class_of(each))}
        """By name, the class. One that has no declared type takes that of the parameter that an entry passes it to."""
        for call in n.walk(*(statement for code in unit.entry for statement in code)):
            for argument, kind in self.arguments(call):
                if isinstance(name := w.bare(argument), n.Name) and name.name not in declared:
                    self.variables.setdefault(name.name, kind)

    def class_of(self, declared: n.DeclaredType | None) -> str | None:
        return declared.element if declared and not declared.dimensions and declared.element in self._members else None

    def shape(self, declared: n.DeclaredType | None) -> Shape | None:
        kind = self.class_of(declared)
        return node_shape(kind, self._members[kind]) if kind else None

    def is_tree(self, declared: n.DeclaredType | None) -> bool:
        shape = self.shape(declared)
        return bool(shape and shape.is_tree)

    def data_types(self, declared: n.DeclaredType | None) -> list[str]:
        """Those of a node's data members, with "" for one that has none. Empty unless it is a list or a tree."""
        shape = self.shape(declared)
        if not (shape and declared):
            return []
        return [kind[0] if (kind := self._members[declared.element][name]) else "" for name in shape.data]

    def arguments(self, call: n.Node) -> Iterator[tuple[n.Expression, str]]:
        """Those that are passed as nodes, each with its class."""
        if isinstance(call, n.Call | n.MethodCall):
            for at, argument in enumerate(call.arguments):
                kinds = {self.class_of(each.parameters[at].type) for each in self._callees(call)}
                if len(kinds) == 1 and (kind := kinds.pop()):
                    yield argument, kind

    def held_by(self, value: n.Expression) -> str | None:
        """The class of node that an expression is declared to give."""
        match w.bare(value):
            case n.Name(name=name):
                return self.variables.get(name)
            case n.Field(owner=owner, name=name) if kind := self.held_by(owner):
                return kind if name in links_of(kind, self._members[kind]) else None
            case n.Call() | n.MethodCall() as call:
                return next((self.class_of(each.result) for each in self._callees(call)), None)
            case n.Linked(owner=kind):
                return kind
        return None

    def is_notation(self, value: n.Node, names: Sequence[str], count: int) -> bool:
        """A function of the program's own by that name comes first."""
        is_called = isinstance(value, n.Call) and value.name in names and len(value.arguments) == count
        return is_called and not any(each.name in names for each in self._functions)

    def tails_of(self, head: str) -> list[str]:
        """The globals that, by their names, refer to the last node of the list that `head` begins."""
        kind = self.variables[head]
        shape = self.shape(n.DeclaredType(kind))
        if shape is None or shape.is_tree or _TAIL.search(head):
            return []
        others = [name for name, each in self.variables.items() if each == kind and name != head]
        tails = list(filter(_TAIL.search, others))
        paired = [name for name in tails if _TAIL.sub("", name) == _HEAD.sub("", head)]
        is_sole_list = not any(map(_HEAD.search, others)) and (_HEAD.search(head) or others == tails)
        return paired or (tails if is_sole_list else [])

    def plain_globals(self, values: Mapping[str, Value]) -> dict[str, Value]:
        shown = {
            name: plain(value, is_node=name in self.variables)
            for name, value in values.items()
            if holds_objects(value) or value is None
        }
        tails = {tail: plain_tail(values.get(head), values.get(tail)) for tail, head in self._tails.items()}
        return {**values, **shown, **tails}

    @cached_property
    def _tails(self) -> dict[str, str]:
        return {tail: head for head in self.variables for tail in self.tails_of(head)}

    def _callees(self, call: n.Call | n.MethodCall) -> list[n.Function]:
        return [
            each for each in self._functions if (each.name, len(each.parameters)) == (call.name, len(call.arguments))
        ]


def link(unit: Unit, settings: dict[str, n.Declaration]) -> tuple[Unit, list[bool]]:
    """Also says of each entry whether it gives a node. `settings` is updated."""
    nodes = Nodes(unit)
    linker, body = _Linker(nodes), unit.body
    stores = {**_declared_plainly(body, nodes), **settings}
    for name, store in stores.items():
        if (new := linker.rewritten(store)) is not store:
            stores[name] = new
            body = tuple(_swapped(line, store, new) for line in body)
    for store in stores.values():
        if tail := linker.tail_after(store):
            body = _with_tail(body, store, tail, is_set=tail.target.name in stores)
    settings.update({name: stores[name] for name in settings})
    entry = tuple(tuple(map(linker.statement, code)) for code in unit.entry)
    gives_node = [
        bool(code and isinstance(last := code[-1], n.Evaluation) and nodes.held_by(last.value)) for code in entry
    ]
    return unit._replace(body=body, arguments=tuple(map(linker.rewritten, unit.arguments)), entry=entry), gives_node


def _declared_plainly(body: n.Body, nodes: Nodes) -> dict[str, n.Declaration]:
    """As in `大域: ListElement: head ← {3, 1, 2}`."""
    parts = (part for line in body for part in (line.parts if isinstance(line, n.Several) else (line,)))
    return {
        part.target.name: part
        for part in parts
        if isinstance(part, n.Declaration) and nodes.class_of(part.type)
        if isinstance(part.value, n.ArrayLiteral) and part.value.items
    }


def _swapped(node: n.Node, old: n.Node, new: n.Node) -> Any:
    return new if node is old else node.with_children(lambda part: new if part is old else part)


def _with_tail(body: n.Body, head: n.Declaration, tail: n.Declaration, *, is_set: bool) -> n.Body:
    """The tail gets its value once both are declared, unless it has a setting of its own."""
    names = head.target.name, tail.target.name
    declaring = [(at, node) for at, line in enumerate(body) for node in n.walk(line) if isinstance(node, n.Declaration)]
    own = [(at, node) for at, node in declaring if node.target.name in names]
    if is_set and any(node is not head and _is_plain_store(node) for _, node in own):
        raise PseudoError.of("structure.tail-given", head=names[0], tail=names[1])
    after = own[-1][0] + 1
    return body if is_set else (*body[:after], tail, *body[after:])


def _is_plain_store(node: n.Declaration | n.Assignment) -> bool:
    value = node.value
    if not (isinstance(value, n.Linked) and value.action is n.Linking.AS_WRITTEN):
        return False
    return not isinstance(w.bare(value.operands[0]), n.Name | n.Index)


class _Linker:
    def __init__(self, nodes: Nodes) -> None:
        self._nodes = nodes

    def statement(self, statement: n.Statement) -> Any:
        new = self.rewritten(statement)
        parts = new.parts if isinstance(new, n.Several) else (new,)
        tails = [tail for part in parts if (tail := self.tail_after(part))]
        return n.Several(new.span, (*parts, *tails)) if tails else new

    def rewritten(self, node: n.Node) -> Any:
        node = node.with_children(self.rewritten)
        if isinstance(node, n.Declaration | n.Assignment) and node.value:
            kind = self._nodes.held_by(node.target)
            return _swapped(node, node.value, self._linked(node.value, kind)) if kind else node
        if isinstance(node, n.Call) and self._nodes.is_notation(node, [NODE_HOLDING], 2):
            kind = self._nodes.held_by(node.arguments[0])
            return n.Linked(node.span, n.Linking.NODE_HOLDING, kind, node.arguments) if kind else node
        kinds = dict(self._nodes.arguments(node))
        return node.with_children(lambda part: self._linked(part, kinds[part]) if part in kinds else part)

    def tail_after(self, store: n.Statement) -> n.Declaration | None:
        if not (isinstance(store, n.Declaration | n.Assignment) and isinstance(store.target, n.Name)):
            return None
        head = store.target.name
        if not (_is_plain_store(store) and (tails := self._nodes.tails_of(head))):
            return None
        if len(tails) > 1:
            raise PseudoError.of("structure.two-tails", head=head, tails="、".join(tails))
        last = n.Linked(NOWHERE, n.Linking.LAST_NODE, self._nodes.variables[head], (n.Name(NOWHERE, head),))
        return n.Declaration(NOWHERE, n.Name(NOWHERE, tails[0]), None, (), last)

    def _linked(self, value: n.Expression, kind: str) -> n.Expression:
        bare = w.bare(value)
        if isinstance(bare, n.Call) and self._nodes.is_notation(bare, SEARCH_TREE, 1):
            return n.Linked(value.span, n.Linking.BY_INSERTION, kind, bare.arguments)
        is_object = isinstance(bare, n.Call) and bare.name == kind
        if is_object or isinstance(bare, n.Constant | n.Field | n.Linked):
            return value
        if self._nodes.held_by(bare) and not isinstance(bare, n.Name):
            return value
        return n.Linked(value.span, n.Linking.AS_WRITTEN, kind, (value,))
