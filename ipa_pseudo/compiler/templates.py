"""Build Python `ast` from fixed templates. Holes take nodes, so nothing that a user wrote is ever read as Python."""

import ast
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, cast

Hole = ast.expr | Sequence[ast.expr] | Sequence[ast.stmt] | int | float | str | None
_Maker = Callable[[Mapping[str, Hole]], Any]  # builds a part of a template afresh, with its holes filled

_LOAD = ast.Load()
# The kinds of node that have a line, or hold one that has.
_WITH_LINES = {
    kind
    for kind in vars(ast).values()
    if isinstance(kind, type) and issubclass(kind, ast.AST) and (kind._attributes or kind._fields)
}


def expression(template: str, /, **holes: Hole) -> ast.expr:
    """A hole that is not a node is a constant. A list of nodes is spliced in where its name stands."""
    filled: ast.expr = _expression_maker(template)(holes)
    return filled


def statements(template: str, /, **holes: Hole) -> list[ast.stmt]:
    filled: list[ast.stmt] = _statements_maker(template)(holes)
    return filled


def name(identifier: str) -> ast.Name:
    return ast.Name(identifier, _LOAD)


def call(function: str, *arguments: ast.expr | int | float | str | None) -> ast.expr:
    return ast.Call(name(function), [_node(argument) for argument in arguments], [])


def attribute(owner: ast.expr, identifier: str) -> ast.Attribute:
    return ast.Attribute(owner, identifier, _LOAD)


def function(identifier: str, parameters: Sequence[str], body: list[ast.stmt]) -> ast.stmt:
    (definition,) = statements("def f(): body", body=body)
    assert isinstance(definition, ast.FunctionDef)
    definition.name = identifier
    definition.args.args = [ast.arg(parameter) for parameter in parameters]
    return definition


def inherit_lines(root: ast.AST) -> None:
    """Give each node without a line that of its parent."""
    pending: list[tuple[Any, int]] = [(root, 0)]
    while pending:
        node, line = pending.pop()
        fields = node.__dict__
        if node._attributes:
            line = fields["end_lineno"] = fields.setdefault("lineno", line)
            fields["col_offset"] = fields["end_col_offset"] = 0
            if type(node) is ast.Name or type(node) is ast.Constant:  # half of all nodes
                continue
        for field in node._fields:
            value = fields.get(field)
            if type(value) is list:
                for part in value:
                    if type(part) in _WITH_LINES:
                        pending.append((part, line))
            elif type(value) in _WITH_LINES:
                pending.append((value, line))


@cache
def _expression_maker(template: str) -> _Maker:
    (statement,) = ast.parse(template).body
    assert isinstance(statement, ast.Expr)
    return _maker(statement.value)


@cache
def _statements_maker(template: str) -> _Maker:
    return _list_maker(ast.parse(template).body)


def _node(value: Any) -> ast.expr:
    return value if isinstance(value, ast.expr) else ast.Constant(value)


def _maker(part: Any) -> _Maker:
    if isinstance(part, ast.Name):
        return _name_maker(part.id, part.ctx)
    if isinstance(part, list):
        return _list_maker(part)
    if not isinstance(part, ast.AST) or not part._fields:
        return lambda holes: part
    kind, makers = type(part), []
    for field, value in ast.iter_fields(part):
        makers.append(_body_maker(value) if field == "body" and isinstance(value, list) else _maker(value))
    return lambda holes: kind(*[make(holes) for make in makers])


def _name_maker(identifier: str, use: ast.expr_context) -> _Maker:
    def read(holes: Mapping[str, Hole]) -> ast.expr:
        return _node(holes[identifier]) if identifier in holes else ast.Name(identifier, use)

    def stored(holes: Mapping[str, Hole]) -> ast.expr:
        target: Any = read(holes)
        if isinstance(target, ast.Name):
            return ast.Name(target.id, use)
        return cast("ast.expr", type(target)(**{**dict(ast.iter_fields(target)), "ctx": use}))

    return stored if isinstance(use, ast.Store) else read


def _body_maker(body: list[Any]) -> _Maker:
    make = _list_maker(body)
    return lambda holes: make(holes) or [ast.Pass()]


def _list_maker(parts: list[Any]) -> _Maker:
    alone = (part.value if isinstance(part, ast.Expr) else part for part in parts)
    names = [each.id if isinstance(each, ast.Name) else "" for each in alone]
    makers = list(zip(names, map(_maker, parts), strict=True))

    def make(holes: Mapping[str, Hole]) -> list[Any]:
        filled: list[Any] = []
        for identifier, make_part in makers:
            if type(spliced := holes.get(identifier)) is list:
                filled += spliced
            else:
                filled.append(make_part(holes))
        return filled

    return make
