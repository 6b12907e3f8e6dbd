"""Put a program and one run's inputs together into a unit that can be compiled."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, count
from typing import Any, NamedTuple

from ..analysis import Resolution, Unit, is_overwritten_before_read
from ..analysis import lowered as n
from ..compiler.context import NOWHERE
from ..diagnostics import Diagnostic, PseudoError, suggestion
from ..runtime import Op
from ..source import Text, fold
from ..syntax import Vocabulary, parse, parse_expression, vocabulary_of
from .linking import link
from .runs import Inputs


class Assembly(NamedTuple):
    unit: Unit
    settings: list[n.Declaration]
    """The declarations that carry them."""
    gives_node: Sequence[bool]
    """For each entry, whether it is declared to give a list or a tree."""


def assemble(program: Unit, vocabulary: Vocabulary, inputs: Inputs) -> Assembly:
    """Plain values become `Supplied`, in `Inputs`' order."""
    names = [fold(name) for name in (*inputs.settings, *inputs.arguments)]
    typed = [*inputs.code, *(value for value in inputs.settings.values() if isinstance(value, Text))]
    vocabulary = vocabulary.union(names, vocabulary_of(typed))
    positions = count()

    def declaration(name: str, value: object) -> n.Declaration:
        code = parse_expression(value, vocabulary) if isinstance(value, Text) else n.Supplied(NOWHERE, next(positions))
        return n.Declaration(NOWHERE, n.Name(code.span, fold(name)), None, (), code)  # on no line, so it is no step

    settings = {fold(name): declaration(name, value) for name, value in inputs.settings.items()}
    arguments = tuple(declaration(name, None) for name in inputs.arguments)
    entries = [parse(code, vocabulary, allows_values=True) for code in inputs.code]
    PseudoError.raise_any(mistake for entry in entries for mistake in entry.mistakes)
    body = tuple(filter(is_declaration, program.body)) if inputs.declarations_only else program.body
    if not (entries or inputs.declarations_only) and needs_main_called(program):
        body += (n.Evaluation(NOWHERE, n.Call(NOWHERE, "main", ())),)
    places = {place: next(positions) for place in inputs.literals}

    def supplied(node: n.Node) -> Any:
        if isinstance(node, n.Expression) and node.span.place in places:
            return n.Operation(node.span, Op.COPY, (n.Supplied(node.span, places[node.span.place]),))
        return node.with_children(supplied)

    codes = [entry.body for entry in entries]
    if places:
        body, *codes = (tuple(map(supplied, statements)) for statements in (body, *codes))
    body = _with_settings(body, settings)
    unit = program._replace(
        classes=program.classes + tuple(each for entry in entries for each in entry.classes),
        functions=program.functions + tuple(each for entry in entries for each in entry.functions),
        body=body,
        arguments=arguments,
        entry=tuple(codes),
    )
    unit, gives_node = link(unit, settings)
    if inputs.declarations_only and not (settings or arguments) and _needs_no_functions(unit):
        unit = unit._replace(functions=())  # asking for a global's initial value need not compile them all again
    return Assembly(unit, list(settings.values()), gives_node)


def _needs_no_functions(unit: Unit) -> bool:
    """True if the top level and the entries call nothing, and name only what they declare."""
    nodes = list(n.walk(*chain(unit.body, *unit.entry)))
    declared = {node.target.name for node in nodes if isinstance(node, n.Declaration)}
    return not unit.classes and not any(
        isinstance(node, n.Call | n.MethodCall) or (isinstance(node, n.Name) and node.name not in declared)
        for node in nodes
    )


def is_declaration(statement: n.Statement) -> bool:
    return isinstance(statement, n.Several) and all(isinstance(part, n.Declaration) for part in statement.parts)


def needs_main_called(program: Unit) -> bool:
    has_main = any(function.name == "main" and not function.parameters for function in program.functions)
    return has_main and not any(isinstance(node, n.Call) and node.name == "main" for node in n.walk(*program.body))


def _with_settings(body: n.Body, settings: dict[str, n.Declaration]) -> n.Body:
    """A setting takes the place of its variable's initial value, or else comes first. `settings` is updated."""
    placed: set[str] = set()

    def settled(part: n.Statement) -> n.Statement:
        if not (isinstance(part, n.Declaration) and (name := part.target.name) in settings):
            return part
        if name in placed:
            return replace(part, value=None, sizes=())
        placed.add(name)
        settings[name] = replace(part, value=settings[name].value, sizes=())
        return settings[name]

    body = tuple(
        replace(line, parts=tuple(map(settled, line.parts))) if isinstance(line, n.Several) else line for line in body
    )
    return (*(setting for name, setting in settings.items() if name not in placed), *body)


def check_settings(
    resolution: Resolution, settings: Sequence[n.Declaration], declared: Mapping[str, object]
) -> Iterator[Diagnostic]:
    """A setting that cannot affect the run is most likely misspelt."""
    others = [name for name, variable in resolution.globals.items() if variable.reads or name in declared]
    for setting in settings:
        name = setting.target.name
        variable = resolution.globals[name]
        if not variable.reads and len(variable.writes) == 1 and name not in declared:
            owners = [routine.name for routine in resolution.routines if name in routine.variables]
            if owners:
                yield Diagnostic("name.setting-is-local", name=name, function=owners[0])
            else:
                yield Diagnostic("name.unknown-setting", name=name, nearby=suggestion(name, others))
        elif is_overwritten_before_read(resolution, variable, setting):
            overwriting = next(write for write in variable.writes if write is not setting.target)
            yield Diagnostic(
                "name.setting-overwritten", overwriting.span.place, name=name, nearby=suggestion(name, others)
            )
