"""Draw inputs of a size for working by hand: from `[inputs]`, or by varying the problem's examples."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import deepcopy
from functools import partial
from itertools import islice
from typing import NamedTuple, Protocol

from ..engine import Inputs, Program, evaluate
from ..judge.inference import Space, spaces_of
from ..judge.inference.literals import literals_in, value_of
from ..judge.inference.templates import Row, Template, templates_of
from ..problem import Case, Problem, Question
from ..problem.generation import InputSpec, generate, written_numbers
from ..problem.generation.dice import Dice
from ..problem.generation.domains import Domain
from ..problem.generation.scope import Row as Named
from ..problem.generation.scope import Scope, scalars
from ..runtime import Value, literal
from ..source import Text, fold
from ..syntax import nodes as n
from .sheet import Sheet, spelled

_SMALL = (9, 20, 20, 50, 99)  # how far from zero the numbers of one input reach, unless the program has larger ones
_SIMPLER_ROWS = 25
_TRIES_PER_ROW = 4


class Start(NamedTuple):
    """`inputs` share one compilation with their like. `written` gives the same run as a question would state it."""

    inputs: Inputs
    written: Callable[[], Inputs]

    @property
    def identity(self) -> str:
        settings, code, arguments, stdin, _, literals = self.inputs
        plain = [getattr(each, "string", each) for each in (*settings.values(), *code)]
        return repr((plain, arguments, stdin, list(literals.values())))


class Source(Protocol):
    is_exhausted: bool
    """Whether the latest draw held every input there is."""

    def draw(self, dice: Dice, count: int, is_short: Callable[[Start], bool]) -> Iterable[Start]:
        """At most about `count`. `is_short` runs one, and says whether it ends well and soon."""


def source_of(sheet: Sheet) -> Source:
    spec = sheet.problem.spec.inputs
    return _Table(spec, sheet.program) if spec else _Examples(sheet)


def fixed(inputs: Inputs) -> Start:
    return Start(inputs, lambda: _evaluated(inputs))


def bundled(starts: Sequence[Start]) -> Start | None:
    """One run that makes all these calls, and gives their values as an array. None unless each is only a call."""
    written = [start.written() for start in starts]
    if any(len(each.code) != 1 or each.settings or each.literals or each.stdin for each in written):
        return None
    return fixed(Inputs(code=[Text.typed("-e", "{" + ", ".join(each.code[0].string for each in written) + "}")]))


def copied(inputs: Inputs) -> Inputs:
    """For one run, which may change the arrays that it is given."""
    settings = {name: each if isinstance(each, Text) else deepcopy(each) for name, each in inputs.settings.items()}
    literals = {place: deepcopy(value) for place, value in inputs.literals.items()}
    return inputs._replace(settings=settings, arguments=deepcopy(dict(inputs.arguments)), literals=literals)


def is_example(sheet: Sheet, written: Inputs) -> bool:
    """Whether the problem makes this run, or its prose names this call, and so may have told what comes of it."""
    spec, own = sheet.problem.spec, _as_read(sheet, written)
    examples = [_evaluated(case.inputs) for case in (*spec.cases, *spec.question.cases)] or [Inputs()]
    prose = _squeezed(spec.statement + spec.explanation)
    is_named = bool(written.code) and "(" in written.code[0].string and _squeezed(written.code[0].string) in prose
    has_own_data = written.settings or written.literals or written.stdin
    return (is_named and not has_own_data) or any(own == _as_read(sheet, each) for each in examples)


def _as_read(sheet: Sheet, written: Inputs) -> list[str]:
    printed = sheet.initial_values(written.settings)
    settings = sorted(f"{name}={literal(value)}" for name, value in written.settings.items() if name not in printed)
    texts = [*sheet.texts(sheet.data_changes(written)), *(text.string for text in written.code)]
    return [*map(_squeezed, texts), *settings, *str(written.stdin).split()]


def _squeezed(text: str) -> str:
    return "".join(fold(text).split())


def _evaluated(inputs: Inputs) -> Inputs:
    settings = {name: evaluate(each) if isinstance(each, Text) else each for name, each in inputs.settings.items()}
    return inputs._replace(settings=settings)


class _Table:
    def __init__(self, spec: InputSpec, program: Program) -> None:
        self._spec, self._program, self.is_exhausted = spec, program, False
        self._reaches = [*_SMALL, *(2 * int(each) for each in written_numbers(program) if each > max(_SMALL) / 2)]

    def draw(self, dice: Dice, count: int, is_short: Callable[[Start], bool]) -> Iterator[Start]:
        domains = {name: _Small(domain, dice, self._reaches) for name, domain in self._spec.domains.items()}
        sample = generate(self._spec._replace(domains=domains, size=count), self._program)
        self.is_exhausted = sample.is_everything
        for inputs in dice.shuffled(sample):
            yield Start(inputs, partial(_with_arguments_written, inputs, self._program))


class _Small(NamedTuple):
    """A domain without the extremes that a judge looks for, drawn with dice of our own."""

    domain: Domain
    dice: Dice
    reaches: Sequence[int]

    def every(self, scope: Scope, row: Named) -> Iterable[Value]:
        return self.domain.every(scope, row)

    def edges(self, scope: Scope, row: Named) -> Sequence[Value]:
        return ()

    def draw(self, scope: Scope, row: Named) -> Value:
        if not row:  # the first input sets the scale of them all
            scope.dice, scope.reach = self.dice, self.dice.pick(self.reaches)
        value = self.domain.draw(scope, row)
        return self.domain.draw(scope, row) if _is_dull(value) else value


def _is_dull(value: Value) -> bool:
    """Mostly one element over again. It gets a second throw, no more, since a table of 0 and 1 is always so."""
    parts = list(scalars(value))
    return any(2 * parts.count(part) > len(parts) > 2 for part in parts)


def _with_arguments_written(inputs: Inputs, program: Program) -> Inputs:
    """Each value stands where its name did. An array that is named twice may change in between, so it is assigned."""
    uses = [[each for each in n.walk(*program.read(text).body) if isinstance(each, n.Name)] for text in inputs.code]
    names = [use.name for found in uses for use in found]
    lengths = {name: rf"(?<!\w){re.escape(name)} *の要素数" for name in inputs.arguments}
    stored = {
        name: value
        for name, value in inputs.arguments.items()
        if isinstance(value, list) and names.count(name) - len(re.findall(lengths[name], inputs.code[0].string)) > 1
    }
    code = [f"{name} ← {literal(value)}" for name, value in stored.items()]
    for position, (text, found) in enumerate(zip(inputs.code, uses, strict=True)):
        changes = []
        for use in (each for each in found if each.name in inputs.arguments):
            value, (_, start, end) = inputs.arguments[use.name], use.span
            length = re.compile(lengths[use.name]).match(text.string, start)
            if length and position == 0:
                changes.append((start, length.end(), str(len(value))))
            elif use.name not in stored:
                changes.append((start, end, literal(value)))
        code.append(_with_bits(Text.typed("-e", text.replace(changes).string), program))
    return inputs._replace(code=[Text.typed("-e", each) for each in code], arguments={})


def _with_bits(code: Text, program: Program) -> str:
    found = literals_in(program.read(code).body, program)
    bits = (each for each in found if each.declared and each.declared.element == "8ビット型")
    return code.replace((each.span.start, each.span.end, spelled(each.value, is_bits=True)) for each in bits).string


class _Examples:
    """A walk away from the examples, within the rules that the judge learns from them."""

    def __init__(self, sheet: Sheet) -> None:
        problem, program = sheet.problem, sheet.program
        templates = templates_of(problem, program)
        if data := _printed_data(program, templates):
            problem = _with_settings(problem, data)
            templates = templates_of(problem, program)
        self._spaces = spaces_of(problem, templates, program)
        self.is_exhausted = not any(space.free for space in self._spaces)
        self._examples = [(space, row) for space in self._spaces for row in space.template.rows]
        numbers = [each for _, row in self._examples for each in _numbers(row)]
        self._reach = max([*_SMALL, *(2 * each for each in (*numbers, *written_numbers(program)))])

    def draw(self, dice: Dice, count: int, is_short: Callable[[Start], bool]) -> Iterator[Start]:
        parents = [each for each in self._examples if is_short(_start(*each))]
        if not parents:
            simpler = ((at, each) for at, row in self._examples for each in islice(at.simpler(row), _SIMPLER_ROWS))
            parents = [each for each in islice(simpler, count) if is_short(_start(*each))]
        yield from (_start(space, row) for space, row in parents if not space.free)
        parents = [each for each in parents or self._examples if each[0].free]
        for _ in range(count if parents else 0):
            space, row = parent = dice.pick(parents)
            for _ in range(1 + dice.below(_TRIES_PER_ROW)):
                row = space.varied(row, dice, 0) or row
            if _is_dull(list(row)):
                row = space.varied(row, dice, 0) or row
            if space.fits(swapped := _with_cells_swapped(row, dice) if row == parent[1] else row):
                row = swapped
            if max(_numbers(row), default=0) <= self._reach and is_short(start := _start(space, row)):
                parents.append((space, row))
                yield start


def _start(space: Space, row: Row) -> Start:
    return Start(space.template.inputs(row), lambda: _evaluated(space.template.written_out(row)[0]))


def _with_cells_swapped(row: Row, dice: Dice) -> Row:
    """A table that holds each number once, such as a puzzle's board, allows no change of a single cell."""
    row = deepcopy(row)
    for table in (each for each in row if isinstance(each, list)):
        if cells := [(line, at) for line in table if isinstance(line, list) for at in range(len(line))]:
            (one, here), (other, there) = dice.pick(cells), dice.pick(cells)
            one[here], other[there] = other[there], one[here]
    return row


def _numbers(row: Row) -> list[float]:
    return [abs(each) for each in scalars(list(row)) if isinstance(each, int | float)]


def _printed_data(program: Program, templates: Sequence[Template]) -> dict[str, Value]:
    """The values that the listing declares, where the examples bring none. A judge leaves them; we may print others."""
    brought = [value for template in templates for row in template.rows for value in row]
    values = {name: value_of(each.value) for name, each in program.declared_globals.items() if each.value}
    arrays = {name: value for name, value in values.items() if isinstance(value, list) and len(value) > 1}
    sets_globals = any(isinstance(slot.where, str) for template in templates for slot in template.slots)
    if sets_globals or any(isinstance(value, list) for value in brought):
        return {}
    return arrays if brought or arrays else {name: value for name, value in values.items() if value}


def _with_settings(problem: Problem, settings: dict[str, Value]) -> Problem:
    cases = [
        case._replace(inputs=case.inputs._replace(settings={**settings, **case.inputs.settings}))
        for case in (*problem.spec.cases, *problem.question.cases) or [Case()]
    ]
    return problem._replace(spec=problem.spec._replace(cases=cases, question=Question()))
