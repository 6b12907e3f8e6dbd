"""Compile loops, and charge their passes as steps."""

import ast
from collections.abc import Callable

from ..analysis import lowered as n
from ..analysis.operations import result_of
from ..analysis.types import ARRAY, REAL, STRING, Type
from ..runtime.faults import LoopSite
from ..runtime.operations import Op
from ..source import Span
from . import operators
from . import templates as py
from .context import Operand
from .counting import Stride, as_counted, can_pay_afterwards, stride_of
from .cursors import start_cursors
from .expressions import Expressions
from .guards import Guards
from .hoisting import Hoisting
from .offsets import Offsets
from .ranges import Ranges
from .stores import Code, Stores


class Loops:
    def __init__(
        self,
        expressions: Expressions,
        stores: Stores,
        guards: Guards,
        offsets: Offsets,
        compile_body: Callable[[n.Body], Code],
    ) -> None:
        self._expressions = expressions
        self._stores = stores
        self._guards = guards
        self._offsets = offsets
        self._ranges = Ranges(expressions)
        self._compile_body = compile_body
        self._context = expressions.context
        self._resolution = self._context.resolution
        self._types = self._context.types
        self._open: list[n.Loop] = []
        self._flags: dict[n.Loop, ast.expr] = {}  # Python can only leave the innermost loop

    def loop(self, loop: n.Loop) -> Code:
        context, code = self._context, Code()
        inside = list(n.walk(*loop.body))
        broken = {self._resolution.broken_loops[node] for node in inside if isinstance(node, n.Break)}
        stride = stride_of(loop, inside, self._expressions) if isinstance(loop, n.While) else None
        is_innermost = not any(isinstance(node, n.Loop) for node in inside)
        if is_innermost and self._types.are_known and not context.has_probes:
            code += Hoisting(self._expressions, loop).before_loop()
            counter = self._resolution.variables[stride.counter] if stride else None
            code += start_cursors(loop, self._expressions, apart_from=counter)
            self._offsets.plan(loop)
        if loop in broken and not is_innermost:
            self._flags[loop] = context.temporary()
            code += py.statements("flag = False", flag=self._flags[loop])
        outer = context.loops
        context.loops = (*outer, LoopSite(loop.span, isinstance(loop, n.For | n.ForEach), len(outer)))
        self._open.append(loop)
        if isinstance(loop, n.For):
            code += self._counted(loop, inside, is_broken=not broken.isdisjoint(self._open))
        elif isinstance(loop, n.While) and stride:
            code += self._striding(loop, stride, inside)
        else:
            code += self._each(loop) if isinstance(loop, n.ForEach) else self._conditional(loop)
        context.all_at(loop.span, code)
        self._open.pop()
        context.loops = outer
        context.forget_held()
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
            return py.statements(
                "if test: passes", test=test, passes=self._passes(loop, self._compile_body(loop.body), test)
            )
        body = self._compile_body(loop.body)
        return self._passes(loop, body, self.tested(loop.closing, loop, self._expressions.condition(loop.condition)))

    def _passes(self, loop: n.Loop, body: Code, test: ast.expr) -> Code:
        template = "for tick in ticks:\n body\n if not test: break"
        return self._context.all_at(loop.span, py.statements(template, test=test, body=body))

    def _striding(self, loop: n.While, stride: Stride, inside: list[n.Node]) -> Code:
        context, expressions = self._context, self._expressions
        if found := as_counted(loop, stride, inside, expressions):
            counted, stops_short = found
            cost = 1 + self._guards.prepay(counted.body)
            context.loops = (*context.loops[:-1], context.loops[-1]._replace(is_counted=True))
            passes = self._ranges.loop(counted, cost, lambda: self._compile_body(counted.body), stops_short=stops_short)
            test = expressions.condition(loop.condition)
            return py.statements("if test: passes", test=test, passes=context.all_at(loop.span, passes))
        if not can_pay_afterwards(loop, stride, inside, expressions):
            return self._conditional(loop)
        return self._walking(loop, stride)

    def _walking(self, loop: n.While, stride: Stride) -> Code:
        """Beside the counter goes the counter less 1, its offset in an array, which stepping by 1 gives for nothing."""
        context, counter = self._context, self._expressions.value(stride.counter)
        assert isinstance(counter, ast.Name)
        context.assigned_globals.add("fuel")
        start, less_one = context.temporary(), context.temporary()
        first_test = self._expressions.condition(loop.condition)
        context.less_one[counter.id] = less_one
        body, test = self._compile_body(loop.body[:-1]), self._expressions.condition(loop.condition)
        if stride.change is Op.ADD:
            step, passes = "less_one = counter; counter += 1", "counter - start"
        else:
            step, passes = "counter = less_one; less_one -= 1", "start - counter"
        template = f"""if first_test:
            start = counter
            less_one = counter - 1
            while True:
                body
                {step}
                if not test: break
            if (fuel := fuel - ({passes})) < 0: refuel()"""
        holes = {"first_test": first_test, "test": test, "start": start, "counter": counter, "less_one": less_one}
        return py.statements(template, body=body, **holes)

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

    def _counted(self, loop: n.For, inside: list[n.Node], *, is_broken: bool) -> Code:
        if not self._ranges.applies_to(loop, inside):
            return self._stepping(loop)
        may_leave = is_broken or any(isinstance(node, n.Return) for node in inside)
        cost = 0 if may_leave else 1 + self._guards.prepay(loop.body)
        return self._ranges.loop(loop, cost, lambda: self._compile_body(loop.body))

    def _stepping(self, loop: n.For) -> Code:
        context, code = self._context, Code()
        point = context.point("condition", loop.span, loop) if context.has_probes else None
        before = [] if point is None else [ast.Expr(context.probe("before", point))]
        code += before
        parts = loop.start, loop.stop, loop.step
        start, stop, step = (context.held(self._expressions.value(part), code) for part in parts)
        code.append(ast.Expr(context.at(loop.span, py.call("loop_bounds", start, stop, step), parts)))
        code += self._stores.store(loop.counter, start, self._types.of(loop.start), loop)
        test = self._with_counter(Op.AT_LEAST if loop.is_descending else Op.AT_MOST, loop, loop.stop, stop)
        test = test if point is None else self._reported(point, test)
        body = self._pass(loop) + before
        direction = Op.SUBTRACT if loop.is_descending else Op.ADD
        known = result_of(direction, (self._types.of(loop.counter), self._types.of(loop.step)))
        following = self._with_counter(direction, loop, loop.step, step)
        following = py.call("snapped", following, step) if known.may_be(REAL) else following
        body += self._stores.store(loop.counter, following, known, loop)
        return code + py.statements("while test: body", test=test, body=body)

    def _with_counter(self, op: Op, loop: n.For, bound: n.Expression, value: ast.expr) -> ast.expr:
        operands = (
            self._expressions.operand(loop.counter),
            Operand(self._context, value, self._types.of(bound), is_stable=True),
        )
        if op in (Op.AT_LEAST, Op.AT_MOST) and any(operand.type.may_be(REAL) for operand in operands):
            compared = py.call(op.python_name, *(py.call("denoised", operand.code) for operand in operands))
            return self._context.at(loop.span, compared, (loop.counter, bound))
        checked = py.call(op.python_name, operands[0].code, value)
        code = operators.native(self._context, op, operands) or checked
        return self._context.at(loop.span, code, (loop.counter, bound), checked)
