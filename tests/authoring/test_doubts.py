"""What each command tells of a verdict that is not sure, and of inputs that were worked out."""

import tomllib
from pathlib import Path

import pytest
from openpyxl import load_workbook

LISTING = """\
○整数型: fee(整数型: age)
  if ([ a ])
    return 0
  elseif (age ≠ age)
    return [ b ]
  endif
  return 500
"""
KEY = "key = '''\na = age ≧ 60\nb = 1\n'''\n"
YOUNG = '[inputs]\nage = "1..9"\neval = ["fee(age)"]\n'
SOUND = LISTING.replace("age ≠ age", "age ＜ 6")


def problem(toml=KEY, listing=LISTING):
    Path("q.pseudo").write_text(listing, encoding="utf-8")
    Path("q.toml").write_text(toml, encoding="utf-8")


def check(cli, a, b):
    return cli("check", "q", "--fill", f"a={a}", "--fill", f"b={b}")


def grade(cli, sheet, *options):
    Path("class.csv").write_text(sheet, encoding="utf-8")
    return cli("grade", "q", "class.csv", *options)


def test_an_undecided_answer_is_not_a_success(cli):
    problem()
    checked, practised = check(cli, "age ≧ 60", "2"), cli("practice", "q", stdin="age ≧ 60\n2\n")
    for reply in (checked, practised):
        assert reply.status == 1
        assert "？ 判定できません" in reply.out
        assert "注意: b の行は、どの入力でも実行されなかった" in reply.out


def test_check_tells_of_a_made_up_input_and_of_every_input(cli):
    problem()
    assert "自動で作ったものです。前提: age は" in check(cli, "age ＞ 60", "1").out
    assert "全て試しました" not in check(cli, "60 ≦ age", "1").out
    problem(KEY + YOUNG)
    assert "全て試しました" in check(cli, "60 ≦ age", "1").out


def test_grade_leaves_to_the_teacher_what_no_given_input_decides(cli):
    problem(KEY + '[[cases]]\neval = ["fee(70)"]\n[[cases]]\neval = ["fee(20)"]')
    sheet = "ID,a,b\n1,60 ≦ age,1\n2,age ＞ 60,1\n3,age ＜ 60,1\n4,age ≧ 60,2\n5,age ＜ 60,2\n"
    reply = grade(cli, sheet, "--json", "-o", "out.xlsx").json
    assert [(row["verdict"], row["score"]) for row in reply["rows"]] == [
        ("correct", 2),
        ("undecided", 1),
        ("wrong", 1),
        ("undecided", 1),
        ("wrong", 0),
    ]
    made_up, never_ran = reply["review"]
    assert (made_up["rows"], never_ran["rows"]) == ([3], [5, 6])
    assert "fee(60)" in made_up["reason"]
    assert "実行されなかった" in never_ran["reason"]
    assert [cell.value for cell in load_workbook("out.xlsx")["空欄別"][2]][2:6] == [2, 2, 1, 0]
    assert "3 人に要確認" in grade(cli, sheet).out


@pytest.mark.parametrize("sheet", ["ID,解答\n1,A\n2,B\n3,C\n", "ID,a,b\n1,A,A\n2,B,B\n3,C,C\n"])
def test_a_printed_wrong_choice_stays_wrong(cli, sheet):
    rows = {"A": ("age ≧ 60", 1), "B": ("age ＞ 60", 1), "C": ("age ≧ 60", 2)}
    problem('answer = "A"\n' + "".join(f'[choices.{at}]\na = "{a}"\nb = "{b}"\n' for at, (a, b) in rows.items()))
    reply = grade(cli, sheet, "--json").json
    assert ([row["verdict"] for row in reply["rows"]], reply["review"]) == (["correct", "wrong", "wrong"], [])
    assert cli("check", "q", "--all-choices").status == 1


def test_weak_inputs_are_a_caution_in_grade_and_export_and_no_list_of_equivalents(cli):
    problem(KEY + YOUNG.replace("1..9", "100..9000"), SOUND)
    caution = "a は、正解を少し変えた解答も同じ動きをしました"
    assert f"注意: {caution}" in grade(cli, "ID,a,b\n1,age ＞ 60,1\n").out
    assert f"注意: 問1: {caution}" in cli("export", "q", "-o", "out.html").out
    assert caution in Path("out-key.html").read_text(encoding="utf-8")
    assert "b の行は、どの入力でも実行されなかった" in Path("out-key.html").read_text(encoding="utf-8")
    assert caution not in Path("out.html").read_text(encoding="utf-8")
    reply = cli("verify", "q")
    assert (reply.status, "ほとんど見分けられません" in reply.out, "[equivalent]" in reply.out) == (1, True, False)


@pytest.mark.parametrize(
    ("listing", "key", "words"),
    [
        (LISTING, KEY, "b の行は、どの入力でも実行されなかった"),
        (
            "○f(整数型: n)\n  整数型: x ← [ a ]\n",
            'key = "a = n ＋ 1"',
            "a を変えても、出力、戻り値、変数のどれも変わらない",
        ),
    ],
)
def test_verify_fails_for_a_blank_that_cannot_be_judged(cli, listing, key, words):
    problem(key, listing)
    reply = cli("verify", "q")
    assert (reply.status, words in reply.out, "[equivalent]" in reply.out) == (1, True, False)


def test_a_key_alone_is_enough_to_verify_suggest_and_export(cli):
    problem(KEY, SOUND)
    reply = cli("verify", "q")
    assert (reply.status, "入力を自動で作りました" in reply.out, "全ての行を実行" in reply.out) == (0, True, True)
    assert len(cli("suggest", "q", "--json").json["choices"]) == 4
    assert cli("export", "q", "-o", "out.html", "--json").json["warnings"] == []
    assert "自動で作った入力" in Path("out-key.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("parameters", "result", "drafted"),
    [
        ("整数型: age", "age ≧ 60", {"age": "1..66"}),
        ("整数型: n, 整数型の配列: d", "d[n] ＞ d[1]", {"n": "dの要素数"}),
        ("整数型の配列: d, 整数型: pos", "d[pos] ＞ 2", {"pos": "1..dの要素数"}),
        ("整数型の配列: d, 整数型: x", "d[x] ＞ 2", {"where": "x ≦ dの要素数"}),
        ("整数型の配列: d", "d[2] ＞ d[1]", {"where": "dの要素数 ≧ 2"}),
        ("整数型: x, 整数型: y", "1 ÷ (x － y) ＞ 0", {"where": "x ≠ y"}),
        ("整数型の二次元配列: g", "g[1, 1] ＞ 2", {"eval": ["f(g)"]}),
        ("文字列型: s, 文字型: c, 論理型: p", "p かつ s ＝ c", {"p": [False, True]}),
        ("実数型: x, 8ビット型: bits", "x ＞ 2.5", {"bits": "8ビット型"}),
    ],
)
def test_new_drafts_inputs_on_which_the_key_runs(cli, parameters, result, drafted):
    Path("done.txt").write_text(f"○論理型: f({parameters})\n  return 《{result}》\n", encoding="utf-8")
    cli("new", "q", "--from", "done.txt")
    table = tomllib.loads(Path("q.toml").read_text(encoding="utf-8"))["inputs"]
    assert {name: table.get(name) for name in drafted} == drafted
    assert cli("verify", "q", "--json").json["problems"][0]["checks"]["inputs"]
