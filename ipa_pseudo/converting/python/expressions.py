"""Expressions, other than the operations in `operations.py`."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from ...analysis import lowered as n
from ...analysis.types import ARRAY, BITS, BOOLEAN, INTEGER, NUMBER, REAL, STRING, UNDEFINED, Type
from ...compiler.copies import Copies
from ...runtime.operations import Op
from ...source import find_blanks
from . import operations, structures
from .code import Code, Level, binary, call, listed, literal, refusal, signed
from .context import Context
from .effects import has_calls

_SUBJECT = "\0"  # no literal holds it unescaped
_LOWER_BOUNDS = {Op.AT_LEAST: "<=", Op.GREATER: "<"}
_UPPER_BOUNDS = {Op.AT_MOST: "<=", Op.LESS: "<"}


class Expressions:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.kinds = context.kinds
        self._resolution = context.resolution
        self._copies = Copies(context.resolution, context.kinds.types)
        self._known: dict[n.Expression, Code] = {}
        self._subjects: list[Code] = []
        self._elements: list[Code] = []

    @contextmanager
    def knowing(self, values: Mapping[n.Expression, Code]) -> Iterator[None]:
        """Inside, these are written as given: they have been evaluated already, or their setting decides them."""
        before, self._known = self._known, {**self._known, **values}
        yield
        self._known = before

    def value(self, node: n.Expression) -> Code:
        if node in self._known:
            return self._known[node]
        match node:
            case n.Operation():
                return operations.translate(self, node)
            case n.Name():
                return self.context.variable(self._resolution.variables[node])
            case n.Constant():
                return literal(node.value)
            case n.Index():
                return self.value(node.array).then(f"[{self.offset(node)}]")
            case n.Field():
                return self.value(node.owner).then(f".{self.context.field(node.name)}")
            case n.Logic():
                return self._logic(node)
            case n.Call():
                return self._call(node)
            case n.MethodCall():
                return self._method_call(node)
            case n.ArrayLiteral() | n.FilledArray():
                return self.stored(node)
        return self._rare(node)

    def _rare(self, node: n.Expression) -> Code:
        match node:
            case n.BinaryDigits() if not self._resolution.uses_bits:
                return literal(int(node.digits))
            case n.BinaryDigits():
                raise refusal("python.unclear-digits", node)
            case n.Linked():
                return structures.linked(self, node)
            case n.WithSubject():
                return self._with_subject(node)
            case n.Subject():
                return self._subjects[-1]
            case n.Quantified():
                return self._quantified(node)
            case n.Element():
                return self._elements[-1]
        return self.blank(node)

    def blank(self, node: n.Node) -> Code:
        text, start, end = node.span
        labels = [blank.label for blank in find_blanks(text) if start <= blank.span.start < end]
        if not labels:
            raise refusal("python.unreadable", node)
        return self.context.helper("blank", literal("、".join(dict.fromkeys(labels))))

    def _with_subject(self, node: n.WithSubject) -> Code:
        """The subject is evaluated where it is first mentioned, unless that could be told from evaluating it first."""
        name = self.context.temporary("subject", len(self._subjects))
        self._subjects.append(Code(_SUBJECT))
        test = self.value(node.test)
        self._subjects.pop()
        subject = self.value(node.subject)
        others = [each for each in n.walk(node.test) if isinstance(each, n.Name | n.Quantified | n.Call | n.MethodCall)]
        if not all(isinstance(each, n.Name) and self._is_private_scalar(each) for each in others):
            return Code(f"(lambda {name}: {test.text.replace(_SUBJECT, name.text)})({subject})")
        first = f"({name} := {subject})" if test.text.count(_SUBJECT) > 1 else subject.within(Level.ATOM)
        return test._replace(text=test.text.replace(_SUBJECT, first, 1).replace(_SUBJECT, name.text))

    def _is_private_scalar(self, name: n.Name) -> bool:
        variable = self._resolution.variables[name]
        is_fixed = not (variable.scope == "field" or (variable.is_shared and variable.is_changed_by_calls))
        return is_fixed and self.kinds.is_a(NUMBER | STRING | BOOLEAN | BITS, name)

    def _quantified(self, node: n.Quantified) -> Code:
        array = self.value(node.array)
        self._elements.append(item := self.context.temporary("item", len(self._elements)))
        test = self.value(node.test)
        self._elements.pop()
        tests = f"[{test} for {item} in list({array})]" if has_calls(node.test) else f"{test} for {item} in {array}"
        return call("any" if node.is_any else "all", tests)

    def _logic(self, node: n.Logic) -> Code:
        sides = node.left, node.right
        if not all(self.kinds.of(side).may_be(INTEGER | BITS) and not self._is_open(side) for side in sides):
            return self._between(node) or binary(self.value(node.left), node.operator, self.value(node.right))
        if any(self.kinds.of(side).may_be(BOOLEAN) for side in sides):
            raise refusal("python.mixed-kinds", node)
        return self.value(n.Operation(node.span, Op.BIT_AND if node.operator == "and" else Op.BIT_OR, sides))

    def _is_open(self, node: n.Expression) -> bool:
        """No run gives it a value and nothing declares one, so its kind is only a guess."""
        return isinstance(node, n.Unknown | n.Call | n.MethodCall) and not self.kinds.is_inferred(node)

    def _between(self, node: n.Logic) -> Code | None:
        """`1 <= v <= m`."""
        match node.operator, node.left, node.right:
            case "and", n.Operation(op=lower, operands=(v, low)), n.Operation(op=upper, operands=(again, high)):
                is_range = lower in _LOWER_BOUNDS and upper in _UPPER_BOUNDS and not has_calls(node)
                if (
                    is_range
                    and not any(isinstance(each, n.BinaryDigits) for each in (v, low, high))
                    and self.value(v) == self.value(again)
                ):
                    first, middle, last = (self.value(each).within(Level.BIT_OR) for each in (low, v, high))
                    return Code(
                        f"{first} {_LOWER_BOUNDS[lower]} {middle} {_UPPER_BOUNDS[upper]} {last}", Level.COMPARISON
                    )
        return None

    def _call(self, node: n.Call) -> Code:
        context, callee = self.context, self._resolution.callees.get(node)
        if callee is None:
            return call(context.class_name(node.name), *map(self.stored, node.arguments))
        pairs = zip(node.arguments, callee.parameters, strict=True)
        arguments = [self.passed(argument, parameter.type) for argument, parameter in pairs]
        return call("self." * bool(callee.owner and not callee.is_constructor) + context.function(callee), *arguments)

    def _method_call(self, node: n.MethodCall) -> Code:
        count = len(node.arguments)
        may_store = self.context.has_containers and node.name in ("push", "add", "enqueue")
        if (
            may_store
            and (node.name, count) in self._resolution.methods
            and not self.kinds.is_a(~ARRAY, *node.arguments)
        ):
            raise refusal("python.mixed-kinds", node)
        arguments = map(self.stored if may_store else self.value, node.arguments)
        return self.value(node.owner).then(f".{self.context.method(node.name, count)}({listed(arguments)})")

    # ---- Whole numbers

    def whole(self, node: n.Expression) -> Code:
        """Where Python takes only an int."""
        if self.kinds.are_whole(node):
            return self.value(node)
        return self.context.helper("as_whole", self.value(node))

    def offset(self, node: n.Index) -> Code:
        if self.is_out_of_range(node):
            return self.context.helper("not_negative", self.shifted(node.index, -self.context.base))
        return self.offset_of(node.index, self.context.base)

    def offset_of(self, index: n.Expression, base: int) -> Code:
        """Python counts a negative one from the end. That needs no guard where a trial run shows that there is none."""
        code, is_proved = self.shifted(index, -base), self.kinds.are_whole(index) and self.kinds.of(index).low >= base
        return (
            self.context.helper("not_negative", code) if self.context.has_unfinished_trial and not is_proved else code
        )

    def is_out_of_range(self, node: n.Index) -> bool:
        """Whether a trial run stopped there."""
        return any(
            each.span.text.string and each.span.place in self.context.failing_indexes for each in (node, node.index)
        )

    def shifted(self, node: n.Expression, amount: int) -> Code:
        """The value plus a constant, simplified."""
        terms: list[tuple[int, Code]] = []
        amount += self._gather(node, 1, terms)
        if not terms:
            return literal(amount)
        if terms[0][0] < 0 < amount:
            terms, amount = [(1, literal(amount)), *terms], 0
        (sign, code), *others = terms + [(amount, literal(abs(amount)))] * bool(amount)
        code = code if sign > 0 else signed("-", code)
        for sign, term in others:
            code = binary(code, "+" if sign > 0 else "-", term)
        return code

    def _gather(self, node: n.Expression, sign: int, terms: list[tuple[int, Code]]) -> int:
        """Add the terms of a sum to the list, and return the sum of its constants."""
        if isinstance(node, n.Constant) and type(node.value) is int:
            return sign * node.value
        if isinstance(node, n.Operation) and node not in self._known and self.kinds.is_a(INTEGER, *node.operands):
            if node.op in (Op.ADD, Op.SUBTRACT):
                left, right = node.operands
                return self._gather(left, sign, terms) + self._gather(
                    right, sign if node.op is Op.ADD else -sign, terms
                )
            if node.op in (Op.WHOLE, Op.DROP_FRACTION):
                return self._gather(node.operands[0], sign, terms)
        terms.append((sign, call("int", self.value(node)) if self.kinds.of(node).kinds == BITS else self.whole(node)))
        return 0

    # ---- Storing

    def stored(self, node: n.Expression, declared: n.DeclaredType | None = None) -> Code:
        """The value as it is stored: copied if it is an array, and of the declared type."""
        inner = declared and declared.indexed()
        if node in self._known:
            code = self._known[node]
        elif isinstance(node, n.ArrayLiteral):
            return Code(f"[{listed(self.stored(item, inner) for item in node.items)}]")
        elif isinstance(node, n.FilledArray):
            return self.filled(node, declared)
        elif converted := self._converted_as_written(node, declared):
            return converted
        else:
            code = self.value(node)
        known = self.kinds.of(node)
        if known.may_be(ARRAY) and self._copies.is_needed(node):
            code = self.copy(code, known)
        return self.conformed(code, known, declared)

    def passed(self, node: n.Expression, declared: n.DeclaredType | None) -> Code:
        """An array is shared with the callee, which converts anything else itself."""
        if n.is_new_array(node) or isinstance(node, n.BinaryDigits):
            return self.stored(node, declared)
        return self.value(node)

    def returned(self, node: n.Expression, declared: n.DeclaredType | None) -> Code:
        if isinstance(node, n.ArrayLiteral | n.FilledArray):
            return self.stored(node, declared)
        if declared and declared.dimensions:
            return self.value(node)
        converted = self._converted_as_written(node, declared)
        return converted or self.conformed(self.value(node), self.kinds.of(node), declared)

    def copy(self, code: Code, known: Type) -> Code:
        is_flat = not self.kinds.elements(known).may_be(ARRAY)
        is_surely_array = (
            not known.may_be(UNDEFINED | NUMBER | STRING | BOOLEAN | BITS) and not self.context.has_containers
        )
        return code.then(".copy()") if is_flat and is_surely_array else self.context.helper("copied", code)

    def _converted_as_written(self, node: n.Expression, declared: n.DeclaredType | None) -> Code | None:
        element = declared.element if declared and not declared.dimensions else None
        match node, element:
            case n.BinaryDigits(digits=digits), "8ビット型":
                return self.context.helper("Byte", f"0b{digits}")
            case _, "8ビット型" if self.kinds.is_byte(node):
                return self.value(node)
            case n.BinaryDigits(digits=digits), "整数型":
                return literal(int(digits))
            case n.Constant(value=int(value)), "実数型" if self._resolution.unit.drops_fractions and type(value) is int:
                return literal(float(value))
            case n.Operation(op=Op.DIVIDE), "整数型":
                return self.value(n.Operation(node.span, Op.DROP_FRACTION, (node,)))
        return None

    def conformed(self, code: Code, known: Type, declared: n.DeclaredType | None) -> Code:
        if declared is None:
            return code
        for _ in range(declared.dimensions):
            known = self.kinds.elements(known)
        if declared.element == "整数型" and known.may_be(BITS | REAL * self.kinds.has_fractions):
            helper = "integer_part"
        elif declared.element == "8ビット型" and known.may_be(NUMBER):
            helper = "as_byte"
        elif declared.element == "実数型" and self._resolution.unit.drops_fractions and known.may_be(INTEGER | BITS):
            helper = "as_real"
        elif declared.element == "実数型" and known.may_be(BITS):
            helper = "as_plain_number"
        else:
            return code
        if declared.dimensions:
            return self.context.helper("each_as", self.context.helpers.name(helper), code)
        return self.context.helper(helper, code)

    def filled(self, node: n.FilledArray, declared: n.DeclaredType | None) -> Code:
        for _ in node.sizes:
            declared = declared and declared.indexed()
        is_made = any(isinstance(each, n.Call | n.MethodCall) for each in n.walk(node.element))
        is_repeated = is_made or self.kinds.of(node.element).may_be(ARRAY)
        evaluated_again = [
            *node.sizes[1:],
            *([node.element] if not is_made and (is_repeated or node.sizes[1:]) else []),
        ]
        if has_calls(*evaluated_again):
            raise refusal("python.call-in-size", node)
        code, counter = self.stored(node.element, declared), self.context.temporary("_")
        for size in reversed(node.sizes):
            count = self.shifted(size, 0)
            repeated = Code(f"[{code} for {counter} in range({count})]")
            code, is_repeated = repeated if is_repeated else binary(Code(f"[{code}]"), "*", count), True
        return code
