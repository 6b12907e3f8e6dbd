"""Compile loops, and charge their passes as steps."""

import ast
from collections.abc import Callable

from ..analysis.flow import names_changed_by
from ..analysis.operations import result_of
from ..analysis.types import ARRAY, INTEGER, NUMBER, REAL, STRING, Type
from ..runtime.faults import LoopSite
from ..source import Span
from ..syntax import nodes as n
from . import operators
from . import templates as py
from .context import Operand
from .expressions import Expressions
from .stores import Code, Stores

_SHORT_RANGE = 32


class Loops:
    def __init__(self, expressions: Expressions, stores: Stores, compile_body: Callable[[n.Body], Code]) -> None:
        self._expressions = expressions
        self._stores = stores
        self._compile_body = compile_body
        self._context = expressions.context
        self._resolution = self._context.resolution
        self._types = self._context.types
        self._open: list[n.Loop] = []
        self._flags: dict[n.Loop, ast.expr] = {}  # Python can only leave the innermost loop
        self._inside_own_loop: set[n.Node] = set()

    def loop(self, loop: n.Loop) -> Code:
        context, code = self._context, Code()
        inside = list(n.walk(*loop.body))
        broken = {self._resolution.broken_loops[node] for node in inside if isinstance(node, n.Break)}
        if loop in broken and any(isinstance(node, n.Loop) for node in inside):
            self._flags[loop] = context.temporary()
            code += py.statements("flag = False", flag=self._flags[loop])
        outer = context.loops
        context.loops = (*outer, LoopSite(loop.span, isinstance(loop, n.For | n.ForEach), len(outer)))
        self._open.append(loop)
        if isinstance(loop, n.For):
            runs_to_end = broken.isdisjoint(self._open) and not any(isinstance(node, n.Return) for node in inside)
            code += self._over_range(loop, runs_to_end) if self._is_plain(loop, inside) else self._stepping(loop)
        else:
            code += self._each(loop) if isinstance(loop, n.ForEach) else self._conditional(loop)
        self._open.pop()
        context.loops = outer
        for left in self._open:
            if left in broken:
                code += py.statements("if flag: break", flag=self._flags[left])
        return code

    def leave(self, node: n.Break) -> Code:
        loop = self._resolution.broken_loops[node]
        return (
            py.statements("break")
            if loop is self._open[-1]
            else py.statements("flag = True\nbreak", flag=self._flags[loop])
        )

    def tested(self, span: Span, node: n.Node, condition: ast.expr) -> ast.expr:
        """A condition, reported to the probe if there is one."""
        context = self._context
        if not context.has_probes:
            return context.at(span, condition)
        point = context.point("condition", span, node)
        return self._reported(
            point, py.expression("(before, condition)[1]", before=context.probe("before", point), condition=condition)
        )

    def _reported(self, point: int, condition: ast.expr) -> ast.expr:
        truth = self._context.temporary()
        return py.expression(
            "((t := condition), tested)[0]",
            t=truth,
            condition=condition,
            tested=self._context.probe("tested", point, truth),
        )

    def _pass(self, loop: n.Loop) -> Code:
        return self._context.charge(loop.span) + self._compile_body(loop.body)

    def _conditional(self, loop: n.While | n.DoWhile) -> Code:
        if isinstance(loop, n.While):
            test = self.tested(loop.span, loop, self._expressions.condition(loop.condition))
            return py.statements("while test: body", test=test, body=self._pass(loop))
        body = self._pass(loop)
        test = self.tested(loop.closing, loop, self._expressions.condition(loop.condition))
        return py.statements("while True:\n body\n if not test: break", test=test, body=body)

    def _each(self, loop: n.ForEach) -> Code:
        context = self._context
        items = context.at(loop.span, py.call("elements_now", self._expressions.value(loop.array)), (loop.array,))
        # The position is kept in a variable, where the search for an endless loop can see it.
        position, item = context.temporary(), context.temporary()
        array = self._types.of(loop.array)
        known = self._types.elements(array).join(Type(array.kinds & STRING))
        head = self._stores.store(loop.counter, py.call("op_copy", item) if known.may_be(ARRAY) else item, known, loop)
        ending = Code()
        if context.has_probes:
            point = context.point("condition", loop.span, loop)
            before = ast.Expr(context.probe("before", point))
            head = [before, *head, ast.Expr(context.probe("tested", point, ast.Constant(True)))]
            ending = [before, ast.Expr(context.probe("tested", point, ast.Constant(False)))]
        template = "for position, item in enumerate(items): body\nelse: ending"
        return py.statements(
            template, position=position, item=item, items=items, body=head + self._pass(loop), ending=ending
        )

    # ---- Counted loops

    def _is_plain(self, loop: n.For, inside: list[n.Node]) -> bool:
        """Whether Python's `range` does the same: integers only, and a counter that nothing else assigns."""
        counter = self._resolution.variables[loop.counter]
        if self._context.has_probes or not self._expressions.fits(Type(INTEGER), counter.type):
            return False
        is_assigned = any(name.name == counter.name for node in inside for name in names_changed_by(node))
        has_calls = any(isinstance(node, n.Call | n.MethodCall) for node in inside)
        are_integers = all(
            self._types.of(bound).is_only_or_undefined(INTEGER) for bound in (loop.start, loop.stop, loop.step)
        )
        return are_integers and not is_assigned and not (counter.is_shared and has_calls)

    def _bounds(self, loop: n.For, code: Code) -> list[ast.expr]:
        parts = loop.start, loop.stop, loop.step
        bounds = [self._context.held(self._expressions.value(part), code) for part in parts]
        if not all(self._types.of(part).is_only(NUMBER) for part in parts) or not self._is_positive(loop.step):
            code.append(ast.Expr(self._context.at(loop.span, py.call("loop_bounds", *bounds), parts)))
        return bounds

    def _is_positive(self, step: n.Expression) -> bool:
        known = self._types.of(step)
        return known.is_only(INTEGER) and known.low >= 1

    def _over_range(self, loop: n.For, runs_to_end: bool) -> Code:
        """A loop that cannot be left early pays for all its passes at once."""
        context, code = self._context, Code()
        start, stop, size = self._bounds(loop, code)
        is_unit = isinstance(size, ast.Constant) and size.value == 1
        holes = {"start": start, "stop": stop, "size": size}
        step, end, distance = (
            ("-size", "stop - 1", "start - stop") if loop.is_descending else ("size", "stop + 1", "stop - start")
        )
        values = py.expression(
            f"range(start, {end})" if is_unit and not loop.is_descending else f"range(start, {end}, {step})", **holes
        )
        constants = [
            each.value for each in (start, stop, size) if isinstance(each, ast.Constant) and type(each.value) is int
        ]
        count = py.expression(f"{distance} + 1" if is_unit else f"({distance}) // size + 1", **holes)
        if len(constants) == 3 and constants[2] > 0 and abs(constants[0] - constants[1]) < _SHORT_RANGE:
            sign = -1 if loop.is_descending else 1
            listed = tuple(range(constants[0], constants[1] + sign, sign * constants[2]))
            values, count = ast.Constant(listed), ast.Constant(len(listed))  # type: ignore[arg-type]
        is_read_later = self._is_read_after(loop)
        holes["passes"] = context.held(count, code) if runs_to_end or is_read_later else count
        if runs_to_end:
            template = f"values if passes <= 0 or (fuel := fuel - passes) >= 0 else metered(start, {step}, passes, 1)"
            values = py.expression(template, values=values, **holes)
        counter = context.variable(self._resolution.variables[loop.counter], is_assigned=True)
        final = f"counter = start + passes * {step} if passes > 0 else start"
        ending = py.statements(final, counter=counter, **holes) if is_read_later else []
        body = self._compile_body(loop.body) if runs_to_end else self._pass(loop)
        template = "for counter in values: body\nelse: ending"
        return code + py.statements(template, counter=counter, values=values, body=body, ending=ending)

    def _is_read_after(self, loop: n.For) -> bool:
        """Whether anything reads the counter outside the loops that count with it."""
        variable, routine = self._resolution.variables[loop.counter], self._context.routine
        if routine is None:
            return True
        if routine.node not in self._inside_own_loop:
            self._inside_own_loop.add(routine.node)
            for each in (node for node in n.walk(routine.node) if isinstance(node, n.For)):
                nested = list(n.walk(*each.body))
                if not any(isinstance(node, n.For) and node.counter.name == each.counter.name for node in nested):
                    self._inside_own_loop.update(
                        node for node in nested if isinstance(node, n.Name) and node.name == each.counter.name
                    )
        return not self._inside_own_loop.issuperset(variable.reads)

    def _stepping(self, loop: n.For) -> Code:
        context, code = self._context, Code()
        point = context.point("condition", loop.span, loop) if context.has_probes else None
        before = [] if point is None else [ast.Expr(context.probe("before", point))]
        code += before
        start, stop, step = self._bounds(loop, code)
        code += self._stores.store(loop.counter, start, self._types.of(loop.start), loop)
        test = self._with_counter("at_least" if loop.is_descending else "at_most", loop, loop.stop, stop)
        test = test if point is None else self._reported(point, test)
        body = self._pass(loop) + before
        direction = "subtract" if loop.is_descending else "add"
        known = result_of(direction, (self._types.of(loop.counter), self._types.of(loop.step)))
        body += self._stores.store(loop.counter, self._with_counter(direction, loop, loop.step, step), known, loop)
        return code + py.statements("while test: body", test=test, body=body)

    def _with_counter(self, name: str, loop: n.For, bound: n.Expression, value: ast.expr) -> ast.expr:
        operands = (
            self._expressions.operand(loop.counter),
            Operand(self._context, value, self._types.of(bound), is_stable=True),
        )
        if name in ("at_least", "at_most") and any(operand.type.may_be(REAL) for operand in operands):
            compared = py.call(f"op_{name}", *(py.call("denoised", operand.code) for operand in operands))
            return self._context.at(loop.span, compared, (loop.counter, bound))
        checked = py.call(f"op_{name}", operands[0].code, value)
        code = operators.native(self._context, name, operands) or checked
        return self._context.at(loop.span, code, (loop.counter, bound), checked)
