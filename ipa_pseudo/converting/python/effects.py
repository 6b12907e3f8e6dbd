"""What running a piece of code can change, through every call that it makes."""

from collections.abc import Iterator

from ...analysis import Resolution, Routine, Variable
from ...analysis import lowered as n
from ...analysis.flow import changed_by, names_changed_by


def has_calls(*nodes: n.Node) -> bool:
    return any(map(n.has_effect, n.walk(*nodes)))


def all_nodes(resolution: Resolution) -> list[n.Node]:
    return list(n.walk(*(routine.node for routine in resolution.routines), *resolution.unit.top_level))


class Effects:
    def __init__(self, resolution: Resolution) -> None:
        self._resolution = resolution

    def callees(self, node: n.Node) -> list[Routine]:
        """Those that the node itself may enter, in the order in which they run."""
        resolution = self._resolution
        if isinstance(node, n.MethodCall):
            return resolution.methods.get((node.name, len(node.arguments)), [])
        callee = resolution.callees.get(node) if isinstance(node, n.Call) else None
        if callee and callee.is_constructor and callee.name in resolution.initialisers:
            return [resolution.initialisers[callee.name], callee]
        return [callee] if callee else []

    def reached(self, *roots: n.Node) -> list[Routine]:
        found = list(dict.fromkeys(callee for node in n.walk(*roots) for callee in self.callees(node)))
        for routine in found:
            found += {callee for node in n.walk(routine.node) for callee in self.callees(node)} - {*found}
        return found

    def _run_by(self, *roots: n.Node) -> Iterator[n.Node]:
        return n.walk(*roots, *(routine.node for routine in self.reached(*roots)))

    def may_assign(self, variable: Variable, *roots: n.Node) -> bool:
        if variable.scope == "field":
            return self.may_change_contents(*roots)
        nodes = self._run_by(*roots) if variable.scope == "global" else n.walk(*roots)
        return any(self._resolution.variables[name] is variable for node in nodes for name in names_changed_by(node))

    def may_change_contents(self, *roots: n.Node) -> bool:
        """Those of any array or object."""
        return any(map(self._changes_contents, self._run_by(*roots)))

    def _changes_contents(self, node: n.Node) -> bool:
        if isinstance(node, n.Append | n.Remove | n.Fill | n.MethodCall):
            return True
        variables, targets = self._resolution.variables, changed_by(node)
        is_store = any(not isinstance(each, n.Name) or variables[each].scope == "field" for each in targets)
        return is_store or (isinstance(node, n.Operation) and node.op.has_effect)

    def changed_arrays(self, *roots: n.Node) -> Iterator[n.Expression]:
        """What they store into, lengthen, shorten or sort."""
        for node in self._run_by(*roots):
            yield from (target.array for target in changed_by(node) if isinstance(target, n.Index))
            if isinstance(node, n.Append | n.Remove | n.Fill):
                yield node.target
            elif isinstance(node, n.Operation) and node.op.has_effect:
                yield from node.operands[:1]

    def is_steady(self, value: n.Expression, *during: n.Node) -> bool:
        """Whether evaluating it again, after that code has run, gives the same."""
        parts = list(n.walk(value))
        names = [self._resolution.variables[part] for part in parts if isinstance(part, n.Name)]
        if has_calls(value) or any(self.may_assign(variable, *during) for variable in names):
            return False
        looks_inside = any(
            isinstance(part, n.Index | n.Field)
            or (isinstance(part, n.Operation) and part.op.gives.name != "ARITHMETIC")
            for part in parts
        )
        return not (looks_inside and self.may_change_contents(*during))
