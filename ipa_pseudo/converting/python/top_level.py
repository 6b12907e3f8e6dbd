"""What each run does: the listing's own statements, and then the code that it is asked to evaluate."""

from itertools import takewhile

from ...analysis import Variable
from ...analysis import lowered as n
from ...runtime import NOTHING, Op, Value
from ...runtime.shapes import Shape
from ...runtime.structures import Structure
from .aftermath import Aftermath
from .code import Block, Line, call, indented, lines, listed, literal, refusal
from .effects import has_calls
from .script import Run
from .statements import Statements
from .structures import shape_of, values_of


def _only_declares(statement: n.Statement) -> bool:
    parts = statement.parts if isinstance(statement, n.Several) else (statement,)
    needs_definitions = has_calls(statement) or any(isinstance(node, n.Linked) for node in n.walk(statement))
    return all(isinstance(part, n.Declaration) for part in parts) and not needs_definitions


class TopLevel:
    def __init__(self, statements: Statements) -> None:
        self._statements = statements
        self._context = statements.expressions.context
        self._resolution = self._context.resolution

    def opening(self, runs: list[Run]) -> tuple[Block, list[Run]]:
        """The declarations that can stand above the functions, as they do in a listing, and what is left to run."""
        first, *others = runs
        plain = tuple(takewhile(_only_declares, first.body))
        if others or any(each in self._context.unset.read_without_name for each in self._mentioned(plain)):
            return [], runs
        return self._statements.body(plain), [first._replace(body=first.body[len(plain) :])]

    def _mentioned(self, body: n.Body) -> list[Variable]:
        return [self._resolution.variables[node] for node in n.walk(*body) if isinstance(node, n.Name)]

    def run(self, run: Run, *, is_last: bool) -> Block:
        context, unset = self._context, self._context.unset
        block = [
            Line(self._statements.stores.start(each))
            for each in self._resolution.globals.values()
            if each in unset.read_without_name
        ]
        if run.stdin and context.kinds.reads_input:
            words = listed(map(literal, run.stdin.replace("\ufeff", "").split()))
            block.append(Line(f"{context.helpers.name('unread_words')}[:] = [{words}]"))
        block += self._statements.body(run.body)
        expressions = self._statements.expressions
        aftermath = Aftermath(expressions, run, does_work=not all(map(_only_declares, run.statements)))
        for at, entry in enumerate(run.entries):
            with expressions.knowing(aftermath.named_arrays(entry, block)):
                block += self._entry(entry, run, at)
        block += aftermath.report()
        ending = [Line(context.helper("finish_line").text)] if self._resolution.prints_newline else []
        may_exit = self._may_exit(run)
        if block and (
            (run.error and run.error.kind != "step-limit" and not is_last) or (may_exit and (ending or not is_last))
        ):
            return self._survived(block, ending, is_last)
        return block + (ending if block else [])

    def _may_exit(self, run: Run) -> bool:
        reached = (routine.node for routine in self._context.effects.reached(*run.statements))
        nodes = n.walk(*run.statements, *reached)
        return any(isinstance(node, n.Operation) and node.op in (Op.EXIT, Op.FAIL) for node in nodes)

    def _survived(self, block: Block, ending: Block, is_last: bool) -> Block:
        """A run that stops must still end its line, and must not stop the runs after it."""
        if is_last:
            return [Line("try:"), *indented(block), Line("finally:"), *indented(ending)]
        stop = self._context.temporary("stop_reason")
        handler = [
            Line(f"except (ArithmeticError, EOFError, IndexError, RecursionError, SystemExit) as {stop}:"),
            *indented([Line(f"print({stop}, file=sys.stderr)")]),
        ]
        return [Line("try:"), *indented(block), *handler, *ending]

    def _entry(self, entry: n.Body, run: Run, at: int) -> Block:
        if not (entry and isinstance(last := entry[-1], n.Evaluation)):
            return self._statements.body(entry)
        seen = run.outcome.values[at : at + 1] if run.outcome else []
        if not (seen[0] is not NOTHING if seen else self._gives_value(last.value)):
            return self._statements.body(entry)
        block, value = self._statements.body(entry[:-1]), self._statements.expressions.value(last.value)
        if shape := self._shown_as(last.value, run, at, seen):
            value = values_of(self._context, value, shape)
        if not self._resolution.prints_newline:
            return block + lines(last.span, call("print", value))
        result = self._context.temporary("result")
        return block + lines(
            last.span, f"{result} = {value}", self._context.helper("finish_line"), call("print", result)
        )

    def _gives_value(self, value: n.Expression) -> bool:
        if isinstance(value, n.Operation):
            return value.op not in (Op.EXIT, Op.FAIL, Op.SORT)
        if not isinstance(value, n.Call | n.MethodCall) or self._resolution.makes_object(value):
            return True
        callees = [callee.node for callee in self._context.effects.callees(value)]
        if not callees:
            return not value.arguments  # of a built-in class, the methods that take a value give none
        returns = any(isinstance(node, n.Return) and node.value for node in n.walk(*callees))
        return returns or any(callee.result for callee in callees)

    def _shown_as(self, value: n.Expression, run: Run, at: int, seen: list[Value]) -> Shape | None:
        """Where the inputs give a list or a tree as a plain value, a result is shown as one."""
        reached = (node for node in n.walk(*run.statements) if isinstance(node, n.Linked))
        linked = next(reached, None)
        if not seen:
            return shape_of(self._context, linked.owner) if linked and run.gives_node[at] else None
        if isinstance(seen[0], Structure):
            return seen[0].shape or (shape_of(self._context, linked.owner) if linked else None)
        if isinstance(seen[0], list) and any(isinstance(item, Structure) for item in seen[0]):
            raise refusal("python.structure", value)
        return None
