"""The problems that a sheet covers, and what each asks for."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...judge import Judge
from ...problem import Choice, Problem, item_of
from ...source import fold, parse_label
from ..allotting import Item

WHOLE = "解答"  # the label of a column that answers a whole problem: a choice, or the text of a fill-in file


class Question(NamedTuple):
    problem: Problem
    judge: Judge
    labels: Sequence[str]
    printed_number: int | None = None
    """Known from the record of a quiz."""

    @classmethod
    def of(cls, problem: Problem) -> "Question":
        return cls(problem, Judge(problem), problem.items if problem.question.takes_written_answers else [])

    @property
    def name(self) -> str:
        return self.problem.name

    @property
    def choices(self) -> Mapping[str, Choice]:
        return self.problem.question.choices

    @property
    def is_whole(self) -> bool:
        """Whether one cell can hold a choice or a value, which is right or wrong as a whole."""
        return bool(self.choices or self.judge.values)

    def asks(self, label: str) -> bool:
        return label == WHOLE or item_of(label) in self.labels


def own_number(question: Question) -> int | None:
    """The one on the worksheet, or else that of a problem that is called just `q2`, `toi2` or `問2`."""
    if question.printed_number:
        return question.printed_number
    found = re.fullmatch(r"(?:q|toi|mondai|問題?)[-_]?(\d+)", fold(question.name), re.IGNORECASE)
    return int(found[1]) if found else None


def numbers(questions: Sequence[Question]) -> list[int]:
    """As a sheet's headings are read: by the problems' own names, or else by their order."""
    own = [number for number in map(own_number, questions) if number is not None]
    return own if len(set(own)) == len(questions) else list(range(1, len(questions) + 1))


def item_key(questions: Sequence[Question], item: Item) -> str:
    """Stays the same when the problems are put in another order."""
    return f"{questions[item[0]].name}:{item[1]}"


def item_title(questions: Sequence[Question], item: Item) -> str:
    """`問2 a`, as the worksheet has it."""
    return f"問{numbers(questions)[item[0]]}" + f" {item[1]}" * (item[1] != WHOLE)


def named_targets(text: str, questions: Sequence[Question]) -> list[tuple[int, str | None]]:
    """What an option means by `ウ`, `knight:ウ` or `knight`: positions in `questions`, each with its label if any."""
    name, _, spelled = text.replace("：", ":").strip().rpartition(":")
    label = parse_label(spelled) or spelled
    found: list[tuple[int, str | None]] = [
        (at, label) for at, each in enumerate(questions) if name in ("", each.name) and each.asks(label)
    ]
    return found or [(at, None) for at, each in enumerate(questions) if each.name == text.strip()]
