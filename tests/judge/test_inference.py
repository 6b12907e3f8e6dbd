"""Verdicts on problems that have no `[inputs]`."""

import pytest

from ipa_pseudo.diagnostics import PseudoError
from ipa_pseudo.engine import Inputs
from ipa_pseudo.judge import Judge
from ipa_pseudo.problem.saving import make_problem
from ipa_pseudo.source import Answer, Text

COUNT = """○整数型: count(整数型の配列: ages)
  整数型: i, n ← 0
  for (i を 1 から agesの要素数 まで 1 ずつ増やす)
    if ([ a ])
      n ← n ＋ 1
    endif
  endfor
  return n"""
SHELF = """大域: 整数型の配列: shelf ← {0, 0, 0, 0, 0, 0, 0, 0}
大域: 整数型: top ← 0
○put(整数型: x)
  top ← top ＋ 1
  shelf[top] ← x
○整数型: take()
  top ← top − 1
  return [ a ]"""


def judge(listing, key, *calls, **keys):
    cases = [{"eval": [call] if isinstance(call, str) else call} for call in calls]
    return Judge(make_problem("p", listing, key={"a": key}, **{"cases": cases, **keys}))


def verdict(judge, answer):
    return judge.judge({"a": Answer.typed("a", answer)})


def kinds(found):
    return [caution.kind for caution in found.cautions]


def test_a_boundary_is_found_and_shrunk():
    example = verdict(judge(COUNT, "ages[i] が 18 以上", "count({5, 40, 33})"), "ages[i] ＞ 18").counterexample
    assert (example.input, example.expected, example.actual) == ("count({18})", "1", "0")
    assert "自動で作った" in example.inferred
    assert example.divergence.line == 4


def test_a_number_in_the_answer_is_reached():
    example = verdict(judge(COUNT, "ages[i] ≧ 18", "count({5, 40})"), "ages[i] ≧ 18 かつ ages[i] ≠ 731").counterexample
    assert example.input == "count({731})"


def test_a_fault_on_a_case_is_not_called_made_up():
    assert verdict(judge(COUNT, "ages[i] ≧ 18", "count({5, 40})"), "true").counterexample.inferred is None


def test_a_comparison_is_brought_to_equality():
    listing = "○論理型: fits(整数型: w, 整数型: h)\n  return [ a ]"
    found = verdict(judge(listing, "3 × w ＋ 7 × h ≦ 4001", "fits(300, 410)"), "3 × w ＋ 7 × h ＜ 4001")
    assert found.verdict == "wrong"


@pytest.mark.parametrize(
    ("statement", "call", "answer", "is_legal_always"),
    [
        ("配列 x は昇順に整列されている。", "f({2, 9}, 2)", "min(x) × n", True),
        ("配列 x を昇順に整列して返す。", "f({2, 9}, 2)", "min(x) × n", False),
        ("", "f({2, 4, 7, 8, 9}, 5)", "min(x) × n", True),
        ("", "f({4, 2, 7}, 3)", "x[1] × xの要素数", True),
        ("x の要素は 0 と 1 だけである。", "f({1, 0}, 2)", "x[1] × x[1] × n", True),
        ("x の要素は，10 より大きい整数である。", "f({30, 20}, 2)", "max(x[1], 11) × n", True),
        ("", "f({30, 20}, 2)", "max(x[1], 11) × n", False),
        ("配列 x の要素数は 2 以上である。", "f({30, 20}, 2)", "x[1] × max(n, 2)", True),
    ],
)
def test_inputs_stay_legal(statement, call, answer, is_legal_always):
    listing = "○整数型: f(整数型の配列: x, 整数型: n)\n  return [ a ]"
    found = verdict(judge(listing, "x[1] × n", call, statement=statement), answer)
    assert found.verdict == ("correct" if is_legal_always else "wrong")


def test_the_types_are_enough():
    assert verdict(judge(COUNT, "ages[i] ≧ 18"), "ages[i] ≧ 19").counterexample.input == "count({18})"


def test_an_object_cannot_be_made_from_its_type():
    with pytest.raises(PseudoError, match="入力"):
        judge("○整数型: f(Stack: p)\n  return [ a ]", "p.peek()")


