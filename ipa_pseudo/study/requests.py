"""What is asked of a problem, whoever asks."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..engine import DEFAULT_MAX_STEPS, Inputs
from ..problem import Problem
from ..source import Answer, Fills, Text, parse_fills, parse_label

Answers = Sequence[Answer | Text | str | None]
"""Single answers and fill-in files, each laid over those before it. A bare label empties its blank."""


class RunRequest(NamedTuple):
    problem: Problem
    answers: Answers = ()
    """A blank that they leave borrows the key, which stays masked unless `reveal` is set."""
    inputs: Inputs = Inputs()
    max_steps: int = DEFAULT_MAX_STEPS
    reveal: bool = False
    with_counts: bool = False


def typed_answers(texts: Mapping[str, str]) -> list[Answer]:
    return [Answer.typed(parse_label(label) or label, text) for label, text in texts.items()]


def fills_of(answers: Answers) -> Fills:
    fills: dict[str, Answer] = {}
    for each in filter(None, answers):
        if isinstance(each, str):
            fills.pop(each, None)
        else:
            fills |= {each.label: each} if isinstance(each, Answer) else parse_fills(each)
    return fills
