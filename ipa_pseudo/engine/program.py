"""A parsed program that can be run any number of times."""

import gc
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple, get_args

from .. import analysis
from ..analysis import Resolution, Types, Unit, infer, likely_slips, resolve
from ..compiler import Compiled, Probe, Sensor, compile_program
from ..diagnostics import Diagnostic, PseudoError
from ..runtime import DEFAULT_MAX_STEPS, Machine, Value, plain
from ..runtime.console import Console
from ..runtime.faults import Fault
from ..runtime.limits import recursion_room
from ..runtime.structures import as_search_tree
from ..source import Text, blame_answer, find_blanks
from ..syntax import Module, Vocabulary, parse, vocabulary_of
from ..syntax import nodes as n
from .assembly import assemble, check_settings, is_declaration, needs_main_called
from .linking import SEARCH_TREE, Nodes, with_constructors
from .runs import Inputs, Outcome
from .supplied import shape_of

_FRONT_END_FRAMES = 5000  # the passes recurse over the tree, whose depth the parser limits

Division = Literal["real", "integer"]
DIVISIONS: tuple[Division, ...] = get_args(Division)


class _Prepared(NamedTuple):
    compiled: Compiled
    warnings: list[Diagnostic]
    gives_node: Sequence[bool]


class Program:
    """Raises PseudoError if the listing or a `given` cannot be read. `index_base` is None unless somebody stated it.

    With `optimise` off, every operation goes through the runtime's checks. The result must be the same.
    A partial program may have blanks and `mistakes`. It is for looking at, and cannot be run.
    """

    def __init__(
        self,
        listing: Text,
        given: Sequence[Text] = (),
        *,
        index_base: int | None = None,
        division: Division = "real",
        optimise: bool = True,
        is_partial: bool = False,
    ) -> None:
        if division not in DIVISIONS:
            raise PseudoError.of("name.unknown-division", value=repr(division)[:40])
        self.texts = texts = [*given, listing]
        self.listing = listing
        self._optimise = optimise
        self._vocabulary = vocabulary_of(texts)
        self._prepared: dict[Hashable, _Prepared] = {}
        self.modules = modules = [_parse(text, self._vocabulary, is_partial) for text in texts]
        self.module = modules[-1]
        self.mistakes = [
            blame_answer(each, text) for text, of in zip(texts, modules, strict=True) for each in of.mistakes
        ]
        PseudoError.raise_any(() if is_partial else self.mistakes)
        self.index_base = analysis.index_base((each for module in modules for each in module.comments), index_base)
        self.unit = Unit(
            classes=tuple(with_constructors(owner, modules) for module in modules for owner in module.classes),
            functions=tuple(function for module in modules for function in module.functions),
            body=tuple(statement for module in modules for statement in module.body),
            arguments=(),
            entry=(),
            markers={span: marker for module in modules for span, marker in module.markers.items()},
            index_base=self.index_base,
            drops_fractions=division == "integer",
        )

    def refuse_if_hidden(self) -> None:
        """For work whose very shape would give away an answer that was borrowed from the key."""
        if any(text.span().is_hidden for text in self.texts):
            raise PseudoError.of("problem.would-expose-key")

    @property
    def functions(self) -> list[tuple[str, list[str]]]:
        """The listing's own functions, with their parameters."""
        return [(each.name, [parameter.name for parameter in each.parameters]) for each in self.module.functions]

    @property
    def has_entry(self) -> bool:
        """False if there is nothing to run but declarations and functions that nobody calls."""
        return needs_main_called(self.unit) or not all(map(is_declaration, self.unit.body))

    @property
    def declared_globals(self) -> dict[str, n.Declaration]:
        """The top level's declarations, by name."""
        return {node.target.name: node for node in n.walk(*self.unit.body) if isinstance(node, n.Declaration)}

    @cached_property
    def resolution(self) -> Resolution:
        """With no inputs, so that it may have errors which a run would not. `unit` is as written, and this lowered."""
        with _front_end():
            return resolve(self.unit)

    @cached_property
    def nodes(self) -> Nodes:
        """What is declared as a list or a tree, and so takes a plain value."""
        return Nodes(self.unit)

    def read(self, code: Text) -> Module:
        """Code as `Inputs.code` takes it, in the written tree."""
        with _front_end():
            return parse(code, self._vocabulary | vocabulary_of([code]), allows_values=True)

    def resolution_with(self, inputs: Inputs) -> Resolution:
        """As a run on those inputs sees the program. Raises for any mistake."""
        return self._resolved(inputs)[0]

    def _resolved(self, inputs: Inputs) -> tuple[Resolution, Sequence[bool]]:
        with _front_end():
            unit, settings, gives_node = assemble(self.unit, self._vocabulary, inputs)
            resolution = resolve(unit)
            PseudoError.raise_any(resolution.errors)
            remarks = list(check_settings(resolution, settings, self.declared_globals))
        PseudoError.raise_any(remark for remark in remarks if remark.kind != "warning")
        resolution.warnings[:0] = [*remarks, *(warning for module in self.modules for warning in module.warnings)]
        return resolution, gives_node

    def run(
        self,
        inputs: Inputs = Inputs(),  # noqa: B008 - immutable
        *,
        max_steps: int = DEFAULT_MAX_STEPS,
        on_output: Callable[[str], object] | None = None,
        on_value: Callable[[Value], object] | None = None,
        on_progress: Callable[[int, int | None], object] | None = None,
        on_passed: Callable[[str, Value], object] | None = None,
        probe: Probe | Sensor | None = None,
    ) -> Outcome:
        """Mistakes that are found before running raise PseudoError; a failure while running is in the outcome.

        `on_passed` is told of each array and object that a call in `inputs.code` is given, by its parameter's name.
        """
        inputs = self.with_structures_read(inputs)
        supplied = [value for value in inputs.settings.values() if not isinstance(value, Text)]
        supplied += (*inputs.arguments.values(), *inputs.literals.values())
        compiled, warnings, gives_node = self._prepare(inputs, supplied, probe)
        machine = Machine(compiled.sites, Console(inputs.stdin, on_output), max_steps, on_progress)
        machine.on_passed = on_passed or machine.on_passed
        if isinstance(probe, Probe):
            probe.start(compiled.points, machine)
        values: list[Value] = []

        def report(value: Value) -> None:
            if machine.has_plain_structures:
                value = plain(value, is_node=gives_node[len(values)])
            values.append(value)
            if on_value:
                on_value(value)

        error = machine.run(lambda: compiled.function(supplied, report, probe))
        output, steps = machine.console.output, machine.meter.steps
        variables, is_plain = machine.final_variables, machine.has_plain_structures
        if is_plain:
            variables = self.nodes.plain_globals(variables)
        return Outcome(output, values, warnings + machine.warnings, error, steps, variables, is_plain)

    def with_structures_read(self, inputs: Inputs) -> Inputs:
        """TOML has no 未定義, so `set` may give a list or a tree as a string of pseudocode."""
        texts = {
            name: Text.typed("set", value)
            for name, value in inputs.settings.items()
            if isinstance(value, str) and name in self.nodes.variables
        }
        return inputs._replace(settings={**inputs.settings, **texts}) if texts else inputs

    def _prepare(self, inputs: Inputs, supplied: Sequence[Value], probe: Probe | Sensor | None) -> _Prepared:
        has_probes, is_sensed = isinstance(probe, Probe), callable(probe)
        shapes = tuple(map(shape_of, supplied))
        settings = tuple((name, _identity(value)) for name, value in inputs.settings.items())
        key = (
            settings,
            tuple(map(_identity, inputs.code)),
            *inputs.arguments,
            inputs.declarations_only,
            shapes,
            has_probes,
            is_sensed,
            *inputs.literals,
        )
        if key not in self._prepared:
            resolution, gives_node = self._resolved(inputs)
            with _front_end():
                types = infer(resolution, shapes) if self._optimise else Types(None)
                compiled = compile_program(resolution, types, has_probes=has_probes, is_sensed=is_sensed)
                self._prepared[key] = _Prepared(compiled, likely_slips(resolution), gives_node)
        return self._prepared[key]


