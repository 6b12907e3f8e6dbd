"""Pick from `prelude.py` the definitions that a translation uses, with those that they use, and their imports."""

import ast
import re
from collections import defaultdict
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from .names import Names


class _Definition(NamedTuple):
    text: str
    mentions: frozenset[str]


class _Prelude(NamedTuple):
    definitions: dict[str, _Definition]
    modules: dict[str, str | None]  # by imported name, the module that it comes from, or None if it is one


@cache
def _prelude() -> _Prelude:
    source = (files(__package__) / "prelude.py").read_text(encoding="utf-8")
    rows, prelude = source.split("\n"), _Prelude({}, {"annotations": "__future__"})
    for node in ast.parse(source).body:
        match node:
            case ast.Import() | ast.ImportFrom():
                prelude.modules.update({alias.name: getattr(node, "module", None) for alias in node.names})
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name) | ast.AnnAssign(target=ast.Name(id=name)):
                first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
                mentions = frozenset(each.id for each in ast.walk(node) if isinstance(each, ast.Name))
                prelude.definitions[name] = _Definition("\n".join(rows[first - 1 : node.end_lineno]), mentions)
    return prelude


class Helpers:
    def __init__(self, names: Names) -> None:
        self._names = names

    def name(self, name: str) -> str:
        """What the translation calls a definition of the prelude."""
        return self._names.added(name, "helper")

    def used_by(self, code: str) -> tuple[list[str], list[str]]:
        """The lines that import, and the definitions."""
        definitions, modules = _prelude()
        mentioned = {node.id for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)}
        used = [name for name in definitions if self.name(name) in mentioned]
        for name in used:
            mentioned |= definitions[name].mentions
            used += sorted((definitions[name].mentions & definitions.keys()) - {*used})
        if any(row.startswith("class ") for row in code.split("\n")):
            mentioned.add("annotations")
        word = re.compile(rf"(?<![\w.])(?:{'|'.join(used)})\b")
        texts = [
            word.sub(lambda found: self.name(found[0]), definitions[name].text) for name in definitions if name in used
        ]
        return _imports({name: modules[name] for name in mentioned & modules.keys()}), texts


def _imports(modules: dict[str, str | None]) -> list[str]:
    by_module = defaultdict(list)
    for name, module in sorted(modules.items()):
        by_module[module].append(name)
    future = ["from __future__ import annotations", ""] if by_module.pop("__future__", None) else []
    whole = [f"import {name}" for name in by_module.pop(None, ())]
    return (
        future
        + whole
        + [f"from {module} import {', '.join(by_module[module])}" for module in sorted(map(str, by_module))]
    )
