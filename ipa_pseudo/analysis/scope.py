"""Decide where a name lives when the function that uses it does not declare it.

The function notation declares nothing, so a name is global if some function can read it before assigning it, or assigns
it and never reads it: neither would make sense for a local. Counters and work arrays have rules of their own.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from ..syntax import nodes as n
from ..syntax import written as w
from .bindings import Routine, Unit, root_of
from .flow import Usage, changed_by, names_changed_by, names_in, statements_in


def shared_names(unit: Unit, usages: Mapping[Routine, Usage]) -> set[str]:
    """`usages` leave out what each routine declares."""
    if not usages:
        return set()
    top_level = Usage(unit.body)
    names = top_level.read - top_level.assigned
    for usage in usages.values():
        names |= usage.read_before_assigned | (usage.assigned - usage.read)
    outside = names_in(*unit.top_level)
    built = {routine: _work_arrays(routine) for routine in usages}
    builders: Counter[str] = Counter(name for own in built.values() for name in own)
    used: Counter[str] = Counter(name for usage in usages.values() for name in usage.read | usage.assigned)
    return names - {
        name
        for routine, own in built.items()
        for name in own - outside
        # It matters only if another call can see it: that of another function, an inner one, or the next.
        if builders[name] == used[name] and (used[name] > 1 or routine.is_recursive or name in used_whole(routine))
    }


def global_counters(unit: Unit, counters: Mapping[Routine, Collection[str]], visible: Collection[str]) -> set[str]:
    """Those of the undeclared `counters` that are the global of the same name.

    That makes sense only if no other loop steps it: one loop would derail the other.
    """
    stepped: Counter[str] = Counter(_assigned_in_loops(unit.body))
    for routine in counters:
        stepped.update(_assigned_in_loops(routine.node.body) - routine.variables.keys())
    return {
        name
        for routine, names in counters.items()
        for name in names
        if name in visible and stepped[name] == 1 and not routine.is_recursive
    }


def _assigned_in_loops(body: n.Body) -> set[str]:
    return {name.name for _, node in _in_loops(body) for name in names_changed_by(node)}


def _in_loops(nodes: tuple[n.Node, ...], outermost: n.Loop | None = None) -> Iterator[tuple[n.Loop, n.Node]]:
    for node in nodes:
        if not isinstance(node, n.Expression):
            loop = outermost or (node if isinstance(node, n.Loop) else None)
            if loop:
                yield loop, node
            yield from _in_loops(node.children(), loop)


def _work_arrays(routine: Routine) -> set[str]:
    """Undeclared arrays that each call builds for itself, and then reads."""
    body = routine.node.body
    stores = [
        (node, target) for node in statements_in(*body) for target in changed_by(node) if _adds_element(node, target)
    ]
    if not stores:
        return set()
    first: dict[str, n.Node] = {}
    for node in n.walk(*body):
        if isinstance(node, n.Name):
            first.setdefault(node.name, node)
    loops = {node: loop for loop, node in _in_loops(body)}
    built, lasting = set(), set()
    for node, target in stores:
        if isinstance(root := root_of(target), n.Name) and root.name not in routine.variables:
            if not _starts_afresh(routine, target, loops.get(node)):
                lasting.add(root.name)
            elif first[root.name] is root:
                built.add(root.name)
    stored = {root_of(target) for _, target in stores}
    return (built - lasting) & {node.name for node in n.walk(*body) if isinstance(node, n.Name) and node not in stored}


def _adds_element(node: n.Node, target: n.Expression) -> bool:
    return isinstance(node, n.Append) or (isinstance(node, n.Assignment) and isinstance(target, n.Index))


def _starts_afresh(routine: Routine, target: n.Expression, loop: n.Loop | None) -> bool:
    """Not so where the place depends on an argument or a global: each call then adds its part to one array."""
    while isinstance(target, n.Index) and isinstance(target.array, n.Index):
        target = target.array
    if not isinstance(target, n.Index):
        return loop is not None and not routine.is_recursive
    own = _assigned_in_loops((loop,)) - routine.read_before_assigned if loop else set()
    names = names_in(target.index)
    return bool(names & own) or not names


def used_whole(routine: Routine) -> set[str]:
    """The names that are returned, passed, printed or measured, and not only indexed."""
    whole: set[str] = set()
    for node in n.walk(*routine.node.body):
        parts = node.children()[isinstance(node, n.Index | n.Append) :]
        whole.update(part.name for part in map(w.bare, parts) if isinstance(part, n.Name))  # type: ignore[arg-type]
    return whole
