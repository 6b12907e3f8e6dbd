"""Small mechanical faults in the compiler and in type inference, put in and taken out again in memory."""

import ast
import inspect
import re
from contextlib import contextmanager
from copy import deepcopy
from importlib import import_module
from pkgutil import iter_modules
from types import CodeType, FunctionType
from typing import NamedTuple

from ipa_pseudo import compiler

PLUMBING = ("context", "points", "program", "templates")
INFERENCE = ("infer", "narrowing", "operations", "types", "value_types")
OPERATORS = {ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt}

IN_TEMPLATES = {" >= ": " > ", " <= ": " < ", " > ": " >= ", " < ": " <= ", " + ": " - ", " - ": " + "}


class Mutant(NamedTuple):
    function: FunctionType
    definition: ast.FunctionDef
    node: ast.AST
    replacement: ast.AST

    def __str__(self):
        before, after = (" ".join(ast.unparse(each).split()) for each in (self.node, self.replacement))
        return f"{self.function.__module__}:{self.node.lineno}\n    - {before}\n    + {after}"

    @property
    def lines(self):
        """A run that passes through none of these cannot notice."""
        statements = (each for each in ast.walk(self.definition) if isinstance(each, ast.stmt))
        start = max(each.lineno for each in statements if each.lineno <= self.node.lineno)
        return {(self.function.__code__.co_filename, line) for line in range(start, self.node.end_lineno + 1)}

    @contextmanager
    def applied(self):
        original = self.function.__code__
        definition = deepcopy(self.definition, {id(self.node): self.replacement})
        module = compile(ast.fix_missing_locations(ast.Module([definition], [])), original.co_filename, "exec")
        self.function.__code__ = next(
            each for each in module.co_consts if isinstance(each, CodeType) and each.co_name == original.co_name
        )
        try:
            yield
        finally:
            self.function.__code__ = original


def modules():
    names = [f"compiler.{each.name}" for each in iter_modules(compiler.__path__) if each.name not in PLUMBING]
    return [import_module(f"ipa_pseudo.{name}") for name in (*names, *(f"analysis.{name}" for name in INFERENCE))]


def mutants_of(module):
    return [
        Mutant(function, definition, node, replacement)
        for function, definition in _functions(module, ast.parse(inspect.getsource(module)))
        for statement in definition.body[bool(ast.get_docstring(definition)) :]
        for node in ast.walk(statement)
        for replacement in _slips(node)
    ]


def _functions(owner, tree):
    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            yield from _functions(getattr(owner, node.name), node)
        elif isinstance(node, ast.FunctionDef):
            function = inspect.unwrap(getattr(owner, node.name))
            if isinstance(function, FunctionType) and not function.__closure__:
                yield function, node


def _slips(node):
    """A forgotten condition or statement, a bound that is one off, or a wrong sign."""
    match node:
        case ast.BoolOp(operator, values):
            for at in range(len(values)):
                rest = values[:at] + values[at + 1 :]
                yield ast.BoolOp(operator, rest) if rest[1:] else rest[0]
        case ast.Compare(left, [operator], right) if type(operator) in OPERATORS:
            yield ast.Compare(left, [OPERATORS[type(operator)]()], right)
        case ast.BinOp(left, ast.Sub(), right):
            yield ast.BinOp(left, ast.Add(), right)
        case ast.BinOp(left, ast.Add(), ast.Constant(int()) | ast.Attribute(attr="low" | "high") as right):
            yield ast.BinOp(left, ast.Sub(), right)
        case ast.Call(ast.Name("min" | "max" as name), arguments, keywords):
            yield ast.Call(ast.Name("max" if name == "min" else "min", ast.Load()), arguments, keywords)
        case ast.Expr(ast.Call()):
            yield ast.Pass()
        case ast.Constant(str(text)):
            for found in re.finditer("|".join(map(re.escape, IN_TEMPLATES)), text):
                yield ast.Constant(text[: found.start()] + IN_TEMPLATES[found[0]] + text[found.end() :])
