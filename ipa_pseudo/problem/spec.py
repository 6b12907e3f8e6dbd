"""The problem file: what the exam says in prose.

A new key is one field of `Spec`, one line of `read_spec` and one of `saving.spec_data`.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from ..diagnostics import Document, PseudoError
from ..engine import DIVISIONS, Division
from ..source import Fills, Phrase, Text, clean, fold, parse_label
from .cases import Case, read_case
from .demands import Demands, read_demands
from .drawing import Drawing, read_drawing
from .generation import InputSpec, read_input_spec
from .question import Question, read_question
from .table import Table
from .toml import TomlFile


class Spec(NamedTuple):
    text: str = ""
    """The file that was read. It may be out of date: ask `saving.problem_file`."""
    title: str = ""
    source: str = ""
    topic: str = ""
    field: str = ""
    level: str = ""
    shows_answers_of: Sequence[str] = ()
    """The names of the problems that are best solved first."""
    statement: str = ""
    explanation: str = ""
    index_base: int | None = None
    """None where the file does not say, which leaves it to a comment in the listing."""
    division: Division = "real"
    states_division: bool = False
    given: Sequence[Text] = ()
    phrases: Sequence[Phrase] = ()
    question: Question = Question()
    watch: Sequence[str] = ()
    by_value: Sequence[str] = ()
    equivalent: Mapping[str, Sequence[str]] = MappingProxyType({})
    """By label, variants of the key that are known to be right too."""
    edits: Demands = Demands()
    inputs: InputSpec | None = None
    reference: str | None = None
    drawing: Drawing | None = None
    cases: Sequence[Case] = ()

    @property
    def key(self) -> Fills:
        return self.question.key


def read_spec(name: str, text: str) -> Spec:
    """Raises with every mistake in the file. An empty text gives the defaults."""
    table = Table(TomlFile(Document(name, clean(text))))
    table.one_of("format", [1])
    question = read_question(table)
    given = table.text("given")
    spec = Spec(
        text=text,
        title=table.get("title", str) or "",
        source=table.get("source", str) or "",
        topic=table.get("topic", str) or "",
        field=table.get("field", str) or "",
        level=table.get("level", str) or "",
        shows_answers_of=[name.string for name in table.texts("shows_answers_of")],
        statement=table.get("statement", str) or "",
        explanation=table.get("explanation", str) or "",
        index_base=table.one_of("index_base", [0, 1]),
        division=table.one_of("division", DIVISIONS) or "real",
        states_division="division" in table,
        given=[given] if given else [],
        question=question,
        watch=[fold(variable.string).strip() for variable in table.texts("watch")],
        by_value=_by_value(table, question.key),
        equivalent=_equivalent(table.table("equivalent")),
        edits=read_demands(table.table("edits")),
        inputs=read_input_spec(table.table("inputs")),
        reference=_reference(table),
        drawing=read_drawing(table.table("drawing")),
        cases=[read_case(number, case) for number, case in enumerate(table.tables("cases"), 1)],
        phrases=_phrases(table.table("phrases")),  # last, when every top-level key is known
    )
    PseudoError.raise_any(table.finish())
    return spec


def _phrases(table: Table) -> list[Phrase]:
    words = [key for key in table if not (table.is_top_level_key(key) and table.key_place(key).text == key)]
    return [Phrase(phrase, code) for phrase in words if (code := table.text(phrase)) is not None]


def _by_value(table: Table, key: Fills) -> list[str]:
    labels = [parse_label(text.string) or text.string for text in table.texts("by_value")]
    if not set(labels) <= key.keys():
        table.refuse("by_value", f"正解のある空欄の記号（{'、'.join(key) or '今は一つもありません'}）の並び")
    return labels


def _equivalent(table: Table) -> dict[str, list[str]]:
    return {parse_label(label) or label: [text.string for text in table.texts(label)] for label in table}


def _reference(table: Table) -> str | None:
    name = table.get("reference", str)
    if name is not None and (Path(name).name != name or "\\" in name or not name.endswith(".py")):
        table.refuse("reference", "同じフォルダにある Python ファイルの名前（○○.py）")
    return name
