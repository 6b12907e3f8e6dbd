"""What the key of a quiz shows: one table of every version's answers, and a solution for each version that differs."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from ...problem import VALUE, item_of
from ...trace import markdown_cell
from ..allotting import WHOLE
from ..quiz import Quiz
from ..versions import WAYS
from .solution import Solution, solution_of


class KeyRow(NamedTuple):
    title: str
    points: Decimal
    answers: list[str]
    """By version. Empty where the problem has no key."""


class Solved(NamedTuple):
    number: int
    version: str
    """Empty if it holds for all."""
    note: str
    solution: Solution

    @property
    def title(self) -> str:
        return f"問{self.number}" + (f"（{self.version}版）" if self.version else "")


def solve(quiz: Quiz) -> list[Solved]:
    """Choices in another order need no second solution."""
    solved = []
    for at, way in enumerate(quiz.ways or [None] * len(quiz.problems)):
        note = f"{WAYS[way]}。" if way else ""
        note += "ほかの版の正解は、正解一覧にあります。" * (way == "choices")
        for label, problems in quiz.versions if way == "inputs" else quiz.versions[:1]:
            is_own = way in ("inputs", "choices")
            solution = solution_of(problems[at])
            solved.append(
                Solved(at + 1, label * is_own, note, solution if label == quiz.versions[0].label else _brief(solution))
            )
    return solved


def _brief(solution: Solution) -> Solution:
    """A fresh question's explanation is a trace and its slips, and the key has a trace of its own."""
    choices = solution.question.choices.items()
    slips = (f"- **{label}**: {markdown_cell(choice.slip)}" for label, choice in choices if choice.slip)
    return solution._replace(explanation="\n".join(slips))


def key_rows(quiz: Quiz, solved: Sequence[Solved]) -> Iterator[KeyRow]:
    for (at, item), points in quiz.points.items():
        solutions = [each.solution for each in solved if each.number == at + 1]
        if quiz.problems[at].question.choices:
            answers = [version.problems[at].question.answer or "" for version in quiz.versions]
        else:
            answers = [_answer(each, item) for each in solutions] * (len(quiz.versions) // len(solutions))
        yield KeyRow(f"問{at + 1}" + f" {item}" * (item != WHOLE), points, answers)


def _answer(solution: Solution, item: str) -> str:
    own = {label: text for label, text in solution.answers.items() if item_of(label) == item}
    if item == WHOLE:
        return solution.answers.get(VALUE, "")
    return "\n".join(text if label == item else f"{label} = {text}" for label, text in own.items())
