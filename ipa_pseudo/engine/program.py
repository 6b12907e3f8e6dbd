"""A parsed program that can be run any number of times."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from ..analysis import Types, Unit, infer, likely_slips, resolve
from ..compiler import Compiled, Probe, compile_program
from ..diagnostics import Diagnostic, PseudoError
from ..runtime import DEFAULT_MAX_STEPS, Machine, Value
from ..runtime.console import Console
from ..runtime.limits import recursion_room
from ..source import Text, blame_answer
from ..syntax import Vocabulary, parse
from ..syntax import nodes as n
from .assembly import assemble, check_settings, is_declaration, needs_main_called
from .runs import Inputs, Outcome
from .supplied import shape_of

_FRONT_END_FRAMES = 5000  # the passes recurse over the tree, whose depth the parser limits


class _Prepared(NamedTuple):
    compiled: Compiled
    warnings: list[Diagnostic]


class Program:
    """Raises PseudoError if the listing or a `given` cannot be read. `index_base` is None unless somebody stated it.

    With `optimise` off, every operation goes through the runtime's checks. The result must be the same.
    """

    def __init__(
        self,
        listing: Text,
        given: Sequence[Text] = (),
        *,
        index_base: int | None = None,
        division: Literal["real", "integer"] | str = "real",
        optimise: bool = True,
    ) -> None:
        self.listing = listing
        self._optimise = optimise
        self._vocabulary = Vocabulary.of([*given, listing])
        self._prepared: dict[Hashable, _Prepared] = {}
        modules = _parse_all([*given, listing], self._vocabulary)
        self.module = modules[-1]
        self.index_base = _index_base(modules, index_base)
        self._slashes = [Diagnostic("syntax.double-slash", span.place) for each in modules for span in each.slashes]
        self.unit = Unit(
            classes=tuple(owner for module in modules for owner in module.classes),
            functions=tuple(function for module in modules for function in module.functions),
            body=tuple(statement for module in modules for statement in module.body),
            arguments=(),
            entry=(),
            markers={span: marker for module in modules for span, marker in module.markers.items()},
            index_base=self.index_base,
            drops_fractions=division == "integer",
        )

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

    def unknown_names(self) -> list[Diagnostic]:
        with recursion_room(_FRONT_END_FRAMES):
            return [error for error in resolve(self.unit).errors if "unknown-" in error.code]

    def run(
        self,
        inputs: Inputs = Inputs(),  # noqa: B008 - immutable
        *,
        max_steps: int = DEFAULT_MAX_STEPS,
        on_output: Callable[[str], object] | None = None,
        on_value: Callable[[Value], object] | None = None,
        on_progress: Callable[[int, int | None], object] | None = None,
        probe: Probe | None = None,
    ) -> Outcome:
        """Mistakes that are found before running raise PseudoError; a failure while running is in the outcome."""
        supplied = [value for value in inputs.settings.values() if not isinstance(value, Text)]
        supplied += inputs.arguments.values()
        compiled, warnings = self._prepare(inputs, supplied, has_probes=probe is not None)
        machine = Machine(compiled.sites, Console(inputs.stdin, on_output), max_steps, on_progress)
        if probe:
            probe.start(compiled.points, machine)
        values: list[Value] = []

        def report(value: Value) -> None:
            values.append(value)
            if on_value:
                on_value(value)

        error = machine.run(lambda: compiled.function(supplied, report, probe))
        return Outcome(machine.console.output, values, warnings + machine.warnings, error, machine.meter.steps)

    def _prepare(self, inputs: Inputs, supplied: Sequence[Value], *, has_probes: bool) -> _Prepared:
        shapes = tuple(map(shape_of, supplied))
        settings = tuple((name, _identity(value)) for name, value in inputs.settings.items())
        key = (
            settings,
            tuple(map(_identity, inputs.code)),
            *inputs.arguments,
            inputs.declarations_only,
            shapes,
            has_probes,
        )
        if key not in self._prepared:
            with recursion_room(_FRONT_END_FRAMES):
                unit, declarations = assemble(self.unit, self._vocabulary, inputs)
                resolution = resolve(unit)
                PseudoError.raise_any(resolution.errors)
                remarks = list(check_settings(resolution, declarations, self.declared_globals))
                PseudoError.raise_any(remark for remark in remarks if remark.kind != "warning")
                types = infer(resolution, shapes) if self._optimise else Types(None)
                compiled = compile_program(resolution, types, has_probes=has_probes)
                self._prepared[key] = _Prepared(compiled, [*remarks, *self._slashes, *likely_slips(resolution)])
        return self._prepared[key]


def _identity(value: object) -> Hashable:
    return (value.document.name, value.span().place.start, value.string) if isinstance(value, Text) else None


# A `given` without blanks is the very same text for every answer that is judged.
_parse = lru_cache(maxsize=4)(parse)


def _parse_all(texts: Sequence[Text], vocabulary: Vocabulary) -> list[n.Module]:
    modules: list[n.Module] = []
    mistakes: list[Diagnostic] = []
    for text in texts:
        try:
            with recursion_room(_FRONT_END_FRAMES):
                modules.append(_parse(text, vocabulary))
        except PseudoError as error:
            mistakes += (blame_answer(mistake, text) for mistake in error.diagnostics)
    PseudoError.raise_any(mistakes)
    return modules


def _index_base(modules: Sequence[n.Module], stated: int | None) -> int:
    for module in modules:
        for base, span in module.index_bases.items():
            if stated not in (None, base):
                raise PseudoError.of("syntax.index-base", span.place, here=base, elsewhere=stated)
            stated = base
    return 1 if stated is None else stated


def evaluate(text: Text) -> Value:
    """The value of an expression that needs no program, such as a literal."""
    # The declaration keeps eight binary digits undecided, for the 8ビット型 that the value may be compared with.
    outcome = Program(Text.typed("", "8ビット型: _")).run(Inputs(code=[text]))
    if outcome.error:
        raise PseudoError(outcome.error)
    return outcome.values[0]


def syntax_errors(text: Text) -> list[Diagnostic]:
    try:
        _parse_all([text], Vocabulary.of([text]))
    except PseudoError as error:
        return list(error.diagnostics)
    return []
