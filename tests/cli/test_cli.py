import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ipa_pseudo.cli.terminal import Terminal
from ipa_pseudo.diagnostics import display_width
from ipa_pseudo.problem.problem import SHIPPED

TOURS = "1 8 3\n4 11 6\n7 2 9\n10 5 12\n1 12 3\n4 9 6\n7 2 11\n10 5 8\n"
TWICE = "○整数型: twice(整数型: x)\n  return x × 2  // α\n"


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")


def test_the_knights_tour(cli):
    reply = cli("knight")
    assert (reply.status, reply.out) == (0, TOURS)
    assert "一致しました" in reply.err
    assert cli("run", "knight", "--json").json == {
        "format": 1,
        "output": TOURS,
        "values": [],
        "changes": [],
        "warnings": [],
        "error": None,
        "reference": "match",
    }


def test_a_wrong_answer_exits_1_with_the_first_difference(cli):
    reply = cli("knight", "--fill", "エ＝i+2", "--json")
    assert (reply.status, reply.json["reference"]) == (1, "mismatch")
    assert reply.json["difference"] == {"subject": "出力の 1行目", "expected": "1 8 3", "actual": "解答がありません"}


def test_an_error_in_an_answer_points_into_the_fill_file(cli):
    write("my.fill", "# 解答\nオ = v+dw[j]\n")
    error = cli("knight", "--fill", "my.fill", "--json").json["error"]
    assert [error[field] for field in ("kind", "file", "line", "column", "blank")] == ["name", "my.fill", 2, 7, "オ"]


@pytest.mark.parametrize("terminal", [False, True])
def test_a_borrowed_answer_is_shown_only_on_request(cli, terminal):
    arguments = ("knight", "--fill", "オ=", "--set", "dv={1}", "--count")
    hidden = cli(*arguments, terminal=terminal).err
    assert "借ります" in hidden and "[ オ ]" in hidden and "v+dv" not in hidden
    assert "v+dv[j]" in cli(*arguments, "--reveal", terminal=terminal).err


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["hanio"], "「hanoi」の間違い"),
        (["missing.pseudo"], "見つかりません"),
        (["x" * 5000], "見つかりません"),
        (["run"], "PROBLEM"),
        (["knight", "hanoi"], "二つ以上"),
        (["knight", "--cuont"], "「--count」の間違い"),
        (["knight", "--set", "M"], "名前=式"),
        (["knight", "--fill", "total=1"], "空欄の記号=解答"),
        (["knight", "--fill", "C:\\a.fill"], "見つかりません"),
        (["knight", "--case", "9"], "1 から 4 まで"),
        (["knight", "--max-steps", "0"], "1 以上の整数"),
        (["knight", "--division", "floor"], "real、integer"),
        (["knight", "--trust", "--no-reference"], "両方"),
        (["knight", "--given"], "値が必要"),
    ],
    ids=range(14),
)
def test_an_unusable_command_line_exits_2(cli, arguments, words):
    text, reply = cli(*arguments), cli(*arguments, "--json")
    assert (text.status, text.out, reply.status, reply.json["error"]["kind"]) == (2, "", 2, "input")
    assert words in text.err


def test_values_go_to_standard_output(cli):
    assert cli("-", "-e", "y ← 4", "-e", "-twice(y)", stdin=TWICE)[:2] == (0, "-8\n")
    assert cli("-", "-e", "y ← 4", "-e", "{y, ∞}", "--json", stdin=TWICE).json["values"] == [None, [4, "∞"]]


def test_options_override_the_problem_file(cli):
    write("a.pseudo", "t[1] ÷ 2 を出力する")
    write("a.toml", 'index_base = 1\ndivision = "real"')
    write("more.txt", "大域: t ← {1, 7}")
    assert cli("a", "--given", "more.txt").out == "0.5\n"
    assert cli("a.*", "--given", "more.txt", "--index-base", "0", "--division", "integer").out == "3\n"


