"""Filling in the trace table: the right answers are the trace's own, and nothing else gives them away."""

from collections import Counter
from functools import cache

import pytest

from ipa_pseudo.diagnostics import PseudoError
from ipa_pseudo.problem import Problem, load_problem
from ipa_pseudo.problem.problem import SHIPPED
from ipa_pseudo.study import RunRequest
from ipa_pseudo.study.judging import Examiner
from ipa_pseudo.study.predicting import exercise_of
from ipa_pseudo.study.tabulating import Tabulator
from ipa_pseudo.study.varying import fresh_question
from ipa_pseudo.trace import Selection
from ipa_pseudo.trace.snapshots import changed_elements, text_of

NAMES = sorted(path.stem for path in SHIPPED.glob("*.toml"))


@cache
def shipped(name):
    return exercise_of(Examiner(load_problem(name)), 1)


def own(listing, problem_file=None, seed=1):
    return exercise_of(Examiner(Problem.from_texts("toi", listing, problem_file)), seed)


def right(prediction):
    return prediction.offers[prediction.right].text


def stored_in(row, following):
    """What the table shows of a step's result: in its row, or for a `return` in the next."""
    if following and following.kind == "return" and row.text.startswith("return"):
        return [text_of(following.result)]
    changes = (changed_elements(old, row.variables[name]) for name, old in row.changed.items())
    found = [text_of(value) for change in changes for _, value in change]
    return found or [text_of(value) for value in row.variables.values()]  # it stored what was there already


@pytest.mark.parametrize("name", NAMES)
def test_the_right_answers_are_those_of_the_trace_table(name):
    exercise = shipped(name)
    tabulator = Tabulator(RunRequest(load_problem(name), inputs=exercise.inputs, reveal=True))
    table = tabulator.excerpt(Selection(max_rows=5000), exercise.rows[-1].step + 400)[1].trace.rows
    assert exercise.rows == [row for row in table if row.line][: len(exercise.rows)]
    assert len(exercise.rows) <= 60 and exercise.predictions and not exercise.tells_answer
    for prediction in exercise.predictions:
        row, *later = table[prediction.step - 1 :]
        assert prediction.clause == f"{row.line}行目 {row.text}"
        assert len({offer.text for offer in prediction.offers}) == len(prediction.offers) > 1
        if prediction.kind == "line":
            following = next((each for each in later if each.depth == row.depth), None)
            is_end = following is None or following.kind == "return" or following.line is None
            ends = ("呼出し元へ戻る", "プログラムの終わり")
            assert right(prediction) in (ends if is_end else [f"{following.line}行目 {following.text}"])
        else:
            value = right(prediction).partition("(")[0]  # an object is known by its number
            shown = stored_in(row, next(iter(later), None))
            assert any(value == text or (text[0] in "#{" and value in text) for text in shown), prediction


def test_the_right_value_is_at_every_place_about_as_often():
    values = [each for name in NAMES for each in shipped(name).predictions if len(each.offers) == 4]
    places = Counter(each.right for each in values)
    assert all(0.15 < places[place] / len(values) < 0.35 for place in range(4))


def test_a_condition_offers_the_same_lines_whichever_way_it_goes():
    for name in NAMES:
        lines = {(each.clause, tuple(each.offers)) for each in shipped(name).predictions if each.kind == "line"}
        assert len(lines) == len(dict(lines))


def test_a_counted_loop_is_asked_about_once_at_its_last_pass_or_its_exit():
    listing = "for (i を 1 から 3 まで 1 ずつ増やす)\n  print(i)\nendfor\nprint(0)\n"
    asked = {tuple((each.step, each.reason) for each in own(listing, seed=seed).predictions) for seed in range(8)}
    assert asked == {
        ((5, "i は 3 になり、終わりの値 3 を上回っていません。2行目へ進みます。"),),
        ((7, "i は 4 になり、終わりの値 3 を上回りました。4行目へ進みます。"),),
    }


