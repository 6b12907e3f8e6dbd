import io
import re
import sys

import pytest

from ipa_pseudo.cli import main
from ipa_pseudo.problem import load_problem, shipped_problems

KNIGHT = ["i が m×n", "i+1", "v+dv[j]", "h+dh[j]", "board[v][h] ← 0"]
TWICE = "○整数型: twice(整数型: x)\n  [ a ]\n"
CASES = '[[cases]]\neval = ["twice(3)"]\n'
CHOICES = 'answer = "イ"\n[choices."ア"]\na = "return x"\n[choices."イ"]\na = "return x × 2"\n' + CASES
CLAIMS = 'answer = "イ"\n[question]\neval = ["twice(21)"]\n[choices."ア"]\nvalue = "41"\n[choices."イ"]\nvalue = "42"\n'


@pytest.fixture
def practice(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("IPA_RUN_DEBUG", "1")

    def call(problem, *lines, encoding="utf-8"):
        if not isinstance(problem, str):
            for suffix, text in zip(("pseudo", "toml"), problem, strict=True):
                (tmp_path / f"toi.{suffix}").write_text(text, encoding="utf-8")
            problem = "toi"
        typed = "".join(f"{line}\r\n" for line in lines).encode(encoding)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed)))
        status = main(["practice", problem])
        return status, "".join(capsys.readouterr())

    return call


@pytest.mark.parametrize("name", shipped_problems())
def test_a_shipped_problem_is_set_without_its_explanation(practice, name):
    status, shown = practice(name)
    spec = load_problem(name).spec
    assert status == 1
    assert spec.statement.strip() in shown
    assert spec.explanation.strip() not in shown


def test_neither_the_key_nor_the_shipped_fill_is_shown_until_asked_for(practice):
    _, shown = practice("knight", "i が 12", "", "", "", "", ":l", ":q")
    assert shown.count("search( [ エ ], [ オ ], [ カ ] )") >= 2
    assert [answer for answer in KNIGHT if answer in shown] == []
    status, shown = practice("knight", "：Ａ")
    assert status == 1
    assert all(text in shown for text in (*KNIGHT, "バックトラック"))


def test_only_wrong_and_skipped_answers_are_asked_again(practice):
    status, shown = practice("knight", "n*m = i", "i+2", "", *KNIGHT[3:], *KNIGHT[1:3], "y")
    assert status == 0
    assert [shown.count(f"{label}> ") for label in "ウエオカキ"] == [1, 2, 2, 1, 1]
    assert shown.index("× 不正解") < shown.index("○ 正解（別解）") < shown.index("バックトラック")


def test_answers_may_come_in_shift_jis(practice):
    status, shown = practice("knight", *KNIGHT, encoding="cp932")
    assert status == 0
    assert "バックトラック" not in shown


def test_a_line_edit_that_cannot_be_read_is_asked_again(practice):
    edits = [
        "20行目 = for( v を 3 から m+2 まで 1 ずつ増やす )",
        "for( h を 3 から n+2 まで 1 ずつ増やす )",
        "21行目 = for( h を 3 から n+2 まで 1 ずつ増やす )",
        "32行目 = search( 1, 3, 3 )",
        "削除 = 2, 3, 16, 17",
    ]
    status, shown = practice("knight-padded", *edits, "")
    assert status == 0
    assert shown.count("行の変更として読み取れません") == 1


def test_line_edits_are_kept_or_asked_again_as_one_set(practice):
    problem = "○整数型: twice(整数型: x)\n  x ← x\n  return [ a ]\n", 'key = "a = x\\n2行目 = x ← 2 × x"\n' + CASES
    status, shown = practice(problem, "0", "2行目 = x ← x", "", "0", "2行目 = x ← x + x", "", "x")
    assert status == 0
    assert (shown.count("a> "), shown.count("変更> ")) == (3, 4)


@pytest.mark.parametrize("sign", ["\\", "￥"])
def test_an_answer_may_have_several_lines(practice, sign):
    assert practice((TWICE, 'key = "a = return x × 2"\n' + CASES), f"x ← x + x {sign}", "return x")[0] == 0


def test_a_choice_is_picked_or_the_answer_is_written(practice):
    status, shown = practice((TWICE, CHOICES), "ン", "ｱ", "い")
    assert status == 0
    assert shown.index("そのような選択肢はありません") < shown.index("× 不正解") < shown.index("○ 正解")
    assert practice((TWICE, CHOICES), "", "return x + x")[0] == 0


def test_a_wrong_choice_of_result_shows_what_the_run_gave(practice):
    status, shown = practice((TWICE.replace("[ a ]", "return x × 2"), CLAIMS), "", "ア", "イ")
    assert status == 0
    assert "× 不正解" in shown
    assert "ここで 42 を返します。" in shown
    assert '-e "twice(21)" --from 1' in shown


def test_no_file_is_read_for_answers_or_written(practice, tmp_path):
    (tmp_path / "toi.fill").write_text("壊れた解答", encoding="utf-8")
    assert practice((TWICE, CHOICES), "イ")[0] == 0
    assert sorted(path.name for path in tmp_path.iterdir()) == ["toi.fill", "toi.pseudo", "toi.toml"]
    assert (tmp_path / "toi.fill").read_text(encoding="utf-8") == "壊れた解答"


def test_a_problem_without_a_key_is_refused_before_anything_is_asked(practice):
    status, shown = practice((TWICE, ""))
    assert status == 2
    assert "a> " not in shown


def test_an_interruption_ends_quietly(practice, monkeypatch):
    def interrupted(prompt):
        raise KeyboardInterrupt

    monkeypatch.setattr("ipa_pseudo.cli.commands.practice.asker", lambda terminal: interrupted)
    status, shown = practice("knight")
    assert (status, shown.splitlines()[-1]) == (130, "中断しました。")


def test_the_drill_knows_what_practice_has_solved(cli):
    held_back = "空欄の問題から始まります"
    assert held_back in cli("drill", "--fresh", "streak", stdin="n\n").out
    answer = load_problem("streak").question.answer
    assert cli("practice", "streak", stdin=f"{answer}\nn\n").status == 0
    assert "第 1 問（もう一問）" in cli("drill", "--fresh", "streak", stdin=":q\n").out


@pytest.mark.parametrize("obstacle", ["data", "data/attempts.json"])
def test_a_record_that_cannot_be_kept_changes_nothing(cli, tmp_path, obstacle):
    (tmp_path / obstacle).parent.mkdir(exist_ok=True)
    (tmp_path / obstacle).write_text("damaged")
    reply = cli("practice", "stock-report", stdin="エ\nイ\nn\n")
    assert (tmp_path / obstacle).read_text() == "damaged"
    (tmp_path / obstacle).unlink()
    assert reply == cli("practice", "stock-report", stdin="エ\nイ\nn\n")


def test_a_counterexample_shows_output_as_it_is_printed(cli):
    assert re.search(r"\* 10,8,7 +\| 14,8,7", cli("check", "stock-report", "--choice", "エ").out)