def test_the_data_in_given_is_varied():
    given = "function doubled(v)\n  return {v[1] × 2, v[2] × 2}\nendfunction\n大域: pair ← doubled({3, 8})"
    problem = judge("○整数型: f()\n  return [ a ]", "max(pair)", "f()", given=given)
    example = verdict(problem, "pair[2]").counterexample
    assert example.input == "大域: pair ← doubled({2, 1}), f()"
    assert problem.trials.key.run(example.inputs).values == [4]


def test_calls_are_tried_in_sequence():
    problem = judge(SHELF, "shelf[top ＋ 1]", ["put(4)", "take()"])
    assert verdict(problem, "shelf[1]").verdict == "wrong"
    assert verdict(problem, "shelf[1 ＋ top]").verdict == "correct"


def test_the_same_inputs_every_time():
    one, other = ([find.row for find in judge(COUNT, "ages[i] ≧ 18").trials.search.finds] for _ in range(2))
    assert one == other
    assert len(one) > 100


def test_a_made_up_input_can_be_run_as_shown():
    problem = judge(COUNT, "ages[i] ≧ 18", "count({5, 40})")
    example = verdict(problem, "ages[i] ＞ 18").counterexample
    assert problem.trials.key.run(Inputs(code=[Text.typed("-e", example.input)])).values == [1]


def test_a_result_in_a_global_is_compared():
    listing = "大域: 整数型: total ← 0\n○add(整数型: x)\n  整数型: t ← [ a ]\n  total ← total ＋ t × t"
    problem = judge(listing, "x", "add(3)")
    assert verdict(problem, "x ＋ 1").counterexample.expected == "total: 9"
    assert verdict(problem, "−x").verdict == "correct"


def test_scratch_at_the_top_level_may_differ():
    listing = "整数型: t, s ← 0\nfor (i を 1 から 3 まで)\n  t ← [ a ]\n  s ← s ＋ t × t\nendfor"
    problem = judge(listing, "i ＋ 1")
    assert [verdict(problem, answer).verdict for answer in ("−i − 1", "i")] == ["correct", "wrong"]


def test_an_argument_is_compared_even_beside_a_value():
    listing = "○整数型: bump(整数型の配列: x)\n  x[1] ← [ a ]\n  return xの要素数"
    example = verdict(judge(listing, "x[1] ＋ 1", "bump({4, 5})"), "x[1]").counterexample
    assert example.actual.splitlines()[-1] == "引数 x: {4, 5}"


def test_a_list_is_compared_by_its_structure():
    listing = (
        "大域: ListElement: head\n○add(整数型: x)\n  ListElement: p ← ListElement(x)\n  p.next ← [ a ]\n  head ← p"
    )
    assert verdict(judge(listing, "head", "add(1)"), "未定義の値").verdict == "wrong"


@pytest.mark.parametrize(
    ("listing", "kind"),
    [
        ("○f()\n  整数型: x ← [ a ]", "nothing-observed"),
        ("○整数型: f()\n  if (false)\n    return [ a ]\n  endif\n  return 0", "never-ran"),
    ],
)
def test_agreement_that_shows_nothing_is_not_correct(listing, kind):
    found = verdict(judge(listing, "1", "f()"), "99")
    assert (found.verdict, found.blanks, kinds(found)) == ("undecided", {"a": "undecided"}, [kind])


def test_weak_inputs_bring_a_caution():
    def found(ages):
        inputs = {"x": {"length": "1..9", "of": ages}, "eval": ["count(x)"]}
        return verdict(judge(COUNT, "ages[i] ≧ 18", inputs=inputs), "18 ≦ ages[i]")

    assert kinds(found([3, 4, 50])) == ["few-inputs"]
    assert kinds(found("16..20")) == []
    assert not found("16..20").is_exhaustive


def test_a_small_table_is_exhaustive():
    inputs = {"x": {"length": "1..2", "of": [3, 50]}, "eval": ["count(x)"]}
    found = verdict(judge(COUNT, "ages[i] ≧ 18", inputs=inputs), "ages[i] ＝ 50")
    assert (found.verdict, found.is_exhaustive, found.cautions) == ("correct", True, [])