def test_functions_only_run_their_cases_or_say_how_to_call(cli):
    write("a.txt", TWICE)
    assert '-e "twice(x)"' in cli("a.txt").err
    write("a.toml", '[[cases]]\neval = ["twice(1)"]\nvalue = "2"\n[[cases]]\neval = ["twice(2)"]\nvalue = "5"')
    assert cli("a.txt")[:2] == (1, "2\n4\n")
    assert cli("a.txt", "--case", "1")[:2] == (0, "2\n")
    reply = cli("a.txt", "--count", "--json").json
    assert [case["passed"] for case in reply["cases"]] == [True, False]
    assert {"line": 2, "marker": "α", "executed": 2, "true": None} in reply["counts"]


def test_empty_input_falls_back_on_the_first_case(cli):
    assert cli("hanoi", stdin="２　３\n")[:2] == (0, "-\n-\n2 1\n")
    reply = cli("hanoi")
    assert reply[:2] == (0, "4 1\n3 2\n-\n")
    assert "ケース 1 の入力" in reply.err


def test_a_solver_runs_only_if_shipped_or_trusted(cli):
    for path in SHIPPED.glob("knight.*"):
        shutil.copy(path, path.name)
    Path("knight.py").write_bytes(Path("knight.py").read_bytes().replace(b"\n", b"\r\n"))
    assert cli("knight", "--json").json["reference"] == "match"
    assert cli("knight", "--no-reference", "--json").json["reference"] == "skipped"
    write("knight.py", "open('ran', 'w').close()\ndef solve(M):\n    print('noise')\n")
    assert cli("knight", "--json").json["reference"] == "skipped"
    assert not Path("ran").exists()
    assert cli("knight", "--trust", "--json").json["reference"] == "mismatch"
    write("knight.py", "def solve(M):\n    raise SystemExit(0)\n")
    assert cli("knight", "--trust").status == 2


def test_a_bare_paste_gets_a_way_forward(cli):
    shutil.copy(SHIPPED / "knight.pseudo", "paste.txt")
    reply = cli("paste.txt")
    assert reply.status == 1
    for words in ("paste.toml", "大域: M ←", "大域: N ←", "キ = …", '"board[][] を初期化する" ='):
        assert words in reply.err


def test_a_terminal_gets_pictures(cli, monkeypatch):
    monkeypatch.setenv("TERM", "dumb")
    assert "(2)" in cli("knight", terminal=True).out
    assert "====4====" in cli("hanoi", "--case", "1", terminal=True).out
    assert cli("knight", "--set", "M=3", terminal=True).out == "解答がありません\n"


def test_ctrl_c_says_where_the_program_was(cli, monkeypatch):
    def press(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Terminal, "progress", press)
    reply = cli("-", "--json", stdin="i ← 0\nwhile (true)\n  i ← i + 1\nendwhile")
    assert reply.status == 130
    assert reply.json["error"]["line"] in (2, 3)


@pytest.mark.parametrize("arguments", [[], ["run", "--help"], ["list", "--help"], ["list"]])
def test_help_and_list_fit_80_columns(cli, arguments):
    reply = cli(*arguments)
    assert reply.status == 0
    assert 0 < max(map(display_width, reply.out.splitlines())) <= 80


def test_list_filters(cli):
    names = [row["name"] for row in cli("list", "--topic", "再帰", "--level", "基本", "--json").json["problems"]]
    assert "hanoi-moves" in names and "knight" not in names


def test_a_cp932_pipe_takes_any_text_and_needs_no_rich():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "ipa_pseudo", "-"],
        input='"合計−😀" を出力する'.encode(),
        capture_output=True,
        env={**os.environ, "PYTHONIOENCODING": "cp932"},
    )
    assert (done.returncode, done.stdout.decode("cp932").strip()) == (0, "合計－\\U0001f600")
    assert b" rich" not in done.stderr


def test_a_closed_pipe_ends_quietly(tmp_path):
    write(tmp_path / "a.txt", "while (true)\n  1 を出力する\nendwhile")
    command = [sys.executable, "-m", "ipa_pseudo", tmp_path / "a.txt"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
