"""Compile a counted loop over integers into Python's `for`, and charge its passes all at once."""

import ast
from collections.abc import Callable
from contextlib import nullcontext

from ..analysis import Variable
from ..analysis import lowered as n
from ..analysis.flow import names_changed_by
from ..analysis.types import INTEGER, Type
from . import templates as py
from .expressions import Expressions
from .shifting import counting_offsets, is_mostly_an_index
from .stores import Code

_SHORT_RANGE = 32  # up to this many constant passes are written out as a tuple


class Ranges:
    def __init__(self, expressions: Expressions) -> None:
        self._expressions = expressions
        self._context = expressions.context
        self._resolution = self._context.resolution
        self._types = self._context.types
        self._inside_own_loop: set[n.Node] = set()
        self._stepped_on: set[Variable] = set()  # by an outer loop, from where an inner one left them

    def applies_to(self, loop: n.For, inside: list[n.Node]) -> bool:
        """Whether `range` does the same: integers only, and a counter that nothing else assigns."""
        counter = self._resolution.variables[loop.counter]
        if (
            self._context.has_probes
            or counter.scope == "field"
            or not self._expressions.fits(Type(INTEGER), counter.type)
        ):
            return False
        is_assigned = any(name.name == counter.name for node in inside for name in names_changed_by(node))
        has_calls = any(isinstance(node, n.Call | n.MethodCall) for node in inside)
        bounds = loop.start, loop.stop, loop.step
        are_integers = all(self._types.of(bound).is_only_or_undefined(INTEGER) for bound in bounds)
        return are_integers and not is_assigned and not (counter.is_shared and has_calls)

    def loop(self, loop: n.For, cost: int, compile_body: Callable[[], Code], *, stops_short: bool = False) -> Code:
        """`cost` is the steps to pay in advance for each pass: 0 if the loop can be left early, and pays as it goes."""
        context, code = self._context, Code()
        parts = loop.start, loop.stop, loop.step
        start, stop, size = bounds = [context.held(self._expressions.value(part), code) for part in parts]
        if stops_short:
            stop = py.expression("stop + 1" if loop.is_descending else "stop - 1", stop=stop)
        check = py.call("loop_bounds", *bounds)
        if self._types.of(loop.step).low < 1:
            code.append(ast.Expr(context.at(loop.span, py.call("loop_bounds", *bounds), parts)))
        step = py.expression("-size", size=size) if loop.is_descending else size
        is_shifted = bool(cost) and is_mostly_an_index(loop, context)
        listed = _listed(loop, shift=int(is_shifted))
        values, passes = listed or _ranged(loop, start, stop, size, step)
        first = py.expression("start - 1", start=start) if is_shifted else start
        if is_shifted and not listed:
            template = "range(first, stop - 2, step)" if loop.is_descending else "range(first, stop, step)"
            values = py.expression(template, first=first, stop=stop, step=step)
        is_read_later = is_shifted or loop.start is loop.counter or self._is_read_after(loop)
        context.at(loop.span, values, parts, check)
        if cost or is_read_later:
            passes = context.held(context.at(loop.span, passes, parts, check), code)
        holes = {"start": start, "step": step, "passes": passes, "cost": ast.Constant(cost)}
        if cost:
            context.assigned_globals.add("fuel")
            is_paid = "(fuel := fuel - passes" + " * cost" * (cost > 1) + ") >= 0"
            is_paid = is_paid if isinstance(passes, ast.Constant) else f"passes <= 0 or {is_paid}"
            values = py.expression(
                f"values if {is_paid} else metered(first, step, passes, cost)", values=values, first=first, **holes
            )
        else:
            values = py.expression("compress(values, ticks)", values=values)
        variable = self._resolution.variables[loop.counter]
        counter = context.variable(variable, is_assigned=True)
        final = "counter = start + passes * step" + " if passes > 0 else start" * (not listed)
        ending = py.statements(final, counter=counter, **holes) if is_read_later else []
        with counting_offsets(variable, context) if is_shifted else nullcontext(counter) as target:
            body = compile_body()
        template = "for target in values: body\nelse: ending"
        return code + py.statements(template, target=target, values=values, body=body, ending=ending)

    def _is_read_after(self, loop: n.For) -> bool:
        """Whether anything reads the counter outside the loops that count with it."""
        variable, routine = self._resolution.variables[loop.counter], self._context.routine
        if routine is None or variable.is_shared:
            return True
        if routine.node not in self._inside_own_loop:
            self._inside_own_loop.add(routine.node)
            for each in (node for node in n.walk(routine.node) if isinstance(node, n.For)):
                nested, name = list(n.walk(*each.body)), each.counter.name
                if any(isinstance(node, n.For) and node.counter.name == name for node in nested):
                    self._stepped_on.add(self._resolution.variables[each.counter])
                else:
                    self._inside_own_loop.update(
                        node for node in nested if isinstance(node, n.Name) and node.name == name
                    )
        return variable in self._stepped_on or not self._inside_own_loop.issuperset(variable.reads)


def _listed(loop: n.For, shift: int) -> tuple[ast.expr, ast.expr] | None:
    bounds = [each.value for each in (loop.start, loop.stop, loop.step) if isinstance(each, n.Constant)]
    match bounds:
        case [int(start), int(stop), int(size)] if size > 0 and abs(stop - start) < _SHORT_RANGE:
            values = range(start, stop - 1, -size) if loop.is_descending else range(start, stop + 1, size)
            return ast.Tuple([ast.Constant(value - shift) for value in values], ast.Load()), ast.Constant(len(values))
    return None


def _ranged(loop: n.For, start: ast.expr, stop: ast.expr, size: ast.expr, step: ast.expr) -> tuple[ast.expr, ast.expr]:
    """The counter's values, and how many there are (less than 1 for none)."""
    is_unit = isinstance(size, ast.Constant) and size.value == 1
    if loop.is_descending:
        values, distance = "range(start, stop - 1, step)", "start - stop"
    else:
        values, distance = "range(start, stop + 1)" if is_unit else "range(start, stop + 1, step)", "stop - start"
    passes = f"{distance} + 1" if is_unit else f"({distance}) // size + 1"
    holes = {"start": start, "stop": stop, "size": size, "step": step}
    return py.expression(values, **holes), py.expression(passes, **holes)
