"""Verdicts, blame and explanations."""

import json
from functools import cache

import pytest

from ipa_pseudo.diagnostics import PseudoError, display_width
from ipa_pseudo.judge import Judge, spelling
from ipa_pseudo.problem import Problem, load_problem
from ipa_pseudo.source import Answer

KNIGHT = {"ウ": "i が m×n", "エ": "i+1", "オ": "v+dv[j]", "カ": "h+dh[j]", "キ": "board[v][h] ← 0"}


@cache
def shipped(name):
    return Judge(load_problem(name))


def judged(judge, answers):
    return judge.judge({label: Answer.typed(label, text) for label, text in answers.items()})


def made(listing, problem_file):
    return Judge(Problem.from_texts("toi", listing, problem_file))


def at_fault(verdict):
    return {label: mark for label, mark in verdict.blanks.items() if mark != "correct"}


def test_the_key_is_correct_and_no_alternative():
    verdict = judged(shipped("knight"), KNIGHT | {"エ": "ｉ ＋ １"})
    assert (verdict.verdict, verdict.headline) == ("correct", "正解")


@pytest.mark.parametrize(
    ("label", "text"),
    [("ウ", "i ≧ m×n"), ("ウ", "n*m = i"), ("エ", "1+i"), ("キ", "board[v, h] <- 0"), ("キ", "board [v] [h] ← 0")],
)
def test_other_words_for_the_same_thing(label, text):
    verdict = judged(shipped("knight"), KNIGHT | {label: text})
    assert (verdict.headline, verdict.alternatives) == ("正解（別解）", [label])
    assert verdict.inputs_tried > len(shipped("knight").problem.spec.cases)


@pytest.mark.parametrize(
    ("label", "text"),
    [("ウ", "i が 12"), ("オ", "v+dh[j]"), ("オ", "v+dv[j+1]"), ("オ", "dv[j+1]"), ("キ", "board[h][v] ← 0")],
)
def test_only_the_blank_at_fault_is_blamed(label, text):
    verdict = judged(shipped("knight"), KNIGHT | {"エ": "1+i", label: text})
    assert (verdict.verdict, at_fault(verdict)) == ("wrong", {label: "wrong"})


def test_the_smallest_input_and_the_first_step_that_differs():
    example = judged(shipped("knight"), KNIGHT | {"ウ": "i が 12"}).counterexample
    assert (example.input, example.expected, example.actual) == ("M=1, N=1", "1", "解答がありません")
    assert (example.divergence.line, example.divergence.values) == (6, [("条件", "真", "偽")])


def test_a_wrong_argument_is_shown_at_the_call():
    divergence = judged(shipped("knight"), KNIGHT | {"エ": "i+2"}).counterexample.divergence
    assert (divergence.line, divergence.values) == (11, [("i", "2", "3")])


def test_blanks_left_out():
    verdict = judged(shipped("knight"), {"エ": "1+i"})
    assert (verdict.verdict, at_fault(verdict)) == ("incomplete", dict.fromkeys("ウオカキ", "unanswered"))
    assert judged(shipped("knight"), {"エ": "i"}).verdict == "wrong"


@pytest.mark.parametrize(
    "answers", [{"エ": "i +"}, {"エ": "k+1"}, {"ク": "1"}, {"エ": "i+1 // 2"}, {"キ": "board[v][h] = 0"}]
)
def test_what_cannot_be_read_is_invalid(answers):
    verdict = judged(shipped("knight"), KNIGHT | answers)
    assert (verdict.verdict, at_fault(verdict)) == ("invalid", dict.fromkeys(answers, "invalid"))
    assert verdict.mistakes


def test_nothing_gives_away_the_key():
    told = json.dumps(judged(shipped("knight"), {"エ": "i+2"}).to_json(), ensure_ascii=False)
    assert "[ オ ]" in told
    assert "dv[j]" not in told


def test_table_entries_are_judged_by_value():
    moves = shipped("knight-moves")
    assert judged(moves, {"ア": "1+1", "イ": "−2"}).verdict == "correct"
    verdict = judged(moves, {"ア": "2", "イ": "2"})
    assert (verdict.verdict, at_fault(verdict)) == ("wrong", {"イ": "wrong"})


