"""What the page's editor asks of the engine: colours, mistakes, and inputs as the page prints them."""

import json

import pytest

from ipa_pseudo.cli.options import page_problems
from ipa_pseudo.problem import Problem, describe_inputs, generated_inputs
from ipa_pseudo.problem.paper import paper_of
from ipa_pseudo.runtime import literal
from ipa_pseudo.study.typed_inputs import typed_inputs
from ipa_pseudo.syntax.colours import COLOURS
from ipa_pseudo.syntax.grammar import build
from ipa_pseudo.syntax.wordings import FAMILIES
from ipa_pseudo.web.colours import coloured_lines
from ipa_pseudo.web.interface import Interface

AREA = "大域: 整数型: M ← 2, N ← 3\n○整数型: area(整数型: k)\n  return M × N × k\nprint(M × N)"


def ask(op, listing, call=None, stdin="", **fields):
    given = None if call is None else {"typed": call, "stdin": stdin}
    return json.loads(Interface({}).answer(json.dumps({"op": op, "listing": listing, "input": given, **fields})))


def test_in_the_field_for_code_an_equals_sign_compares():
    assert ask("run", AREA, input={"code": "M=5"})["values"] == ["false"]


def test_colours_fall_on_the_text_as_typed():
    listing = '1: 整数型: 残り ← [ a ] // 𠮷\n2: ｉｆ (残りが 1 以上)\n3:   f("if") ？？'
    rows = zip(listing.split("\n"), ask("read", listing)["colours"], strict=True)
    assert [[(row[start:end], colour) for start, end, colour in colours] for row, colours in rows] == [
        [("整数型:", "type"), ("// 𠮷", "comment")],
        [("ｉｆ", "keyword"), ("が", "wording"), ("1", "literal"), ("以上", "wording")],
        [("f", "function"), ('"if"', "literal")],
    ]


def test_every_coloured_terminal_is_in_the_grammar():
    assert COLOURS.keys() <= {*FAMILIES, *(terminal.name for terminal in build().terminals)}


def test_a_printed_line_is_coloured_past_its_blank():
    problem = Problem.from_texts("p", "  x ← [ a ] ＋ 10")
    (line,) = coloured_lines(problem, paper_of(problem).listing)
    assert [(part["text"], part["colours"]) for part in line["parts"]][-1] == (" ＋ 10", [(3, 5, "literal")])


@pytest.mark.parametrize(
    ("rest", "found"),
    [
        ("print(x", [("syntax", 1)]),
        ("if (x ＞ 1)\n  print(x)", [("syntax", 1)]),
        ("total ← 1\nprint(totl)", [("name", 2)]),
        ("for (i を [ a ] 増やす)\n  print(i)\nendfor", []),
    ],
)
def test_an_empty_blank_hides_no_mistake_and_makes_none(rest, found):
    errors = ask("read", f"x ← [ a ]\n{rest}")["errors"]
    assert [(error["kind"], error["row"]) for error in errors] == [("blank", 0), *found]


def test_a_name_is_unknown_unless_the_input_gives_it():
    assert [error["kind"] for error in ask("read", "print(M)")["errors"]] == ["name"]
    assert ask("read", "print(M)", "M=5")["errors"] == []


@pytest.mark.parametrize(
    ("call", "output", "values"),
    [
        ("M=5, N=5", "25\n", []),
        ("Ｍ ＝ 5、Ｎ ＝ 4", "20\n", []),
        ("M=1\nk=2, area(k), area(3)", "3\n", ["6", "9"]),
        ("M←5, Ｎ ← 4", "20\n", []),
        ("M←5, area(1)", "6\n", ["15"]),
        ("初期値のまま", "6\n", []),
        ("area(1)\nM = 2", "6\n", ["6", "true"]),
        ("整数型: a ← 1, b ← 2, area(a ＋ b)", "6\n", ["18"]),
        ('s="a, b", s', "6\n", ['"a, b"']),
    ],
)
def test_a_call_may_set_values(call, output, values):
    reply = ask("run", AREA, call)
    assert (reply["output"], reply["values"]) == (output, values)


def test_a_declaration_of_what_is_given_sets_it():
    given = 'given = "大域: 整数型: rate ← 2"'
    reply = ask("run", "x ← rate\n○整数型: f()\n  return x", "大域: 整数型: rate ← 7, f()", problem_file=given)
    assert reply["values"] == ["7"]


@pytest.mark.parametrize(("call", "stdin", "words"), [("m=5", "", "「m」"), ("標準入力 1", "2", "二か所")])
def test_an_input_that_would_be_ignored_is_refused(call, stdin, words):
    (error,) = ask("run", AREA, call, stdin)["errors"]
    assert words in error["message"]


@pytest.mark.parametrize("problem", page_problems([]), ids=lambda problem: problem.name)
def test_every_printed_input_reads_back(problem):
    """A counterexample is a case or a generated input."""

    def meaning(inputs):
        settings = {name: getattr(value, "string", None) or literal(value) for name, value in inputs.settings.items()}
        return settings, repr(dict(inputs.arguments)), inputs.stdin.split(), [code.string for code in inputs.code]

    generated = generated_inputs(problem, problem.program(problem.spec.key))
    cases = (*problem.spec.cases, *problem.question.cases)
    for inputs in (*(case.inputs for case in cases), *generated[:2], *generated[-2:]):
        assert meaning(typed_inputs(problem, {}, describe_inputs(inputs))) == meaning(inputs)


def test_a_run_names_the_blanks_that_it_borrowed():
    asked = {"listing": "print([ a ] ＋ [ b ])", "problem_file": 'key = "a = 1\\nb = 2"'}
    assert ask("run", **asked, fills={"a": "5"})["borrowed"] == ["b"]
    assert ask("run", **asked, fills={"a": "5", "b": "5"})["borrowed"] == []


@pytest.mark.parametrize("call", ["M=5", "M=5, k=2, area(k)"])
def test_a_pasted_question_takes_a_printed_input_too(call):
    text = f"次のプログラム中の空欄に入れる正しい答えを書け。\n〔プログラム〕\n{AREA.replace('× k', '× [ a ]')}"
    reply = json.loads(Interface({}).answer(json.dumps({"op": "understand", "text": text, "call": call})))
    assert reply["problem"]["cases"][-1] == call
    refused = json.loads(Interface({}).answer(json.dumps({"op": "understand", "text": text, "call": "M=未定義の値"})))
    assert "それらの並び" in refused["errors"][0]["message"]
