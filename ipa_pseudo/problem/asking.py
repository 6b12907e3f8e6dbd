"""What a question without choices asks of a run, and what the run gives for it."""

from collections.abc import Mapping
from typing import Literal, NamedTuple, get_args

from ..diagnostics import Diagnostic, PseudoError
from ..engine import DEFAULT_MAX_STEPS, Outcome, Program, count_lines
from ..runtime import NOTHING, Instance, Value, literal, plain
from .cases import Case, describe_inputs
from .moments import Moment, line_in_words, line_name, sight_at
from .table import Table

Ask = Literal["value", "output", "executed", "times_true", "state", "printed"]
ASKS: tuple[Ask, ...] = get_args(Ask)
COUNTS = ("executed", "times_true")
OUTPUTS = ("output", "printed")


class Result(NamedTuple):
    ask: Ask
    value: Value
    """For an output, its text."""
    unit: str = ""

    @property
    def text(self) -> str:
        """As a key prints it."""
        if self.ask in OUTPUTS:
            return str(self.value).strip("\n") or "（出力なし）"
        return f"{literal(self.value)} {self.unit}".rstrip()


class Asking(NamedTuple):
    run: Case
    """It expects nothing. For a count, its `at` names the line."""
    ask: Ask | None = None
    """None for whichever the run has, a value or an output."""
    unit: str = ""

    @property
    def unit_shown(self) -> str:
        return self.unit or "回" * (self.ask in COUNTS)

    @property
    def subject(self) -> str:
        at = self.run.at
        if at is None:
            return {"value": "値", "output": "出力"}.get(self.ask or "", "結果")
        if self.ask in COUNTS:
            return line_in_words(at.line or "") + ("の実行回数" if self.ask == "executed" else "の条件が真になる回数")
        shown = "、".join(each.string for each in at.show)
        return f"{at.description}の" + (f" {shown} の値" if self.ask == "state" else "出力")

    def result(self, program: Program) -> Result:
        """Raises if the run fails, or has nothing of the kind that could be written down."""
        at, inputs = self.run.at, self.run.inputs
        outcome, counts = count_lines(program, inputs) if self.ask in COUNTS else (program.run(inputs), [])
        if outcome.error:
            raise PseudoError(Diagnostic("written.failed-run", input=describe_inputs(inputs)), outcome.error)
        ask = self.ask or _what_it_has(outcome)
        value: Value = NOTHING
        if at is None:
            value = outcome.output if ask == "output" else plain(_last_value(outcome))
        elif ask in COUNTS:
            lines = [each for each in counts if at.line in (each.marker, line_name(each.line))]
            if lines and (count := lines[0].executed if ask == "executed" else lines[0].true) is not None:
                value = count
        elif sight := sight_at(program, inputs, at, max_steps=DEFAULT_MAX_STEPS):
            value = sight.value if ask == "state" else sight.printed
        if not _can_be_written(value):
            raise PseudoError.of("written.no-result", input=describe_inputs(inputs), subject=self.subject)
        return Result(ask, value, self.unit_shown)


def _last_value(outcome: Outcome) -> Value:
    return outcome.values[-1] if outcome.values else NOTHING


def _what_it_has(outcome: Outcome) -> Ask:
    has_value, has_output = _last_value(outcome) is not NOTHING, bool(outcome.output.strip())
    if has_value and has_output:
        raise PseudoError.of("written.value-or-output")
    return "output" if has_output else "value"


def _can_be_written(value: Value) -> bool:
    if isinstance(value, list):
        return all(map(_can_be_written, value))
    return value is not NOTHING and not isinstance(value, Instance)


def read_asking(table: Table, run: Case) -> Asking:
    """`run` is what `table` says as a case. Mistakes are left in the table."""
    at = run.at
    ask = table.one_of("ask", ASKS)
    if "ask" in table and run.expects_anything:
        table.refuse("ask", "結果（value、output など）のない [question] の項目（正解は、ファイルの初めの answer に）")
    elif ask == "value" and not run.inputs.code:
        table.refuse("ask", '"value" 以外（値を問うには、eval に呼出しか式が要ります）')
    elif ask in ("value", "output") and at:
        table.refuse("ask", '"state" か "printed"（at で途中の時点を決めています）')
    elif ask in COUNTS and not (at and at.line and at.time is None and not at.show):
        table.refuse("ask", '行だけを決める at = { line = "α" } と一緒に使う項目')
    elif ask == "state" and not (at and at.show):
        table.refuse("ask", '時点と変数を決める at = { line = "α", time = 2, show = ["x"] } と一緒に使う項目')
    elif ask == "printed" and not (at and at.line):
        table.refuse("ask", '出力する行を決める at = { line = "α", time = 2 } と一緒に使う項目')
    if at and not ask:
        ask = "state" if at.show else "printed"
    return Asking(run, ask, table.get("unit", str) or "")


def asking_for_what_is_told(table: Table, stated: Case) -> tuple[Asking, str] | None:
    """A question that is written like a case asks for the one result that it states. Also gives that result."""
    counted: dict[Ask, Mapping[str, int]] = {"executed": stated.executed, "times_true": stated.times_true}
    results: dict[Ask, str | None] = {
        "value": stated.value.string if stated.value else None,
        "output": stated.output,
        "state": stated.state.string if stated.state else None,
        "printed": stated.printed,
    }
    told = [(ask, stated.at, text) for ask, text in results.items() if text is not None]
    told += [(ask, Moment(line), str(count)) for ask, counts in counted.items() for line, count in counts.items()]
    if len(told) != 1 or stated.error:
        return None
    ask, at, text = told[0]
    return Asking(Case(inputs=stated.inputs, at=at, is_loose=stated.is_loose), ask, table.get("unit", str) or ""), text
