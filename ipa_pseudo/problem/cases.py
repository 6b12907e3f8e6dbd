"""A problem's stored runs, and whether a run gave what its case expects."""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest
from types import MappingProxyType
from typing import Literal, NamedTuple

from ..diagnostics import Diagnostic
from ..engine import DEFAULT_MAX_STEPS, Inputs, LineCount, Outcome, Program, count_lines, evaluate
from ..runtime import NOTHING, Value, flawed_list, literal, plain, same_value, written_like
from ..source import Text, fold
from .moments import Moment, line_name, read_moment, sight_at
from .table import Table

ERROR_KINDS = (
    *("input", "blank", "syntax", "name", "type", "index", "undefined", "zero-division"),
    *("step-limit", "depth-limit", "size-limit", "error-exit"),
)
ABSENT = "（なし）"

_WORD = re.compile(r"[^\s,，]+")
_PUNCTUATION = re.compile(r"""[\s,{}\[\]()"'“”‘’「」→]+""")
_DECIMAL = re.compile(r"-?[0-9]{1,300}(?:\.[0-9]+)?")
_WORDS_SHOWN = 6

Aspect = Literal["error", "value", "output", "word", "line", "executed", "times_true", "state", "printed"]
_SUBJECTS: dict[Aspect, str] = {
    "error": "エラー",
    "value": "値",
    "output": "出力",
    "word": "出力の {}語目から",
    "line": "出力の {}行目",
    "executed": "{} の実行回数",
    "times_true": "{} の真の回数",
    "state": "{}の値",
    "printed": "{}の出力",
}


class Case(NamedTuple):
    """Everything after `inputs` is an expectation, and optional."""

    number: int = 0
    inputs: Inputs = Inputs()
    value: Text | None = None
    output: str | None = None
    error: str | None = None
    executed: Mapping[str, int] = MappingProxyType({})
    times_true: Mapping[str, int] = MappingProxyType({})
    state: Text | None = None
    printed: str | None = None
    at: Moment | None = None
    """When `state` and `printed` are looked at."""
    is_loose: bool = False
    """Output may be spaced, bracketed and quoted in any way, as it is in prose."""

    @property
    def needs_counts(self) -> bool:
        return bool(self.executed or self.times_true)

    @property
    def expects_anything(self) -> bool:
        parts = self.value, self.output, self.error, self.state, self.printed
        return self.needs_counts or any(part is not None for part in parts)


@dataclass(frozen=True)
class Difference:
    """Where a run parts from what was expected."""

    aspect: Aspect
    expected: str
    actual: str
    where: int | str | None = None
    """The number of the output's word or line, or the marker that was counted."""
    error: Diagnostic | None = None
    """What the run ended with, if that is the difference."""

    @property
    def subject(self) -> str:
        return _SUBJECTS[self.aspect].format(self.where)

    def to_json(self) -> dict[str, str]:
        return {"subject": self.subject, "expected": self.expected, "actual": self.actual}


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
    for key in ("state", "printed"):
        if key in table and "at" not in table and not is_part:
            table.refuse(key, "at で決めた時点での値や出力（このケースには at がありません）")
    moment = read_moment(table.table("at"))
    return Case(
        number,
        inputs,
        value=table.text("value"),
        output=table.get("output", str),
        error=table.one_of("error", ERROR_KINDS),
        executed=_counts(table.table("executed")),
        times_true=_counts(table.table("times_true")),
        state=table.text("state"),
        printed=table.get("printed", str),
        at=moment if "at" in table else None,
        is_loose=bool(table.get("loose", bool)),
    )


def describe_inputs(inputs: Inputs) -> str:
    """`M=4, N=3`, or a call with its arguments' values."""
    named = [
        f"{name}={value.string if isinstance(value, Text) else _as_input(value)}"
        for name, value in (*inputs.settings.items(), *inputs.arguments.items())
    ]
    stdin = [f"標準入力 {' '.join(inputs.stdin.split())}"] if isinstance(inputs.stdin, str) and inputs.stdin else []
    return ", ".join([*named, *stdin, *(code.string for code in inputs.code)]) or "初期値のまま"


def _as_input(value: Value) -> str:
    """A whole real keeps its point, because integer division tells 3.0 from 3."""
    if isinstance(value, list) and value:
        return "{" + ", ".join(map(_as_input, value)) + "}"
    text = literal(value)
    return f"{text}.0" if isinstance(value, float) and text.lstrip("-").isdecimal() else text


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
    else:
        outcome, counts = program.run(case.inputs, max_steps=max_steps, on_progress=on_progress), []
    return unmet_expectations(case, outcome, counts) or unmet_at_moment(program, case, max_steps=max_steps)


