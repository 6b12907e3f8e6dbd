"""Move a procedure's leading tests to where it is called.

Most calls of a backtracking search fail their first test. A test costs far less than a call, so the caller makes it,
and calls a second copy of the procedure, without those tests, only if they pass.
"""

import ast
from typing import NamedTuple

from ..analysis import Routine
from ..analysis import lowered as n
from . import templates as py
from .context import routine_name
from .expressions import Expressions
from .stores import Code

_MAX_NODES = 100  # the tests are repeated at every call


class Split(NamedTuple):
    """`rest` runs if each condition has its truth value; otherwise the procedure does nothing."""

    tests: list[tuple[n.Expression, bool]]
    rest: n.Body


class Guards:
    def __init__(self, expressions: Expressions) -> None:
        self._expressions = expressions
        self._context = context = expressions.context
        self._resolution = context.resolution
        self._prepaid: set[n.Statement] = set()
        self.splits: dict[Routine, Split] = {}
        for routine in () if context.has_probes or not context.types.are_known else self._resolution.routines:
            if self._takes_arguments_as_they_are(routine) and (split := self._split(routine)).tests:
                self.splits[routine] = split

    def _takes_arguments_as_they_are(self, routine: Routine) -> bool:
        types = self._context.types
        is_function = routine.owner is None and types.may_be_called(routine)
        return is_function and all(
            self._expressions.fits(types.passed_to(each), each.type) for each in routine.parameters
        )

    def _split(self, routine: Routine) -> Split:
        body = routine.node.body
        start = next((at for at, statement in enumerate(body) if not _only_declares(statement)), 0)
        declarations, body = body[:start], body[start:]
        tests: list[tuple[n.Expression, bool]] = []
        size = 0
        while body and isinstance(first := body[0], n.If) and len(first.branches) == 1:
            (branch,) = first.branches
            size += sum(1 for _ in n.walk(branch.condition))
            if size > _MAX_NODES or not self._caller_can_evaluate(branch.condition):
                break
            if len(body) == 1 and not first.otherwise:
                tests.append((branch.condition, True))
                body = branch.body
            elif len(branch.body) == 1 and isinstance(branch.body[0], n.Return) and branch.body[0].value is None:
                tests.append((branch.condition, False))
                body = first.otherwise + body[1:]
            else:
                break
        return Split(tests, declarations + body)

    def _caller_can_evaluate(self, condition: n.Expression) -> bool:
        scopes = {self._resolution.variables[node].scope for node in n.walk(condition) if isinstance(node, n.Name)}
        return scopes <= {"parameter", "global"} and not self._expressions.has_calls(condition)

    def callee_of(self, statement: n.Statement) -> Routine | None:
        """The split procedure that the statement calls, if it does nothing else."""
        call = statement.value if isinstance(statement, n.Evaluation) else None
        callee = self._resolution.callees.get(call) if isinstance(call, n.Call) else None
        return callee if callee in self.splits else None

    def prepay(self, body: n.Body) -> int:
        """For a loop that pays in advance: the steps of the calls that each pass is sure to make."""
        calls = [statement for statement in body if self.callee_of(statement)]
        self._prepaid.update(calls)
        return len(calls)

    def call(self, statement: n.Evaluation, callee: Routine) -> Code:
        assert isinstance(statement.value, n.Call)
        context, expressions, split, code = self._context, self._expressions, self.splits[callee], Code()
        names = [node for test, _ in split.tests for node in n.walk(test) if isinstance(node, n.Name)]
        tested = {self._resolution.variables[name] for name in names}
        has_calls = any(map(expressions.has_calls, statement.value.arguments))
        arguments = {}
        for parameter, node, argument in zip(
            callee.parameters, statement.value.arguments, expressions.arguments(statement.value, callee), strict=True
        ):
            can_wait = isinstance(argument, ast.Name) or (parameter not in tested and expressions.cannot_fail(node))
            arguments[parameter] = argument if can_wait and not has_calls else context.held(argument, code)
        if statement not in self._prepaid:
            code += context.charge(statement.span)
        inner: Code = [ast.Expr(context.at(statement.span, py.call(rest_name(callee), *arguments.values())))]
        passed: dict[n.Expression, ast.expr] = {
            name: arguments[variable] for name in names if (variable := self._resolution.variables[name]) in arguments
        }
        with expressions.knowing(passed), context.inside(callee, statement.span):
            for test, truth in reversed(split.tests):
                template = "if test: inner" if truth else "if not test: inner"
                inner = context.all_at(
                    test.span, py.statements(template, test=expressions.condition(test), inner=inner)
                )
        return code + inner


def rest_name(routine: Routine) -> str:
    return "rest_of_" + routine_name(routine)


def _only_declares(statement: n.Statement) -> bool:
    parts = statement.parts if isinstance(statement, n.Several) else (statement,)
    return all(isinstance(part, n.Declaration) and not (part.value or part.sizes) for part in parts)
