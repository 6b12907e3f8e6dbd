"""Which variables the stepper draws as pointers into an array or a string."""

import json

import pytest

from ipa_pseudo.web.interface import Interface

START = 'a ← {1, 2, 3}\ng ← {{1, 2}, {3, 4}}\ns ← "しん"\ni ← 1\nj ← 2\n'


def steps(listing, **fields):
    reply = json.loads(Interface({}).answer(json.dumps({"op": "steps", "listing": listing, **fields})))
    assert reply["errors"] == []
    return reply


@pytest.mark.parametrize(
    ("code", "pointers"),
    [
        ("a[i] ← a[j － 1]", {"a": [["i", "j"], []]}),
        ("x ← a[3 － i] ＋ a[j － i]", {}),
        ("g[i, j] ← 0", {"g": [["i"], ["j"]]}),
        ("x ← sの i 文字目", {"s": [["i"], []]}),
        ("for (k を 1 から aの要素数 まで 1 ずつ増やす)\n  x ← k\nendfor", {"a": [["k"], []]}),
        ("size ← aの要素数", {}),
        ("m ← (i ＋ j) ÷ 2 の商\nx ← a[m]", {"a": [["m", "i", "j"], []]}),
    ],
)
def test_pointers(code, pointers):
    found = steps(START + code)["indexes"][""]
    assert {name: both for name, both in found.items() if any(both)} == pointers


@pytest.mark.parametrize(("line", "key"), [("x ← [ p ]", "a[i]"), ("x ← a[ [ p ] ]", "i"), ("x ← [ p ][i]", "a")])
def test_a_borrowed_answer_points_at_nothing(line, key):
    def pointing(**fields):
        reply = steps(START + line, problem_file=f'format = 1\nkey = "p = {key}"', **fields)
        return reply["indexes"][""].get("a", [[]])[0]

    assert (pointing(), pointing(fills={"p": key})) == ([], ["i"])


def test_only_an_indexed_string_is_given_as_cells():
    variables = dict(steps(START + "x ← sの i 文字目")["window"][-1]["globals"])
    assert (variables["s"], variables["x"]) == ({"items": ["し", "ん"], "length": 2, "is_text": True}, '"し"')


def test_a_call_tells_its_parameters_from_its_locals():
    listing = "class C\n  ○m(整数型: v)\n    整数型: w\nendclass\n○f(C: c)\n  整数型: j\n  c.m(1)\n■\nf(C())"
    frames = [step["frames"][0] for step in steps(listing)["window"] if step["kind"] == "call"]
    assert [(frame["function"], frame["parameters"]) for frame in frames] == [("C", []), ("f", ["c"]), ("C.m", ["v"])]


def test_a_counter_points_only_into_what_its_present_loop_walks():
    loops = "".join(
        f"for (k を 1 から 2 まで 1 ずつ増やす)\n  {line}\nendfor\n" for line in ("a[k] ← 0", "i ← g[k][1]", "j ← k")
    )
    assert steps(START + loops)["walks"] == [
        {"counter": "k", "rows": [5, 6], "arrays": ["a"]},
        {"counter": "k", "rows": [8, 9], "arrays": ["g"]},
    ]