def test_a_table_is_sampled_near_the_numbers_of_the_answer():
    inputs = {"x": {"length": "1..2", "of": "0..100000"}, "eval": ["count(x)"]}
    found = verdict(judge(COUNT, "ages[i] ≧ 18", inputs=inputs), "ages[i] ≧ 18 かつ ages[i] ≠ 73191")
    assert (found.verdict, found.counterexample.inferred) == ("wrong", None)


def test_words_before_a_name_describe_it_whatever_follows():
    listing = "○整数型: f(整数型の配列: p, 整数型の配列: q)\n  return [ a ]"
    problem = judge(listing, "p[1] ＋ q[1]", statement="昇順に整列された二つの配列 p，q の先頭の和を返す。")
    assert verdict(problem, "min(p) ＋ min(q)").verdict == "correct"


def test_a_number_that_is_kept_between_calls_is_a_result():
    listing = "大域: 整数型: left ← 9, times ← 0\n○整数型: use(整数型: x)\n  [ a ]\n  return left"
    problem = judge(listing, "left ← left − x; times ← times ＋ 1", "use(2)")
    assert verdict(problem, "left ← left − x").counterexample.expected.splitlines()[-1] == "times: 1"


def test_each_variable_that_the_top_level_goes_on_from_is_a_result():
    problem = judge("整数型: x ← 3, y ← 8, w\n[ a ]", "w ← x; x ← y; y ← w")
    assert verdict(problem, "w ← x; y ← w; x ← y").verdict == "wrong"
    assert verdict(problem, "w ← y; y ← x; x ← w").verdict == "correct"


def test_a_slip_that_is_shown_to_be_harmless_brings_no_caution():
    listing = "○整数型: larger(整数型: x, 整数型: y)\n  if ([ a ])\n    return x\n  endif\n  return y"
    assert kinds(verdict(judge(listing, "x ＞ y"), "y ＜ x")) == []


@pytest.mark.parametrize(("statement", "expected"), [("", "wrong"), ("t は正方行列である。", "correct")])
def test_a_table_is_square_only_if_something_says_so(statement, expected):
    listing = "○整数型: width(整数型の二次元配列: t)\n  return [ a ]"
    assert verdict(judge(listing, "tの列数", statement=statement), "tの行数").verdict == expected


@pytest.mark.parametrize(("statement", "expected"), [("", "correct"), ("k は 0 以上の整数である。", "wrong")])
def test_a_starting_value_is_varied_only_if_the_statement_gives_it_a_range(statement, expected):
    listing = "○整数型: shifted(整数型: n, 整数型: k)\n  return [ a ]"
    assert verdict(judge(listing, "n ＋ k", "shifted(5, 1)", statement=statement), "n ＋ 1").verdict == expected


@pytest.mark.parametrize("declared", ["文字型の配列", "文字列型"])
def test_signs_are_tried_and_kept_to_those_that_the_statement_allows(declared):
    listing = f"○論理型: opens({declared}: s)\n  return [ a ]"
    own = judge(listing, 's[1] ＝ "("', statement='s は "(" と ")" だけから成る。')
    assert [verdict(own, each).verdict for each in ('s[1] ≠ ")"', "false", "true")] == ["correct", "wrong", "wrong"]
    assert verdict(judge(listing, 's[1] ＝ "("'), "false").verdict == "wrong"


def test_a_table_in_the_statement_is_the_example_of_its_type():
    listing = "○整数型: far(整数型の二次元配列: roads)\n  return [ a ]"
    statement = "道は {{1, 2}, {2, 3}, {1, 4}} のように表す。地図は対称である。"
    assert verdict(judge(listing, "roads[3, 2]", statement=statement), "roads[3, 1]").verdict == "wrong"


def test_a_box_shows_how_far_a_phrase_reaches():
    own = judge("○実数型: f(整数型: n)\n  return 1 ＋ [ a ]", "(n の正の平方根)", "f(4)")
    assert [verdict(own, each).verdict for each in ("n の正の平方根", "0 ＋ n の正の平方根")] == ["correct", "invalid"]
