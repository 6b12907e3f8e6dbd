"""The statements that change a variable, an element or a field."""

from contextlib import AbstractContextManager

from ...analysis import Variable
from ...analysis import lowered as n
from ...analysis.bindings import parts_of, root_of
from ...analysis.types import ARRAY, GROWING, OBJECT, STRING, UNDEFINED, Type
from .arithmetic import text_of
from .code import Block, Code, Level, binary, indented, lines, refusal
from .effects import has_calls
from .expressions import Expressions
from .hints import hint

_AUGMENTED = {"+": Level.SUM, "-": Level.SUM, "*": Level.PRODUCT, "//": Level.PRODUCT, "%": Level.PRODUCT}


class Stores:
    def __init__(self, expressions: Expressions) -> None:
        self._expressions = expressions
        self._context = expressions.context
        self._kinds = expressions.kinds
        self._resolution = self._context.resolution
        self._annotated: set[Variable] = set()

    def _held(self, nodes: list[n.Expression], block: Block) -> AbstractContextManager[None]:
        """Evaluate these first, and once."""
        names = {node: self._context.temporary("place", at) for at, node in enumerate(nodes)}
        for node, name in names.items():
            block += lines(node.span, f"{name} = {self._expressions.value(node)}")
        return self._expressions.knowing(names)

    def _calls_held(self, target: n.Expression, block: Block) -> AbstractContextManager[None]:
        return self._held([part for part in parts_of(target) if has_calls(part)], block)

    def declared(self, target: n.Expression, value: n.Expression) -> n.DeclaredType | None:
        """Classes may declare a field differently, which matters only if one of the types converts the value."""
        only, *others = sorted(self._resolution.declared_types(target), key=str)
        if not others:
            return only
        known = self._kinds.of(value)
        known = known.join(self._kinds.elements(known._replace(arrays=self._kinds.origins_within(known))))
        for each in (only, *others):
            if each and self._expressions.conformed(Code(""), known, each._replace(dimensions=0)).text:
                raise refusal("python.mixed-kinds", target)
        return None

    def start(self, variable: Variable) -> str:
        """The statement that leaves it without a value."""
        is_array = self._kinds.starts_empty(variable)
        known = Type(ARRAY if is_array else UNDEFINED)
        return f"{self._annotated_name(variable, known)} = {'[]' if is_array else 'None'}"

    def _annotated_name(self, variable: Variable, known: Type) -> str:
        name, routine = self._context.variable(variable).text, self._context.routine
        is_own = variable.scope == ("local" if routine else "global") and variable not in self._annotated
        if not (is_own and variable.type):
            return name
        self._annotated.add(variable)
        if variable.type.element not in n.BASIC_TYPES and any(map(self._may_be_undefined, variable.reads)):
            known = known.join(Type(UNDEFINED))
        return f"{name}: {hint(self._context, variable.type, known)}"

    def _may_be_undefined(self, read: n.Name) -> bool:
        return self._kinds.of(read).may_be(UNDEFINED)

    def declaration(self, node: n.Declaration) -> Block:
        variable, unset = self._resolution.variables[node.target], self._context.unset
        if node.value or node.sizes:
            value = node.value or n.FilledArray(node.span, node.sizes, n.Constant(node.span, None))
            if node.value and has_calls(*node.sizes):
                raise refusal("python.call-in-size", node)
            code = self._expressions.stored(value, variable.type)
            return lines(node.span, f"{self._annotated_name(variable, self._kinds.of(value))} = {code}")
        is_idle = node.target in self._resolution.idle_declarations and node not in unset.first_declarations
        if not is_idle and variable in unset.read_without_value | unset.unset_fields:
            return lines(node.span, self.start(variable))
        annotated = "" if variable.is_counter else self._annotated_name(variable, Type())
        return lines(node.span, annotated) if ":" in annotated else []

    def created_by(self, node: n.Node) -> n.Name | None:
        """The variable that the statement may turn from None into an array."""
        if not isinstance(node, n.Append | n.Assignment) or not isinstance(root := root_of(node.target), n.Name):
            return None
        is_store = isinstance(node, n.Append) or root is not node.target
        is_late = self._kinds.is_created_late(self._resolution.variables[root])
        return root if is_store and is_late and self._may_be_undefined(root) and not self._is_text(root) else None

    def _creation(self, node: n.Append | n.Assignment) -> Block:
        if not (root := self.created_by(node)):
            return []
        name = self._expressions.value(root)
        return lines(node.span, f"if {name} is None:") + indented(lines(node.span, f"{name} = []"))

    def assignment(self, node: n.Assignment) -> Block:
        block = self._creation(node)
        with self._calls_held(node.target, block):
            value = self._expressions.stored(node.value, self.declared(node.target, node.value))
            return block + lines(node.span, self._augmented(node, value) or self.put(node.target, value))

    def _augmented(self, node: n.Assignment, value: Code) -> str | None:
        """`x += 1`."""
        if not isinstance(node.value, n.Operation) or len(node.value.operands) != 2 or not self._is_plain(node.target):
            return None
        if self._kinds.of(node.value).may_be(ARRAY) or (has_calls(node.value) and not isinstance(node.target, n.Name)):
            return None
        place, amount = self._expressions.value(node.target), node.value.operands[1]
        if isinstance(amount, n.BinaryDigits):
            return None
        code = self._expressions.value(amount)
        return next((f"{place} {sign}= {code}" for sign in _AUGMENTED if binary(place, sign, code) == value), None)

    def _is_plain(self, target: n.Expression) -> bool:
        """Whether Python's own assignment stores there."""
        return not isinstance(target, n.Index) or not (self._may_grow(target.array) or self._is_text(target.array))

    def _may_grow(self, array: n.Expression) -> bool:
        if isinstance(array, n.Name) and self._kinds.is_created_late(self._resolution.variables[array]):
            return not self._is_text(array)
        return self._kinds.of(array).may_be(GROWING) or (isinstance(array, n.Index) and self._may_grow(array.array))

    def _is_text(self, node: n.Expression) -> bool:
        known = self._kinds.of(node)
        if known.may_be(STRING) and known.may_be(ARRAY | OBJECT):
            raise refusal("python.mixed-kinds", node)
        return known.may_be(STRING)

    def put(self, target: n.Expression, value: Code) -> str:
        expressions = self._expressions
        if not isinstance(target, n.Name | n.Index | n.Field):
            return value.text
        if not isinstance(target, n.Index) or self._is_plain(target):
            return f"{expressions.value(target)} = {value}"
        if self._is_text(target.array):
            text = self._context.helper(
                "with_character", expressions.value(target.array), expressions.offset(target), value
            )
            return self.put(target.array, text)
        if self._expressions.is_out_of_range(target):
            raise refusal("python.out-of-range", target)
        if "(" in value.text and self._may_disturb(target):
            held = self._context.temporary("value")
            return f"{held} = {value}\n{self.put(target, held)}"
        return self._context.helper("store", self._row(target.array), expressions.offset(target), value).text

    def _may_disturb(self, target: n.Expression) -> bool:
        """Whether a call in the value could change which place is meant, or see a row that is made too early."""
        names = [self._resolution.variables[each] for each in n.walk(target) if isinstance(each, n.Name)]
        looks_inside = sum(not isinstance(each, n.Name | n.Constant) for each in n.walk(target)) > 1
        return looks_inside or any(each.is_shared for each in names)

    def _row(self, array: n.Expression) -> Code:
        if isinstance(array, n.Index) and self._may_grow(array.array):
            return self._context.helper("row_of", self._row(array.array), self._expressions.offset(array))
        return self._expressions.value(array)

    def swap(self, node: n.Swap) -> Block:
        expressions, block, targets = self._expressions, Block(), (node.first, node.second)
        parts = [part for target in targets for part in parts_of(target)]
        moving = n.Assignment(node.span, node.first, node.second)
        is_disturbed = has_calls(*parts) or not all(
            self._context.effects.is_steady(part, moving)
            for part in parts_of(node.second)
            if not isinstance(part, n.Name) or isinstance(node.first, n.Name)
        )
        with self._held([part for part in parts if is_disturbed and not isinstance(part, n.Constant)], block):
            first, second = (self._moved(source, target) for source, target in zip(targets[::-1], targets, strict=True))
            if not any(isinstance(each, n.Index) and self._is_text(each.array) for each in targets):
                places = ", ".join(expressions.value(each).text for each in targets)
                return block + lines(node.span, f"{places} = {first}, {second}")
            held = [self._context.temporary(name) for name in ("first", "second")]
            puts = map(self.put, targets, held)
            return block + lines(node.span, f"{held[0]}, {held[1]} = {first}, {second}", *puts)

    def _moved(self, source: n.Target, target: n.Target) -> Code:
        """A swap moves an array without copying it, unless it is a parameter's, which the caller still has."""
        expressions = self._expressions
        if isinstance(source, n.Name) and self._resolution.variables[source].scope == "parameter":
            return expressions.stored(source, self.declared(target, source))
        return expressions.conformed(expressions.value(source), self._kinds.of(source), self.declared(target, source))

    def append(self, node: n.Append) -> Block:
        expressions, block, target = self._expressions, self._creation(node), node.target
        is_first, declared = node.end is n.End.FIRST, self.declared(target, node.value)
        with self._calls_held(target, block):
            if self._is_text(target):
                value = self._first(node, text_of(expressions, node.value), block)
                text = expressions.value(target)
                if not is_first and self._is_plain(target):
                    return block + lines(node.span, f"{text} += {value}")
                joined = binary(value, "+", text) if is_first else binary(text, "+", value)
                return block + lines(node.span, self.put(target, joined))
            known = self._kinds.of(node.value)
            gives_elements = node.manner is n.Adding.JOINED and known.may_be(ARRAY)
            if gives_elements and not known.is_only_or_undefined(ARRAY | GROWING):
                raise refusal("python.mixed-kinds", node.value)
            value = expressions.stored(node.value, declared if gives_elements else declared and declared.indexed())
            value = self._first(node, value, block)
            if gives_elements:
                action = f"[:0] = {value}" if is_first else f".extend({value})"
            else:
                action = f".insert(0, {value})" if is_first else f".append({value})"
            return block + lines(node.span, expressions.value(target).then(action))

    def _first(self, node: n.Append, value: Code, block: Block) -> Code:
        """The engine looks at the target only once it has the value."""
        if self._context.effects.is_steady(node.target, node.value) or not has_calls(node.value):
            return value
        held = self._context.temporary("value")
        block += lines(node.span, f"{held} = {value}")
        return held

    def remove(self, node: n.Remove) -> Block:
        block, is_first = Block(), node.end is n.End.FIRST
        with self._calls_held(node.target, block):
            code = self._expressions.value(node.target)
            if self._is_text(node.target):
                rest = Code('""') if node.end is None else code.then("[1:]" if is_first else "[:-1]")
                return block + lines(node.span, self.put(node.target, rest))
            return block + lines(
                node.span, code.then(".clear()" if node.end is None else ".pop(0)" if is_first else ".pop()")
            )

    def assigns(self, node: n.Fill) -> bool:
        """Whether the target gets the value itself, and not each of its elements."""
        value, target = self._kinds.of(node.value), self._kinds.of(node.target)
        is_initial = node.manner is n.Filling.INITIAL
        if node.manner is n.Filling.EVERY_ELEMENT:
            return False
        if (value.may_be(ARRAY) and value.is_only_or_undefined(ARRAY | GROWING)) or (
            is_initial and not target.may_be(ARRAY)
        ):
            return True
        if value.may_be(ARRAY) or (is_initial and not target.is_only(ARRAY | GROWING)):
            raise refusal("python.mixed-kinds", node)
        return False

    def fill(self, node: n.Fill) -> Block:
        if self.assigns(node):
            return self.assignment(n.Assignment(node.span, node.target, node.value))
        gives_array = self._kinds.of(node.value).may_be(ARRAY)
        declared, block = self.declared(node.target, node.value), Block()
        inner = declared and (declared.indexed() if gives_array else declared._replace(dimensions=0))
        is_made = self._resolution.makes_object(node.value)
        with self._held(parts_of(node.target) if has_calls(node) else [], block):
            code, array = self._expressions.stored(node.value, inner), self._expressions.value(node.target)
            if is_made:
                if not self._kinds.is_flat(node.target):
                    raise refusal("python.call-in-size", node)
                return block + lines(node.span, f"{array}[:] = [{code} for {self._context.temporary('_')} in {array}]")
            if has_calls(node.value):
                block += lines(node.span, f"{self._context.temporary('value')} = {code}")
                code = self._context.temporary("value")
            if self._kinds.is_flat(node.target) and not gives_array:
                return block + lines(node.span, f"{array}[:] = [{code}] * len({array})")
            return block + lines(node.span, self._context.helper("fill", array, code))
