"""Compile statements."""

import ast

from ..analysis import lowered as n
from . import templates as py
from .context import Context
from .expressions import Expressions
from .guards import Guards
from .loops import Loops
from .offsets import Offsets
from .stores import Code, Stores

_BRANCHES_PER_CHAIN = 30  # Python nests each elif in the one before, and its compiler recurses


class Statements:
    def __init__(self, context: Context) -> None:
        self.expressions = Expressions(context)
        self.function_point = 0
        self._context = context
        self._stores = Stores(self.expressions)
        self.guards = Guards(self.expressions)
        self._offsets = Offsets(self.expressions)
        self._loops = Loops(self.expressions, self._stores, self.guards, self._offsets, self.body)

    def body(self, body: n.Body) -> Code:
        return [code for statement in body for code in self.statement(statement)]

    def statement(self, node: n.Statement, *, is_reported: bool = False) -> Code:
        """With `is_reported`, the statement's value is one of the run's results."""
        context, offsets = self._context, self._offsets.before(node)
        with context.temporaries():
            if isinstance(node, n.If):
                code = self._if(node)
            elif isinstance(node, n.Loop):
                code = self._loops.loop(node)
            elif isinstance(node, n.Evaluation) and not is_reported and (callee := self.guards.callee_of(node)):
                code = self.guards.call(node, callee)
            else:
                work, jump = self._simple(node, is_reported)
                if context.has_probes and node.span.text.string:
                    point = context.point("statement", node.span, node)
                    work = [ast.Expr(context.probe("before", point)), *work, ast.Expr(context.probe("after", point))]
                code = work + jump
        return context.all_at(node.span, offsets + code)

    def leaving(self, value: ast.expr) -> Code:
        context = self._context
        if context.routine and context.routine.is_constructor:
            value = py.name("v_this")
        report = [ast.Expr(context.probe("left", self.function_point, value))] if context.has_probes else []
        return [*report, ast.Return(value)]

    def _simple(self, node: n.Statement, is_reported: bool = False) -> tuple[Code, Code]:
        """The statement's work, and the jump that follows it."""
        match node:
            case n.Return():
                return self._return(node)
            case n.Break():
                return [], self._loops.leave(node)
            case n.Several():
                parts = [self._simple(part) for part in node.parts]
                return [code for work, _ in parts for code in work], parts[-1][1] if parts else []
            case n.Evaluation():
                return [
                    ast.Expr(self._reported(node.value) if is_reported else self.expressions.result(node.value))
                ], []
        return self._effect(node), []

    def _effect(self, node: n.Statement) -> Code:
        match node:
            case n.Assignment():
                return self._stores.assignment(node)
            case n.Declaration():
                return self._stores.declaration(node)
            case n.Append():
                return self._stores.append(node)
            case n.Remove():
                return self._stores.remove(node)
            case n.Swap():
                return self._stores.swap(node)
            case n.Fill():
                return self._stores.fill(node)
        assert isinstance(node, n.Print)
        helper = "print_on_line" if self._context.resolution.prints_newline else "print_line"
        return [ast.Expr(py.call(helper, node.separator, *map(self.expressions.value, node.items)))]

    def _reported(self, node: n.Expression) -> ast.expr:
        self.expressions.entry_calls.add(node)
        callee = self._context.resolution.callees.get(node) if isinstance(node, n.Call) else None
        promises_value = callee and callee.node.result
        value = self.expressions.value(node) if promises_value else self.expressions.result(node)
        return py.expression("report(op_copy(value))", value=value)

    def _return(self, node: n.Return) -> tuple[Code, Code]:
        context, work = self._context, Code()
        assert context.routine
        declared = context.routine.node.result
        if node.value is None:
            return [], self.leaving(py.name("NOTHING"))
        value = self.expressions.value(node.value) if declared else self.expressions.result(node.value)
        is_borrowed = not isinstance(node.value, n.ArrayLiteral | n.FilledArray)
        value = self.expressions.conformed(value, context.types.of(node.value), declared, node, is_borrowed=is_borrowed)
        if context.has_probes or context.routine.is_constructor:
            value = context.held(value, work)
        return work, self.leaving(value)

    def _if(self, node: n.If) -> Code:
        is_long = len(node.branches) > _BRANCHES_PER_CHAIN
        undecided = self._context.temporary() if is_long else None
        tested = [(self._test(branch), self.body(branch.body)) for branch in node.branches]
        code = Code()
        for first in range(0, len(tested), _BRANCHES_PER_CHAIN):
            is_last = first + _BRANCHES_PER_CHAIN >= len(tested)
            chain = self.body(node.otherwise) if is_last else py.statements("flag = True", flag=undecided)
            for test, body in reversed(tested[first : first + _BRANCHES_PER_CHAIN]):
                chain = py.statements("if test: body\nelse: chain", test=test, body=body, chain=chain)
            if is_long:
                chain = py.statements("flag = False\nchain", flag=undecided, chain=chain)
            code += py.statements("if flag: chain", flag=undecided, chain=chain) if first else chain
        return code

    def _test(self, branch: n.Branch) -> ast.expr:
        with self._context.temporaries():
            return self._loops.tested(branch.span, branch, self.expressions.condition(branch.condition))