def test_a_slip_is_explained_with_the_values():
    listing = "a ← {4, 9}\ni ← 2\nif (i ≦ 2 かつ a[i] が 5 より小さい)\n  i ← 0\nendif\nx ← a[i] ÷ 2 の余り\n"
    branch, store = own(listing).predictions
    assert branch.reason == "i = 2、a[2] = 9 なので、条件は (2 ≦ 2) かつ (9 ＜ 5) で、偽です。6行目へ進みます。"
    assert store.reason == "i = 2、a[2] = 9 なので、x に入る値は 9 ÷ 2 の余り ＝ 1 です。"
    assert ("4", "余りを商と取り違えると、この値になります。") in store.offers


@pytest.mark.parametrize(
    ("listing", "answers"),
    [
        ("a ← {1, 7}\na[a[1]] ← a[1] ＋ 1", ["2"]),
        ("a ← {1, 7}\na[1] と a[2] の値を入れ替える", ["7"]),
        ("a ← {1}\nx ← 4\naの末尾 に x × 2 を追加する", ["8"]),
        ("x ← 7\n整数型: y ← x ÷ 2 の商", ["3"]),
        ("x ← 1\ndo\n  x ← x × 3\nwhile (x ＜ 4)", ["3", "3行目 x ← x × 3", "9", "プログラムの終わり"]),
        ("○整数型: f(整数型: n)\n  return n × 2\n\n○main()\n  x ← f(3)\n  y ← f(x) ＋ 1", ["6", "12", "13"]),
        ("x ← 2\nwhile (true)\n  x ← x × x\n  break\nendwhile", ["4"]),
    ],
)
def test_what_is_asked(listing, answers):
    assert list(map(right, own(listing).predictions)) == answers


def test_an_endless_run_is_traced_part_of_the_way_and_a_failing_one_to_its_error():
    endless = own("x ← 1\nwhile (x ＞ 0)\n  x ← x ＋ 2\nendwhile")
    assert (len(endless.rows), endless.is_whole) == (60, False)
    assert own("x ← 2\nx ← x − 2\nx ← 1 ÷ x").outcome.error.kind == "zero-division"


def test_the_run_that_is_asked_about_is_traced_only_on_request():
    examiner = Examiner(load_problem("bottles"))
    assert len({exercise_of(examiner, seed).input for seed in range(3)}) == 3
    asked = exercise_of(examiner, 1, on_question=True)
    assert (asked.input, asked.tells_answer, asked.ending) == ("countDrinks(23)", True, ["実行結果: 34"])
    sole = own("x ← 2\nx ← x × 3\nprint(x)", '[choices]\n"ア" = { output = "6" }\n"イ" = { output = "5" }')
    assert sole.tells_answer


def test_a_made_up_input_is_told_as_it_is_run():
    listing = "○整数型: f(整数型: n)\n  if (n ＞ 2)\n    return n × 2\n  endif\n  return 0"
    exercises = [own(listing, '[[cases]]\neval = ["f(50)"]', seed) for seed in range(4)]
    assert len({each.input for each in exercises}) > 1
    assert all(each.input == each.rows[0].text for each in exercises)
    printed = "整数型: n ← 5\nif (n ＞ 2)\n  n ← n × 2\nendif\nprint(n)"
    assert {own(printed, seed=seed).rows[0].variables["n"] for seed in range(4)} == {5}


def test_a_fresh_question_is_traced():
    fresh = fresh_question(load_problem("streak"), 1)
    assert exercise_of(Examiner(fresh), 1, on_question=True).predictions


@pytest.mark.parametrize(("listing", "code"), [('print("a")', "nothing-to-ask"), ("x ← [ a ]", "no-key")])
def test_a_program_that_cannot_be_traced_says_why(listing, code):
    with pytest.raises(PseudoError) as raised:
        own(listing)
    assert raised.value.diagnostics[0].code == f"predict.{code}"
