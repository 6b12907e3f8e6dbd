"""Build Python `ast` from fixed templates. Holes take nodes, so nothing that a user wrote is ever read as Python."""

import ast
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

Hole = ast.expr | Sequence[ast.expr] | Sequence[ast.stmt] | int | float | str | None


def expression(template: str, /, **holes: Hole) -> ast.expr:
    """A hole that is not a node is a constant. A list of nodes is spliced in where its name stands."""
    filled: ast.Expr = _filled(_parsed(template)[0], holes)
    return filled.value


def statements(template: str, /, **holes: Hole) -> list[ast.stmt]:
    return _filled_list(_parsed(template), holes)


def name(identifier: str) -> ast.Name:
    return ast.Name(identifier, ast.Load())


def call(function: str, *arguments: ast.expr | int | float | str | None) -> ast.expr:
    return ast.Call(name(function), [_node(argument) for argument in arguments], [])


def attribute(owner: ast.expr, identifier: str) -> ast.Attribute:
    return ast.Attribute(owner, identifier, ast.Load())


def function(identifier: str, parameters: Sequence[str], body: list[ast.stmt]) -> ast.stmt:
    (definition,) = statements("def f(): body", body=body)
    assert isinstance(definition, ast.FunctionDef)
    definition.name = identifier
    definition.args.args = [ast.arg(parameter) for parameter in parameters]
    return definition


def inherit_lines(root: ast.AST) -> None:
    """Give each node without a line that of its parent."""
    pending = [(root, 0)]
    while pending:
        node, line = pending.pop()
        if node._attributes:
            line = vars(node).setdefault("lineno", line)
            vars(node).update(end_lineno=line, col_offset=0, end_col_offset=0)
        pending += [(child, line) for child in ast.iter_child_nodes(node)]


@cache
def _parsed(template: str) -> list[ast.stmt]:
    return ast.parse(template).body


def _node(value: Any) -> ast.expr:
    return value if isinstance(value, ast.expr) else ast.Constant(value)


def _filled(node: Any, holes: Mapping[str, Hole]) -> Any:
    if isinstance(node, ast.Name) and node.id in holes:
        value = _node(holes[node.id])
        if isinstance(node.ctx, ast.Store):
            return type(value)(**{**dict(ast.iter_fields(value)), "ctx": node.ctx})
        return value
    if isinstance(node, list):
        return _filled_list(node, holes)
    if not isinstance(node, ast.AST) or not node._fields:
        return node
    filled = type(node)(**{field: _filled(value, holes) for field, value in ast.iter_fields(node)})
    if getattr(filled, "body", None) == []:
        vars(filled)["body"] = [ast.Pass()]
    return filled


def _filled_list(nodes: Sequence[Any], holes: Mapping[str, Hole]) -> list[Any]:
    filled: list[Any] = []
    for node in nodes:
        named = node.value if isinstance(node, ast.Expr) else node
        spliced = holes.get(named.id) if isinstance(named, ast.Name) else None
        filled += spliced if isinstance(spliced, list) else [_filled(node, holes)]
    return filled
