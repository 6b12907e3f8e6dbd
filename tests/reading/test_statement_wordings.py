"""Every row of the table of wordings reads its own example, and the example is true of the program."""

import re

import pytest

from ipa_pseudo.problem import Problem, run_case
from ipa_pseudo.problem.saving import revised
from ipa_pseudo.reading.statement import Outline, read_statement
from ipa_pseudo.reading.statement.cases import case_of
from ipa_pseudo.reading.statement.tokens import skeleton_of
from ipa_pseudo.reading.statement.wordings import WORDINGS

from .listings import SUMS

PROBLEM = Problem.from_texts("sums", SUMS)


@pytest.mark.parametrize("row", WORDINGS, ids=[f"{at}-{row.says.name}" for at, row in enumerate(WORDINGS)])
def test_a_wording_reads_its_example(row):
    outline = Outline(PROBLEM)
    (sentence,) = read_statement(row.example, outline).sentences
    letters = skeleton_of(sentence.text, outline, ()).letters
    assert row.could_fit(letters)
    assert re.search(row.pattern, letters)
    assert sentence.facts
    assert not sentence.unread
    if not sentence.asks:
        problem = revised(PROBLEM, cases=[case_of([fact], {}, outline) for fact in sentence.facts])
        assert not any(run_case(problem.program({}), case) for case in problem.spec.cases)