def test_a_wrong_value_is_wrong_even_if_no_output_shows_it():
    judge = made("print(t[1])", 'given = "大域: t ← {1, [ a ]}"\nkey = "a = 5"\nby_value = ["a"]')
    assert [judged(judge, {"a": text}).verdict for text in ("2 + 3", "6")] == ["correct", "wrong"]


def test_line_edits_are_one_set():
    padded = shipped("knight-padded")
    key = {label: answer.text.string for label, answer in padded.problem.spec.key.items()}
    assert judged(padded, key).verdict == "correct"
    verdict = judged(padded, key | {"32行目": "search( 1, 4, 4 )"})
    assert at_fault(verdict) == {"32行目": "wrong"}
    assert judged(padded, {}).blanks == {"行の変更": "unanswered"}


HALVE = "○f(n)\n  [ a ]\n    n ← n − 2\n  [ b ]\n  return n"
HALVE_KEY = "key = '''\na = while (n ＞ 1)\nb = endwhile\n'''\n[[cases]]\neval = ['f(7)']"


def test_answers_that_are_readable_only_together_are_wrong():
    verdict = judged(made(HALVE, HALVE_KEY), {"a": "if (n ＞ 1)", "b": "endif"})
    assert (verdict.verdict, at_fault(verdict)) == ("wrong", {"a": "wrong", "b": "wrong"})


def test_a_consistent_alternative_is_correct():
    judge = made("x ← [ a ]\nprint(x ＋ [ b ])", "key = '''\na = 1\nb = 2\n'''")
    assert judged(judge, {"a": "2", "b": "1"}).verdict == "correct"


def test_an_answer_may_take_twenty_times_the_keys_steps():
    judge = made("for (i を 1 から [ a ] まで)\nendfor\nprint(1)", "key = 'a = 20000'")
    assert [judged(judge, {"a": passes}).verdict for passes in ("400000", "400001")] == ["correct", "wrong"]


@pytest.mark.parametrize(
    ("answer", "symptom"),
    [
        ("for (i を 3 から 1 まで 1 ずつ減らす); print(i); endfor", "order"),
        ("print(1); print(2)", "cut-short"),
        ("print(1); print(2); print(3); print(4)", "too-long"),
        ("print(1, 2, 3)", "line-breaks"),
        ("while (true); endwhile", "endless"),
        ("print(1 ÷ 0)", "error"),
        ("print(7)", "output"),
    ],
)
def test_symptoms(answer, symptom):
    judge = made("[ a ]", "key = 'a = for (i を 1 から 3 まで); print(i); endfor'")
    assert judged(judge, {"a": answer}).counterexample.symptom == symptom


def test_watched_variables_are_part_of_the_behaviour():
    listing = "x ← [ a ]\nx ← x × 0\nprint(x)"
    assert judged(made(listing, "key = 'a = 1'"), {"a": "2"}).verdict == "correct"
    example = judged(made(listing, "key = 'a = 1'\nwatch = ['x']"), {"a": "2"}).counterexample
    assert (example.symptom, example.actual) == ("watch", "0\nx: 2 → 0")


@pytest.mark.parametrize(
    ("problem_file", "code"),
    [
        ("", "judge.no-key"),
        ("key = 'a = 1'\nwatch = ['x']", "judge.unknown-watch"),
        ("key = 'a = 1 ÷ 0'\n[[cases]]\neval = ['f()']", "judge.broken-key"),
    ],
)
def test_a_problem_that_cannot_be_judged_is_refused(problem_file, code):
    with pytest.raises(PseudoError) as refusal:
        made("○f()\n  return [ a ]", problem_file)
    assert refusal.value.diagnostics[0].code == code


COUNTING = "○f(n)\n  s ← 0\n  for (i を 1 から n まで)\n    s ← s ＋ i  // α\n  endfor\n  print(n)\n  return s"


@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    [
        ("eval = ['f(4)']", "value = '10'", "value = '6'"),
        ("eval = ['f(4)']", "output = '4'", "output = '10'"),
        ("eval = ['f(4)']", "executed = { 'α' = 4 }", "executed = { 'α' = 5 }"),
        ("value = '6'", "eval = ['f(3)']", "eval = ['f(2)']"),
    ],
)
def test_choices_without_blanks(question, right, wrong):
    problem = Problem.from_texts("toi", COUNTING, f"[question]\n{question}\n[choices.a]\n{wrong}\n[choices.b]\n{right}")
    assert [Judge(problem).judge_choice(label).verdict for label in "ab"] == ["wrong", "correct"]


