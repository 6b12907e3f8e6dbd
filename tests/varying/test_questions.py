import os
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from ipa_pseudo.authoring.verify import verify
from ipa_pseudo.diagnostics import PseudoError
from ipa_pseudo.engine import Inputs, Program, count_lines
from ipa_pseudo.problem import load_problem
from ipa_pseudo.problem.saving import make_problem
from ipa_pseudo.source import Text
from ipa_pseudo.varying import choices_for, fresh_question, fresh_questions

COLLATZ = """\
○整数型: collatz(整数型: n)
  整数型: count ← 0
  while (n が 1 より大きい)
    if (n mod 2 が 0 と等しい)
      n ← n ÷ 2
    else
      n ← 3 × n ＋ 1
    endif
    count ← count ＋ 1
  endwhile
  return count
"""
PASTED = """\
次のプログラム中の [ a ] に入れる正しい答えを、解答群の中から選べ。ここで、配列の要素番号は 0 から始まる。
関数 total は、配列の正の要素の合計を返す。例えば total({3, -1, 4, 2}) の戻り値は 9 である。

〔プログラム〕
○整数型: total(整数型の配列: data)
  整数型: i, sum ← 0
  for (i を 0 から dataの要素数 － 1 まで 1 ずつ増やす)
    if ([ a ])  // 空欄 a で正の要素を選ぶ
      sum ← sum ＋ data[i]
    endif
  endfor
  return sum

解答群
ア data[i] ＜ 0
イ data[i] ＞ 0
ウ i ＞ 0
"""


def call_of(question):
    return [text.string for text in question.question.stated.inputs.code]


def slips_of(choices):
    return {each["slip"].partition("、この答え")[0]: each for each in choices.values() if "slip" in each}


@pytest.fixture(scope="module")
def streaks():
    return fresh_questions(load_problem("streak"), 12, seed=5)


def test_inputs_are_distinct_and_the_right_choice_is_evenly_spread(streaks):
    assert len({tuple(call_of(each)) for each in streaks}) == 12
    assert Counter(each.question.answer for each in streaks) == dict.fromkeys("アイウエ", 3)


def test_versions_are_about_equally_long_and_reach_every_line(streaks):
    runs = [count_lines(each.program({}), each.question.stated.inputs)[1] for each in streaks]
    lengths = [sum(line.executed for line in counts) for counts in runs]
    assert min(lengths) >= 25 and max(lengths) <= 1.6 * min(lengths) and max(lengths) <= 80
    assert all(sum(not line.executed for line in counts) <= 1 for counts in runs)


def test_each_wrong_choice_names_its_slip_in_the_explanation(streaks):
    for each in streaks:
        wrong = {label: choice.slip for label, choice in each.question.choices.items() if choice.slip}
        assert set("アイウエ") - set(wrong) == {each.question.answer}
        assert all(f"- **{label}**: " in each.spec.explanation for label in wrong)
        assert "| 行 | 文 | 結果 |" in each.spec.explanation
        assert each.spec.shows_answers_of == ["streak"]


def test_a_slip_that_quotes_code_gives_its_choice_when_the_code_is_so_changed(streaks):
    checked = 0
    for each in streaks:
        for label, choice in each.question.choices.items():
            if found := re.match(r"(\d+) 行目の「(.+?)」を(?:「(.+)」と取り違える|見落とす)", choice.slip):
                rows = each.listing.string.split("\n")
                rows[int(found[1]) - 1] = rows[int(found[1]) - 1].replace(found[2], found[3] or "")
                misread = each._replace(listing=Text.typed("misread", "\n".join(rows))).with_answer(label)
                assert verify(misread).passed
                checked += 1
    assert checked >= 5


@pytest.mark.parametrize(
    ("name", "ask", "words"),
    [
        ("bottles", "value", "の戻り値"),
        ("scramble", "output", "の出力"),
        ("bottles", "count", "回数"),
        ("bottles", "state", "回目に実行した直後の"),
    ],
)
def test_it_asks_as_told(name, ask, words):
    question = fresh_question(load_problem(name), 1, ask)
    assert words in question.spec.statement
    assert not question.spec.shows_answers_of
    assert verify(question).passed


def test_the_statement_has_what_given_supplies_with_the_data_of_this_run():
    question = fresh_question(load_problem("call-board"), 3)
    assert question.spec.given[0].string in question.spec.statement
    assert not question.question.stated.inputs.settings
    assert "要素番号は 0 から始まる" in question.spec.statement


def test_data_that_the_listing_prints_is_printed_afresh():
    listing = "整数型: x ← 1\n整数型: y ← 2\n整数型: z ← 3\nx ← y\ny ← z\nz ← x\nx と y と z を出力する\n"
    questions = fresh_questions(make_problem("swap", listing), 3, seed=1)
    assert len({listing, *(each.listing.string.replace("  /* α */", "") for each in questions)}) == 4
    assert all(verify(each).passed for each in questions)


def test_a_function_of_two_results_is_asked_about_several_calls():
    listing = "○論理型: inside(整数型: x, 整数型: low, 整数型: high)\n  return (x ≧ low) and (x ＜ high)\n"
    inputs = {"x": "0..5", "low": "0..5", "high": "0..5", "eval": ["inside(x, low, high)"]}
    question = fresh_question(make_problem("inside", listing, inputs=inputs), 1)
    assert question.spec.statement.count("inside(") == 3
    assert verify(question).passed


