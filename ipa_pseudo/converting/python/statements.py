"""Statements, other than stores and loops."""

from ...analysis import lowered as n
from ...analysis.types import ARRAY, GROWING
from ...runtime.operations import Op
from .code import Block, Code, call, indented, lines, literal, refusal
from .effects import has_calls
from .expressions import Expressions
from .loops import Loops
from .stores import Stores


class Statements:
    def __init__(self, expressions: Expressions) -> None:
        self.expressions = expressions
        self.stores = Stores(expressions)
        self._context = expressions.context
        self._kinds = expressions.kinds
        self._loops = Loops(expressions, self.stores, self.body)

    def body(self, body: n.Body) -> Block:
        return [line for statement in body for line in self._statement(statement)]

    def _statement(self, node: n.Statement) -> Block:
        match node:
            case n.Several(parts=(n.Append() as added, n.Evaluation(value=n.Operation(op=Op.MOVE_LAST) as moved))):
                return self._insertion(added, moved) or self.body(node.parts)
            case n.Several():
                return self.body(node.parts)
            case n.If():
                return self._if(node)
            case n.While() | n.DoWhile() | n.For() | n.ForEach():
                return self._loops.loop(node)
            case n.Break():
                return self._loops.leave(node)
            case n.Return():
                return self._return(node)
            case n.Print():
                return lines(node.span, *self._print(node))
            case n.Evaluation():
                return lines(node.span, self.expressions.value(node.value))
        return self._store(node)

    def _store(self, node: n.Statement) -> Block:
        match node:
            case n.Declaration():
                return self.stores.declaration(node)
            case n.Assignment():
                return self.stores.assignment(node)
            case n.Swap():
                return self.stores.swap(node)
            case n.Append():
                return self.stores.append(node)
            case n.Remove():
                return self.stores.remove(node)
            case n.Fill():
                return self.stores.fill(node)
        return lines(node.span, self.expressions.blank(node))

    def _insertion(self, added: n.Append, moved: n.Operation) -> Block:
        if has_calls(added):
            return []
        declared = self.stores.declared(added.target, added.value)
        value = self.expressions.stored(added.value, declared and declared.indexed())
        offset = self.expressions.offset_of(moved.operands[1], 1)
        return lines(added.span, self.expressions.value(added.target).then(f".insert({offset}, {value})"))

    def _if(self, node: n.If) -> Block:
        block = Block()
        for branch in node.branches:
            block += lines(branch.span, f"{'elif' if block else 'if'} {self.expressions.value(branch.condition)}:")
            block += indented(self.body(branch.body))
        if otherwise := self.body(node.otherwise):
            block += [otherwise[0]._replace(text="else:", home=None), *indented(otherwise)]
        return block

    def _return(self, node: n.Return) -> Block:
        routine = self._context.routine
        assert routine
        if node.value is None:
            return lines(node.span, "return")
        value = self.expressions.returned(node.value, routine.node.result)
        if routine.is_constructor:
            return lines(node.span, *([value] if has_calls(node.value) else []), "return")
        return lines(node.span, f"return {value}")

    def _print(self, node: n.Print) -> list[Code]:
        if not self._context.resolution.prints_newline:
            separator = [] if node.separator in (None, " ") else [f"sep={literal(node.separator)}"]
            return [call("print", *(self._item(item, node) for item in node.items), *separator)]
        groups: list[list[n.Expression]] = [[]]
        for item in node.items:
            groups += [[]] if isinstance(item, n.NewLine) else []
            groups[-1] += [] if isinstance(item, n.NewLine) else [item]
        if any(has_calls(*group) for group in groups[1:]) or (node.separator is not None and groups[1:]):
            raise refusal("python.line-layout", node)
        codes = []
        for at, group in enumerate(groups):
            items = [self._item(item, node) for item in group]
            if items and node.separator is not None:
                codes.append(self._context.helper("write_joined", literal(node.separator), *items))
            else:
                codes += [self._context.helper("new_line")] * bool(at) + [self._context.helper("write", *items)] * bool(
                    items
                )
        return codes

    def _item(self, item: n.Expression, statement: n.Print) -> str:
        """With a separator, an array prints as its elements."""
        if isinstance(item, n.BinaryDigits):
            return literal(int(item.digits)).text
        code, known = self.expressions.value(item), self._kinds.of(item)
        if statement.separator is None or not known.may_be(ARRAY):
            return code.text
        if not known.is_only_or_undefined(ARRAY | GROWING):
            raise refusal("python.mixed-kinds", item)
        return f"*{code}"
