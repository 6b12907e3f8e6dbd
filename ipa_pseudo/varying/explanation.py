"""Explain a question about a run: its trace table, narrow enough for a phone, and the slip behind each choice."""

from collections.abc import Iterator

from ..engine import Inputs, Program
from ..problem.moments import line_name
from ..runtime import NOTHING
from ..syntax import nodes as n
from ..trace import Recorder, Row, Selection, markdown_cell
from ..trace.formats import TRUTHS, element_changes
from ..trace.snapshots import text_of
from .choices import Offer
from .starts import copied
from .topics import Topic

_MOST_ROWS = 250
_MOST_STEPS = 1000  # those in `given` get no row


def explanation(program: Program, inputs: Inputs, topic: Topic, offer: Offer | None) -> str:
    """Markdown."""
    recorder = Recorder(program, Selection(max_rows=_MOST_STEPS))
    program.run(copied(inputs), probe=recorder, on_output=recorder.printed)
    rows = list(_rows(program, recorder, topic))
    table = [["行", "文", "結果"], ["---"] * 3, *rows[:_MOST_ROWS]]
    choices, verdict = (offer.choices, f"正解は **{offer.answer}** です。") if offer else ({}, "")
    slips = [f"- **{label}**: {markdown_cell(each['slip'])}" for label, each in choices.items() if "slip" in each]
    parts = [
        f"{verdict}実行する行を順に追うと、次のようになります。",
        "\n".join(f"| {' | '.join(cells)} |" for cells in table),
        "この先は省略します。" if rows[_MOST_ROWS:] or not (recorder.has_room or topic.aspect == "state") else "",
        "\n".join(slips),
    ]
    return "\n\n".join(filter(None, parts)) + "\n"


def _rows(program: Program, recorder: Recorder, topic: Topic) -> Iterator[list[str]]:
    """Up to the moment that is asked about. Each run of the line in question has its count."""
    declarations = (each.node for each in recorder.points if each.span.text is program.listing)
    idle = {each.span.line for each in declarations if isinstance(each, n.Declaration) and not each.value}
    times = 0
    for row in recorder.trace.rows:
        result = markdown_cell("、".join(_results(row, program.index_base)))
        if row.line is None or (row.line in idle and not result):
            continue
        is_asked = topic.at and topic.at.line in (row.marker, line_name(row.line))
        if is_asked and (row.truth or topic.aspect != "times_true"):
            times += 1
            result += f"（**{times} 回目**）"
        yield [f"{row.line} {row.marker or ''}".strip(), markdown_cell(row.text), result]
        if topic.at and times == topic.at.time:
            return


def _results(row: Row, base: int) -> Iterator[str]:
    if row.truth is not None:
        yield TRUTHS[row.truth]
    elements = {name: told for name, told in element_changes(row, base).items() if told.count(" = ") == 1}
    for name in row.changed if row.kind != "call" else ():
        yield name + elements[name] if name in elements else f"{name} = {text_of(row.variables[name])}"
    if row.output.strip():
        yield f"出力 {row.output.strip()}"
    if row.result is not NOTHING:
        yield f"戻り値 {text_of(row.result)}"
