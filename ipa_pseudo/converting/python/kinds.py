"""What each expression can be. Inference answers for the code that the runs reach, and declarations for the rest."""

from collections.abc import Hashable
from functools import reduce
from math import isfinite

from ...analysis import Variable, infer
from ...analysis import lowered as n
from ...analysis.bindings import root_of
from ...analysis.flow import changed_by
from ...analysis.operations import result_of
from ...analysis.types import (
    ANY,
    ARRAY,
    BITS,
    BOOLEAN,
    GROWING,
    INTEGER,
    NEVER,
    NUMBER,
    OBJECT,
    REAL,
    STRING,
    UNDEFINED,
    Type,
    integer,
    of_scalar,
)
from ...diagnostics import PseudoError
from ...runtime.operations import BITWISE, SHIFTS, Gives, Op
from .effects import all_nodes
from .script import Script
from .unset import Unset

_SOME_INTEGER = integer(growth=1)
_DECLARED = {
    "整数型": _SOME_INTEGER,
    "実数型": Type(REAL),
    "文字型": Type(STRING),
    "文字列型": Type(STRING),
    "論理型": Type(BOOLEAN),
    "8ビット型": Type(BITS),
    "": _SOME_INTEGER,
}
_MAKES_REALS = (Op.DIVIDE, Op.SQRT, Op.POWER, Op.TO_REAL, Op.READ, Op.ROUND_AT, Op.ROUND_TO)
_SMALL, _EXACT = 1000, 2**53


def of_declared(declared: n.DeclaredType) -> Type:
    if declared.dimensions:
        return Type(ARRAY, arrays=frozenset({declared}))
    return _DECLARED.get(declared.element, Type(OBJECT))


