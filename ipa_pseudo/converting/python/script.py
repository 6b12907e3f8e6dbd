"""Bind a program and all its runs as one, and learn from the engine how each run ends."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

from ...analysis import Resolution, Unit, resolve
from ...analysis import lowered as n
from ...diagnostics import Diagnostic, PseudoError
from ...engine import Inputs, Outcome, Program
from ...engine.assembly import Assembly, assemble
from ...runtime import Value
from ...source import Span, Text, find_blanks
from ...syntax import Vocabulary, vocabulary_of
from .effects import all_nodes

_TRIAL_STEPS = 10_000_000
# Python stops for these too, or has no such limit. After any other error it could carry on with a wrong value.
_ENDINGS_IN_COMMON = ("input", "zero-division", "error-exit", "step-limit", "depth-limit")
_DUE_TO_BLANKS = ("name.unknown-variable",)  # a blank may be what assigns it
INDEX_ERRORS = ("value.index", "value.index-zero", "value.index-of-empty")


class Run(NamedTuple):
    body: n.Body
    entries: tuple[n.Body, ...]
    gives_node: Sequence[bool]
    stdin: str
    outcome: Outcome | None
    """None for a program with blanks."""

    @property
    def statements(self) -> n.Body:
        return (*self.body, *(statement for entry in self.entries for statement in entry))

    @property
    def error(self) -> Diagnostic | None:
        return self.outcome and self.outcome.error


class Script(NamedTuple):
    resolution: Resolution
    runs: list[Run]


def script_of(program: Program, runs: Sequence[Inputs]) -> Script:
    program.refuse_if_hidden()
    has_blanks = any(map(find_blanks, program.texts))
    PseudoError.raise_any(() if has_blanks else program.mistakes)
    runs = [program.with_structures_read(inputs) for inputs in runs]
    outcomes = [None if has_blanks else _tried(program, inputs) for inputs in runs]
    unit = _with_room_for_blanks(program.unit) if has_blanks else program.unit
    assemblies = [_assembled(unit, vocabulary_of(program.texts), inputs) for inputs in runs]
    resolution = resolve(_joined([each.unit for each in assemblies]))
    PseudoError.raise_any(each for each in resolution.errors if not (has_blanks and each.code in _DUE_TO_BLANKS))
    _forget_unused_class(resolution)
    if len(runs) > 1 and any(_locals(resolve(each.unit)) != _locals(resolution) for each in assemblies):
        raise PseudoError.of("python.cases-differ")
    bodies = iter([resolution.unit.body + resolution.unit.arguments, *resolution.unit.entry])
    return Script(
        resolution,
        [
            Run(next(bodies), tuple(islice(bodies, len(inputs.code))), assembly.gives_node, _stdin(inputs), outcome)
            for inputs, assembly, outcome in zip(runs, assemblies, outcomes, strict=True)
        ],
    )


def _forget_unused_class(resolution: Resolution) -> None:
    """`ListElement` gives `val` and `next` no type. Unless one is made, only the listing's own classes count."""
    nodes = all_nodes(resolution)
    made = {node.name for node in nodes if isinstance(node, n.Call)}
    if "ListElement" not in made | {node.owner for node in nodes if isinstance(node, n.Linked)}:
        fields = [field for owner in resolution.unit.classes for field in owner.fields]
        for name in {field.target.name for field in fields}:
            resolution.field_types[name] = {field.type for field in fields if field.target.name == name}


def _with_room_for_blanks(unit: Unit) -> Unit:
    """One blank may stand for several arguments."""
    counts = {function.name: len(function.parameters) for function in unit.functions}

    def widened(node: n.Node) -> Any:
        node = node.with_children(widened)
        blanks = [each for each in node.children() if isinstance(each, n.Unknown)]
        if not (blanks and isinstance(node, n.Call)):
            return node
        at, missing = node.arguments.index(blanks[0]), counts.get(node.name, 0) - len(node.arguments)
        return replace(node, arguments=(*node.arguments[:at], *[blanks[0]] * missing, *node.arguments[at:]))

    classes, functions, body = (tuple(map(widened, part)) for part in (unit.classes, unit.functions, unit.body))
    return unit._replace(classes=classes, functions=functions, body=body)


def _stdin(inputs: Inputs) -> str:
    return inputs.stdin if isinstance(inputs.stdin, str) else ""


def _tried(program: Program, inputs: Inputs) -> Outcome:
    outcome = program.run(inputs._replace(stdin=_stdin(inputs)), max_steps=_TRIAL_STEPS)
    error = outcome.error
    if error and error.kind not in _ENDINGS_IN_COMMON and error.code not in INDEX_ERRORS:
        raise PseudoError(Diagnostic("python.run-fails", error.place, title=error.title, cause=error.cause))
    return outcome


def _assembled(whole: Unit, vocabulary: Vocabulary, inputs: Inputs) -> Assembly:
    """With its plain values written out, and with nodes of its own, since findings are kept by node."""
    plain = [value for value in inputs.settings.values() if not isinstance(value, Text)]
    plain += (*inputs.arguments.values(), *inputs.literals.values())

    def renewed(node: n.Node) -> Any:
        if isinstance(node, n.Supplied):
            return _written(node.span, plain[node.position])
        return replace(node.with_children(renewed))

    assembly = assemble(whole, vocabulary, inputs)
    unit = assembly.unit
    body, arguments, *entry = (tuple(map(renewed, each)) for each in (unit.body, unit.arguments, *unit.entry))
    return assembly._replace(unit=unit._replace(body=body, arguments=arguments, entry=tuple(entry)))


def _written(span: Span, value: Value) -> n.Expression:
    if isinstance(value, list):
        return n.ArrayLiteral(span, tuple(_written(span, item) for item in value))
    return n.Constant(span, value)


def _joined(units: Sequence[Unit]) -> Unit:
    first, *others = units
    if any((unit.functions, unit.classes) != (first.functions, first.classes) for unit in others):
        raise PseudoError.of("python.cases-differ")
    later = (body for unit in others for body in (unit.body + unit.arguments, *unit.entry))
    return first._replace(entry=(*first.entry, *later))


def _locals(resolution: Resolution) -> list[set[str]]:
    return [
        {name for name, variable in routine.variables.items() if variable.scope != "global"}
        for routine in resolution.routines
    ]