def unmet_at_moment(program: Program, case: Case, *, max_steps: int = DEFAULT_MAX_STEPS) -> list[Difference]:
    """Takes a run of its own, as only a watched run shows the middle."""
    if case.at is None:
        return []
    sight, when = sight_at(program, case.inputs, case.at, max_steps=max_steps), case.at.description
    differences = []
    if case.state is not None and not (sight and _is_value_of(evaluate(case.state), sight.value)):
        actual = literal(sight.value) if sight else ABSENT
        differences.append(Difference("state", literal(evaluate(case.state)), actual, when))
    if case.printed is not None and not (sight and not _output_difference(case, case.printed, sight.printed)):
        differences.append(
            Difference("printed", case.printed, " ".join(sight.printed.split()) if sight else ABSENT, when)
        )
    return differences


def unmet_expectations(case: Case, outcome: Outcome, counts: Sequence[LineCount] = ()) -> list[Difference]:
    error = outcome.error and outcome.error.kind
    if error != case.error:
        return [Difference("error", case.error or ABSENT, error or ABSENT, error=outcome.error)]
    lines = {line_name(count.line): count for count in reversed(counts)} | {each.marker: each for each in counts}
    differences = [
        None if case.value is None else value_difference(evaluate(case.value), outcome),
        None if case.output is None else _output_difference(case, case.output, outcome.output),
        *_count_differences("executed", case.executed, {line: count.executed for line, count in lines.items()}),
        *_count_differences("times_true", case.times_true, {line: count.true for line, count in lines.items()}),
    ]
    return [difference for difference in differences if difference]


def value_difference(expected: Value, outcome: Outcome) -> Difference | None:
    """Compares the value of the run's last expression."""
    actual = outcome.values[-1] if outcome.values else NOTHING
    if actual is NOTHING:
        return Difference("value", literal(expected), ABSENT)
    actual = plain(actual) if isinstance(expected, list) else actual
    if _is_value_of(expected, actual):
        return None
    flawed = isinstance(expected, list) and flawed_list(actual)
    return Difference("value", literal(expected), flawed.replace("\n", " ") if flawed else literal(actual))


def _is_value_of(written: Value, actual: Value) -> bool:
    """A list or a tree may be written in any of its ways."""
    return same_value(written, actual) or same_value(written_like(written, actual), actual)


def line_difference(expected: str, actual: str) -> Difference | None:
    """The first line whose words differ."""
    pairs = zip_longest(expected.rstrip().splitlines(), actual.rstrip().splitlines(), fillvalue=ABSENT)
    for number, (wanted, got) in enumerate(pairs, 1):
        if wanted != got and not all(_same_word(*pair) for pair in zip_longest(wanted.split(), got.split())):
            return Difference("line", wanted, got, number)
    return None


def loose_words(output: str) -> list[str]:
    return _PUNCTUATION.sub(" ", fold(output)).split()


def _output_difference(case: Case, expected: str, actual: str) -> Difference | None:
    if case.is_loose:
        wanted, got = loose_words(expected), loose_words(actual)
        if "".join(wanted) == "".join(got) or all(_same_word(*pair) for pair in zip_longest(wanted, got)):
            return None
    return _word_difference(expected, actual)


def _word_difference(expected: str, actual: str) -> Difference | None:
    sides = _WORD.findall(expected), _WORD.findall(actual)
    for index, pair in enumerate(zip_longest(*sides)):
        if not _same_word(*pair):
            wanted, got = _excerpt(expected, index), _excerpt(actual, index)
            return Difference("word" if index else "output", wanted, got, index + 1)
    return None


def _excerpt(output: str, first: int) -> str:
    """A few words on one line, with the commas that were printed between them."""
    words = list(islice(_WORD.finditer(output), first, first + _WORDS_SHOWN))
    return " ".join(output[words[0].start() : words[-1].end()].split()) if words else ABSENT


def _same_word(one: str | None, other: str | None) -> bool:
    if one is None or other is None or one == other:
        return one == other
    are_reals = "." in one + other and _DECIMAL.fullmatch(one) and _DECIMAL.fullmatch(other)
    return bool(are_reals) and math.isclose(float(one), float(other), rel_tol=1e-9, abs_tol=1e-9)


def _count_differences(
    aspect: Aspect, expected: Mapping[str, int], actual: Mapping[str | None, int | None]
) -> Iterator[Difference]:
    for marker, wanted in expected.items():
        if (got := actual.get(marker)) != wanted:
            yield Difference(aspect, str(wanted), ABSENT if got is None else str(got), marker)