class Kinds:
    def __init__(self, script: Script, unset: Unset) -> None:
        self._resolution = resolution = script.resolution
        parameters = (each for routine in resolution.routines for each in routine.parameters)
        # A reader who tries another call expects a 実数型 to take a fraction, even if these runs pass none.
        reals = [(each, Type(REAL)) for each in parameters if each.type == n.DeclaredType("実数型")]
        self.types = infer(resolution, (), also_passed=reals)
        if not self.types.are_known:
            raise PseudoError.of("python.too-large")
        nodes = all_nodes(resolution)
        constants = [node.value for node in nodes if isinstance(node, n.Constant)]
        declared = [node.type for node in nodes if isinstance(node, n.Declaration | n.Parameter)]
        declared += [each for types in resolution.field_types.values() for each in types]
        declared += [routine.node.result for routine in resolution.routines]
        self.has_fractions = (
            any(isinstance(value, float) and isfinite(value) for value in constants)
            or any(isinstance(node, n.Operation) and node.op in _MAKES_REALS for node in nodes)
            or any(each and each.element == "実数型" for each in declared)
        )
        has_reals = self.has_fractions or any(isinstance(value, float) for value in constants)  # or only ∞
        self._absent = (0 if has_reals else REAL) | (0 if resolution.uses_bits else BITS)
        if not any(isinstance(node, n.BinaryDigits) for node in nodes):
            self._absent |= 0 if any(each and each.element == "8ビット型" for each in declared) else BITS
        largest = max([_SMALL, *(abs(value) for value in constants if isinstance(value, int))])
        self.has_large_numbers = largest > _EXACT or any(self._may_lose_digits(node, largest) for node in nodes)
        """Whether a quotient of integers might need more digits than a real has."""
        self._declarations_hold = all(
            run.outcome
            and not run.error
            and all(each.code != "value.declared-otherwise" for each in run.outcome.warnings)
            for run in script.runs
        )
        self.reads_input = any(isinstance(node, n.Operation) and node.op is Op.READ for node in nodes)
        self.has_empty_arrays = any(isinstance(node, n.ArrayLiteral) and not node.items for node in nodes)
        self._unset, self._unset_fields = unset.read_without_value, unset.unset_fields
        self._indexed = {self._variable(node.array) for node in nodes if isinstance(node, n.Index)}
        self._stored: dict[Variable | None, list[n.Expression | None]] = {}
        self.created: set[Variable] = set()
        """Variables that become an array when something is stored into them."""
        for node in nodes:
            self._note_store(node)

    def _variable(self, node: object) -> Variable | None:
        return self._resolution.variables[node] if isinstance(node, n.Name) else None

    def _may_lose_digits(self, node: n.Node, largest: int) -> bool:
        """Each step of growth is taken to multiply by the largest constant."""
        known = self.types.of(node) if isinstance(node, n.Operation) and node.op.gives is Gives.ARITHMETIC else ANY
        is_mixed = (
            known is not ANY and known.kinds & (NUMBER | BITS) == NUMBER and largest ** (known.growth + 1) > _EXACT
        )
        names = (self._variable(part) for part in n.walk(node))
        return is_mixed and not any(each and each.type and each.type.element == "実数型" for each in names)

    def _note_store(self, node: n.Node) -> None:
        for target in changed_by(node):
            variable = self._variable(root_of(target))
            if isinstance(target, n.Index) or isinstance(node, n.Append):
                is_text = self.types.of(root_of(target)) is not ANY and self.types.of(root_of(target)).may_be(STRING)
                if variable and variable in self._unset and variable.may_grow and not is_text:
                    self.created.add(variable)
            elif not isinstance(node, n.Declaration) or node.value:
                value = node.value if isinstance(node, n.Assignment | n.Declaration) else None
                self._stored.setdefault(variable, []).append(value)

    def is_created_late(self, variable: Variable) -> bool:
        """Whether it may hold None when a store makes it an array."""
        values = self._stored.get(variable, ())
        is_cleared = any(isinstance(value, n.Constant) and value.value is None for value in values)
        return variable.may_grow and (is_cleared or (variable in self._unset_fields and variable.type is None))

    def starts_empty(self, variable: Variable) -> bool:
        return variable in self.created or bool(variable.type and variable.type.dimensions)

    def of(self, node: n.Expression) -> Type:
        known = self.types.of(node)
        if known is ANY or not known.kinds:
            known = self.guessed(node)
        variable = self._variable(node)
        if variable in self.created:
            known = known.join(Type(ARRAY | GROWING, arrays=frozenset({variable})))
        elif variable and variable.scope == "global" and variable not in self._unset:
            values = self._stored.get(variable, ())
            if all(value and (n.is_new_array(value) or self._is_scalar_literal(value)) for value in values):
                known = known.without(UNDEFINED)
        if self._declarations_hold and all(each and not each.dimensions for each in self._declared(node)):
            known = known.without(ARRAY | GROWING)._replace(arrays=frozenset())
        return self.refined(known)

    def _is_scalar_literal(self, value: n.Expression) -> bool:
        return isinstance(value, n.Constant) and value.value is not None

    def refined(self, known: Type) -> Type:
        """Inference does not follow a global's path, so it takes more arrays to be growing than are."""
        origins = frozenset(each for each in known.arrays if self._exists(each))
        absent = self._absent | (0 if any(map(self.grows, origins)) else GROWING)
        return known._replace(arrays=origins).without(absent if origins or not known.arrays else absent | ARRAY)

    def grows(self, origin: object) -> bool:
        return isinstance(origin, Variable | n.Name | n.Index | n.Field)

    def _exists(self, origin: object) -> bool:
        if isinstance(origin, n.Name | n.Index):
            variable = self._variable(root_of(origin))
            is_own = variable is not None and variable.scope in ("local", "global")
            has_growing = bool(self._unset or self._unset_fields)
            is_row = isinstance(origin, n.Index) and not is_own and has_growing
            return is_row or variable in self._unset or bool(variable and self.is_created_late(variable))
        if isinstance(origin, Variable):
            return origin in self._unset or origin in self._unset_fields
        return not isinstance(origin, n.Field)

    def elements(self, array: Type) -> Type:
        declared = [inner for each in array.arrays if isinstance(each, n.DeclaredType) and (inner := each.indexed())]
        known = reduce(Type.join, map(of_declared, declared), self.types.elements(array))
        return self.refined(known).join(Type(array.kinds & STRING))

    def origins_within(self, known: Type) -> frozenset[Hashable]:
        """Where the array, and every array inside it, may have been made."""
        origins = known.arrays
        while not (inner := self.elements(known._replace(arrays=origins)).arrays) <= origins:
            origins |= inner
        return origins

    def passed_to(self, parameter: Variable) -> Type:
        return self.refined(self.types.passed_to(parameter))

    def guessed(self, node: n.Expression) -> Type:
        """From declarations and literals alone. What has neither is taken for an integer."""
        match node:
            case n.Constant():
                return of_scalar(node.value)
            case n.Name() | n.Index() | n.Field() if declared := next(filter(None, self._declared(node)), None):
                return of_declared(declared)
            case n.Call() if (callee := self._resolution.callees.get(node)) and callee.node.result:
                return of_declared(callee.node.result)
            case n.Call() if self._resolution.makes_object(node):
                return Type(OBJECT)
            case n.Index():
                known = self.elements(self.of(node.array))
                return known if known.kinds else _SOME_INTEGER
            case n.Logic() | n.Quantified() | n.WithSubject():
                return Type(BOOLEAN)
            case n.Operation():
                return self._guessed_result(node)
            case n.BinaryDigits() if self._resolution.uses_bits:
                return Type(BITS)
        is_array = n.is_new_array(node) or (isinstance(node, n.Name) and self._variable(node) in self._indexed)
        return of_declared(n.DeclaredType("", 1)) if is_array else _SOME_INTEGER

    def _declared(self, node: n.Expression) -> list[n.DeclaredType | None]:
        return sorted(self._resolution.declared_types(node), key=str)

    def _guessed_result(self, node: n.Operation) -> Type:
        operands = [self.of(operand) for operand in node.operands]
        if node.op.gives is Gives.ELEMENT or (node.op in (Op.MAX, Op.MIN) and len(operands) == 1):
            known = self.elements(operands[0])
        elif node.op is Op.DROP_FRACTION:
            known = NEVER
        elif node.op.gives is Gives.OPERAND:
            known = operands[0]
        else:
            known = result_of(node.op, operands)
        return known if known.kinds else _SOME_INTEGER

    def is_inferred(self, node: n.Expression) -> bool:
        known = self.types.of(node)
        return known is not ANY and bool(known.kinds)

    def is_byte(self, node: n.Expression) -> bool:
        """Inference does not know that a bit operator keeps an 8ビット型."""
        if isinstance(node, n.Operation) and node.op in (*SHIFTS, Op.BIT_NOT):
            return self.is_byte(node.operands[0])
        if isinstance(node, n.Operation) and node.op is Op.BIT_AND:
            return any(self.is_byte(each) and not isinstance(each, n.BinaryDigits) for each in node.operands)
        if isinstance(node, n.Operation):
            return node.op in BITWISE and all(map(self.is_byte, node.operands))
        return self.guessed(node).kinds == BITS and not self.of(node).may_be(INTEGER)

    def is_declared_number(self, node: n.Expression) -> bool:
        if isinstance(node, n.Operation) and node.op is Op.ADD:
            return all(map(self.is_declared_number, node.operands))
        elements = {each and not each.dimensions and each.element for each in self._declared(node)}
        return self.is_a(NUMBER, node) or elements <= {"整数型", "実数型"}

    def is_a(self, kinds: int, *nodes: n.Expression) -> bool:
        """Whenever they are defined."""
        return all(self.of(node).is_only_or_undefined(kinds) for node in nodes)

    def are_whole(self, *nodes: n.Expression) -> bool:
        return not any(self.of(node).may_be(REAL) for node in nodes)

    def are_natural(self, *nodes: n.Expression) -> bool:
        return self.are_whole(*nodes) and all(
            not self.of(node).may_be(INTEGER) or self.of(node).low >= 0 for node in nodes
        )

    def is_flat(self, node: n.Expression) -> bool:
        return not self.elements(self.of(node)).may_be(ARRAY)
