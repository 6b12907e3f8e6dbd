"""The shipped problems, laid out in many ways, must read back as the same problems."""

import re

import pytest

from ipa_pseudo.problem import Choices, load_problem, texts_of
from ipa_pseudo.problem.files import shipped_problems
from ipa_pseudo.reading import parts_of, read_question

from .layouts import any_layout, laid_out

PROBLEMS = [each for each in map(load_problem, shipped_problems()) if isinstance(each.question, Choices)]


def squeezed(text):
    """Brackets round a letter stay in the program where they do no harm."""
    return re.sub(r"[\s○()（）]", "", text)


def programs(problem):
    """With each choice in its blanks."""
    return [squeezed(problem.filled(each.fills)[0].string) for each in problem.question.choices.values()]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("problem", PROBLEMS, ids=lambda problem: problem.name)
def test_a_problem_reads_back(problem, seed):
    text, names = laid_out(problem, **any_layout(problem, seed))
    parts = parts_of(text)
    read = read_question("pasted", parts).problem
    assert {label: texts_of(each.fills) for label, each in read.question.choices.items()} == {
        names[label]: texts_of(each.fills) for label, each in problem.question.choices.items()
    }
    assert programs(read) == programs(problem)
    assert read.question.answer == names[problem.question.answer]
    assert squeezed(parts.statement) == squeezed(problem.spec.statement.replace("`", ""))
