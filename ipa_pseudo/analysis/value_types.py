"""The types of expressions: the half of inference that `infer.py` builds on."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from functools import lru_cache, reduce

from ..runtime.operations import Gives, Op
from ..runtime.shapes import links_of
from . import lowered as n
from .bindings import Resolution, Routine, Variable
from .narrowing import Environment, narrow
from .operations import result_of
from .resolve import is_built_in_method
from .slots import Slots
from .types import (
    ARRAY,
    BITS,
    BOOLEAN,
    GROWING,
    INTEGER,
    NEVER,
    NO_VALUE,
    NUMBER,
    OBJECT,
    REAL,
    STRING,
    UNDEFINED,
    Type,
    integer,
    of_scalar,
)

IN_CONTAINERS = "in containers"  # the one slot for what any stack or queue holds
_UNSET = Type(UNDEFINED)
_of_constant = lru_cache(maxsize=256, typed=True)(of_scalar)
_CALLS = (n.Call, n.MethodCall)


def _union(types: Sequence[Type]) -> Type:
    return reduce(Type.join, types, NEVER)


class ValueTyper(ABC):
    def __init__(self, resolution: Resolution, slots: Slots, supplied: Sequence[Sequence[Type]]) -> None:
        self._resolution = resolution
        self._slots = slots
        self._supplied = supplied
        self._may_be_infinite = resolution.uses_infinity or any(
            level.may_be(REAL) for each in supplied for level in each
        )
        self._environment: Environment = {}
        self._originals: dict[Variable, Variable] = {}  # by a variable that is still a copy of it
        self._subjects: list[Type] = []
        self._elements: list[Type] = []

    @abstractmethod
    def _visit_callee(self, routine: Routine) -> None:
        """Bring its result up to date with its parameters."""

    def _read(self, variable: Variable) -> Type:
        if variable.scope == "field":
            return self._field(variable.name)
        return self._slots.read(variable) if variable.is_shared else self._environment.get(variable, _UNSET)

    def _write(self, variable: Variable, value: Type) -> None:
        if variable.is_shared:
            self._slots.write(("field", variable.name) if variable.scope == "field" else variable, value)
        else:
            self._environment[variable] = value
            if self._originals:
                self._originals = {each: of for each, of in self._originals.items() if variable not in (each, of)}

    def _field(self, name: str) -> Type:
        return self._slots.read(("field", name)).join(_UNSET)

    def _element(self, container: Type) -> Type:
        elements = self._slots.elements(container)
        return elements.join(Type(STRING)) if container.may_be(STRING) else elements

    def _store_elements(self, container: Type, value: Type) -> None:
        for origin in container.arrays:
            self._slots.write(("elements", origin), value)

    def _nested(self, origin: Hashable, levels: Sequence[Type]) -> Type:
        """An array of arrays: `levels` says what else can be at each depth, and the last what is innermost."""
        value = levels[-1]
        for depth in reversed(range(len(levels) - 1)):
            self._slots.write(("elements", (origin, depth)), value)
            value = Type(ARRAY, arrays=frozenset({(origin, depth)})).join(levels[depth])
        return value

    def _conformed(self, value: Type, candidates: set[n.DeclaredType | None]) -> Type:
        """The counterpart of `runtime.declared.conform`."""
        if len(candidates) == 1:
            return self._conformed_to(value, *candidates)
        return _union([self._conformed_to(value, declared) for declared in candidates])

    def _conformed_to(self, value: Type, declared: n.DeclaredType | None) -> Type:
        if declared and declared.dimensions:
            self._store_elements(value, self._conformed_to(self._slots.elements(value), declared.indexed()))
        if declared is None or declared.dimensions or not value.may_be(NUMBER | BITS):
            return value
        if declared.element == "8ビット型":
            return value.without(INTEGER).join(Type(BITS))
        if declared.element == "実数型" and self._resolution.unit.drops_fractions:
            return value.without(INTEGER | BITS).join(Type(REAL))
        if declared.element in ("整数型", "実数型") and value.may_be(BITS | REAL * (declared.element == "整数型")):
            keeps_reals = declared.element == "実数型" or self._may_be_infinite  # ∞ is a real in any variable
            return value.without(BITS if keeps_reals else BITS | REAL).join(integer())
        return value

    def _narrowed(self, condition: n.Expression, holds: bool) -> Environment:
        self._slots.spend(len(self._environment) // 8)
        environment = dict(self._environment)
        narrow(environment, condition, holds, self._resolution, self._slots.noted)
        for each, original in self._originals.items():
            if environment.get(original) is not self._environment.get(original):
                environment[each] = environment[original]
        return environment

    def _value(self, expression: n.Expression) -> Type:
        if isinstance(expression, _CALLS):
            return self._result(expression).without(NO_VALUE)
        value = self._evaluate(expression)
        self._slots.note(expression, value)
        return value

    def _result(self, expression: n.Expression) -> Type:
        """Like `_value`, for the places where a call need not give one."""
        if not isinstance(expression, _CALLS):
            return self._value(expression)
        result = self._evaluate(expression)
        self._slots.note(("result", expression), result)
        self._slots.note(expression, result.without(NO_VALUE))
        return result

    def _evaluate(self, expression: n.Expression) -> Type:
        if type(expression) is n.Name:  # by far the commonest
            return self._read(self._resolution.variables[expression])
        match expression:
            case n.Operation():
                return self._operation(expression.op, [self._value(operand) for operand in expression.operands])
            case n.Constant():
                return _of_constant(expression.value)
            case n.Index():
                container = self._value(expression.array)
                self._value(expression.index)
                return self._element(container)
            case n.Field():
                self._value(expression.owner)
                return self._field(expression.name)
            case n.Logic():
                return self._logic(expression)
            case n.Call():
                return self._call(expression)
            case n.MethodCall():
                return self._method_call(expression)
            case n.BinaryDigits():
                return Type(BITS) if self._resolution.uses_bits else of_scalar(int(expression.digits))
            case n.Supplied():
                return self._nested(expression, self._supplied[expression.position])
            case n.Linked():
                return self._linked(expression)
            case n.ArrayLiteral():
                return self._nested(expression, [NEVER, _union([self._value(item) for item in expression.items])])
            case n.FilledArray():
                sizes = [self._value(size) for size in expression.sizes]
                return self._nested(expression, [NEVER] * len(sizes) + [self._value(expression.element)])
        return self._with_subject(expression)

    def _linked(self, linked: n.Linked) -> Type:
        """Any member may get a node, or whatever lies at any depth of the plain value."""
        given, *_ = [self._value(operand) for operand in linked.operands]
        inside = self._slots.elements(given)
        while (deeper := inside.join(self._slots.elements(inside))) != inside:
            inside = deeper
        data = inside.without(ARRAY | GROWING)
        owner = next((each for each in self._resolution.unit.classes if each.name == linked.owner), None)
        members = {field.target.name: field.type for field in owner.fields} if owner else dict.fromkeys(("val", "next"))
        links = links_of(linked.owner, members)
        for name, declared in members.items():
            self._slots.write(("field", name), Type(OBJECT) if name in links else self._conformed_to(data, declared))
        may_stay = inside.without(OBJECT) != inside  # an array of objects is not linked
        return (given if may_stay else given.without(ARRAY | GROWING)).join(Type(OBJECT | UNDEFINED))

    def _with_subject(self, expression: n.Expression) -> Type:
        match expression:
            case n.Quantified():
                self._elements.append(self._element(self._value(expression.array)))
                self._value(expression.test)
                self._elements.pop()
                return Type(BOOLEAN)
            case n.Element():
                return self._elements[-1]
            case n.WithSubject():
                self._subjects.append(self._value(expression.subject))
                result = self._value(expression.test)
                self._subjects.pop()
                return result
            case n.Subject():
                return self._subjects[-1]
        return NEVER

    def _operation(self, op: Op, operands: Sequence[Type]) -> Type:
        if op.gives is Gives.ELEMENT or (op in (Op.MAX, Op.MIN) and len(operands) == 1):
            held = self._slots.read(IN_CONTAINERS) if operands[0].may_be(OBJECT) else NEVER
            return self._element(operands[0]).join(held)
        if op in (Op.MAX, Op.MIN):
            return _union(operands).without(UNDEFINED)
        if op in (Op.SORT, Op.SORTED):
            return operands[0]
        if op is Op.CONCATENATE:
            joined = _union(operands)
            return joined._replace(
                kinds=joined.kinds & (ARRAY | GROWING) | STRING * joined.may_be(STRING | NUMBER | BITS)
            )
        if op is Op.DROP_FRACTION and operands[0].may_be(REAL):
            return (operands[0] if self._may_be_infinite else operands[0].without(REAL)).join(integer())
        return _union(operands) if op.gives is Gives.OPERAND else result_of(op, operands)

    def _logic(self, logic: n.Logic) -> Type:
        left, before = self._value(logic.left), self._environment
        self._environment = self._narrowed(logic.left, logic.operator == "and")
        right, self._environment = self._value(logic.right), before
        return Type(BOOLEAN).join(result_of(Op.BIT_OR, (left, right)))

    def _call(self, call: n.Call) -> Type:
        callee, arguments = self._resolution.callees.get(call), [self._value(argument) for argument in call.arguments]
        if callee is None:
            self._slots.write(("field", "val"), _union(arguments))
            return Type(OBJECT)
        for argument, value, parameter in zip(call.arguments, arguments, callee.parameters, strict=True):
            if n.is_new_array(argument):
                self._conformed_to(value, parameter.type)
        return self._enter(callee, arguments)

    def _enter(self, routine: Routine, arguments: Sequence[Type]) -> Type:
        self._slots.reach(routine)
        for parameter, argument in zip(routine.parameters, arguments, strict=True):
            self._slots.write(parameter, argument)
        self._visit_callee(routine)
        if not routine.is_constructor:
            return self._slots.read(routine)
        if routine.owner and routine.owner.name in self._resolution.initialisers:
            self._slots.reach(self._resolution.initialisers[routine.owner.name])
        return Type(OBJECT)

    def _method_call(self, call: n.MethodCall) -> Type:
        self._value(call.owner)
        arguments = [self._value(argument) for argument in call.arguments]
        key = call.name, len(arguments)
        results = [self._enter(method, arguments) for method in self._resolution.methods.get(key, ())]
        if is_built_in_method(*key) and arguments:
            self._slots.write(IN_CONTAINERS, arguments[0])
            results.append(Type(NO_VALUE))
        elif is_built_in_method(*key):
            fixed = {"size": result_of(Op.LENGTH, ()), "isEmpty": Type(BOOLEAN)}
            results.append(fixed[call.name] if call.name in fixed else self._slots.read(IN_CONTAINERS))
        return _union(results)
