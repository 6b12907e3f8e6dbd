"""Warn about what runs, but is probably not what its author meant."""

from collections.abc import Iterator

from ..diagnostics import Diagnostic, suggestion
from ..syntax import nodes as n
from .bindings import Resolution, Routine, Variable
from .flow import operands_of, overwritten_by

_MAX_OF_A_KIND = 10


def likely_slips(resolution: Resolution) -> list[Diagnostic]:
    found = (*_never_read(resolution), *_shared_temporaries(resolution), *_unshared_namesakes(resolution))
    return [
        Diagnostic(code, name.span.place, name=name.name, **facts)
        for code, name, facts in found
        if not name.span.is_hidden
    ]


Slip = tuple[str, n.Name, dict[str, str]]


def _never_read(resolution: Resolution) -> Iterator[Slip]:
    variables = list(dict.fromkeys(resolution.variables.values()))
    unread = [each for each in variables if not (each.reads or each.is_declared or each.is_counter)]
    for variable in unread[:_MAX_OF_A_KIND]:
        nearby = suggestion(variable.name, (other.name for other in variables))
        yield "name.never-read", variable.writes[0], {"nearby": nearby}


def _shared_temporaries(resolution: Resolution) -> Iterator[Slip]:
    """A recursive function assigns an undeclared global and then reads it, so an inner call overwrites it."""
    for routine in resolution.routines:
        met: set[Variable] = set()
        temporaries: dict[Variable, n.Name] = {}
        for node in n.walk(*routine.node.body):
            target = overwritten_by(node)
            if target and (variable := resolution.variables[target]) not in met and variable.is_shared:
                reads_itself = any(
                    isinstance(each, n.Name) and each.name == target.name for each in n.walk(*operands_of(node))
                )
                if not (variable.is_declared or reads_itself):
                    temporaries[variable] = target
            elif isinstance(node, n.Name):
                met.add(resolution.variables[node])
        if temporaries and _is_recursive(routine):
            inside = set(n.walk(*routine.node.body))
            for variable, target in temporaries.items():
                if inside.intersection(variable.reads):
                    yield "name.shared-temporary", target, {"function": routine.name}


def _is_recursive(routine: Routine) -> bool:
    reached: set[Routine] = set()
    pending = [routine]
    while pending and routine not in reached:
        new = pending.pop().callees - reached
        reached |= new
        pending += new
    return routine in reached


def _unshared_namesakes(resolution: Resolution) -> Iterator[Slip]:
    """`main` and another function each have their own undeclared variable of the same name."""

    def guessed_locals(routine: Routine) -> dict[str, Variable]:
        return {name: each for name, each in routine.variables.items() if not (each.is_declared or each.is_counter)}

    in_main = {name for routine in resolution.routines if routine.name == "main" for name in guessed_locals(routine)}
    for routine in resolution.routines:
        for name, variable in guessed_locals(routine).items():
            if name in in_main and routine.name != "main":
                in_main.remove(name)
                yield "name.unshared-namesake", variable.writes[0], {"function": routine.name}


def is_overwritten_before_read(resolution: Resolution, variable: Variable, setting: n.Declaration) -> bool:
    """Whether the run is sure to assign a global that was set from outside, before anything can read it."""
    visited: set[Routine] = set()

    def first_use(nodes: tuple[n.Node, ...], is_certain: bool) -> bool | None:
        for node in nodes:
            is_block = isinstance(node, n.If | n.Loop | n.Logic)
            target = overwritten_by(node)
            inside = tuple(operands_of(node)) if target and not is_block else tuple(node.children())
            if isinstance(node, n.Name) and resolution.variables[node] is variable:
                return False
            if (found := first_use(inside, is_certain and not is_block)) is not None:
                return found
            callee = resolution.callees.get(node) if isinstance(node, n.Call) else None
            if isinstance(callee, Routine) and callee not in visited and len(visited) < 500:
                visited.add(callee)
                if (found := first_use(callee.node.body, is_certain)) is not None:
                    return found
            is_idle = node is setting or node in resolution.idle_declarations
            if target and resolution.variables[target] is variable and not is_idle:
                return is_certain
        return None

    return bool(first_use(resolution.unit.top_level, is_certain=True))
