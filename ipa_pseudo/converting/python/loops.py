"""Loops: `for … in range` wherever nothing can tell it from the listing's loop, and otherwise `while`."""

from collections.abc import Callable, Iterator

from ...analysis import Variable
from ...analysis import lowered as n
from ...analysis.flow import Usage
from ...analysis.types import BITS, REAL, Type
from .code import Block, Code, Line, binary, call, indented, lines, literal, signed
from .effects import all_nodes, has_calls
from .expressions import Expressions
from .operations import opposite
from .stores import Stores


def _followers(body: n.Body, loop: n.For) -> Iterator[n.Body]:
    """What can run once the loop has ended: the rest of each block that holds it, and the next pass of each loop."""
    for at, statement in enumerate(body):
        if loop in n.walk(statement):
            yield body[at + 1 :]
            if isinstance(statement, n.If):
                for inner in (*(branch.body for branch in statement.branches), statement.otherwise):
                    yield from _followers(inner, loop)
            elif isinstance(statement, n.Loop) and statement is not loop:
                test = statement.counter if isinstance(statement, n.For | n.ForEach) else statement.condition
                yield (n.Evaluation(statement.span, test), *statement.body)
                yield from _followers(statement.body, loop)


class Loops:
    def __init__(self, expressions: Expressions, stores: Stores, write_body: Callable[[n.Body], Block]) -> None:
        self._expressions = expressions
        self._stores = stores
        self._write_body = write_body
        self._context = expressions.context
        self._kinds = expressions.kinds
        self._resolution = self._context.resolution
        self._open: list[n.Loop] = []

    def loop(self, loop: n.Loop) -> Block:
        inner = [node for node in n.walk(*loop.body) if isinstance(node, n.Loop)]
        block = [Line(f"{self._flag(loop)} = False")] if loop in self._left_by(*inner) else []
        self._open.append(loop)
        match loop:
            case n.While():
                block += lines(loop.span, f"while {self._expressions.value(loop.condition)}:") + self._body(loop)
            case n.DoWhile():
                body, test = self._write_body(loop.body), opposite(self._expressions, loop.condition)
                ending = lines(loop.closing, f"if {test}:") + indented(lines(loop.closing, "break"))
                block += lines(loop.span, "while True:") + indented(body + ending)
            case n.ForEach():
                block += self._each(loop)
            case n.For():
                block += self._over_range(loop) if self._is_range(loop) else self._stepping(loop)
        self._open.pop()
        if flags := [self._flag(outer).text for outer in self._open if outer in self._left_by(loop)]:
            block += lines(loop.span, f"if {' or '.join(flags)}:") + indented(lines(loop.span, "break"))
        return block

    def _body(self, loop: n.Loop) -> Block:
        return indented(self._write_body(loop.body))

    def _left_by(self, *nodes: n.Node) -> set[n.Loop]:
        return {self._resolution.broken_loops[node] for node in n.walk(*nodes) if isinstance(node, n.Break)}

    def _flag(self, loop: n.Loop) -> Code:
        """Python can only leave the innermost loop."""
        return self._context.temporary("leaving", self._open.index(loop) if loop in self._open else len(self._open))

    def leave(self, node: n.Break) -> Block:
        loop = self._resolution.broken_loops[node]
        return lines(node.span, *([] if loop is self._open[-1] else [f"{self._flag(loop)} = True"]), "break")

    def _each(self, loop: n.ForEach) -> Block:
        expressions = self._expressions
        counter, items = expressions.value(loop.counter), expressions.value(loop.array)
        known, stored = self._kinds.elements(self._kinds.of(loop.array)), counter
        if self._may_change(self._kinds.of(loop.array), loop.body) and not n.is_new_array(loop.array):
            items = items.then("[:]")
        if self._may_change(known, self._resolution.unit.top_level + self._surroundings()):
            stored = expressions.copy(counter, known)
        stored = expressions.conformed(stored, known, self._resolution.variables[loop.counter].type)
        head = lines(loop.span, f"{counter} = {stored}") if stored != counter else []
        return lines(loop.span, f"for {counter} in {items}:") + indented(head + self._write_body(loop.body))

    def _may_change(self, array: Type, body: n.Body) -> bool:
        """Whether the body can change that array or a row of it."""
        origins = self._kinds.origins_within(array)
        changed = (
            self._kinds.origins_within(self._kinds.of(each)) for each in self._context.effects.changed_arrays(*body)
        )
        return any(origins & each for each in changed)

    def _surroundings(self) -> n.Body:
        routine = self._context.routine
        return routine.node.body if routine else self._resolution.unit.top_level

    def _is_range(self, loop: n.For) -> bool:
        variable = self._resolution.variables[loop.counter]
        is_converted = self._expressions.conformed(Code(""), self._kinds.of(loop.start), variable.type).text
        if (
            is_converted
            or variable.scope == "field"
            or not self._kinds.is_a(~(REAL | BITS), loop.start, loop.stop, loop.step)
        ):
            return False
        return not (self._context.effects.may_assign(variable, *loop.body) or self._is_read_afterwards(loop, variable))

    def _is_read_afterwards(self, loop: n.For, variable: Variable) -> bool:
        """The listing's counter ends one step past the last pass, and Python's on it."""
        if variable.is_shared:
            return self._is_read_outside_its_loops(variable)
        followers = _followers(self._surroundings(), loop)
        return any(variable.name in Usage(body).read_before_assigned for body in followers)

    def _is_read_outside_its_loops(self, variable: Variable) -> bool:
        variables, nodes = self._resolution.variables, all_nodes(self._resolution)
        loops = [node for node in nodes if isinstance(node, n.For) and variables[node.counter] is variable]
        inside = {*n.walk(*(statement for loop in loops for statement in loop.body))}
        is_nested = any(self._context.effects.may_assign(variable, *loop.body) for loop in loops)
        return is_nested or not inside.issuperset(variable.reads)

    def _over_range(self, loop: n.For) -> Block:
        expressions = self._expressions
        start, step = expressions.shifted(loop.start, 0), expressions.value(loop.step)
        bounds = [start, expressions.shifted(loop.stop, -1 if loop.is_descending else 1)]
        if loop.is_descending or step != literal(1):
            bounds.append(signed("-", step) if loop.is_descending else step)
        elif start == literal(0):
            del bounds[0]
        return lines(loop.span, f"for {expressions.value(loop.counter)} in {call('range', *bounds)}:") + self._body(
            loop
        )

    def _stepping(self, loop: n.For) -> Block:
        expressions, context, span = self._expressions, self._context, loop.span
        bounds = {"start": loop.start, "stop": loop.stop, "step": loop.step}
        is_in_order = has_calls(loop.stop, loop.step)
        moving = [
            name
            for name, bound in bounds.items()
            if is_in_order or (name != "start" and not context.effects.is_steady(bound, loop))
        ]
        held = {
            bounds[name]: context.temporary(name, len(self._open))
            for name in moving
            if not isinstance(bounds[name], n.Constant)
        }
        block = lines(span, *(f"{name} = {expressions.value(bound)}" for bound, name in held.items()))
        with expressions.knowing(held):
            block += self._stores.assignment(n.Assignment(span, loop.counter, loop.start))
            counter, stop, step = map(expressions.value, (loop.counter, loop.stop, loop.step))
        known = self._kinds.of(loop.counter).join(self._kinds.of(loop.start)).join(self._kinds.of(loop.step))
        declared = self._resolution.variables[loop.counter].type
        following = binary(counter, "-" if loop.is_descending else "+", step)
        if known.may_be(REAL):
            following = context.helper("snapped", following, step)
        stored = expressions.conformed(following, known, declared)
        advance = (
            f"{counter} {'-' if loop.is_descending else '+'}= {step}"
            if stored == following and not known.may_be(REAL)
            else f"{counter} = {stored}"
        )
        tested = context.helper("denoised", counter) if known.may_be(REAL) else counter
        stop = (
            stop
            if self._kinds.are_whole(loop.stop) or isinstance(loop.stop, n.Constant)
            else context.helper("denoised", stop)
        )
        block += lines(span, f"while {binary(tested, '>=' if loop.is_descending else '<=', stop)}:")
        return block + indented(self._write_body(loop.body) + lines(span, advance))
