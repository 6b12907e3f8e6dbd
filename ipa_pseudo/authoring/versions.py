"""One problem in several versions: on fresh inputs, or else with its choices in other orders, or else as it is."""

from collections.abc import Sequence
from itertools import cycle, islice
from typing import Literal, NamedTuple

from ..problem import Problem
from ..problem.generation.dice import Dice
from ..varying.chance import seeded
from ..varying.retelling import retold
from ..varying.shuffling import can_shuffle, shuffled

Way = Literal["inputs", "reworded", "choices", "fixed-order", "same"]
WAYS: dict[Way, str] = {
    "inputs": "A版は元のままで、ほかの版は入力の値を変え、正解と解説（選択式なら選択肢も）を作り直しました",
    "reworded": "版ごとに入力を変え、問題文と解説を自動で書き直しました",  # only in records
    "choices": "版ごとに選択肢の順を変えました",
    "fixed-order": "どの版も同じです（文中の記号や位置が選択肢を指すおそれがあり、順を変えられません）",
    "same": "どの版も同じです（選択肢がなく、問題文と難しさを保ったまま入力を変えることもできません）",
}
UNVARIED: tuple[Way, ...] = ("fixed-order", "same")


class Varied(NamedTuple):
    way: Way
    problems: Sequence[Problem]


def vary(problem: Problem, count: int, seed: int, *, shuffle_only: bool = False) -> Varied:
    """The first is the teacher's own. No right letter comes again until all have been used."""
    dice = seeded("versions", problem.name, seed)
    if not shuffle_only and (problems := retold(problem, count, seed)):
        are_movable = problem.question.choices and all(map(can_shuffle, problems))
        return Varied("inputs", _with_other_letters(problems, dice) if are_movable else problems)
    if not problem.question.choices:
        return Varied("same", [problem] * count)
    if len(problem.question.choices) < 2 or not can_shuffle(problem):
        return Varied("fixed-order", [problem] * count)
    return Varied("choices", _with_other_letters([problem] * count, dice))


def _with_other_letters(problems: Sequence[Problem], dice: Dice) -> list[Problem]:
    first, *others = problems
    labels = list(first.question.choices)
    taken = _right_or_first(first)
    letters = [taken, *dice.shuffled([label for label in labels if label != taken])]
    versions = [first]
    for problem, letter in zip(others, islice(cycle(letters), 1, None), strict=False):
        right = _right_or_first(problem)
        order = dice.shuffled([label for label in labels if label != right])
        order.insert(labels.index(letter), right)
        versions.append(shuffled(problem, order))
    return versions


def _right_or_first(problem: Problem) -> str:
    return problem.question.answer or next(iter(problem.question.choices))
