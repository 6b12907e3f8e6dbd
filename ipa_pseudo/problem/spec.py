"""The problem file: what the exam says in prose. A new key is one field of `Spec` and one line of `read_spec`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from ..diagnostics import Diagnostic, Document, PseudoError
from ..source import Answer, Fills, Phrase, Text, clean, fold, parse_fills, parse_label
from .cases import Case, read_case
from .drawing import Drawing, read_drawing
from .table import Table
from .toml import TomlFile

Division = Literal["real", "integer"]
DIVISIONS: tuple[Division, ...] = ("real", "integer")


class Spec(NamedTuple):
    title: str
    source: str
    topic: str
    level: str
    statement: str
    explanation: str
    index_base: int | None
    """None where the file does not say, which leaves it to a comment in the listing."""
    division: Division
    given: Sequence[Text]
    phrases: Sequence[Phrase]
    key: Fills
    choices: Mapping[str, Fills]
    answer: str | None
    watch: Sequence[str]
    reference: str | None
    drawing: Drawing | None
    cases: Sequence[Case]


def read_spec(name: str, text: str) -> Spec:
    """Raises with every mistake in the file. An empty text gives the defaults."""
    table = Table(TomlFile(Document(name, clean(text))))
    table.one_of("format", [1])
    choices = _choices(table.table("choices"))
    answer = _answer(table, choices)
    given = table.text("given")
    spec = Spec(
        title=table.get("title", str) or "",
        source=table.get("source", str) or "",
        topic=table.get("topic", str) or "",
        level=table.get("level", str) or "",
        statement=table.get("statement", str) or "",
        explanation=table.get("explanation", str) or "",
        index_base=table.one_of("index_base", [0, 1]),
        division=table.one_of("division", DIVISIONS) or "real",
        given=[given] if given else [],
        key=_key(table, choices[answer] if answer else {}),
        choices=choices,
        answer=answer,
        watch=[fold(variable.string).strip() for variable in table.texts("watch")],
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


def _choices(table: Table) -> dict[str, Fills]:
    return {fold(label): _choice(table.table(label)) for label in table}


def _choice(table: Table) -> Fills:
    table.describe_keys('空欄の記号（a、"ア" など）')
    return {
        label: Answer(label, _stripped(text), table.key_place(spelling))
        for spelling in table
        if (label := parse_label(spelling)) and (text := table.text(spelling)) is not None
    }


def _stripped(text: Text) -> Text:
    start = len(text) - len(text.string.lstrip())
    return Text(text.pieces_between(start, max(start, len(text.string.rstrip()))))


def _answer(table: Table, choices: Mapping[str, Fills]) -> str | None:
    answer = table.get("answer", str)
    if answer is None or fold(answer) in choices:
        return answer and fold(answer)
    table.refuse("answer", f"[choices] にある選択肢の記号（{'、'.join(choices) or '今は一つもありません'}）")
    return None


def _key(table: Table, right_choice: Fills) -> Fills:
    text = table.text("key")
    try:
        key = parse_fills(text) if text else {}
    except PseudoError as error:
        table.mistakes += error.diagnostics
        return {}
    for label, answer in key.items():
        if label in right_choice and right_choice[label].text.string.split() != answer.text.string.split():
            table.mistakes.append(Diagnostic("problem.two-keys", table.key_place("key"), label=label))
    return {**key, **right_choice}


def _reference(table: Table) -> str | None:
    name = table.get("reference", str)
    if name is not None and (Path(name).name != name or "\\" in name or not name.endswith(".py")):
        table.refuse("reference", "同じフォルダにある Python ファイルの名前（○○.py）")
    return name
