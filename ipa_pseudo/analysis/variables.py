"""Bind each name in the written tree to its variable.

Parameters and declared locals are local. What is declared with `大域:` or at the top level is global. `scope.py`
decides the rest.
"""

import re
from collections.abc import Callable, Iterable, Iterator

from ..diagnostics import Diagnostic, suggestion
from ..source import fold
from ..syntax import nodes as n
from ..syntax import written as w
from .bindings import Resolution, Routine, Variable, root_of
from .flow import Usage, names_changed_by, operands_of, statements_in
from .scope import global_counters, shared_names

THIS = ("this", "self")
_EVALUATING = n.Statement | n.Branch


def bind_variables(resolution: Resolution) -> None:
    _Binder(resolution).bind()


def _declarations(body: n.Body) -> list[n.Declaration]:
    return [node for node in n.walk(*body) if isinstance(node, n.Declaration)]


class _Binder:
    def __init__(self, resolution: Resolution) -> None:
        self._resolution = resolution
        self._globals = resolution.globals
        self._marked_global: set[str] = set()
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
        nodes = list(n.walk(*unit.classes, *unit.functions, *unit.top_level))
        indexed = [root_of(node) for node in nodes if isinstance(node, n.Index)]
        arrays = {root.name for root in indexed if isinstance(root, n.Name)}
        arrays |= {name for name, variable in self._globals.items() if variable.type and variable.type.dimensions}
        counters = {routine: self._declare_locals(routine) for routine in resolution.routines}
        undeclared = {routine: self._usage(routine, counters[routine], arrays) for routine in resolution.routines}
        shared = shared_names(unit, undeclared)
        self._declare_counters(counters, shared | self._globals.keys())
        for routine, usage in undeclared.items():
            for name in sorted(usage.assigned - shared - self._globals.keys()):
                routine.variables[name] = Variable(name, "local")
            self._bind(routine.node.body, self._lookup_in(routine), is_called=True)
        self._bind(unit.body, self._global)
        self._bind(entry, lambda name: arguments.get(name) or self._global(name))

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
            if declaration.is_global:
                self._marked_global.add(declaration.target.name)
            if (declaration.is_global or declaration in outermost) and not (declaration.value or declaration.sizes):
                self._resolution.idle_declarations.add(declaration.target)

    def _declare_locals(self, routine: Routine) -> set[str]:
        """Returns the counters that the routine does not declare."""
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
        counters = set()
        for node in () if routine.is_initialiser else statements_in(*body):
            if isinstance(node, n.Declaration) and not node.is_global:
                variable = variables.setdefault(node.target.name, Variable(node.target.name, "local"))
                self._declare(variable, node)
                if variable.scope == "parameter" and not node.value:
                    self._resolution.idle_declarations.add(node.target)
            elif isinstance(node, n.For | n.ForEach):
                counters.add(node.counter.name)
        return counters - variables.keys() - self._fields[routine.owner].keys()

    def _usage(self, routine: Routine, counters: set[str], arrays: set[str]) -> Usage:
        """Of the names that the routine neither declares nor counts with."""
        usage = Usage(routine.node.body, arrays)
        routine.read_before_assigned = set(usage.read_before_assigned)
        for names in (usage.assigned, usage.read, usage.read_before_assigned):
            names.difference_update(routine.variables, self._fields[routine.owner], counters)
        return usage

    def _declare_counters(self, counters: dict[Routine, set[str]], visible: set[str]) -> None:
        doubtful = any(names & visible for names in counters.values())
        shared = self._marked_global | (
            global_counters(self._resolution.unit, counters, visible) if doubtful else set()
        )
        for routine, names in counters.items():
            routine.variables.update((name, Variable(name, "local")) for name in sorted(names - shared))

    def _bind(self, body: Iterable[n.Statement], lookup: Callable[[str], Variable], *, is_called: bool = False) -> None:
        variables = self._resolution.variables
        for node in n.walk(*body):
            if isinstance(node, n.Name):
                variables[node] = lookup(node.name)
            elif isinstance(node, _EVALUATING):
                for name in names_changed_by(node):
                    lookup(name.name).writes.append(name)
                    lookup(name.name).is_changed_by_calls |= is_called
                for each in n.walk(*operands_of(node)):
                    if isinstance(each, n.Name):
                        lookup(each.name).reads.append(each)
                if isinstance(node, n.For | n.ForEach):
                    lookup(node.counter.name).is_counter = True


def never_assigned(resolution: Resolution) -> Iterator[Diagnostic]:
    """Call this before lowering. A name in a line that could not be read may well get its value there."""
    unknown = [variable for variable in resolution.globals.values() if variable.reads and not variable.writes]
    if not unknown:
        return
    unit = resolution.unit
    nodes = list(n.walk(*unit.classes, *unit.functions, *unit.top_level))
    unread = " ".join(fold(node.span.shown) for node in nodes if isinstance(node, w.Unreadable | n.Unknown))
    set_aside = set(re.findall("[A-Za-z_][A-Za-z0-9_]*", unread))
    known = {  # but not a name that only the key has
        variable.name
        for variable in resolution.variables.values()
        if variable.is_declared or not all(write.span.is_hidden for write in variable.writes)
    }
    functions = {routine.name for routine in resolution.routines}
    owners = {name: routine.name for routine in resolution.routines for name in routine.variables}
    sentences = {w.bare(part): node for node in nodes if _is_sentence(node) for part in operands_of(node)}
    for variable in [each for each in unknown if each.name not in set_aside][:20]:
        name, span = variable.name, variable.reads[0].span
        nearby = "" if span.is_hidden else suggestion(name, known)
        if name in owners and not span.is_hidden:
            nearby = f"{owners[name]} の中の「{name}」は、その外からは見えません。"
        sentence = sentences.get(variable.reads[0])
        if name in functions:
            yield Diagnostic("name.function-as-variable", span.place, name=span.shown)
        elif sentence and not (name.isascii() or nearby or variable.reads[1:] or span.place.host):
            yield Diagnostic("syntax.prose", sentence.span.place, text=sentence.span.shown, name=span.shown)
        else:
            yield Diagnostic("name.unknown-variable", span.place, name=span.shown, nearby=nearby)


def _is_sentence(node: n.Node) -> bool:
    """A statement that ends in a verb, as prose such as `盤面を表示する` does."""
    is_simple = isinstance(node, n.Print | n.Assignment | n.Fill | n.Append | w.Change)
    return is_simple and node.children()[-1].span.end < node.span.end if node.children() else False
