"""Warn about what runs, but is probably not what its author meant."""

from collections.abc import Iterator

from ..diagnostics import Diagnostic, suggestion
from ..runtime.operations import Op
from . import lowered as n
from .bindings import Resolution, Routine, Variable
from .flow import changed_by, names_changed_by, names_in, operands_of, overwritten_by, statements_in
from .scope import used_whole

_MAX_OF_A_KIND = 10


def likely_slips(resolution: Resolution) -> list[Diagnostic]:
    finders = (
        _never_read,
        _shared_temporaries,
        _shared_work_arrays,
        _unshared_namesakes,
        _lost_arrays,
        _fronts_of_stacks,
        _phrase_like_names,
    )
    found = (slip for find in finders for slip in find(resolution))
    return resolution.warnings + [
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
    if not any(each.is_shared and (each.is_counter or not each.is_declared) for each in resolution.variables.values()):
        return
    for routine in resolution.routines:
        met: set[Variable] = set()
        temporaries: dict[Variable, n.Name] = {}
        for node in n.walk(*routine.node.body):
            target = overwritten_by(node)
            if target and (variable := resolution.variables[target]) not in met and variable.is_shared:
                reads_itself = any(
                    isinstance(each, n.Name) and each.name == target.name for each in n.walk(*operands_of(node))
                )
                if not (variable.is_declared or reads_itself) or (variable.is_counter and variable.scope == "global"):
                    temporaries[variable] = target
            elif isinstance(node, n.Name):
                met.add(resolution.variables[node])
        if temporaries and routine.is_recursive:
            inside = set(n.walk(*routine.node.body))
            for variable, target in temporaries.items():
                if inside.intersection(variable.reads):
                    yield "name.shared-temporary", target, {"function": routine.name}


def _shared_work_arrays(resolution: Resolution) -> Iterator[Slip]:
    """An undeclared array that one function alone uses outlives the call, which a recursion or a second call sees."""
    if all(variable.is_declared for variable in resolution.globals.values()):
        return
    for routine in resolution.routines:
        inside = {node for node in n.walk(*routine.node.body) if isinstance(node, n.Name)}
        stores = (node for node in n.walk(*routine.node.body) if not overwritten_by(node))
        arrays = {resolution.variables[name]: name for node in stores for name in names_changed_by(node)}
        for variable, name in arrays.items():
            is_guessed = variable.scope == "global" and not variable.is_declared
            is_private = is_guessed and inside.issuperset((*variable.reads, *variable.writes))
            is_read = is_private and len(variable.reads) > len(variable.writes)
            if is_read and (routine.is_recursive or variable.name in used_whole(routine)):
                yield "name.shared-work-array", name, {"function": routine.name}


def _lost_arrays(resolution: Resolution) -> Iterator[Slip]:
    """A function assigns a whole array to its parameter, and its caller then reads the array that it passed."""
    assigned: dict[Variable, n.Name] = {}
    for routine in resolution.routines:
        nodes = statements_in(*routine.node.body)
        returned = names_in(*(node for node in nodes if isinstance(node, n.Return)))
        targets = (each for node in nodes if isinstance(node, n.Assignment | n.Swap) for each in changed_by(node))
        for name in (target for target in targets if isinstance(target, n.Name) and target.name not in returned):
            if resolution.variables[name] in routine.parameters:
                assigned.setdefault(resolution.variables[name], name)
    bodies = [*(routine.node.body for routine in resolution.routines), resolution.unit.top_level] if assigned else []
    arrays = {resolution.variables[name] for body in bodies for name in _array_names(resolution, body)}
    for body in bodies:
        passed: dict[Variable, tuple[Variable, n.Name]] = {}
        for node in n.walk(*body):
            if isinstance(node, n.Call) and (callee := resolution.callees.get(node)):
                for parameter, argument in zip(callee.parameters, node.arguments, strict=True):
                    if parameter in assigned and isinstance(argument, n.Name):
                        passed.setdefault(resolution.variables[argument], (parameter, argument))
            elif isinstance(node, n.Name) and (variable := resolution.variables[node]) in passed:
                parameter, argument = passed[variable]
                if node is not argument and parameter in assigned and not arrays.isdisjoint((parameter, variable)):
                    yield "name.lost-array", assigned.pop(parameter), {"argument": argument.span.shown}


def _array_names(resolution: Resolution, body: n.Body) -> Iterator[n.Name]:
    for node in n.walk(*body):
        match node:
            case (
                n.Index(array=n.Name() as name)
                | n.Assignment(target=n.Name() as name, value=n.ArrayLiteral() | n.FilledArray())
            ):
                declared = resolution.variables[name].type
                yield from [name] * (declared is None)
            case n.Name() if (declared := resolution.variables[node].type) and declared.dimensions:
                yield node


def _fronts_of_stacks(resolution: Resolution) -> Iterator[Slip]:
    """The 先頭 of an array is its first element, but that of a stack may be its top."""
    unit = resolution.unit
    nodes = list(n.walk(*unit.classes, *unit.functions, *unit.top_level))
    pushed = (node.target for node in nodes if isinstance(node, n.Append) and node.manner is n.Adding.PUSHED)
    stacks = {resolution.variables[target] for target in pushed if isinstance(target, n.Name)}
    for node in nodes if stacks else ():
        match node:
            case (
                n.Operation(op=Op.FIRST | Op.DEQUEUE, operands=(n.Name() as name,))
                | n.Remove(target=n.Name() as name, end=n.End.FIRST)
            ):
                yield from [("name.front-of-stack", name, {})] * (resolution.variables[name] in stacks)


def _phrase_like_names(resolution: Resolution) -> Iterator[Slip]:
    """`xの値 ← 1` makes a variable of its own, though there is an `x`."""
    variables = {variable.name: variable for variable in resolution.variables.values()}
    for name, variable in variables.items():
        stem = name.removesuffix("の値")
        if stem != name and stem in variables and variable.writes and not variable.is_declared:
            yield "name.name-or-phrase", variable.writes[0], {"stem": stem}


def _unshared_namesakes(resolution: Resolution) -> Iterator[Slip]:
    """A function has its own undeclared variable, under a name that `main`, or a reader of the global, also uses."""

    def guessed_locals(routine: Routine) -> dict[str, Variable]:
        return {name: each for name, each in routine.variables.items() if not (each.is_declared or each.is_counter)}

    others = {
        name: "main" for routine in resolution.routines if routine.name == "main" for name in guessed_locals(routine)
    }
    others |= dict.fromkeys(_read_after_calls(resolution), "関数の外")
    for routine in resolution.routines:
        for name, variable in guessed_locals(routine).items():
            if name in others and routine.name != "main":
                yield (
                    "name.unshared-namesake",
                    variable.writes[0],
                    {"function": routine.name, "other": others.pop(name)},
                )


def _read_after_calls(resolution: Resolution) -> Iterator[str]:
    """The names that the top level assigns, then leaves alone over a call, and then reads."""
    fresh: set[str] = set()
    stale: set[str] = set()
    for statement in resolution.unit.top_level:
        nodes = list(n.walk(statement))
        assigned = {target.name for node in nodes if (target := overwritten_by(node))}
        yield from names_in(statement) & stale - assigned
        if any(node in resolution.callees for node in nodes):
            stale |= fresh
        fresh, stale = fresh | assigned, stale - assigned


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
            if callee and callee not in visited and len(visited) < 500:
                visited.add(callee)
                if (found := first_use(callee.node.body, is_certain)) is not None:
                    return found
            is_idle = target is setting.target or target in resolution.idle_declarations
            if target and resolution.variables[target] is variable and not is_idle:
                return is_certain
        return None

    return bool(first_use(resolution.unit.top_level, is_certain=True))
