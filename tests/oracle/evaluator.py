"""Walk the lowered tree, checking everything and proving nothing."""

from contextlib import contextmanager, suppress

from ipa_pseudo.analysis import lowered as n

from . import values as v
from .holders import FieldOf, Storage, Variable, unset
from .scope import Scopes, root_of
from .values import OPERATIONS, Failure, OutOfScope

NOTHING = object()
MAX_STATEMENTS = 5000
MAX_DEPTH = 25
LINES = {"Stack": "Stack", "スタック": "Stack", "Queue": "Queue", "キュー": "Queue"}
NAMES = {"to_integer": "int", "to_string": "str", "to_real": "real", "divide_dropping_fraction": "divide"}


class Jump(Exception):
    """A break, with the loop that it leaves."""


class Returned(Exception):
    pass


class Exited(Exception):
    pass


@contextmanager
def at(node):
    try:
        yield
    except Failure as failure:
        failure.row = node.span.place.row if failure.row is None else failure.row
        raise


def has_call(node):
    return any(isinstance(each, n.Call | n.MethodCall) for each in n.walk(node))


def has_effect(node):
    taking = ("POP", "DEQUEUE", "TAKE")
    return has_call(node) or any(isinstance(each, n.Operation) and each.op.name in taking for each in n.walk(node))


