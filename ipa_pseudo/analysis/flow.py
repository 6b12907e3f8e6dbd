"""Follow a body's paths, to learn which names it assigns, reads, and can read before assigning.

It serves the written tree and the lowered one alike.
"""

from collections.abc import Collection

from ..syntax import nodes as n
from ..syntax import written as w
from .bindings import root_of

_WITH_TARGET = n.Assignment | n.Append | n.Remove | n.Declaration | n.Fill | w.Change
_WITH_COUNTER = n.For | n.ForEach
_OVERWRITING = n.Assignment | n.Declaration | _WITH_COUNTER


def changed_by(statement: n.Node) -> tuple[n.Expression, ...]:
    """The targets that the statement itself stores into."""
    if not isinstance(statement, n.Statement):
        return ()
    if isinstance(statement, _WITH_TARGET):
        return (statement.target,)
    if isinstance(statement, n.Swap):
        return statement.first, statement.second
    return (statement.counter,) if isinstance(statement, _WITH_COUNTER) else ()


def overwritten_by(statement: n.Node) -> n.Name | None:
    """The variable that the statement assigns without reading it."""
    if isinstance(statement, n.Statement) and isinstance(statement, _OVERWRITING):
        (target,) = changed_by(statement)
        return target if isinstance(target, n.Name) else None
    return None


def names_changed_by(statement: n.Node) -> list[n.Name]:
    return [root for target in changed_by(statement) if isinstance(root := root_of(target), n.Name)]


def statements_in(*roots: n.Node) -> list[n.Statement]:
    return [node for node in n.walk(*roots) if isinstance(node, n.Statement)]


def names_in(*roots: n.Node) -> set[str]:
    return {node.name for node in n.walk(*roots) if isinstance(node, n.Name)}


def operands_of(statement: n.Node) -> list[n.Expression]:
    """The expressions that the statement itself evaluates."""
    operands = [child for child in statement.children() if isinstance(child, n.Expression)]
    if overwritten := overwritten_by(statement):
        operands.remove(overwritten)
    return operands


class Usage:
    def __init__(self, body: n.Body, arrays: Collection[str] = ()) -> None:
        """`arrays` are the names that the program indexes somewhere."""
        self._arrays = arrays
        self.assigned: set[str] = set()
        self.read: set[str] = set()
        self.read_before_assigned: set[str] = set()
        self._sure: set[str] = set()  # assigned on every path to here
        self._added: list[str] = []  # the same names in order, so that leaving a branch costs only what it added
        self._body(body)

    def _body(self, body: n.Body) -> bool:
        """Whether the end can be reached."""
        reaches_end = True
        for statement in body:
            reaches_end &= self._statement(statement)
        return reaches_end

    def _branch(self, body: n.Body) -> set[str] | None:
        """What the body is sure to assign, or None if it never comes out at its end."""
        mark = len(self._added)
        reaches_end = self._body(body)
        added = set(self._added[mark:])
        del self._added[mark:]
        self._sure -= added
        return added if reaches_end else None

    def _assign(self, name: str) -> None:
        if name not in self._sure:
            self._sure.add(name)
            self._added.append(name)

    def _read(self, *expressions: n.Expression) -> None:
        names = names_in(*expressions)
        self.read |= names
        self.read_before_assigned |= names - self._sure

    def _statement(self, statement: n.Statement) -> bool:
        match statement:
            case n.Several():
                return self._body(statement.parts)
            case n.If():
                return self._if(statement)
            case n.DoWhile():
                self._certain_pass(statement.body, statement.condition)
                return True
            case n.Fill(target=n.Name(name=name)) if self._assigns(statement, name):
                statement = n.Assignment(statement.span, statement.target, statement.value)
        self._read(*operands_of(statement))
        self.assigned.update(name.name for name in names_changed_by(statement))
        if (target := overwritten_by(statement)) and not isinstance(statement, n.ForEach):
            self._assign(target.name)
        match statement:
            case n.While() if isinstance(always := w.bare(statement.condition), n.Constant) and always.value is True:
                self._certain_pass(statement.body, statement.condition)
            case n.ForEach():
                self._branch((n.Assignment(statement.span, statement.counter, statement.array), *statement.body))
            case n.While() | n.For():
                self._branch(statement.body)
        return not isinstance(statement, n.Return | n.Break | w.Finish)

    def _assigns(self, fill: n.Fill, name: str) -> bool:
        """Whether the variable is taken to get a value, and not to have its elements filled."""
        gives_array = isinstance(fill.value, w.Whole | n.ArrayLiteral | n.FilledArray | n.Call)
        is_initial = fill.manner is n.Filling.INITIAL and name not in self._arrays
        return is_initial or (gives_array and fill.manner is not n.Filling.EVERY_ELEMENT)

    def _certain_pass(self, body: n.Body, condition: n.Expression) -> None:
        """A loop that runs at least once is sure of what comes before its first `break`."""
        has_break = (any(isinstance(node, n.Break) for node in n.walk(statement)) for statement in body)
        cut = next((at for at, found in enumerate(has_break) if found), len(body))
        self._body(body[:cut])
        self._branch((*body[cut:], n.Evaluation(condition.span, condition)))

    def _if(self, statement: n.If) -> bool:
        self._read(*(branch.condition for branch in statement.branches))
        bodies = (*(branch.body for branch in statement.branches), statement.otherwise)
        outcomes = [added for body in bodies if (added := self._branch(body)) is not None]
        for name in set.intersection(*outcomes) if outcomes else ():
            self._assign(name)
        return bool(outcomes)
