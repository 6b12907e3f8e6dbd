"""Small programs as a teacher would bring them: a listing and one call."""

import re

import pytest

from ipa_pseudo.engine import Inputs
from ipa_pseudo.problem import load_problem
from ipa_pseudo.problem.saving import make_problem
from ipa_pseudo.source import Text
from ipa_pseudo.varying import fresh_questions, question_on
from ipa_pseudo.varying.choices import chosen_run
from ipa_pseudo.varying.misreadings import Misreadings
from ipa_pseudo.varying.sheet import Sheet

DIGITS = """\
○整数型: digits(整数型: n)
  整数型: s ← 0
  while (n ＞ 0)
    s ← s ＋ n mod 10
    n ← n ÷ 10 の商
  endwhile
  return s
"""
FACTORIAL = """\
○整数型: fact(整数型: n)
  整数型: r
  if (n ＝ 0)
    return 1
  endif
  r ← n × fact(n － 1)
  return r
"""
DIAGONAL = """\
○整数型: diagonal(整数型の二次元配列: m)
  整数型: i, s ← 0
  for (i を 1 から mの行数 まで 1 ずつ増やす)
    s ← s ＋ m[i, i]
  endfor
  return s
"""
LONG = """\
○整数型: mix(整数型: n)
  整数型: i
  for (i を 1 から 200 まで 1 ずつ増やす)
    n ← (3 × n ＋ i) mod 17
  endfor
  return n
"""
HALVES = DIGITS.replace("10 の商", "2").replace("mod 10", "mod 7")


def fresh(listing, call, count, ask=None):
    return fresh_questions(make_problem("toi", listing, cases=[{"eval": [call]}]), count, 1, ask)


def on_call(listing, call, ask=None):
    return question_on(make_problem("toi", listing), Inputs(code=[Text.typed("-e", call)]), ask)


def test_a_declaration_is_never_counted():
    for question in fresh(FACTORIAL, "fact(4)", 3, "count"):
        assert not re.search("整数型: r.*α", question.listing.string)


def test_a_table_of_consecutive_numbers_is_varied():
    assert len(fresh(DIAGONAL, "diagonal({{1, 2, 3}, {4, 5, 6}, {7, 8, 9}})", 3)) == 3


def test_a_program_with_only_long_runs_is_asked_about_its_opening():
    (question,) = fresh(LONG, "mix(5)", 1)
    assert 2 <= int(re.search(r"(\d+) 回目に実行した直後", question.spec.statement)[1]) <= 24


def test_a_plain_loop_has_four_choices():
    assert len(on_call(DIGITS, "digits(4725)", "count").question.choices) == 4


def test_a_slip_in_one_test_of_a_loop_says_which():
    sheet = Sheet.as_printed(make_problem("toi", DIGITS))
    run = chosen_run(sheet, Inputs(code=[Text.typed("-e", "{digits(34), digits(56)}")]))
    (early,) = (each for each in Misreadings(sheet).met_in(run.steps) if "最後に真になる所だけ" in each.cause)
    assert early.program().run(early.inputs(run)).values[-1] == [7, 6]


@pytest.mark.parametrize(("listing", "is_stated"), [(HALVES, True), (DIGITS, False)])
def test_the_statement_says_when_a_fraction_is_dropped(listing, is_stated):
    question = on_call(listing, "digits(4725)")
    assert ("小数点以下を切り捨てる" in question.spec.statement) == is_stated


def test_new_takes_the_conventions(cli, tmp_path):
    (tmp_path / "a.txt").write_text(HALVES, encoding="utf-8")
    call = "--from", "a.txt", "--call", "digits(45)"
    assert cli("new", "toi", *call, "--division", "integer", "--index-base", "0").status == 0
    spec = load_problem(tmp_path / "toi.pseudo").spec
    assert (spec.division, spec.index_base) == ("integer", 0)
    assert "--call" in cli("new", "other", "--index-base", "0").err
