"""A question that asks for a value, in each command; and what `suggest` offers."""

import csv
import json
from datetime import datetime
from pathlib import Path

import pytest
from openpyxl import Workbook

from ipa_pseudo.authoring.suggest import suggest
from ipa_pseudo.cli import main
from ipa_pseudo.problem import load_problem
from ipa_pseudo.problem.saving import make_problem

TOTAL = """\
○整数型: total(整数型: n)
  整数型: s ← 0
  整数型: i
  for (i を 1 から n まで 1 ずつ増やす)
    if (i ＞ 2)
      s ← s ＋ i  /* α */
    endif
  endfor
  return s
"""
CALL = '[question]\neval = ["total(7)"]\n'
COUNT = 'answer = "5"\n' + CALL + 'ask = "executed"\nat = { line = "α" }\n'


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    write("q.pseudo", TOTAL)
    write("q.toml", COUNT)

    def run(*arguments):
        capsys.readouterr()
        status, output = main(arguments), capsys.readouterr().out
        return status, json.loads(output) if "--json" in arguments else output

    return run


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")


def test_check_takes_the_value_and_verify_holds_the_answer_against_the_run(cli):
    assert [cli("check", "q", "--value", text)[0] for text in ("５回", "4", "2+3")] == [0, 1, 1]
    assert cli("check", "q", "--reveal", "--json")[1]["key"] == {"答え": "5 回"}
    assert cli("verify", "q")[0] == 0
    write("q.toml", COUNT.replace('"5"', "4"))
    assert cli("verify", "q", "--json")[1]["problems"][0]["checks"]["answer"] is False


def test_the_worksheet_has_a_box_and_only_the_key_has_the_value(cli):
    assert cli("export", "q", "-o", "w")[0] == 0
    sheet, key = (Path(name).read_text(encoding="utf-8") for name in ("w.html", "w-key.html"))
    assert '<th>答え</th><td class="unit">回</td>' in sheet
    assert ("5 回" in sheet, "5 回" in key, "〔トレース〕" in key) == (False, True, True)


@pytest.mark.parametrize(
    ("code", "cells"),
    [
        ("total(7)", {25: "○", 25.5: "×", "２５": "○", "'25": "○", "=20+5": "？", "total(7)": "？", None: "－"}),
        ("{1, 2}", {"1, 2": "○", "1 2": "○", 12: "？", "2, 1": "×", datetime(2026, 1, 2): "？"}),
        ('"0101"', {"0101": "○", 101: "？", 110: "×"}),
        ("1 ＜ 2", {True: "○", "真": "○", False: "×"}),
    ],
)
def test_values_are_graded_as_a_workbook_stores_them(cli, code, cells):
    write("q.toml", f"[question]\neval = ['{code}']\n")
    book = Workbook()
    for row in [["学籍番号", "答え"], *([f"s{number}", cell] for number, cell in enumerate(cells))]:
        book.active.append(row)
    book.save("class.xlsx")
    cli("grade", "q", "class.xlsx", "-o", "marks.csv")
    rows = csv.DictReader(Path("marks.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [{"要確認": "？", "未解答": "－"}.get(row["解答 判定"], row["解答 判定"]) for row in rows] == list(
        cells.values()
    )


@pytest.mark.parametrize(
    ("sentence", "right"),
    [
        ("total(7) の戻り値を答えよ。", "25"),
        ("関数 total を total(7) として呼び出すと、戻り値は [   ] となる。", "25"),
        ("total(7) を呼び出したとき、α の行は何回実行されるか。", "5回"),
        ("total(7) を呼び出したとき、α の行を2回目に実行した直後の i と s の値を答えよ。", "4, 7"),
    ],
)
def test_a_pasted_question_needs_no_choices(cli, sentence, right):
    write("toi.txt", f"問1 {sentence}\n\n〔プログラム〕\n{TOTAL}")
    verdicts = [cli("check", "toi.txt", "--value", text, "--json")[1]["verdict"] for text in (right, "1")]
    assert verdicts == ["correct", "wrong"]


def test_a_pasted_question_with_two_readings_is_not_judged(cli):
    write("toi.txt", f"問1 total(7) を呼び出したとき、4行目は何回実行されるか。\n\n〔プログラム〕\n{TOTAL}")
    status, reply = cli("check", "toi.txt", "--value", "7", "--json")
    assert (status, reply["verdict"]) == (2, None)
    assert "最後の判定" in reply["reading"]["assumptions"][0]


@pytest.mark.parametrize(
    ("toml", "right"), [(COUNT, "5 回"), ("answer = 25\n" + CALL + 'ask = "value"\nunit = "点"\n', "25 点")]
)
def test_suggested_results_are_pasted_below_the_question(cli, toml, right):
    write("q.toml", toml)
    write("q.toml", toml + cli("suggest", "q")[1])
    assert cli("verify", "q")[0] == 0
    question = load_problem("q").question
    assert question.answer_text == right
    assert [label for label, choice in question.choices.items() if not choice.slip] == [question.answer]
    assert len(question.choices) == 4


def test_suggested_results_follow_those_that_the_problem_has(cli):
    toml = CALL + '[choices]\n"ア" = { value = "25", text = "二十五" }\n"イ" = { value = "18" }\n'
    write("q.toml", toml)
    write("q.toml", toml + cli("suggest", "q", "--count", "2")[1])
    assert len({choice.part.value.string for choice in load_problem("q").question.choices.values()}) == 4
    assert cli("verify", "q")[0] == 0


def test_a_wrong_choice_that_crashes_only_on_larger_inputs_is_passed_over():
    listing = """\
○整数型: f(整数型の配列: data, 整数型: k)
  整数型: i, s ← 0
  for (i を 1 から dataの要素数 まで 1 ずつ増やす)
    s ← s ＋ [ a ]
  endfor
  return s
"""
    inputs = {"data": {"length": "2..4", "of": "1..9"}, "k": "1..6", "eval": ["f(data, k)"]}
    problem = make_problem("q", listing, key="a = data[i] × k", inputs=inputs)
    assert all("data[i]" in choice.answers["a"] for choice in suggest(problem, 4))
