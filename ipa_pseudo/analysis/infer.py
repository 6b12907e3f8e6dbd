"""Infer the type of every expression, so that the compiler can drop the checks that cannot fail.

Variables that no call can change are followed along the paths of their body, and narrowed by conditions. Everything
else (globals, parameters, results, fields, and the elements of the arrays created at one place) has one slot for the
whole run. A body is visited again whenever a slot that it read has grown, until nothing changes.
"""

from collections.abc import Iterable, Sequence
from copy import copy

from ..runtime.operations import Op
from . import lowered as n
from .bindings import Resolution, Routine, Variable
from .initialised import initialised_globals
from .narrowing import Environment, join_environments
from .operations import result_of
from .slots import OutOfBudgetError, Slots, Types
from .types import ARRAY, GROWING, INDEX_LIKE, INTEGER, NEVER, NO_VALUE, OBJECT, UNDEFINED, Type
from .value_types import IN_CONTAINERS, ValueTyper

_UNSET = Type(UNDEFINED)


def infer(
    resolution: Resolution, supplied: Sequence[Sequence[Type]], also_passed: Iterable[tuple[Variable, Type]] = ()
) -> Types:
    """`supplied` gives each input's type, then that of its elements, and so on. A huge program gets no types."""
    slots = Slots()
    for parameter, known in also_passed:
        slots.write(parameter, known)
    typer = _Typer(resolution, slots, supplied)
    try:
        for routine in slots.pending():
            typer.visit(routine)
    except OutOfBudgetError:
        return Types(None)
    return Types(slots)