def test_few_inputs_are_taken_in_turn_and_never_the_examples():
    cases = [{"eval": ["collatz(6)"], "value": "8"}]
    problem = make_problem("few", COLLATZ, inputs={"n": [6, 12, 13, 20, 21], "eval": ["collatz(n)"]}, cases=cases)
    calls = [call_of(each)[0] for each in fresh_questions(problem, 50, seed=1)]
    assert sorted(calls) == ["collatz(12)", "collatz(13)", "collatz(20)", "collatz(21)"]
    assert len({call_of(fresh_question(problem, seed))[0] for seed in range(4)}) == 4


def test_choices_for_an_existing_question_are_what_the_slips_give():
    problem = load_problem("tiling-calls")
    offer = choices_for(problem, problem.question.cases[0], "executed")
    assert offer.choices[offer.answer] == {"executed": {"α": 17}}
    assert slips_of(offer.choices)["条件が真になるときだけを数えると"]["executed"] == {"α": 5}


def test_a_program_that_always_fails_is_refused_with_its_error():
    with pytest.raises(PseudoError) as refusal:
        fresh_question(make_problem("broken", "整数型の配列: a ← {}\na[1] を出力する\n"), 1)
    assert refusal.value.diagnostics[0].kind == "index"


def test_a_program_that_is_not_optimised_takes_arguments():
    inputs = Inputs(code=[Text.typed("", "x ＋ 1")], arguments={"x": 1})
    assert Program(Text.typed("", ""), optimise=False).run(inputs).values == [2]


def files_in(folder):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir()}


def test_vary_writes_problems_that_pass_verify_and_overwrites_nothing(cli):
    reply = cli("vary", "bottles", "scramble", "--count", "2", "-o", "out", "--json")
    assert (reply.status, [each["made"] for each in reply.json["problems"]]) == (0, [2, 2])
    assert cli("verify", "out").status == 0
    before = files_in("out")
    again = cli("vary", "bottles", "--count", "3", "-o", "out")
    assert (again.status, files_in("out")) == (2, before)


def test_the_same_seed_gives_the_same_bytes_in_another_process(cli):
    cli("vary", "ranking", "--count", "3", "--seed", "７", "-o", "here")
    command = [sys.executable, "-m", "ipa_pseudo", "vary", "ranking", "--count=3", "--seed=7", "-o", "there"]
    environment = os.environ | {"PYTHONHASHSEED": "12345", "PYTHONPATH": str(Path(__file__).parents[2])}
    subprocess.run(command, env=environment, check=True, capture_output=True)
    assert files_in("here") == files_in("there")


def test_vary_says_how_many_exist_and_goes_on_after_a_problem_that_gives_none(cli):
    Path("hello.pseudo").write_text('"hello" を出力する\n', encoding="utf-8")
    reply = cli("vary", "hello.pseudo", "tiling-calls", "--count", "9", "-o", "out")
    made = len(files_in("out")) // 2
    assert reply.status == 1 and 0 < made < 9
    assert f"{made} 問だけ" in reply.out and "類題を作れません" in reply.err


def test_a_pasted_question_loses_its_blanks_and_its_example(cli):
    assert cli("vary", "-", "--answer", "イ", "--count", "3", "-o", "out", stdin=PASTED).status == 0
    assert cli("verify", "out").status == 0
    for name, content in files_in("out").items():
        text = content.decode()
        assert not re.search(r"空欄|\[ a \]|例えば|3, -1, 4, 2", text)
        assert ("data[i] ＞ 0" if name.endswith(".pseudo") else "要素番号は 0 から") in text


def test_blanks_without_a_key_are_refused(cli):
    Path("toi.pseudo").write_text(COLLATZ.replace("n ÷ 2", "[ a ]"), encoding="utf-8")
    assert "空欄の正解が分かりません" in cli("vary", "toi.pseudo", "-o", "out").err
    assert "空欄があります" in cli("new", "x", "--from", "toi.pseudo", "--call", "collatz(7)").err
    assert cli("vary", "toi.pseudo", "--key", "a=n ÷ 2", "-o", "out").status == 0


@pytest.mark.parametrize(("ask", "answers"), [((), ["16"]), (("--ask", "count"), ["5 回", "11 回", "16 回"])])
def test_new_asks_about_the_call_that_is_given(cli, ask, answers):
    Path("c.txt").write_text(COLLATZ, encoding="utf-8")
    assert cli("new", "toi", "--from", "c.txt", "--call", "collatz(7)", *ask).status == 0
    question = load_problem("toi")
    assert question.question.answer_text in answers
    assert "`collatz(7)`" in question.spec.statement
    assert verify(question).passed


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("--call", "collatz(7)"), "--from と一緒に"),
        (("--from", "c.txt", "--ask", "count"), "--call と一緒に"),
        (("--from", "c.txt", "--call", "colatz(7)"), "colatz"),
        (("--from", "c.txt", "--call", "collatz(7)", "--ask", "output"), "選択肢を作れません"),
    ],
)
def test_new_refuses_a_call_that_makes_no_question(cli, arguments, words):
    Path("c.txt").write_text(COLLATZ, encoding="utf-8")
    reply = cli("new", "toi", *arguments)
    assert reply.status != 0 and words in reply.err
    assert not Path("toi.toml").exists()
