"""What a problem asks: blanks, blanks with choices, line edits, a claim about a run, or a result of one.

Every type has `key`, `choices` and `answer`, so most callers need not ask which one they hold.
"""

import re
from collections.abc import Mapping
from copy import copy
from types import MappingProxyType
from typing import NamedTuple

from ..diagnostics import Diagnostic, PseudoError
from ..runtime import show
from ..source import Answer, Fills, Text, fold, is_line_edit, parse_fills, parse_label
from .asking import COUNTS, Asking, asking_for_what_is_told, read_asking
from .cases import Case, read_case
from .claims import Claim, is_claim, read_claim
from .table import Table

LINE_EDITS = "行の変更"  # stands for all of them, since their own labels would give the key away
VALUE = "答え"  # the label under which a written value is handed in
NO_FILLS: Fills = MappingProxyType({})


class Option(NamedTuple):
    """A choice that fills blanks or edits lines."""

    fills: Fills
    slip: str = ""
    """The mistake that leads to this choice."""

    @property
    def text(self) -> str:
        """On one line."""
        answers = {label: " ".join(text.replace("\n", "; ").split()) for label, text in texts_of(self.fills).items()}
        return "  ".join(f"{label}: {text}" if len(answers) > 1 else text for label, text in answers.items())


Choice = Option | Claim


class Question:
    """By itself it asks nothing: the listing is only there to be run."""

    key: Fills = NO_FILLS
    """The answers that make the listing whole."""
    choices: Mapping[str, Choice] = MappingProxyType({})
    answer: str | None = None
    """The label of the right choice."""
    takes_written_answers = False

    @property
    def can_be_judged(self) -> bool:
        return bool(self.key or self.choices)

    @property
    def answer_text(self) -> str | None:
        """The right answer, where the key does not say it."""
        return None

    @property
    def cases(self) -> list[Case]:
        """The runs that the question itself is about."""
        return []

    def with_answer(self, label: str | None) -> "Question":
        question = copy(self)
        question.answer, question.key = label, {**self.key, **(self.choices[label].fills if label else {})}
        return question

    def case_of(self, label: str) -> Case | None:
        """The run that a choice is about; for any other label, the first choice's."""
        return None


class Blanks(Question):
    """The candidate writes an answer for each blank."""

    takes_written_answers = True

    def __init__(self, key: Fills) -> None:
        self.key = key


class LineEdits(Blanks):
    """The candidate changes whole lines, and fills the blanks if there are any."""


class Choices(Question):
    """The candidate picks an option, or writes the answers. `key` is needed only for what `answer` does not supply."""

    choices: Mapping[str, Option]
    takes_written_answers = True

    def __init__(self, options: Mapping[str, Option], answer: str | None = None, key: Fills = NO_FILLS) -> None:
        self.choices = options
        # In a file `answer` must stand above every table, so choices that are pasted at its end do without it.
        worded_as_key = (label for label, each in options.items() if key and _words(each.fills) == _words(key))
        self.answer = answer or next(worded_as_key, None)
        self.key = {**key, **options[self.answer].fills} if self.answer else key


class Claims(Question):
    """The candidate picks what a run bears out. `stated` is the part of each claim's case that the question gives."""

    choices: Mapping[str, Claim]

    def __init__(
        self, stated: Case, claims: Mapping[str, Claim], answer: str | None = None, key: Fills = NO_FILLS
    ) -> None:
        self.stated, self.choices, self.answer, self.key = stated, claims, answer, key

    @property
    def answer_text(self) -> str | None:
        return self.answer and self.choices[self.answer].text

    @property
    def cases(self) -> list[Case]:
        return [claim.completing(self.stated) for claim in self.choices.values()]

    def case_of(self, label: str) -> Case:
        return self.choices[label].completing(self.stated) if label in self.choices else self.cases[0]


