"""`convert` takes what `run` takes, and loses nothing of the user's."""

import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from ipa_pseudo.study.converting import file_names

LISTING = """\
○整数型: f(整数型: x)
  return g(x) ＋ [ a ]
○整数型: g(整数型: x)
  return x × N
"""
PROBLEM = """\
given = "大域: 整数型: N ← 2"
key = "a = 4321"
[[cases]]
eval = ["f(1)"]
[[cases]]
eval = ["f(10)"]
"""
QUESTION = """\
問1 次のプログラム中の [ a ] に入れる正しい答えを、解答群の中から選べ。

関数 f は、引数の 2 倍を返す。

〔プログラム〕
○整数型: f(整数型: x)
  return [ a ]

解答群
ア x ＋ 2
イ x × 2
"""


@pytest.fixture(autouse=True)
def _files(cli):
    for name, text in {"p.pseudo": LISTING, "p.toml": PROBLEM, "toi.txt": QUESTION}.items():
        Path(name).write_text(text, encoding="utf-8")


def printed_by(python):
    command = [sys.executable, "-I", "-X", "utf8", "-c", python]
    return subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout


def words(path):
    return "".join(ElementTree.parse(path).getroot().itertext())


@pytest.mark.parametrize(
    ("arguments", "output"),
    [
        (["p", "--reveal"], "4323\n4341\n"),
        (["p", "--fill", "a=1", "--case", "2"], "21\n"),
        (["p", "--fill", "a=1", "--set", "N=3", "-e", "f(5)", "-e", "g(1)"], "16\n3\n"),
        (["toi.txt", "--choice", "イ", "-e", "f(4)"], "8\n"),
    ],
)
def test_the_python_prints_what_run_prints(cli, arguments, output):
    assert printed_by(cli("convert", *arguments, "--to", "python").out) == cli("run", *arguments).out == output


@pytest.mark.parametrize("kind", ["python", "flowchart"])
def test_the_key_shows_only_with_reveal(cli, kind):
    hidden = cli("convert", "p", "--to", kind, "--json")
    assert (hidden.status, hidden.json["open_blanks"], "4321" in hidden.out) == (0, ["a"], False)
    assert "4321" in cli("convert", "p", "--to", kind, "--json", "--reveal", "--force").out


def test_a_terminal_gets_the_same_text_as_a_pipe(cli):
    Path("m.txt").write_text(f'"[bold]{"あ" * 90}[/bold] :smile:" を出力する', encoding="utf-8")
    piped = cli("convert", "m.txt", "--to", "python").out
    assert "[bold]あ" in piped
    assert cli("convert", "m.txt", "--to", "python", terminal=True).out == piped


@pytest.mark.parametrize(
    ("arguments", "files"),
    [
        (["p"], ["p-flowchart/f.svg", "p-flowchart/g.svg"]),
        (["p", "-o", "zu"], ["zu/f.svg", "zu/g.svg"]),
        (["p", "-o", "zu.svg"], ["zu-f.svg", "zu-g.svg"]),
        (["toi.txt", "-o", "zu.svg"], ["zu.svg"]),
    ],
)
def test_each_function_gets_a_file(cli, arguments, files):
    assert cli("convert", *arguments, "--to", "flowchart").status == 0
    assert sorted(Path().rglob("*.svg")) == list(map(Path, files))
    assert "f" in words(files[0])


def test_nothing_is_replaced_without_force(cli):
    Path("zu-g.svg").write_text("mine")
    command = "convert", "p", "--to", "flowchart", "-o", "zu.svg"
    assert (cli(*command).status, Path("zu-g.svg").read_text(), Path("zu-f.svg").exists()) == (2, "mine", False)
    assert cli(*command, "--force").status == 0
    assert "N" in words("zu-g.svg")


@pytest.mark.parametrize(("kind", "name"), [("python", "p.pseudo"), ("flowchart", "p.toml"), ("python", "p.py")])
def test_not_even_force_replaces_a_problems_own_files(cli, kind, name):
    Path("p.py").write_text("# mine")
    Path("p.toml").write_text('reference = "p.py"\n' + PROBLEM, encoding="utf-8")
    before = Path(name).read_bytes()
    reply = cli("convert", "p", "--to", kind, "-o", name, "--force")
    assert (reply.status, name in reply.err, Path(name).read_bytes()) == (2, True, before)


@pytest.mark.parametrize("kind", ["python", "flowchart"])
def test_a_line_that_cannot_be_read_is_named_even_beside_a_blank(cli, kind):
    Path("p.pseudo").write_text(LISTING.replace("x × N", "x × × N"), encoding="utf-8")
    reply = cli("convert", "p", "--to", kind, "--json")
    assert (reply.status, reply.json["error"]["line"]) == (1, 4)


def test_file_names_are_safe_and_distinct():
    names = file_names(["f", "F", "f-2", "Stack.push", "../合計", "con"], "")
    assert names == ["f", "F-2", "f-2-2", "Stack_push", "_合計", "con_"]
