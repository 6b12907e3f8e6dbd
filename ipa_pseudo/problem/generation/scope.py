"""What a description of inputs can refer to: the inputs chosen so far, and the key's program."""

import re
from collections.abc import Iterator, Mapping, Sequence

from ...diagnostics import PseudoError
from ...engine import Division, Inputs, Program
from ...runtime import NOTHING, Value, brief
from ...source import Scan, Text
from ...source.scan import KANJI, KATAKANA, LETTER
from ...syntax import nodes as n
from .dice import Dice

Row = Mapping[str, Value]
"""A value for each input, or for the first few."""

MAX_DIGITS = 100
MAX_MAGNITUDE = 10**MAX_DIGITS  # far inside the range of reals, so that no arithmetic on an end overflows
_MAX_STEPS = 1_000_000


def mentions(text: Text, name: str) -> bool:
    part = f"[{LETTER}0-9]" if name.isascii() else f"[{LETTER}0-9{KANJI}{KATAKANA}]"
    return bool(re.search(f"(?<![{LETTER}]){re.escape(name)}(?!{part})", Scan(text.string).code))


def scalars(value: Value) -> Iterator[Value]:
    if isinstance(value, list):
        for item in value:
            yield from scalars(item)
    else:
        yield value


def written_numbers(program: Program) -> list[int | float]:
    """Those in the listing, `given` and the answers, without their signs."""
    unit = program.unit
    written = [
        node.value for node in n.walk(*unit.classes, *unit.functions, *unit.body) if isinstance(node, n.Constant)
    ]
    numbers = {value for value in written if isinstance(value, int | float) and not isinstance(value, bool)}
    return [number for number in sorted(numbers) if abs(number) < MAX_MAGNITUDE]


class Scope:
    """`settings` are the inputs that are globals, and so can be seen by the program's functions."""

    def __init__(self, program: Program, settings: Sequence[str], numbers: Sequence[int | float] = ()) -> None:
        self.constants = [sign * number for sign in (1, -1) for number in numbers or written_numbers(program)]
        self.dice = Dice()
        self.reach: int | None = None
        """While it is set, every wide range is drawn within this distance of its value nearest to zero."""
        self._program = program
        self._settings = settings
        division: Division = "integer" if program.unit.drops_fractions else "real"
        self._calculator = Program(Text.typed("", ""), index_base=program.index_base, division=division)
        self._needs_program: set[Text] = set()
        self._mentioned: dict[Text, list[str]] = {}
        self._values: dict[tuple[Text, str], Value] = {}

    def value(self, text: Text, row: Row, kinds: tuple[type[int | float], ...], wanted: str) -> Value:
        """The value of an expression, which must be of one of `kinds`, as `wanted` says in words."""
        if text not in self._mentioned:
            self._mentioned[text] = [name for name in row if mentions(text, name)]
            if any(mentions(text, function.name) for function in self._program.unit.functions):
                self._needs_program.add(text)  # the calculator might have a built-in of that name
        seen = row if text in self._needs_program else {name: row[name] for name in self._mentioned[text]}
        identity = text, repr(seen)
        if identity not in self._values:
            try:
                value = self._evaluate(text, seen)
            except PseudoError:
                if text in self._needs_program:
                    raise
                self._needs_program.add(text)
                return self.value(text, row, kinds, wanted)
            if not isinstance(value, kinds) or isinstance(value, bool) != (bool in kinds):
                found = "値なし" if value is NOTHING else brief(value)
                raise PseudoError.of("inputs.wrong-type", text.span().place, wanted=wanted, found=found)
            if abs(value) >= MAX_MAGNITUDE:
                raise PseudoError.of("inputs.too-wide", text.span().place, digits=MAX_DIGITS)
            self._values[identity] = value
        return self._values[identity]

    def _evaluate(self, text: Text, row: Row) -> Value:
        """Most expressions are arithmetic on other inputs, for which the program need not be compiled."""
        if text in self._needs_program:
            unchosen = {name: 1 for name in self._settings if name not in self._program.declared_globals}
            settings = unchosen | {name: row[name] for name in self._settings if name in row}
            arguments = {name: value for name, value in row.items() if name not in settings}
            program, inputs = self._program, Inputs(settings, [text], arguments, declarations_only=True)
        else:
            program, inputs = self._calculator, Inputs(code=[text], arguments=row)
        outcome = program.run(inputs, max_steps=_MAX_STEPS)
        if outcome.error:
            raise PseudoError(outcome.error)
        return outcome.values[0]