def test_a_wrong_result_is_told_the_right_one():
    problem = Problem.from_texts("toi", COUNTING, "[question]\neval = ['f(100)']\n[choices.a]\nvalue = '1'")
    assert Judge(problem).judge_choice("a").counterexample.expected == "5050"


def test_spelling_never_merges_different_answers():
    assert spelling("ｉ が ｍ × ｎ") == spelling("iがm*n")
    assert len({spelling(text) for text in ("a b", "ab", "x < -1", "x <- 1", '"a b"', '"ab"', "a[i]", "a [i]")}) == 8


def test_the_command(cli):
    wrong = cli("check", "knight", "--fill", "オ=v+dh[j]")
    assert (wrong.status, wrong.out.splitlines()[0]) == (1, "× 不正解")
    assert max(map(display_width, wrong.out.splitlines())) <= 80
    assert "v+dv[j]" not in wrong.out
    assert "v+dv[j]" in cli("check", "knight", "--fill", "オ=v+dh[j]", "--reveal").out
    right = cli("check", "knight", "--json")
    assert (right.status, right.json["verdict"], right.json["counterexample"]) == (0, "correct", None)


def test_all_choices(cli, tmp_path):
    (tmp_path / "toi.pseudo").write_text("print([ a ])", encoding="utf-8")
    (tmp_path / "toi.toml").write_text("answer = 'y'\n[choices.x]\na = '1'\n[choices.y]\na = '2'", encoding="utf-8")
    reply = cli("check", "toi.pseudo", "--all-choices", "--json")
    assert (reply.status, reply.json["correct"]) == (0, ["y"])
    assert reply.json["choices"]["x"]["counterexample"]["actual"] == "1"
    assert cli("check", "toi.pseudo", "--choice", "z").status == 2


def test_a_choice_may_claim_a_bit_pattern():
    choices = "[choices.a]\nvalue = '00000100'\n[choices.b]\nvalue = '00000010'"
    problem = Problem.from_texts("toi", "8ビット型: x ← 00000010", f"[question]\neval = ['x << 1']\n{choices}")
    assert [Judge(problem).judge_choice(label).verdict for label in "ab"] == ["correct", "wrong"]


@pytest.mark.parametrize(
    ("label", "text", "marked"),
    [
        ("エ", "i +", "i +"),
        ("カ", "h +", "h +"),
        ("エ", "(i + 1", "("),
        ("エ", "i + 1)", ")"),
        ("オ", "v + dv[j", "["),
        ("ウ", "i が", "i が"),
        ("キ", "board[v][h] ←", "←"),
    ],
)
def test_an_error_in_an_answer_points_into_it(label, text, marked):
    place = judged(shipped("knight"), KNIGHT | {label: text}).mistakes[0].place
    assert (place.blank, place.document.text, place.text) == (label, text, marked)


def test_a_block_that_does_not_close_does_not_name_the_keys_word():
    verdict = judged(made(HALVE, HALVE_KEY), {"a": "if (n ＞ 1)"})
    assert verdict.verdict == "invalid"
    assert "endwhile" not in str(verdict.to_json())


def test_only_the_latest_attempts_are_kept(monkeypatch):
    monkeypatch.setattr("ipa_pseudo.judge.judge.KEPT_ATTEMPTS", 2)
    judge = made("print([ a ])", 'key = "a = 0"')

    def attempt(text):
        return judge.attempt({"a": Answer.typed("a", text)})

    first, second, third = map(attempt, "123")
    assert attempt("2") is second
    assert attempt("3") is third
    assert attempt("1") is not first


def test_a_wrong_answer_is_parsed_once(monkeypatch):
    judge, program, parsed = made("x ← [ a ]\nprint(x)", 'key = "a = 0"'), Problem.program, []
    monkeypatch.setattr(Problem, "program", lambda *arguments: parsed.append(arguments) or program(*arguments))
    assert judged(judge, {"a": "1"}).counterexample.divergence.line == 1
    assert len(parsed) == 1
