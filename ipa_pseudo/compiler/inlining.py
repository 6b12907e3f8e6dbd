"""Work out a function's simple results where it is called, since a call costs more than they do.

A function that only tests its parameters and returns a formula is not called from a loop at all. Nor is the base case
of a recursion that branches, which is half of its calls. The call still takes its step, and shows in an error's chain.
"""

from __future__ import annotations

import ast
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from ..analysis import Routine
from ..analysis import lowered as n
from ..analysis.types import INTEGER
from ..runtime.operations import OPPOSITES
from . import templates as py

if TYPE_CHECKING:
    from .expressions import Expressions

_MAX_NODES = 40  # they are repeated at every call


class Case(NamedTuple):
    """The function gives `value` if `test` is the first to hold. None always does."""

    test: n.Expression | None
    value: n.Expression


class Inlining:
    def __init__(self, expressions: Expressions) -> None:
        self._expressions = expressions
        self._context = context = expressions.context
        self._resolution = context.resolution
        self._types = context.types
        self._cases = cache(self._simple_cases)

    def call(self, node: n.Call, callee: Routine) -> ast.expr | None:
        """None if the call is to be made as it stands."""
        context = self._context
        is_repeated = context.loops or (context.routine and context.routine in context.routine.callees)
        if not is_repeated or context.has_probes or context.is_sensed or not (cases := self._cases(callee)):
            return None
        arguments, bindings = self._bound(node, callee)
        given = dict(zip(callee.parameters, arguments, strict=True))
        names = (part for part in n.walk(*_parts(cases)) if isinstance(part, n.Name))
        passed: dict[n.Expression, ast.expr] = {
            name: given[variable] for name in names if (variable := self._resolution.variables[name]) in given
        }
        call = context.at(node.span, context.call(callee, *arguments))
        with self._expressions.knowing(passed), context.inside(callee, node.span):
            step = context.at(callee.node.span, py.expression("next(ticks)"))
            if cases[-1].test is None:
                code = _after([*bindings, step], self._chosen(cases))
            else:
                code = self._chosen_or_called(cases, step, call)
                code = _after(bindings[:-1] if bindings and _bind_first(code, bindings[-1]) else bindings, code)
        return context.at(node.span, code)

    def _bound(self, node: n.Call, callee: Routine) -> tuple[list[ast.expr], list[ast.expr]]:
        """The arguments as names or constants, and the code, always true, that evaluates them in order."""
        has_calls = any(map(self._expressions.has_calls, node.arguments))
        arguments, bindings = [], []
        for code in self._expressions.arguments(node, callee):
            can_wait = isinstance(code, ast.Constant) or (isinstance(code, ast.Name) and not has_calls)
            arguments.append(code if can_wait else self._context.temporary())
            bindings += [] if can_wait else [py.expression("(t := code) is t", t=arguments[-1], code=code)]
        return arguments, bindings

    def _chosen(self, cases: list[Case]) -> ast.expr:
        (test, value), *others = cases
        code = self._expressions.value(value)
        return ast.IfExp(self._expressions.condition(test), code, self._chosen(others)) if test else code

    def _chosen_or_called(self, cases: list[Case], step: ast.expr, call: ast.expr) -> ast.expr:
        for test, value in reversed(cases):
            assert test
            call = ast.IfExp(_after([self._expressions.condition(test)], step), self._expressions.value(value), call)
        return call

    def _simple_cases(self, routine: Routine) -> list[Case]:
        """All of the function or, if it is a branching recursion, its first cases; or nothing."""
        fits, types = self._expressions.fits, self._types
        if routine.owner or not types.are_known or not types.may_be_called(routine):
            return []
        if not all(fits(types.passed_to(each), each.type) for each in routine.parameters):
            return []
        cases: list[Case] = []
        for case in _leading_cases(routine.node.body):
            parts = list(n.walk(*_parts([*cases, case])))
            if len(parts) > _MAX_NODES or not all(map(self._caller_can_evaluate, parts)):
                break
            if not fits(types.of(case.value), routine.node.result):
                break
            cases.append(case)
        if cases and cases[-1].test is None:
            return cases
        calls = [part for part in n.walk(*routine.node.body) if isinstance(part, n.Call)]
        branches = sum(self._resolution.callees.get(call) is routine for call in calls) > 1
        return cases if branches and all(self._is_silent(case.test) for case in cases) else []

    def _caller_can_evaluate(self, part: n.Node) -> bool:
        if isinstance(part, n.Name):
            return self._resolution.variables[part].scope in ("parameter", "global")
        return not n.has_effect(part)

    def _is_silent(self, test: n.Expression | None) -> bool:
        """Whether nothing shows that the test is made before the step is taken, and then again by the callee."""
        if isinstance(test, n.Logic):
            return self._is_silent(test.left) and self._is_silent(test.right)
        return (
            isinstance(test, n.Operation)
            and test.op in OPPOSITES
            and all(self._types.of(each).kinds == INTEGER for each in test.operands)
            and all(map(self._expressions.cannot_fail, test.operands))
        )


def _leading_cases(body: n.Body) -> list[Case]:
    """The ways in which the body returns a value before it does anything else."""
    cases: list[Case] = []
    for at, statement in enumerate(body[:_MAX_NODES]):
        if isinstance(statement, n.Return) and statement.value:
            return [*cases, Case(None, statement.value)]
        if not isinstance(statement, n.If):
            break
        for branch in statement.branches:
            match branch.body:
                case (n.Return(value=n.Expression() as value),):
                    cases.append(Case(branch.condition, value))
                case _:
                    return cases
        if statement.otherwise:
            return cases + _leading_cases(statement.otherwise + body[at + 1 :])
    return cases


def _parts(cases: list[Case]) -> list[n.Expression]:
    return [part for case in cases for part in case if part]


def _bind_first(code: ast.expr, binding: ast.expr) -> bool:
    """If the code starts by comparing the bound argument, evaluate it there."""
    while isinstance(code, ast.IfExp | ast.BoolOp):
        code = code.test if isinstance(code, ast.IfExp) else code.values[0]
    assert isinstance(binding, ast.Compare)
    if isinstance(code, ast.Compare) and code.left is binding.comparators[0]:
        code.left = binding.left
        return True
    return False


def _after(truths: list[ast.expr], value: ast.expr) -> ast.expr:
    return ast.BoolOp(ast.And(), [*truths, value]) if truths else value
