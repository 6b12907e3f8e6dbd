"""A run that prints nothing and gives no value shows its globals and the arrays that it passed, on standard error."""

from ...analysis import lowered as n
from ...engine import Outcome
from ...runtime import NOTHING
from ...runtime.values import is_undefined
from .code import Block, Code, Line, call, lines, literal
from .effects import has_calls
from .expressions import Expressions
from .script import Run


def _shows_nothing(outcome: Outcome) -> bool:
    return not (outcome.error or outcome.output) and all(value is NOTHING for value in outcome.values)


class Aftermath:
    def __init__(self, expressions: Expressions, run: Run, *, does_work: bool) -> None:
        self._expressions = expressions
        self._context = expressions.context
        outcome = run.outcome
        self._is_wanted = False
        self._shown: list[Code] = []
        if does_work and outcome and _shows_nothing(outcome):
            self._is_wanted = True
            self._shown = [
                self._context.variable(variable)
                for name, variable in self._context.resolution.globals.items()
                if not variable.is_counter and not is_undefined(outcome.variables.get(name))
            ]

    def named_arrays(self, entry: n.Body, block: Block) -> dict[n.Expression, Code]:
        """Gives a name, in `block`, to each array that is written out in the entry's call."""
        match entry:
            case (n.Evaluation(value=n.Call() as node),) if self._is_wanted and not has_calls(*node.arguments):
                callee = self._context.resolution.callees.get(node)
            case _:
                return {}
        names: dict[n.Expression, Code] = {}
        for argument, parameter in zip(node.arguments, callee.parameters if callee else (), strict=False):
            known = self._expressions.kinds.of(argument)
            if isinstance(argument, n.Name) and self._context.resolution.variables[argument].scope == "argument":
                self._shown += [self._expressions.value(argument)] * bool(known.arrays)
            elif n.is_new_array(argument) and not self._expressions.conformed(Code(""), known, parameter.type).text:
                names[argument] = self._context.temporary(f"passed_{parameter.name}", node)
                block += lines(node.span, f"{names[argument]} = {self._expressions.value(argument)}")
        self._shown += names.values()
        return names

    def report(self) -> Block:
        return [Line(call("print", literal(f"{name} ="), name, "file=sys.stderr").text) for name in self._shown]