@contextmanager
def _front_end() -> Iterator[None]:
    """Nearly all that the passes allocate is kept, so searching it for cycles as it grows is wasted."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        with recursion_room(_FRONT_END_FRAMES):
            yield
    finally:
        if was_collecting:
            gc.enable()


def _identity(value: object) -> Hashable:
    return (value.document.name, value.span().place.start, value.string) if isinstance(value, Text) else None


@lru_cache(maxsize=4)  # a `given` without blanks is the very same text for every answer that is judged
def _parse(text: Text, vocabulary: Vocabulary, has_blanks: bool) -> Module:
    with _front_end():
        return parse(text, vocabulary, blanks=[blank.span for blank in find_blanks(text)] if has_blanks else ())


def evaluate(text: Text) -> Value:
    """The value of an expression that needs no program, such as a literal."""
    # The declaration keeps eight binary digits undecided, for the 8ビット型 that the value may be compared with.
    program = Program(Text.typed("", "8ビット型: _"))
    match program.read(text).body if any(name in text.string for name in SEARCH_TREE) else ():
        case (n.Evaluation(value=n.Call(name=name, arguments=(keys,))),) if name in SEARCH_TREE:
            try:
                return as_search_tree(evaluate(Text(text.pieces_between(keys.span.start, keys.span.end))))
            except Fault as fault:
                raise PseudoError.of(fault.code, keys.span.place, **fault.facts) from None
    outcome = program.run(Inputs(code=[text]))
    if outcome.error:
        raise PseudoError(outcome.error)
    return outcome.values[0]