class Evaluator(Storage):
    def __init__(self, module, base, division, settings, max_statements=MAX_STATEMENTS):
        super().__init__(base, division)
        self.module, self.max_statements = module, max_statements
        self.scopes = Scopes(module, settings)
        self.functions = {function.name: function for function in module.functions}
        self.classes = {owner.name: owner for owner in module.classes}
        self.globals = {name: Variable(*facts) for name, facts in self.scopes.globals.items()}
        self.locals, self.this, self.function, self.subject = {}, None, None, None
        self.settings, self.element = settings, None
        self.lines, self.loops, self.statements, self.depth = [], [], 0, 0
        if any(isinstance(node, n.NewLine) for node in n.walk(*module.classes, *module.functions, *module.body)):
            raise OutOfScope("改行")

    def run(self, entry):
        """The value of each expression of `entry` is yielded, after the top level has run."""
        for name, value in self.settings.items():
            self.globals[name].value = self.conformed(v.copy(value), self.globals[name].declared)
        with suppress(Exited):
            self.block(self.module.body)
            main = self.functions.get("main")
            is_called = any(isinstance(node, n.Call) and node.name == "main" for node in n.walk(*self.module.body))
            if main and not (main.parameters or is_called or entry):
                self.invoke(main, [], None)
            for expression in entry:
                yield v.copy(self.value(expression))

    # ---- Places

    def variable(self, name):
        if name in self.locals:
            return self.locals[name]
        if self.this and name in self.this.fields:
            return FieldOf(self.this, name)
        return self.globals[name]

    def parts(self, target):
        if isinstance(target, n.Index):
            return [*self.parts(target.array), target.index]
        return [target.owner] if isinstance(target, n.Field) else [] if isinstance(target, n.Name) else [target]

    def early(self, target):
        return {part: self.value(part) for part in self.parts(target) if has_effect(part)}

    def place(self, target, known):
        """The variable or field, and the indexes into it."""
        parts = [known[part] if part in known else self.value(part) for part in self.parts(target)]
        root = root_of(target)
        if isinstance(root, n.Name):
            return self.variable(root.name), parts
        if not isinstance(root, n.Field):
            raise OutOfScope("a store into a result")
        return FieldOf(parts[0], root.name), parts[1:]

    def assign(self, target, value, known=()):
        holder, indexes = self.place(target, known)
        self.write(holder, indexes, self.for_place(value, holder, len(indexes)))

    # ---- Expressions

    def value(self, node):
        with at(node):
            result = self.result(node)
            if result is NOTHING:
                raise Failure("no-return")
            return result

    def result(self, node):
        handler = getattr(self, f"on_{type(node).__name__}", None)
        if handler is None:
            raise OutOfScope(type(node).__name__)
        with at(node):
            return handler(node)

    def on_Constant(self, node):
        return node.value

    def on_BinaryDigits(self, node):
        return v.Digits(node.digits)

    def on_Name(self, node):
        return self.this if self.this and node.name in ("this", "self") else self.variable(node.name).value

    def on_ArrayLiteral(self, node):
        return [v.copy(self.value(item)) for item in node.items]

    def on_FilledArray(self, node):
        def made(cell):
            return list(map(made, cell)) if isinstance(cell, list) else v.copy(self.value(node.element))

        if has_call(node.element):
            return made(self.repeated(None, node.sizes))
        return self.repeated(self.value(node.element), node.sizes)

    def repeated(self, value, sizes):
        for size in reversed([v.count(each) for each in [v.whole(each) for each in list(map(self.value, sizes))]]):
            value = [v.copy(value) for _ in range(size)]
        return value

    def on_Index(self, node):
        return v.element(self.value(node.array), self.value(node.index), self.base)

    def on_Field(self, node):
        return FieldOf(self.value(node.owner), node.name).value

    def on_WithSubject(self, node):
        outer, self.subject = self.subject, self.value(node.subject)
        result, self.subject = self.value(node.test), outer
        return result

    def on_Subject(self, node):
        return self.subject

    def on_Quantified(self, node):
        outer, results = self.element, []
        for item in list(v.sequence(self.value(node.array))):
            self.element = item
            results.append(self.holds(node.test))
        self.element = outer
        return any(results) if node.is_any else all(results)

    def on_Element(self, node):
        return self.element

    def on_Logic(self, node):
        left = self.value(node.left)
        if v.is_integer(left):
            right = self.value(node.right)
            return OPERATIONS[f"bit_{node.operator}"](left, v.need(right, v.is_integer(right)))
        return left if v.truth(left) == (node.operator == "or") else v.truth(self.value(node.right))

    def on_Operation(self, node):
        name, operands = node.op.name.lower(), [self.value(operand) for operand in node.operands]
        if name == "exit":
            raise Exited
        if name in ("is_defined", "is_undefined"):
            return v.is_undefined(*operands) == (name == "is_undefined")
        is_whole = name == "divide_dropping_fraction" and all(map(v.is_integer, operands))
        name = "quotient" if is_whole else NAMES.get(name, name)
        if name not in OPERATIONS:
            raise OutOfScope(name)
        return OPERATIONS[name](*operands)

    def method(self, owner, node):
        methods = owner.methods if owner else ()
        return next((m for m in methods if (m.name, len(m.parameters)) == (node.name, len(node.arguments))), None)

    def on_Call(self, node):
        if node.name in self.classes:
            return self.construct(self.classes[node.name], node)
        if method := self.method(self.this and self.this.definition, node):
            return self.call(method, node, self.this)
        if node.name in self.functions:
            return self.call(self.functions[node.name], node, None)
        arguments = [self.value(argument) for argument in node.arguments]
        if node.name == "ListElement":
            return v.Object(node.name, {"val": v.copy(arguments[0]) if arguments else None, "next": None})
        if node.name in LINES:
            return v.Line(LINES[node.name])
        raise OutOfScope(node.name)

    def on_MethodCall(self, node):
        owner = self.value(node.owner)
        if isinstance(owner, v.Line):
            raise OutOfScope("a built-in method")
        method = self.method(v.need(owner, isinstance(owner, v.Object)).definition, node)
        return self.call(v.need(owner, method) and method, node, owner)

    def construct(self, owner, node):
        this = v.Object(owner.name, {field.target.name: None for field in owner.fields}, owner)
        constructor = self.method(owner, node)
        arguments = self.arguments(constructor, node) if constructor else []
        with self.frame({}, this, None):
            self.block(owner.fields)
        if constructor:
            self.invoke(constructor, arguments, this)
        return this

    def arguments(self, function, node):
        values = zip(node.arguments, list(map(self.value, node.arguments)), function.parameters, strict=True)
        return [self.passed(each, x, to.type) if isinstance(x, list) else x for each, x, to in values]

    def call(self, function, node, this):
        return self.invoke(function, self.arguments(function, node), this)

    @contextmanager
    def frame(self, variables, this, function):
        outer = self.locals, self.this, self.function, self.depth
        self.locals, self.this, self.function, self.depth = (
            variables,
            this,
            function,
            v.small(self.depth + 1, MAX_DEPTH),
        )
        yield
        self.locals, self.this, self.function, self.depth = outer

    def invoke(self, function, arguments, this):
        variables = {name: Variable(*facts) for name, facts in self.scopes.locals[function].items()}
        for parameter, argument in zip(function.parameters, arguments, strict=True):
            variable = variables[parameter.name]
            with at(parameter):
                variable.value = self.passed(None, argument, variable.declared)
        with self.frame(variables, this, function):
            try:
                self.block(function.body)
            except Returned as returned:
                return returned.args[0]
        return NOTHING

    # ---- Statements

    def block(self, body):
        self.statements = v.small(self.statements + 1 + len(body), self.max_statements)
        for statement in body:
            self.result(statement)

    def on_Several(self, node):
        self.block(node.parts)

    def on_Declaration(self, node):
        name = node.target.name
        if node.value and node.sizes:
            raise OutOfScope("a size and a value")
        if node.is_global and name in self.settings:
            return
        if node.value or node.sizes:
            self.assign(node.target, v.copy(self.value(node.value)) if node.value else self.repeated(None, node.sizes))
        elif not (node.is_global or name in self.settings or self.is_parameter(name)):
            self.variable(name).value = unset(node.type)

    def is_parameter(self, name):
        return self.function and any(parameter.name == name for parameter in self.function.parameters)

    def on_Assignment(self, node):
        known = self.early(node.target)
        self.assign(node.target, v.copy(self.value(node.value)), known)

    def on_Swap(self, node):
        first, second = self.place(node.first, ()), self.place(node.second, ())
        a, b = self.moved(node.first, first), self.moved(node.second, second)
        for (holder, indexes), value in ((first, b), (second, a)):
            self.write(holder, indexes, self.for_place(value, holder, len(indexes)))

    def moved(self, target, place):
        value = self.read(*place)
        return v.copy(value) if isinstance(target, n.Name) and self.is_parameter(target.name) else value

    def on_Append(self, node):
        known, value = self.early(node.target), v.copy(self.value(node.value))
        holder, indexes = self.place(node.target, known)
        if holder.value is None and holder.may_grow and not (indexes or isinstance(value, str)):
            holder.value = v.Growing()
        joins = node.manner is n.Adding.JOINED and isinstance(value, list)
        value, items = self.for_place(value, holder, len(indexes) + (not joins)), self.read(holder, indexes)
        if isinstance(items, v.Line) and node.end is n.End.LAST and not joins:
            items = items.items
        if isinstance(v.array(items) if joins else v.sequence(items), str):
            self.write(holder, indexes, v.add(value, items) if node.end is n.End.FIRST else v.add(items, value))
        else:
            offset = 0 if node.end is n.End.FIRST else len(items)
            items[offset:offset] = value if joins else [value]

    def on_Remove(self, node):
        place = self.place(node.target, self.early(node.target))
        items = self.read(*place)
        if isinstance(items, v.Line) and (node.end is None or (node.end is n.End.FIRST and items.name == "Queue")):
            items = items.items
        rest = list(v.filled(v.sequence(items)) if node.end else v.sequence(items))
        del rest[{n.End.FIRST: 0, n.End.LAST: -1, None: slice(None)}[node.end]]
        if isinstance(items, str):
            self.write(*place, "".join(rest))
        else:
            items[:] = rest

    def on_Fill(self, node):
        def fill(items):
            for offset, item in enumerate(v.need(items, isinstance(items, list) and not v.is_undefined(items))):
                if isinstance(item, list) and not isinstance(value, list):
                    fill(item)
                else:
                    items[offset] = v.copy(value)

        if (
            isinstance(node.value, n.Call)
            and node.value.name not in self.functions
            and node.manner is not n.Filling.EMPTY
        ):
            raise OutOfScope("an object for each element")
        holder, indexes = self.place(node.target, ())
        value = v.copy(self.value(node.value))
        is_whole = isinstance(value, list) and node.manner is not n.Filling.EVERY_ELEMENT
        if is_whole or (node.manner is n.Filling.INITIAL and not self.has_array(holder, indexes)):
            self.write(holder, indexes, self.for_place(value, holder, len(indexes)))
            return
        items = self.read(holder, indexes)
        if holder.declared and holder.declared.dimensions > len(indexes) - 1:
            rows = max(holder.declared.dimensions - len(indexes) - 1, 0) if isinstance(value, list) else 0
            value = self.conformed(value, holder.declared._replace(dimensions=rows))
        fill(items)

    def has_array(self, holder, indexes):
        with suppress(Failure):
            return isinstance(self.read(holder, indexes), list)
        return False

    def on_Print(self, node):
        items = [self.value(item) for item in node.items]
        if node.separator is not None:
            items = [each for item in items for each in (item if isinstance(item, list) else [item])]
        self.lines.append((" " if node.separator is None else node.separator).join(map(v.show, items)) + "\n")

    def on_Evaluation(self, node):
        self.result(node.value)

    def on_Return(self, node):
        declared = self.function.result
        value = NOTHING if node.value is None else self.value(node.value) if declared else self.result(node.value)
        raise Returned(self.passed(node.value, value, declared))

    def on_Break(self, node):
        kinds = {"FOR": n.For | n.ForEach, "WHILE": n.While | n.DoWhile, "DO": n.DoWhile}.get(node.loop.name, n.Loop)
        fitting = [
            loop
            for loop in self.loops
            if isinstance(loop, kinds) and node.marker in (None, self.module.markers.get(loop.span))
        ]
        raise Jump(fitting[-2 if node.loop is n.Leaving.OUTER else -1])

    def holds(self, condition):
        with at(condition):
            return v.truth(self.value(condition))

    def on_If(self, node):
        self.block(next((each.body for each in node.branches if self.holds(each.condition)), node.otherwise))

    @contextmanager
    def breakable(self, loop):
        self.loops.append(loop)
        try:
            yield
        except Jump as jump:
            if jump.args[0] is not loop:
                raise
        finally:
            self.loops.pop()

    def on_While(self, node):
        with self.breakable(node):
            while self.holds(node.condition):
                self.block(node.body)

    def on_DoWhile(self, node):
        with self.breakable(node):
            self.block(node.body)
            while self.holds(node.condition):
                self.block(node.body)

    def on_For(self, node):
        start, stop, step = map(v.number, [self.value(part) for part in (node.start, node.stop, node.step)])
        if step <= 0:
            raise Failure("bad-step")
        goes_on, advance = ("at_least", "subtract") if node.is_descending else ("at_most", "add")
        self.assign(node.counter, start)
        with self.breakable(node):
            while OPERATIONS[goes_on](v.denoised(self.value(node.counter)), v.denoised(stop)):
                self.block(node.body)
                following = OPERATIONS[advance](self.value(node.counter), step)
                is_noise = isinstance(following, float) and abs(following) / step < 1e-9
                self.assign(node.counter, 0.0 if is_noise else following)

    def on_ForEach(self, node):
        with self.breakable(node):
            for item in list(v.sequence(self.value(node.array))):
                self.assign(node.counter, v.copy(item))
                self.block(node.body)
