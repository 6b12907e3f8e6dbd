"""Find the shared globals that get a value before anything can read them, and so are never seen unset.

Only the run's straight path is followed: the top level, and the calls that it is sure to make. A variable that is
mentioned anywhere else before that path assigns it may be unset.
"""

from . import lowered as n
from .bindings import Resolution, Routine, Variable

_MAX_DEPTH = 3  # of the calls that are followed


def initialised_globals(resolution: Resolution) -> set[Variable]:
    path = _StraightPath(resolution)
    path.follow(resolution.unit.top_level, depth=0)
    return path.initialised


class _StraightPath:
    def __init__(self, resolution: Resolution) -> None:
        self.initialised: set[Variable] = set()
        self._resolution = resolution
        self._undecided = {variable for variable in resolution.globals.values() if variable.is_shared}
        self._unread = set(resolution.routines)

    def follow(self, body: n.Body, depth: int) -> None:
        for at, statement in enumerate(body):
            if not self._undecided:
                return
            if any(isinstance(node, n.Return) for node in n.walk(statement)):
                self._may_run(*body[at:])
                return
            for part in statement.parts if isinstance(statement, n.Several) else (statement,):
                self._statement(part, depth)

    def _statement(self, statement: n.Statement, depth: int) -> None:
        match statement:
            case n.Declaration() if statement.target in self._resolution.idle_declarations:
                pass
            case n.Assignment(target=n.Name() as target) | n.Declaration(target=target):
                self._may_run(*(child for child in statement.children() if child is not target))
                if (variable := self._resolution.variables[target]) in self._undecided:
                    self._undecided.remove(variable)
                    self.initialised.add(variable)
            case n.Evaluation(value=n.Call() as call) if depth < _MAX_DEPTH and self._is_plain(call):
                self._may_run(*call.arguments)
                self.follow(self._resolution.callees[call].node.body, depth + 1)
                self._unread.discard(self._resolution.callees[call])
            case _:
                self._may_run(statement)

    def _is_plain(self, call: n.Call) -> bool:
        callee = self._resolution.callees.get(call)
        return callee is not None and callee in self._unread and not callee.owner

    def _may_run(self, *roots: n.Node) -> None:
        """Whatever these mention, or the routines that they call, is too early to be initialised."""
        pending = list(roots)
        while pending and self._undecided:
            for node in n.walk(pending.pop()):
                if isinstance(node, n.Name):
                    self._undecided.discard(self._resolution.variables[node])
                for routine in self._unread.intersection(self._callees(node)):
                    self._unread.remove(routine)
                    pending += routine.node.body

    def _callees(self, node: n.Node) -> list[Routine]:
        resolution = self._resolution
        if isinstance(node, n.MethodCall):
            return resolution.methods.get((node.name, len(node.arguments)), [])
        callee = resolution.callees.get(node) if isinstance(node, n.Call) else None
        initialiser = resolution.initialisers.get(callee.owner.name) if callee and callee.owner else None
        return [routine for routine in (callee, initialiser) if routine]
