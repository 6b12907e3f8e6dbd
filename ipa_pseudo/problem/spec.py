"""The problem file: what the exam says in prose. A new key is one field of `Spec` and one line of `read_spec`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from ..diagnostics import Diagnostic, Document, PseudoError
from ..source import Answer, Fills, Phrase, Text, clean, fold, parse_fills, parse_label
from .cases import Case, read_case
from .claims import Claim, is_claim, read_claim
from .drawing import Drawing, read_drawing
from .generation import InputSpec, read_input_spec
from .table import Table
from .toml import TomlFile

Division = Literal["real", "integer"]
DIVISIONS: tuple[Division, ...] = ("real", "integer")


class Spec(NamedTuple):
    text: str
    """The file itself."""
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
    claims: Mapping[str, Claim]
    """The choices of a question without blanks."""
    answer: str | None
    watch: Sequence[str]
    by_value: Sequence[str]
    equivalent: Mapping[str, Sequence[str]]
    """By label, variants of the key that are known to be right too."""
    inputs: InputSpec | None
    reference: str | None
    drawing: Drawing | None
    cases: Sequence[Case]

    def choice_text(self, label: str) -> str:
        """A choice on one line."""
        if label in self.claims:
            return self.claims[label].text
        answers = {
            blank: " ".join(each.text.string.replace("\n", "; ").split()) for blank, each in self.choices[label].items()
        }
        return "  ".join(f"{blank}: {text}" if len(answers) > 1 else text for blank, text in answers.items())


def read_spec(name: str, text: str) -> Spec:
    """Raises with every mistake in the file. An empty text gives the defaults."""
    table = Table(TomlFile(Document(name, clean(text))))
    table.one_of("format", [1])
    choices, claims = _choices(table)
    answer = _answer(table, [*choices, *claims])
    key = _key(table, choices.get(answer or "", {}))
    given = table.text("given")
    spec = Spec(
        text=text,
        title=table.get("title", str) or "",
        source=table.get("source", str) or "",
        topic=table.get("topic", str) or "",
        level=table.get("level", str) or "",
        statement=table.get("statement", str) or "",
        explanation=table.get("explanation", str) or "",
        index_base=table.one_of("index_base", [0, 1]),
        division=table.one_of("division", DIVISIONS) or "real",
        given=[given] if given else [],
        key=key,
        choices=choices,
        claims=claims,
        answer=answer or _choice_that_is(key, choices),
        watch=[fold(variable.string).strip() for variable in table.texts("watch")],
        by_value=_by_value(table, key),
        equivalent=_equivalent(table.table("equivalent")),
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


def _choices(top: Table) -> tuple[dict[str, Fills], dict[str, Claim]]:
    table, question = top.table("choices"), read_case(0, top.table("question"), is_part=True)
    choices = {label: table.table(label) for label in table}
    if any(map(is_claim, choices.values())):
        return {}, {fold(label): read_claim(question, choice, label, table) for label, choice in choices.items()}
    return {fold(label): _choice(choice) for label, choice in choices.items()}, {}


def _by_value(table: Table, key: Fills) -> list[str]:
    labels = [parse_label(text.string) or text.string for text in table.texts("by_value")]
    if not set(labels) <= key.keys():
        table.refuse("by_value", f"正解のある空欄の記号（{'、'.join(key) or '今は一つもありません'}）の並び")
    return labels


def _equivalent(table: Table) -> dict[str, list[str]]:
    return {parse_label(label) or label: [text.string for text in table.texts(label)] for label in table}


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


def _answer(table: Table, choices: Sequence[str]) -> str | None:
    answer = table.get("answer", str)
    if answer is None or fold(answer) in choices:
        return answer and fold(answer)
    table.refuse("answer", f"[choices] にある選択肢の記号（{'、'.join(choices) or '今は一つもありません'}）")
    return None


def _choice_that_is(key: Fills, choices: Mapping[str, Fills]) -> str | None:
    """`answer` must stand above every table, so choices that are pasted at the end of a file do without it."""

    def words(fills: Fills) -> dict[str, list[str]]:
        return {label: answer.text.string.split() for label, answer in fills.items()}

    return next((label for label, choice in choices.items() if key and words(choice) == words(key)), None)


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
