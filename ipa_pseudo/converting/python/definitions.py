"""Functions and classes."""

from functools import reduce

from ...analysis import Routine, Variable
from ...analysis import lowered as n
from ...analysis.flow import changed_by
from ...analysis.types import NEVER, STRING, UNDEFINED, Type
from .code import Block, Line, indented, lines, listed, refusal
from .hints import hint
from .statements import Statements


class Definitions:
    def __init__(self, statements: Statements) -> None:
        self._statements = statements
        self._context = statements.expressions.context
        self._kinds = self._context.kinds
        self._resolution = self._context.resolution

    def function(self, routine: Routine) -> Block:
        self._context.routine = routine
        head = self._head(routine, self._context.function(routine))
        block = head + indented(self._globals(routine) + self._body(routine))
        self._context.routine = None
        return block

    def _head(self, routine: Routine, name: str) -> Block:
        parameters = ["self"] * bool(routine.owner)
        for variable in routine.parameters:
            kind = hint(self._context, variable.type, self._kinds.passed_to(variable))
            parameters.append(f"{self._context.variable(variable)}{f': {kind}' if kind else ''}")
        results = [node.value for node in n.walk(routine.node) if isinstance(node, n.Return) and node.value]
        known = reduce(Type.join, (self._kinds.of(each) for each in results if self._kinds.is_inferred(each)), NEVER)
        is_procedure = routine.is_constructor or not (results or routine.node.result)
        result = "None" if is_procedure else hint(self._context, routine.node.result, known)
        return lines(routine.node.span, f"def {name}({listed(parameters)}){f' -> {result}' if result else ''}:")

    def _assigned_globals(self, routine: Routine) -> list[Variable]:
        found = []
        for node in n.walk(routine.node):
            if created := self._statements.stores.created_by(node):
                found.append(self._resolution.variables[created])
            for target in changed_by(node):
                is_whole = not isinstance(node, n.Append | n.Remove | n.Fill) or self._is_replaced(node, target)
                while isinstance(target, n.Index) and self._kinds.of(target.array).may_be(STRING):
                    target = target.array
                if is_whole and isinstance(target, n.Name) and target not in self._resolution.idle_declarations:
                    found.append(self._resolution.variables[target])
        return [variable for variable in dict.fromkeys(found) if variable.scope == "global"]

    def _is_replaced(self, node: n.Node, target: n.Expression) -> bool:
        if isinstance(node, n.Fill):
            return self._statements.stores.assigns(node)
        return self._kinds.of(target).may_be(STRING)

    def _globals(self, *routines: Routine) -> Block:
        names = dict.fromkeys(variable for routine in routines for variable in self._assigned_globals(routine))
        if {each.name for each in names} & {name for routine in routines for name in routine.variables}:
            raise refusal("python.mixed-kinds", routines[0].node)
        return [Line(f"global {listed(map(self._context.variable, names))}")] if names else []

    def _body(self, routine: Routine) -> Block:
        context, stores, block = self._context, self._statements.stores, Block()
        for variable in routine.parameters:
            name, is_array = context.variable(variable), variable.type and variable.type.dimensions
            value = self._statements.expressions.conformed(name, self._kinds.passed_to(variable), variable.type)
            block += [] if is_array or value == name else lines(routine.node.span, f"{name} = {value}")
        block += [
            Line(stores.start(each)) for each in routine.variables.values() if each in context.unset.read_without_name
        ]
        return block + self._statements.body(routine.node.body)

    def owner(self, owner: n.Class) -> Block:
        routines = [routine for routine in self._resolution.routines if routine.owner is owner]
        has_defaults = all(self._is_default(field) for field in owner.fields)
        fields = [line for field in owner.fields for line in self._field(field, has_defaults)]
        initialiser = None if has_defaults else self._resolution.initialisers[owner.name]
        constructor = self._constructor([each for each in routines if each.is_constructor], initialiser)
        methods = [self.function(each) for each in routines if not (each.is_constructor or each.is_initialiser)]
        parts = [line for part in (fields, constructor, *methods) if part for line in (Line(""), *part)]
        return lines(owner.span, "@dataclass(eq=False)", f"class {self._context.class_name(owner.name)}:") + indented(
            parts[1:]
        )

    def _is_default(self, field: n.Declaration) -> bool:
        if field.value is None:
            return not (field.sizes or (field.type and field.type.dimensions))
        return (
            isinstance(field.value, n.Constant)
            and "(" not in self._statements.expressions.stored(field.value, field.type).text
        )

    def _field(self, field: n.Declaration, has_defaults: bool) -> Block:
        value = field.value if has_defaults else None
        known = self._kinds.of(value) if value else Type(UNDEFINED)
        default = self._statements.expressions.stored(value, field.type) if value else "None"
        kind = hint(self._context, field.type, known) or "Any"
        return lines(field.span, f"{self._context.field(field.target.name)}: {kind} = {default}")

    def _constructor(self, constructors: list[Routine], initialiser: Routine | None) -> Block:
        """Python has one `__init__`, so several constructors become the cases of one."""
        context, called = self._context, {*self._resolution.callees.values()}
        needed = [each for each in constructors if each.node.body or each in called] or constructors
        context.routine = initialiser
        start = self._statements.body(initialiser.node.body) if initialiser else []
        start = self._globals(*needed) + start
        if len(needed) == 1:
            context.routine = needed[0]
            body = start + self._body(needed[0])
            block = self._head(needed[0], "__init__") + indented(body) if body or needed[0].parameters else []
        else:
            arguments, cases = context.temporary("arguments"), Block()
            for context.routine in needed:
                names = listed(map(context.variable, context.routine.parameters))
                cases += lines(context.routine.node.span, f"case [{names}]:") + indented(self._body(context.routine))
            choice = [Line(f"match {arguments}:"), *indented(cases)]
            block = [Line(f"def __init__(self, *{arguments}: Any) -> None:"), *indented(start + choice)]
        context.routine = None
        return block
