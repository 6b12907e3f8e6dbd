"""A problem's stored runs, and whether a run gave what its case expects."""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import zip_longest
from types import MappingProxyType
from typing import NamedTuple

from ..engine import DEFAULT_MAX_STEPS, Inputs, LineCount, Outcome, Program, count_lines, evaluate
from ..runtime import NOTHING, Value, literal, same_value
from ..source import Text, fold
from .table import Table

ERROR_KINDS = (
    *("input", "blank", "syntax", "name", "type", "index", "undefined", "zero-division"),
    *("step-limit", "depth-limit", "size-limit"),
)
ABSENT = "（なし）"

_WORD = re.compile(r"[^\s,，]+")
_DECIMAL = re.compile(r"-?[0-9]{1,300}(?:\.[0-9]+)?")
_WORDS_SHOWN = 6


class Case(NamedTuple):
    """Everything after `inputs` is an expectation, and optional."""

    number: int = 0
    inputs: Inputs = Inputs()
    value: Text | None = None
    output: str | None = None
    error: str | None = None
    executed: Mapping[str, int] = MappingProxyType({})
    times_true: Mapping[str, int] = MappingProxyType({})

    @property
    def needs_counts(self) -> bool:
        return bool(self.executed or self.times_true)

    @property
    def expects_anything(self) -> bool:
        return self.needs_counts or any(part is not None for part in (self.value, self.output, self.error))


class Difference(NamedTuple):
    """Where a run parts from what was expected, in words for the reader."""

    subject: str
    expected: str
    actual: str


def read_case(number: int, table: Table, *, is_part: bool = False) -> Case:
    """A part is completed by another table, which may hold its `eval`."""
    settings = table.table("set")
    inputs = Inputs(
        settings={fold(name): settings.value(name) for name in settings},
        code=table.texts("eval"),
        stdin=table.get("stdin", str) or "",
    )
    if "value" in table and "eval" not in table and not is_part:
        table.refuse("value", "eval の最後の式の値（このケースには eval がありません）")
    return Case(
        number,
        inputs,
        value=table.text("value"),
        output=table.get("output", str),
        error=table.one_of("error", ERROR_KINDS),
        executed=_counts(table.table("executed")),
        times_true=_counts(table.table("times_true")),
    )


def describe_inputs(inputs: Inputs) -> str:
    """`M=4, N=3`, or a call with its arguments' values."""
    named = [
        f"{name}={value.string if isinstance(value, Text) else literal(value)}"
        for name, value in (*inputs.settings.items(), *inputs.arguments.items())
    ]
    stdin = [f"標準入力 {' '.join(inputs.stdin.split())}"] if isinstance(inputs.stdin, str) and inputs.stdin else []
    return ", ".join([*named, *stdin, *(code.string for code in inputs.code)]) or "初期値のまま"


def _counts(table: Table) -> dict[str, int]:
    return {fold(marker): table.get(marker, int) or 0 for marker in table}


def run_case(
    program: Program,
    case: Case,
    *,
    max_steps: int = DEFAULT_MAX_STEPS,
    on_progress: Callable[[int, int | None], None] | None = None,
) -> list[Difference]:
    """Run a case from a fresh state, and say which of its expectations were not met."""
    if case.needs_counts:
        outcome, counts = count_lines(program, case.inputs, max_steps=max_steps, on_progress=on_progress)
        return unmet_expectations(case, outcome, counts)
    return unmet_expectations(case, program.run(case.inputs, max_steps=max_steps, on_progress=on_progress))


def unmet_expectations(case: Case, outcome: Outcome, counts: Sequence[LineCount] = ()) -> list[Difference]:
    error = outcome.error and outcome.error.kind
    if error != case.error:
        return [Difference("エラー", case.error or ABSENT, error or ABSENT)]
    differences = [
        None if case.value is None else value_difference(evaluate(case.value), outcome),
        None if case.output is None else _word_difference(case.output, outcome.output),
        *_count_differences(case, counts),
    ]
    return [difference for difference in differences if difference]


def value_difference(expected: Value, outcome: Outcome) -> Difference | None:
    """Compares the value of the run's last expression."""
    actual = outcome.values[-1] if outcome.values else NOTHING
    if actual is NOTHING:
        return Difference("値", literal(expected), ABSENT)
    return None if same_value(expected, actual) else Difference("値", literal(expected), literal(actual))


def line_difference(expected: str, actual: str) -> Difference | None:
    """The first line whose words differ."""
    pairs = zip_longest(expected.rstrip().splitlines(), actual.rstrip().splitlines(), fillvalue=ABSENT)
    for number, (wanted, got) in enumerate(pairs, 1):
        if wanted != got and not all(_same_word(*pair) for pair in zip_longest(wanted.split(), got.split())):
            return Difference(f"出力の {number}行目", wanted, got)
    return None


def _word_difference(expected: str, actual: str) -> Difference | None:
    sides = _WORD.findall(expected), _WORD.findall(actual)
    for index, pair in enumerate(zip_longest(*sides)):
        if not _same_word(*pair):
            wanted, got = (" ".join(words[index : index + _WORDS_SHOWN]) or ABSENT for words in sides)
            return Difference(f"出力の {index + 1}語目から" if index else "出力", wanted, got)
    return None


def _same_word(one: str | None, other: str | None) -> bool:
    if one is None or other is None or one == other:
        return one == other
    are_reals = "." in one + other and _DECIMAL.fullmatch(one) and _DECIMAL.fullmatch(other)
    return bool(are_reals) and math.isclose(float(one), float(other), rel_tol=1e-9, abs_tol=1e-9)


def _count_differences(case: Case, counts: Sequence[LineCount]) -> Iterator[Difference]:
    executed = {count.marker: count.executed for count in counts}
    times_true = {count.marker: count.true for count in counts}
    for subject, expected, actual in (("実行回数", case.executed, executed), ("真の回数", case.times_true, times_true)):
        for marker, wanted in expected.items():
            got = actual.get(marker)
            if got != wanted:
                yield Difference(f"{marker} の{subject}", str(wanted), ABSENT if got is None else str(got))
