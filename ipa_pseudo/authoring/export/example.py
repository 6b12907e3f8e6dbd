"""One run of the key, as a trace table that fits the width of a page."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...diagnostics import PseudoError, display_width
from ...engine import Inputs, Program
from ...judge import Judge
from ...problem import Case, Problem, Written, describe_inputs, generated_inputs, unmet_expectations
from ...runtime import NOTHING, brief
from ...trace import Recorder, Row, Selection
from ...trace.formats import TRUTHS, place_of, sentence_of
from ...trace.snapshots import text_of

_WHOLE_ROWS = 80
_OPENING_ROWS = 30  # of a run too long to show whole
_RECORDED_ROWS = 2000  # the steps of `given` are among them, and are not shown
_MAX_CELL = 9
_VARIABLE_COLUMNS = 44
_MAX_NOTE = 160
_MAX_OUTPUT = 300


class Cell(NamedTuple):
    text: str
    is_new: bool


class Step(NamedTuple):
    place: str
    sentence: str
    truth: str
    cells: list[Cell]
    notes: list[str]
    """The output, and the new values of the variables that have no column."""


class Example(NamedTuple):
    facts: list[tuple[str, str]]
    """What went in and what came out, each with its heading."""
    names: list[str]
    steps: list[Step]
    is_cut: bool


def example_of(problem: Problem) -> Example | None:
    """The right choice's run, or else the first case's. Raises if it fails or differs from what the case expects."""
    program = problem.program(problem.spec.key)
    made_up = _made_up_case(problem, program)
    case = made_up or _case_of(problem, program)
    recorder = Recorder(program, Selection(max_rows=_RECORDED_ROWS))
    outcome = program.run(case.inputs, on_output=recorder.printed, probe=recorder)
    if outcome.error and not case.error:
        raise PseudoError.of("export.failed-run", inputs=describe_inputs(case.inputs), cause=outcome.error.cause)
    if differences := unmet_expectations(case, outcome, recorder.counts(program)):
        raise PseudoError.of("export.unmet-case", **differences[0].to_json())
    rows = [row for row in recorder.trace.rows if row.line is not None]
    if not rows:
        return None
    has_inputs = case.inputs.settings or case.inputs.code or case.inputs.stdin
    facts = [("自動で作った入力" if made_up else "入力", describe_inputs(case.inputs))] if has_inputs else []
    facts += [("値", brief(value, _MAX_OUTPUT)) for value in outcome.values[-1:] if value is not NOTHING]
    facts += [("出力", _clipped(outcome.output.rstrip(), _MAX_OUTPUT))] if outcome.output.strip() else []
    facts += [("エラー", outcome.error.cause)] if outcome.error else []
    facts += [(f"{marker} の実行", f"{count} 回") for marker, count in case.executed.items()]
    facts += [(f"{marker} が真", f"{count} 回") for marker, count in case.times_true.items()]
    shown = rows if len(rows) <= _WHOLE_ROWS else rows[:_OPENING_ROWS]
    names = _columns(shown)
    is_cut = len(rows) > len(shown) or recorder.trace.next_step is not None
    return Example(facts, names, list(_steps(shown, names)), is_cut)


def _made_up_case(problem: Problem, program: Program) -> Case | None:
    """For a problem that gives nothing to run."""
    spec = problem.spec
    if spec.cases or spec.inputs or spec.question.cases or program.has_entry or not spec.key:
        return None
    search = Judge(problem).trials.search
    return Case(inputs=search.finds[len(search.finds) // 3].written_out[0]) if search else None


def _case_of(problem: Problem, program: Program) -> Case:
    spec, question = problem.spec, problem.question
    if (question.answer or isinstance(question, Written)) and (claimed := question.case_of(question.answer or "")):
        return claimed
    if spec.cases:
        return spec.cases[0]
    # Inputs come smallest first, and the very smallest seldom enter a loop.
    inputs = list(generated_inputs(problem, program)) or [Inputs()]
    return Case(inputs=inputs[len(inputs) // 3])


def _values(row: Row) -> dict[str, str]:
    return {name: text_of(value) for name, value in row.variables.items() if value is not None or name in row.changed}


def _columns(rows: Sequence[Row]) -> list[str]:
    """The variables with short values, as many as there is room for. Those that change most have first claim."""
    history: dict[str, list[str]] = {}
    for row in rows:
        for name, text in _values(row).items():
            history.setdefault(name, []).append(text)
    chosen, room = set(), _VARIABLE_COLUMNS
    for name in sorted(history, key=lambda name: -len(set(history[name]))):
        widest = max(map(display_width, history[name]))
        width = max(widest, display_width(name)) + 2
        if widest <= _MAX_CELL and width <= room:
            chosen.add(name)
            room -= width
    return [name for name in history if name in chosen]


def _steps(rows: Sequence[Row], names: Sequence[str]) -> Iterator[Step]:
    seen: dict[str, str] = {}
    for row in rows:
        values = _values(row)
        new = {name: text for name, text in values.items() if seen.get(name) != text}
        seen |= new
        cells = [Cell(values.get(name, ""), name in new or name in row.changed) for name in names]
        notes = [f"{name} = {text}" for name, text in new.items() if name not in names]
        notes += [f"出力: {row.output.strip()}"] if row.output.strip() else []
        notes = [_clipped(note, _MAX_NOTE) for note in notes]
        yield Step(place_of(row), _clipped(sentence_of(row), _MAX_NOTE), TRUTHS[row.truth], cells, notes)


def _clipped(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length] + "…"