class _Typer(ValueTyper):
    def __init__(self, resolution: Resolution, slots: Slots, supplied: Sequence[Sequence[Type]]) -> None:
        super().__init__(resolution, slots, supplied)
        initialised = initialised_globals(resolution)
        self._maybe_unset = [variable for variable in resolution.globals.values() if variable not in initialised]

    def visit(self, routine: Routine | None) -> None:
        self._routine = routine
        self._breaks: dict[n.Loop, Environment | None] = {}
        self._environment, self._originals = {}, {}
        if routine is None:
            for variable in self._maybe_unset:
                self._write(variable, self._unset(variable))
            self._body(self._resolution.unit.top_level)
            return
        if routine.owner:
            self._environment[routine.variables["this"]] = Type(OBJECT)
        for parameter in routine.parameters:
            given = self._slots.read(parameter)
            is_array = parameter.type and parameter.type.dimensions
            self._environment[parameter] = given if is_array else self._conformed(given, {parameter.type})
        if self._body(routine.node.body):
            self._slots.write(routine, Type(NO_VALUE))

    def _visit_callee(self, routine: Routine) -> None:
        self._slots.visit_early(routine, lambda callee: copy(self).visit(callee))

    def _unset(self, variable: Variable) -> Type:
        return self._growing(variable) if variable.type and variable.type.dimensions else _UNSET

    def _growing(self, origin: object) -> Type:
        self._slots.write(("elements", origin), _UNSET)
        return Type(ARRAY | GROWING, arrays=frozenset({origin}))

    def _body(self, body: n.Body) -> bool:
        """Whether the end can be reached."""
        return all(map(self._statement, body))

    def _statement(self, statement: n.Statement) -> bool:
        match statement:
            case n.Several():
                return self._body(statement.parts)
            case n.If():
                return self._if(statement)
            case n.While() | n.DoWhile() | n.For() | n.ForEach():
                return self._loop(statement)
            case n.Return():
                self._return(statement.value)
                return False
            case n.Break():
                loop = self._resolution.broken_loops[statement]
                self._breaks[loop] = join_environments(self._breaks.get(loop), self._environment)
                return False
            case n.Declaration():
                self._declaration(statement)
                self._note_copy(statement.target, statement.value)
            case n.Assignment():
                self._assign(statement.target, self._value(statement.value))
                self._note_copy(statement.target, statement.value)
            case n.Swap():
                first, second = self._value(statement.first), self._value(statement.second)
                self._assign(statement.first, second)
                self._assign(statement.second, first)
            case n.Append():
                self._append(statement)
            case n.Remove():
                self._value(statement.target)
            case n.Fill():
                self._fill(statement)
            case n.Print():
                for item in statement.items:
                    self._value(item)
            case n.Evaluation():
                self._result(statement.value)
        return True

    def _return(self, value: n.Expression | None) -> None:
        """A routine that adds up only its own calls and small terms grows like a counter, as each call is a step."""
        routine = self._routine
        assert routine
        given = self._result(value) if value else Type(NO_VALUE)
        result = self._conformed(given, {routine.node.result})
        if value and routine in routine.callees:
            for term in self._other_terms(value):
                self._slots.write(("terms", routine), self._slots.noted(term))
            terms = self._slots.read(("terms", routine))
            if terms.is_only(INTEGER) and terms.low >= -INDEX_LIKE and terms.high <= INDEX_LIKE:
                result = result._replace(growth=min(result.growth, 1))
        self._slots.write(routine, result)

    def _other_terms(self, total: n.Expression) -> list[n.Expression]:
        """What is added or subtracted, apart from calls of the routine itself."""
        if isinstance(total, n.Operation) and total.op in (Op.ADD, Op.SUBTRACT):
            return [term for operand in total.operands for term in self._other_terms(operand)]
        return [] if isinstance(total, n.Call) and self._resolution.callees.get(total) is self._routine else [total]

    def _declaration(self, declaration: n.Declaration) -> None:
        if declaration.target in self._resolution.idle_declarations:
            return
        for size in declaration.sizes:
            self._value(size)
        if declaration.value:
            value = self._value(declaration.value)
        elif declaration.sizes:
            value = self._nested(declaration, [NEVER] * len(declaration.sizes) + [_UNSET])
        else:
            value = self._unset(self._resolution.variables[declaration.target])
        self._assign(declaration.target, value)

    def _note_copy(self, target: n.Expression, value: n.Expression | None) -> None:
        """What a condition then tells about an integer parameter also holds for its copy."""
        if isinstance(target, n.Name) and isinstance(value, n.Name):
            each, original = self._resolution.variables[target], self._resolution.variables[value]
            kinds = {self._environment.get(variable, _UNSET).kinds for variable in (each, original)}
            if original.scope == "parameter" and kinds == {INTEGER}:
                self._originals[each] = original

    def _assign(self, target: n.Expression, value: Type) -> None:
        value = self._conformed(value, self._resolution.declared_types(target))
        if isinstance(target, n.Name):
            variable = self._resolution.variables[target]
            self._slots.note(("before", target), self._read(variable))
            self._write(variable, value)
        elif isinstance(target, n.Field):
            self._value(target.owner)
            self._slots.write(("field", target.name), value)
        elif isinstance(target, n.Index):
            self._value(target.index)
            container = self._stored_into(target.array, value)
            if container.may_be(GROWING):
                self._assign(target.array, container)

    def _stored_into(self, target: n.Expression, value: Type) -> Type:
        """The type of the container after `value` becomes one of its elements."""
        container = self._value(target)
        is_new_row = isinstance(target, n.Index) and self._slots.noted(target.array).may_be(UNDEFINED | GROWING)
        if container.may_be(UNDEFINED) or is_new_row:
            container = container.join(self._growing(target))
        declared = {each and each.indexed() for each in self._resolution.declared_types(target)}
        self._store_elements(container, self._conformed(value, declared))
        return container

    def _append(self, statement: n.Append) -> None:
        value = self._value(statement.value)
        if statement.manner is n.Adding.JOINED:
            value = self._conformed(value, self._resolution.declared_types(statement.target)).join(value)
            value = value.join(self._slots.elements(value))
        container = self._stored_into(statement.target, value)
        if container.may_be(OBJECT):
            self._slots.write(IN_CONTAINERS, value)
        self._assign(statement.target, container)

    def _fill(self, statement: n.Fill) -> None:
        types = self._resolution.declared_types(statement.target)
        declared = {
            option for each in types for option in (each and each._replace(dimensions=0), each and each.indexed())
        }
        array, value = self._value(statement.target), self._value(statement.value)
        if statement.manner is not n.Filling.EVERY_ELEMENT:
            self._assign(statement.target, value.join(array) if array.may_be(ARRAY) else value)
        value = value.join(self._conformed(value, declared))
        seen = NEVER
        while not array.arrays <= seen.arrays:
            seen = seen.join(array)
            self._store_elements(array, value)
            array = self._slots.elements(array)

    def _if(self, statement: n.If) -> bool:
        after: Environment | None = None
        for branch in statement.branches:
            self._value(branch.condition)
            otherwise = self._narrowed(branch.condition, False)
            self._environment = self._narrowed(branch.condition, True)
            if self._body(branch.body):
                after = join_environments(after, self._environment)
            self._environment, self._originals = otherwise, {}
        if self._body(statement.otherwise):
            after = join_environments(after, self._environment)
        self._environment, self._originals = after or {}, {}
        return after is not None

    def _loop(self, loop: n.Loop) -> bool:
        """One pass over the body. What it ends with is kept for the next visit, so nesting costs nothing extra."""
        counter, self._originals = NEVER, {}
        if isinstance(loop, n.For):
            start, _, step = (self._value(bound) for bound in (loop.start, loop.stop, loop.step))
            self._assign(loop.counter, start)
        elif isinstance(loop, n.ForEach):
            counter = self._element(self._value(loop.array))
        self._environment = self._slots.loop_head(loop, self._environment)
        after: Environment | None = None
        if isinstance(loop, n.While):
            after = self._test(loop.condition)
        elif not isinstance(loop, n.DoWhile):
            after = dict(self._environment)
        if isinstance(loop, n.For):
            self._within_bounds(loop)
        elif isinstance(loop, n.ForEach):
            self._assign(loop.counter, counter)
        if self._body(loop.body):
            if isinstance(loop, n.DoWhile):
                after = self._test(loop.condition)
            elif isinstance(loop, n.For):
                self._assign(
                    loop.counter,
                    result_of(
                        Op.SUBTRACT if loop.is_descending else Op.ADD, (self._value(loop.counter), _positive(step))
                    ),
                )
            self._slots.loop_back(loop, self._environment)
        after = join_environments(after, self._breaks.pop(loop, None))
        self._environment, self._originals = after or {}, {}
        return after is not None

    def _within_bounds(self, loop: n.For) -> None:
        variable, stop = self._resolution.variables[loop.counter], self._slots.noted(loop.stop)
        counter = self._value(loop.counter)
        if not variable.is_shared and stop.is_only_or_undefined(INTEGER) and stop.may_be(INTEGER):
            bounds = (
                (max(counter.low, stop.low), counter.high)
                if loop.is_descending
                else (counter.low, min(counter.high, stop.high))
            )
            self._environment[variable] = counter._replace(low=bounds[0], high=bounds[1])

    def _test(self, condition: n.Expression) -> Environment | None:
        """Go on as if the condition held. Returns what is known if it did not."""
        self._value(condition)
        never_fails = isinstance(condition, n.Constant) and condition.value is True
        otherwise = None if never_fails else self._narrowed(condition, False)
        self._environment = self._narrowed(condition, True)
        return otherwise


def _positive(step: Type) -> Type:
    return step._replace(low=max(step.low, 1)) if step.may_be(INTEGER) else step
