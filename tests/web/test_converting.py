"""What the Python and 流れ図 tabs are told."""

import json

import pytest

from ipa_pseudo.web.interface import Interface

LISTING = "○整数型: f(整数型: x)\n\n  return x ＋ 1\n"


def ask(op, **fields):
    return json.loads(Interface({}).answer(json.dumps({"op": op, "listing": LISTING, **fields})))


def test_both_say_what_stands_for_a_row():
    python, (chart,) = ask("python", input={"typed": "f(2)"}), ask("flowcharts")["charts"]
    lines = python["text"].splitlines()
    assert ([lines[at] for at in python["rows"]["2"]], lines[-1]) == (["    return x + 1"], "print(f(2))")
    assert (chart["file"], 'data-row="2"' in chart["svg"]) == ("f.svg", True)


@pytest.mark.parametrize("op", ["python", "flowcharts"])
def test_the_keys_line_edits_are_not_borrowed(op):
    problem = 'key = "3行目 = return x ＋ 4321"'
    bare, edited = ask(op, problem_file=problem), ask(op, problem_file=problem, edits="3行目 = return 8765")
    assert ("4321" in str(bare), bare["notes"]) == (False, ["行を変更する前のプログラムです。"])
    assert ("8765" in str(edited), edited["notes"]) == (True, [])


def test_a_refusal_quotes_its_line():
    (error,) = ask("python", listing=LISTING.replace("1", "y"))["errors"]
    assert (error["listing_line"], error["quoted"]) == (3, "return x ＋ y")
