"""What is asked of a problem, whoever asks."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..engine import DEFAULT_MAX_STEPS, Inputs
from ..problem import Problem
from ..source import Answer, Fills, Text, emptied, parse_fills, parse_label, with_answer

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


def fills_of(answers: Answers, *, empty_deletes: bool = False) -> Fills:
    """Deletions that are typed one by one add up, and together replace those of a file before them."""
    fills: dict[str, Answer] = {}
    typed: dict[str, Answer] = {}
    for each in filter(None, answers):
        if isinstance(each, str):
            fills.pop(each, None)
            typed.pop(each, None)
            if empty_deletes and (deletion := emptied(each)):
                fills = with_answer(fills, deletion)
                typed[deletion.label] = fills[deletion.label]
        elif isinstance(each, Answer):
            typed = with_answer(typed, each)
            fills[each.label] = typed[each.label]
        else:
            fills |= parse_fills(each, empty_deletes=empty_deletes)
    return fills
