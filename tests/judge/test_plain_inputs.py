import pytest

from ipa_pseudo.engine import Inputs, Program
from ipa_pseudo.judge import Counterexample
from ipa_pseudo.judge.plain_inputs import plain_input
from ipa_pseudo.source import Text

GIVEN = """\
class Cell
  整数型: val
  ○Cell(整数型: v)
    val ← v
endclass
○Cell: makeList(整数型の配列: values)
  return Cell(valuesの要素数)
○整数型の配列: twice(整数型: v)
  return {v, v}
○整数型: drive(整数型: v)
  return f(Cell(v))
○整数型: known(整数型: v)
  return v
"""
KEY = Program(Text.typed("q", "○整数型: f(Cell: c)\n  return known(c.val + 40)\n"), [Text.typed("given", GIVEN)])


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("f(makeList({3, 1}))", "f({3, 1})"),
        ("xs={1}, twice(f(makeList(xs)))", "xs={1}, f(xs)"),
        ("f(makeList(twice(2)))", "f({2, 2})"),
        ("head=makeList({3}), known(1)", "head={3}, known(1)"),
        ("known(drive(2))", "known(2)"),  # not the key's 42
        ("xs={1}, drive(xs)", "xs={1}"),
        ('f("makeList(1)")', 'f("makeList(1)")'),
        ("標準入力 ) ( a", "標準入力 ) ( a"),
    ],
)
def test_a_helper_is_shown_as_the_values_that_it_stands_for(written, shown):
    assert plain_input(Counterexample(Inputs(arguments={"xs": [1]}), written, "", "", "value"), KEY) == shown
