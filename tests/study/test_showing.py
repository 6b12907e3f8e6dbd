"""A run shows what it changed, lists and trees are shown whole, and a trace follows an element or a field."""

import json
from pathlib import Path

import pytest

from ipa_pseudo.cli import main
from ipa_pseudo.diagnostics import display_width
from ipa_pseudo.web.interface import Interface

LISTING = """\
大域: 整数型の配列: stack ← {0, 0}
大域: 整数型: sp ← 0, untouched ← 7
○push(整数型: x)
  sp ← sp + 1
  stack[sp] ← x
○clear(整数型の配列: a, 整数型の配列: b)
  for (i を 1 から aの要素数 まで 1 ずつ増やす)
    a[i] ← 0
  endfor
○ListElement: chain(整数型: n)
  ListElement: head, p
  for (i を n から 1 まで 1 ずつ減らす)
    p ← ListElement(i)
    p.next ← head
    head ← p
  endfor
  return head
○close(ListElement: head)
  head.next.next ← head
"""
TREE = """\
class Node
  整数型: price
  Node: left, right
endclass
○Node: insert(Node: node, 整数型: value)
  if (node が 未定義)
    return Node(value)
  elseif (value ＜ node.price)
    node.left ← insert(node.left, value)
  else
    node.right ← insert(node.right, value)
  endif
  return node
○Node: toTree(整数型の配列: values)
  Node: root
  for (i を 1 から valuesの要素数 まで 1 ずつ増やす)
    root ← insert(root, values[i])
  endfor
  return root
"""


@pytest.fixture
def command(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    Path("p.pseudo").write_text(LISTING, encoding="utf-8")

    def call(*arguments, status=0):
        assert main(list(arguments)) == status
        captured = capsys.readouterr()
        return json.loads(captured.out) if "--json" in arguments else captured

    return call


def page(op, code, **fields):
    return json.loads(
        Interface({}).answer(json.dumps({"op": op, "listing": LISTING, "input": {"code": code}, **fields}))
    )


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ("push(5)", ["sp: 1", "stack: {5, 0}"]),
        ("clear({1, 2}, {3})", ["引数 a: {0, 0}"]),
        ("close(chain(2))", ["引数 head: #1 ListElement(val: 1) → (val: 2) → #1"]),
    ],
)
def test_a_silent_call_shows_what_it_changed(command, code, shown):
    out, err = command("p.pseudo", "-e", code)
    assert (out, err.splitlines()) == ("", ["実行で変わった値:", *(f"  {line}" for line in shown)])
    changes = command("p.pseudo", "-e", code, "--json")["changes"]
    assert [change["text"] for change in changes] == shown
    assert page("run", code)["changes"] == changes


def test_changes_give_way_to_a_value(command):
    assert tuple(command("p.pseudo", "-e", "push(5)", "-e", "sp")) == ("1\n", "")


def test_a_long_list_is_whole_and_fits(command):
    out = command("p.pseudo", "-e", "chain(5000)").out
    assert out.count("val: ") == 5000
    assert max(map(display_width, out.splitlines())) <= 80
    assert "ListElement(…)" in command("p.pseudo", "-e", "chain(3) を出力する").out
    assert "ListElement(…)" in command("p.pseudo", "-e", "chain(3)", "--json")["values"][0]


def test_a_tree_is_an_outline(command):
    Path("tree.pseudo").write_text(TREE, encoding="utf-8")
    assert command("tree.pseudo", "-e", "toTree({5, 2, 4, 8})").out.splitlines() == [
        "Node(price: 5)",
        "  left: Node(price: 2)",
        "    right: Node(price: 4)",
        "  right: Node(price: 8)",
    ]
    deep = command("tree.pseudo", "-e", f"toTree({set(range(1, 100))})").out.splitlines()
    assert deep[-1].split()[:4] == ["[98]", "right:", "Node(price:", "99,"]
    assert max(map(display_width, deep)) <= 80


def test_a_counterexample_shows_a_difference_deep_in_a_list(command):
    Path("p.pseudo").write_text(LISTING.replace("ListElement(i)", "ListElement([ a ])"), encoding="utf-8")
    Path("p.toml").write_text("key = 'a = i'\n[[cases]]\neval = ['chain(5)']\n", encoding="utf-8")
    example = command("check", "p.pseudo", "--fill", "a=min(i, 4)", "--json", status=1)["counterexample"]
    assert example["expected"].endswith("(val: 4) → (val: 5) → 未定義")
    assert example["actual"].endswith("(val: 4) → (val: 4) → 未定義")


@pytest.mark.parametrize(
    ("code", "watch", "values"),
    [
        ("clear({1, 2}, {})", "a[2]", [2, 0]),
        ("clear({1, 2}, {})", "a[i]", [1, 0, 2, 0, None]),
        ("clear({1, 2}, {})", "a[i - 1]", [0]),
        ("push(5)", "stack[sp]", [0, 5]),
        ("chain(3)", "head.next.val", [3, 2]),
    ],
)
def test_an_element_or_a_field_is_watched(command, code, watch, values):
    rows = command("trace", "p.pseudo", "-e", code, "--watch", watch, "--json")["rows"]
    assert [row["variables"][watch] for row in rows] == values
    assert [row["step"] for row in page("trace", code, watch=watch)["rows"]] == [row["step"] for row in rows]


def test_commas_divide_watches_only_outside_brackets(command):
    reply = command("trace", "knight", "--watch", "m,board[2, 3]", "--rows", "3", "--json")
    assert reply["rows"][-1]["variables"] == {"m": 4, "board[2, 3]": 2}


@pytest.mark.parametrize(
    ("watch", "said"),
    [("a[k]", "「k」という変数"), ("p.nxt", "「next」"), ("a[chain(1)]", "「chain(1)」は"), ("a[1", "--watch")],
)
def test_a_bad_watch_is_refused(command, watch, said):
    assert said in command("trace", "p.pseudo", "-e", "push(1)", "--watch", watch, status=2).err
