"""What the worksheet shows of a problem. It has no field for the key, so no template can print it."""

from collections.abc import Iterable
from typing import NamedTuple

from ...diagnostics import display_width
from ...problem import Problem, Spec, describe_inputs
from ...source import is_line_edit
from ..markup import PrintedLine, labels_in, printed_lines

_PAGE_COLUMNS = 84
_LABEL_COLUMNS = 7


class Choices(NamedTuple):
    headings: list[str]
    """The blanks, where the choices make a table. Otherwise each choice is one cell."""
    cells: dict[str, list[str]]

    @property
    def per_row(self) -> int:
        """How many choices of one cell stand side by side."""
        widest = max(display_width(line) for cells in self.cells.values() for line in cells[0].split("\n"))
        room = _PAGE_COLUMNS // (widest + _LABEL_COLUMNS)
        return 4 if room >= 4 else 2 if room >= 2 else 1


class Question(NamedTuple):
    title: str
    source: str
    statement: str
    given: list[PrintedLine]
    listing: list[PrintedLine]
    labels: list[str]
    choices: Choices | None
    written: list[str]
    """The blanks that no choice fills, whose answers are written out."""
    asks_for_edits: bool


def question_of(problem: Problem) -> Question:
    spec, printed = problem.spec, printed_lines(problem)
    labels = _in_order(printed.labels)
    chosen = {label for fills in spec.choices.values() for label in fills}
    asks_for_edits = any(map(is_line_edit, spec.key.keys() - chosen))
    # A statement says in prose what `given` says in code, and the code may show how to solve the problem.
    shows_given = bool(labels_in(printed.given)) or not spec.statement
    return Question(
        title=spec.title or problem.name,
        source=spec.source,
        statement=spec.statement or _stock_statement(spec, labels),
        given=printed.given if shows_given else [],
        listing=printed.listing,
        labels=labels,
        choices=_choices(spec),
        written=[label for label in labels if label not in chosen],
        asks_for_edits=asks_for_edits,
    )


def _in_order(labels: Iterable[str]) -> list[str]:
    return sorted(set(labels), key=lambda label: label.zfill(3) if label.isdecimal() else label)


def _choices(spec: Spec) -> Choices | None:
    if spec.claims:
        return Choices([], {label: [claim.text] for label, claim in spec.claims.items()})
    blanks = _in_order(blank for fills in spec.choices.values() for blank in fills)
    if not blanks:
        return None
    cells = {
        label: [fills[blank].text.string if blank in fills else "" for blank in blanks]
        for label, fills in spec.choices.items()
    }
    return Choices(blanks if len(blanks) > 1 or is_line_edit(blanks[0]) else [], cells)


def _stock_statement(spec: Spec, labels: list[str]) -> str:
    if spec.claims:
        task = _claim_task(spec)
    elif labels:
        task = "次のプログラム中の空欄に入れる適切な字句"
    elif spec.key:
        task = "次のプログラムが正しく動くようにするための、行の変更"
    else:
        inputs = f" `{describe_inputs(spec.cases[0].inputs)}` で" if spec.cases else ""
        task = f"次のプログラムを{inputs}実行した結果"
    base = "" if spec.index_base is None else f"ここで、配列の要素番号は {spec.index_base} から始まる。"
    return f"{task}を{'、解答群の中から選べ' if spec.choices or spec.claims else '答えよ'}。{base}"


def _claim_task(spec: Spec) -> str:
    claim = next(iter(spec.claims.values()))
    case = claim.case
    if claim.is_input:
        result = case.value.string if case.value else " ".join((case.output or case.error or "").split())
        return f"次のプログラムの結果が `{result}` になる入力" if result else "次のプログラムへの正しい入力"
    counts = [f"{marker} の行の実行回数" for marker in case.executed]
    counts += [f"{marker} の条件が真になる回数" for marker in case.times_true]
    return f"次のプログラムを `{describe_inputs(case.inputs)}` で実行したときの{'と'.join(counts) or '結果'}"
