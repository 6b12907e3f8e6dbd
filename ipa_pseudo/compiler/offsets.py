"""In an innermost loop, turn an index into an offset once, and check it once, for all the elements that share it."""

from typing import NamedTuple

from ..analysis import Variable
from ..analysis import lowered as n
from ..analysis.flow import changed_by
from ..analysis.types import INTEGER, Type
from . import operators
from . import templates as py
from .context import Operand, python_name
from .expressions import Expressions
from .stores import Code


class Shared(NamedTuple):
    """The elements that a variable indexes, from one statement on, before it is next assigned."""

    variable: Variable
    type: Type
    elements: list[n.Index]


class Offsets:
    def __init__(self, expressions: Expressions) -> None:
        self._expressions = expressions
        self._context = expressions.context
        self._variables = self._context.resolution.variables
        self._starting: dict[n.Statement, list[Shared]] = {}
        self._hoisted: set[n.Expression] = set()

    def plan(self, loop: n.Loop) -> None:
        self._hoisted = {*self._context.offsets, *(element.array for element in self._context.rows)}
        self._follow(loop.body, {}, has_calls=self._expressions.has_calls(loop))

    def before(self, statement: n.Statement) -> Code:
        context, code = self._context, Code()
        for variable, known, elements in self._starting.pop(statement, ()):
            name = python_name(variable)
            is_free = variable in context.stand_ins or (
                known.low >= context.base and (name in context.less_one or not context.base)
            )
            if len(elements) > 1 and not is_free:
                held = py.name(f"offset_{name}")
                offset = operators.offset(Operand(context, py.name(name), known, is_stable=True), context.base)
                code += py.statements("held = offset", held=held, offset=offset)
                context.offsets.update(dict.fromkeys(elements, held))
        return code

    def _follow(self, body: n.Body, ready: dict[Variable, Shared], *, has_calls: bool) -> set[Variable]:
        """`ready` holds what has been worked out on every path to here. Returns the variables that are assigned."""
        all_assigned: set[Variable] = set()
        for statement in body:
            if isinstance(statement, n.If):
                self._start(statement, list(n.walk(statement.branches[0].condition)), ready, has_calls=has_calls)
                self._use(list(n.walk(*(branch.condition for branch in statement.branches))), ready)
                bodies = (*(branch.body for branch in statement.branches), statement.otherwise)
                assigned = set().union(*(self._follow(each, dict(ready), has_calls=has_calls) for each in bodies))
            else:
                nodes = list(n.walk(statement))
                targets = (target for node in nodes if isinstance(node, n.Statement) for target in changed_by(node))
                assigned = {self._variables[target] for target in targets if isinstance(target, n.Name)}
                self._start(statement, nodes, ready, has_calls=has_calls)
                unchanged = {variable: each for variable, each in ready.items() if variable not in assigned}
                self._use(nodes * 2 if isinstance(statement, n.Swap) else nodes, unchanged)  # it reads, then stores
            for variable in assigned:
                ready.pop(variable, None)
            all_assigned |= assigned
        return all_assigned

    def _start(
        self, statement: n.Statement, nodes: list[n.Node], ready: dict[Variable, Shared], *, has_calls: bool
    ) -> None:
        for _, variable in self._indexed(nodes):
            if variable in ready or variable.scope == "field" or (variable.is_shared and has_calls):
                continue
            known = Type()
            for node in nodes:  # a later mention may be narrowed by a test, but the first is not
                if isinstance(node, n.Name) and self._variables[node] is variable:
                    known = known.join(self._context.types.of(node))
            if known.kinds == INTEGER:
                ready[variable] = Shared(variable, known, [])
                self._starting.setdefault(statement, []).append(ready[variable])

    def _use(self, nodes: list[n.Node], ready: dict[Variable, Shared]) -> None:
        for element, variable in self._indexed(nodes):
            if variable in ready:
                ready[variable].elements.append(element)

    def _indexed(self, nodes: list[n.Node]) -> list[tuple[n.Index, Variable]]:
        return [
            (node, self._variables[node.index])
            for node in nodes
            if isinstance(node, n.Index)
            and isinstance(node.index, n.Name)
            and node not in self._hoisted
            and not self._expressions.has_calls(node)
        ]
