"""Decide the scope of every variable, and bind each name to it.

Parameters, declared locals and `for` counters are local. What is declared with `大域:` or at the top level is global.
The function notation declares nothing, so any other name is global if some function can read it before assigning it,
or assigns it and never reads it: neither would make sense for a local.
"""

from collections.abc import Callable, Iterable

from ..diagnostics import Diagnostic, suggestion
from ..syntax import nodes as n
from .bindings import Resolution, Routine, Variable
from .flow import Usage, names_changed_by, operands_of

THIS = ("this", "self")


def bind_variables(resolution: Resolution) -> None:
    _Binder(resolution).bind()


def _declarations(body: n.Body) -> list[n.Declaration]:
    return [node for node in n.walk(*body) if isinstance(node, n.Declaration)]


class _Binder:
    def __init__(self, resolution: Resolution) -> None:
        self._resolution = resolution
        self._globals = resolution.globals
        self._fields: dict[n.Class | None, dict[str, Variable]] = {None: {}}

    def bind(self) -> None:
        resolution, unit = self._resolution, self._resolution.unit
        arguments = {given.target.name: Variable(given.target.name, "argument") for given in unit.arguments}
        entry = unit.top_level[len(unit.body) :]
        self._declare_globals(unit.body + entry[len(arguments) :])
        for owner in unit.classes:
            self._fields[owner] = {
                field.target.name: Variable(field.target.name, "field", field.type) for field in owner.fields
            }
        undeclared = {routine: self._declare_locals(routine) for routine in resolution.routines}
        shared = self._implicit_globals(undeclared)
        for routine, usage in undeclared.items():
            for name in sorted(usage.assigned - shared - self._globals.keys()):
                routine.variables[name] = Variable(name, "local")
            self._bind(routine.node.body, self._lookup_in(routine))
        self._bind(unit.body, self._global)
        self._bind(entry, lambda name: arguments.get(name) or self._global(name))
        self._report_never_assigned()

    def _global(self, name: str) -> Variable:
        if name not in self._globals:
            self._globals[name] = Variable(name, "global")
        return self._globals[name]

    def _lookup_in(self, routine: Routine) -> Callable[[str], Variable]:
        def lookup(name: str) -> Variable:
            variable = routine.variables.get(name) or self._fields[routine.owner].get(name)
            if variable is None:
                variable = self._global(name)
                variable.is_shared = True
            return variable

        return lookup

    def _declare(self, variable: Variable, declaration: n.Declaration) -> None:
        if variable.type and declaration.type and variable.type != declaration.type:
            facts = {"name": declaration.target.span.shown, "before": variable.type, "now": declaration.type}
            self._resolution.errors.append(Diagnostic("name.declared-twice", declaration.span.place, **facts))
        variable.type = variable.type or declaration.type
        variable.is_declared = True

    def _declare_globals(self, top_level: n.Body) -> None:
        outermost = {part for line in top_level for part in (line.parts if isinstance(line, n.Several) else (line,))}
        in_routines = [each for routine in self._resolution.routines for each in _declarations(routine.node.body)]
        for declaration in (*_declarations(top_level), *(each for each in in_routines if each.is_global)):
            self._declare(self._global(declaration.target.name), declaration)
            if (declaration.is_global or declaration in outermost) and not (declaration.value or declaration.sizes):
                self._resolution.idle_declarations.add(declaration)

    def _declare_locals(self, routine: Routine) -> Usage:
        """Returns how the routine uses the names that it does not declare."""
        variables, body = routine.variables, routine.node.body
        if routine.owner:
            variables.update(dict.fromkeys(THIS, Variable("this", "parameter")))
        for parameter in routine.node.parameters:
            if any(other.name == parameter.name for other in routine.parameters):
                self._resolution.errors.append(
                    Diagnostic(
                        "name.defined-twice", parameter.span.place, name=parameter.name, line=parameter.span.line
                    )
                )
            variables[parameter.name] = Variable(parameter.name, "parameter", parameter.type)
            routine.parameters.append(variables[parameter.name])
        for node in () if routine.is_initialiser else n.walk(*body):
            if isinstance(node, n.Declaration) and not node.is_global:
                variable = variables.setdefault(node.target.name, Variable(node.target.name, "local"))
                self._declare(variable, node)
                if variable.scope == "parameter" and not node.value:
                    self._resolution.idle_declarations.add(node)
            elif isinstance(node, n.For | n.ForEach):
                variables.setdefault(node.counter.name, Variable(node.counter.name, "local"))
        usage = Usage(body)
        routine.read_before_assigned = set(usage.read_before_assigned)
        for names in (usage.assigned, usage.read, usage.read_before_assigned):
            names.difference_update(variables, self._fields[routine.owner])
        return usage

    def _implicit_globals(self, undeclared: dict[Routine, Usage]) -> set[str]:
        top_level = Usage(self._resolution.unit.body)
        names = top_level.read - top_level.assigned
        for usage in undeclared.values():
            names |= usage.read_before_assigned | (usage.assigned - usage.read)
        return names

    def _bind(self, body: Iterable[n.Statement], lookup: Callable[[str], Variable]) -> None:
        variables = self._resolution.variables
        for node in n.walk(*body):
            if isinstance(node, n.Name):
                variables[node] = lookup(node.name)
            elif isinstance(node, n.Statement | n.Branch):
                for name in names_changed_by(node):
                    lookup(name.name).writes.append(name)
                for name in (each for each in n.walk(*operands_of(node)) if isinstance(each, n.Name)):
                    lookup(name.name).reads.append(name)
                if isinstance(node, n.For | n.ForEach):
                    lookup(node.counter.name).is_counter = True

    def _report_never_assigned(self) -> None:
        resolution = self._resolution
        unknown = [variable for variable in self._globals.values() if not variable.writes]
        if not unknown:
            return
        known = {variable.name for variable in resolution.variables.values() if variable.writes or variable.is_declared}
        functions = {routine.name for routine in resolution.routines}
        owners = {name: routine.name for routine in resolution.routines for name in routine.variables}
        for variable in unknown[:20]:
            name, span = variable.name, variable.reads[0].span
            if name in functions:
                diagnostic = Diagnostic("name.function-as-variable", span.place, name=span.shown)
            else:
                nearby = "" if span.is_hidden else suggestion(name, known)
                if name in owners and not span.is_hidden:
                    nearby = f"{owners[name]} の中の「{name}」は、その外からは見えません。"
                diagnostic = Diagnostic("name.unknown-variable", span.place, name=span.shown, nearby=nearby)
            resolution.errors.append(diagnostic)
