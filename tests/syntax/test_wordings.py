"""Every row of the tables of wordings, and every built-in function, does what its example says."""

import pytest

from ipa_pseudo.engine import Inputs, Program
from ipa_pseudo.runtime import Op, literal
from ipa_pseudo.source import Text
from ipa_pseudo.syntax import parse, vocabulary_of
from ipa_pseudo.syntax.wordings import FAMILIES

ROWS = [pytest.param(row, id=f"{family}: {row.example}") for family, rows in FAMILIES.items() for row in rows]


def result_of(code):
    outcome = Program(Text.typed("", "")).run(Inputs(code=[code], stdin="7"))
    return outcome.error.code if outcome.error else outcome.output.rstrip("\n") or literal(outcome.values[0])


@pytest.mark.parametrize("row", ROWS)
def test_a_row(row):
    code = Text.typed("example", row.example)
    assert result_of(code) == row.gives
    assert any(word.row is row for word in parse(code, vocabulary_of([code]), allows_values=True).words)


@pytest.mark.parametrize("op", [op for op in Op if op.called], ids=str)
def test_a_built_in_by_each_of_its_names(op):
    first, *others = op.called.names.split()
    used = next(name for name in (first, *others) if f"{name}(" in op.called.example)
    for name in (first, *others):
        assert result_of(Text.typed("example", op.called.example.replace(f"{used}(", f"{name}("))) == "true"


def test_no_operation_is_another_under_a_second_name():
    assert len(Op) == len(Op.__members__)
