"""The command line, the page and the Python API give the same answers, and number steps alike."""

import json
from pathlib import Path

import pytest

import ipa_pseudo
from ipa_pseudo.web.interface import Interface

TOTAL = """\
○整数型: square(整数型: x)
  return [ a ]
○整数型: total(整数型: n)
  整数型: s ← 0
  for (i を 1 から n まで 1 ずつ増やす)
    if ([ b ])
      [ c ]
    endif
  endfor
  return s
"""
TOTAL_FILE = """
key = '''
a = x × x
b = i mod 2 ＝ 1
c = s ← s ＋ square(i)
'''
[inputs]
N = "3..6"
eval = "total(N)"
"""


def page(op, **fields):
    return json.loads(Interface({}).answer(json.dumps({"op": op, **fields})))


def save(listing, problem_file=None):
    Path("p.pseudo").write_text(listing, encoding="utf-8")
    if problem_file is not None:
        Path("p.toml").write_text(problem_file, encoding="utf-8")
    return "p.pseudo"


def messages(diagnostics):
    return [each["message"] for each in diagnostics]


@pytest.mark.parametrize("op", ["run", "trace"])
def test_a_suspect_problem_file_is_warned_of_once_everywhere(cli, op):
    listing, problem_file = "print(1)\n", '[phrases]\n"盤面を消す" = "x ← 0"\n'
    (warning,) = ipa_pseudo.run(listing, problem_file=problem_file).warnings
    assert messages(page(op, listing=listing, problem_file=problem_file)["warnings"]) == [warning.message]
    assert messages(cli(op, save(listing, problem_file), "--json").json["warnings"]) == [warning.message]
    assert cli(op, "p.pseudo").err.count(warning.title) == 1


@pytest.mark.parametrize("op", ["read", "run", "steps", "trace"])
def test_all_that_a_paste_lacks_is_listed_everywhere(cli, op):
    listing = "x ← [ a ]\nprint(x ＋ LIMIT ＋ weight(x))\n"
    with pytest.raises(ipa_pseudo.PseudoError) as raised:
        ipa_pseudo.run(listing)
    expected = [each.message for each in raised.value.diagnostics]
    assert [each.kind for each in raised.value.diagnostics] == ["blank", "name", "name"]
    assert messages(page(op, listing=listing, problem_file="")["errors"]) == expected
    assert messages(cli(save(listing), "--json").json["errors"]) == expected


def test_a_choice_that_can_be_judged_can_be_run():
    problem_file = 'answer = "ア"\n[choices."ア"]\na = "1"\n[choices."イ"]\na = "2"\n'
    asked = {"listing": "print([ a ])", "problem_file": problem_file, "choice": "ｲ"}
    assert (page("check", **asked)["verdict"], page("run", **asked)["output"]) == ("wrong", "2\n")


def test_answers_that_cannot_be_read_are_invalid_everywhere(cli):
    Path("p.fill").write_text("= 1", encoding="utf-8")
    in_terminal = cli("check", save(TOTAL, TOTAL_FILE), "--json").json
    on_page = page("check", listing=TOTAL, problem_file=TOTAL_FILE, edits="= 1")
    assert in_terminal["verdict"] == on_page["verdict"] == "invalid"
    assert messages(in_terminal["errors"]) == messages(on_page["mistakes"])


def test_an_empty_answer_from_python_never_borrows_the_key():
    with pytest.raises(ipa_pseudo.PseudoError, match="解答が空です"):
        ipa_pseudo.run(TOTAL, problem_file=TOTAL_FILE, fills={"a": ""})


@pytest.mark.parametrize(
    ("label", "answer", "step", "kind", "line"),
    [
        ("a", "x ＋ x", 7, "return", 1),
        ("b", "i mod 2 ＝ 0", 4, "condition", 6),
        ("c", "s ← s ＋ square(i ＋ 1)", 5, "call", 1),
        ("c", "t ← square(i); s ← t", 18, "statement", 7),
    ],
)
def test_the_first_difference_the_table_and_the_stepper_number_steps_alike(cli, label, answer, step, kind, line):
    asked = {"listing": TOTAL, "problem_file": TOTAL_FILE, "fills": {label: answer}}
    example = page("check", **asked)["counterexample"]
    assert (example["input"], example["divergence"]["step"]) == ("N=3, total(N)", step)

    rows = cli("trace", save(TOTAL, TOTAL_FILE), f"--fill={label}={answer}", "--set=N=3", "-e", "total(N)", "--json")
    in_terminal = [(row["step"], row["depth"], row["kind"], row["line"]) for row in rows.json["rows"]]
    assert (in_terminal[step - 1][0], *in_terminal[step - 1][2:]) == (step, kind, line)

    window = page("steps", **asked, input=example["replay"])["window"]
    assert [(each["step"], each["depth"], each["kind"], each["row"] + 1 or None) for each in window] == in_terminal
    table = page("trace", **asked, input=example["replay"])["rows"]
    assert [row["cells"][:3] for row in table] == [[str(n), str(d), str(at or "")] for n, d, _, at in in_terminal]


def test_a_failure_is_the_step_after_the_last_one_finished():
    asked = {"listing": TOTAL, "problem_file": TOTAL_FILE, "fills": {"a": "x ÷ 0"}}
    example = page("check", **asked)["counterexample"]
    assert example["divergence"]["step"] == len(page("steps", **asked, input=example["replay"])["window"]) + 1
