"""Read the members of a class written without types: `key`, `count ← 0`, `Node(k)`."""

from . import nodes as n
from .clauses import Clause


class Members:
    """Sees every clause in order, because these look like statements anywhere else."""

    def __init__(self) -> None:
        self.expects_fields = False  # between a class's header and its first method
        self._class_name: str | None = None

    def read(self, clause: Clause) -> Clause:
        span = clause.span
        match clause.node:
            case n.Class(name=name):
                self._class_name, self.expects_fields = name, True
                return clause
            case n.Evaluation(value=n.Name() as field) if self.expects_fields:
                return Clause("", span, n.Several(span, (n.Declaration(span, field, None, (), None),)))
            case n.Assignment(target=n.Name() as field, value=value) if self.expects_fields:
                return Clause("", span, n.Several(span, (n.Declaration(span, field, None, (), value),)))
            case n.Evaluation(value=n.Call(name=name, arguments=arguments)) if name == self._class_name:
                parameters = tuple(
                    n.Parameter(each.span, each.name, None) for each in arguments if type(each) is n.Name
                )
                if len(parameters) == len(arguments):
                    clause = Clause("○", span, n.Function(span, name, parameters, None, ()))
        if clause.word:
            self.expects_fields = False
        if clause.word == "endclass":
            self._class_name = None
        return clause