class Written(Question):
    """The candidate writes what a run gives. `key` fills any blanks, and is not asked for."""

    def __init__(self, asking: Asking, stated_answer: str | None = None, key: Fills = NO_FILLS) -> None:
        self.asking, self.stated_answer, self.key = asking, stated_answer, key

    @property
    def can_be_judged(self) -> bool:
        return True

    @property
    def cases(self) -> list[Case]:
        return [self.case_of("")]

    def case_of(self, label: str) -> Case:
        return Case(inputs=self.asking.run.inputs)


def item_of(label: str) -> str:
    """What is asked for and marked: each blank alone, and all line edits as one."""
    return LINE_EDITS if is_line_edit(label) else label


def texts_of(fills: Fills) -> dict[str, str]:
    return {label: answer.text.string for label, answer in fills.items()}


def read_question(top: Table) -> Question:
    """Mistakes are left in the table."""
    table, asked, key = top.table("choices"), top.table("question"), _key(top)
    stated = read_case(0, asked, is_part=True)
    choices = {label: table.table(label) for label in table}
    if "ask" in asked or ("question" in top and not (choices or key or stated.expects_anything)):
        asking, value = read_asking(asked, stated), show(top.value("answer")) if "answer" in top else None
        if not choices:
            return Written(asking, value, key)
        # Choices were pasted below a question that had none, and its `answer` may still be the value.
        stated = stated._replace(at=None) if asking.ask in COUNTS else stated
        claims = _claims(stated, choices, table)
        spellings = {_parts(f"{value}{unit}") for unit in ("", asking.unit_shown)} if value else set()
        worded = (label for label, claim in claims.items() if _parts(claim.text) in spellings and value not in claims)
        return Claims(stated, claims, next(worded, None) or _answer(top, list(claims)), key)
    if not (choices or key or "answer" in top) and (told := asking_for_what_is_told(asked, stated)):
        return Written(*told)
    answer = _answer(top, [fold(label) for label in choices])
    if any(map(is_claim, choices.values())):
        return Claims(stated, _claims(stated, choices, table), answer, key)
    if choices:
        options = {fold(label): Option(_fills(each), each.get("slip", str) or "") for label, each in choices.items()}
        question = Choices(options, answer, key)
        top.mistakes += [
            Diagnostic("problem.two-keys", top.key_place("key"), label=label)
            for label, words in _words(key).items()
            if words != _words(question.key)[label]
        ]
        return question
    if any(map(is_line_edit, key)):
        return LineEdits(key)
    return Blanks(key) if key else Question()


def _claims(stated: Case, choices: Mapping[str, Table], table: Table) -> dict[str, Claim]:
    return {fold(label): read_claim(stated, choice, label, table) for label, choice in choices.items()}


def _parts(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[0-9.]+|[^\s0-9.,/{}\"]+", fold(text)))


def _answer(top: Table, labels: list[str]) -> str | None:
    answer = top.get("answer", str)
    if answer is None or fold(answer) in labels:
        return answer and fold(answer)
    top.refuse("answer", f"[choices] にある選択肢の記号（{'、'.join(labels) or '今は一つもありません'}）")
    return None


def _key(top: Table) -> Fills:
    if top.holds("key", dict):
        return _fills(top.table("key"))
    text = top.text("key")
    try:
        return parse_fills(text) if text else {}
    except PseudoError as error:
        top.mistakes += error.diagnostics
        return {}


def _fills(table: Table) -> Fills:
    table.describe_keys('空欄の記号（a、"ア" など）')
    return {
        label: Answer(label, _stripped(text), table.key_place(spelling))
        for spelling in table
        if (label := parse_label(spelling)) and (text := table.text(spelling)) is not None
    }


def _stripped(text: Text) -> Text:
    start = len(text) - len(text.string.lstrip())
    return Text(text.pieces_between(start, max(start, len(text.string.rstrip()))))


def _words(fills: Fills) -> dict[str, list[str]]:
    return {label: text.split() for label, text in texts_of(fills).items()}
