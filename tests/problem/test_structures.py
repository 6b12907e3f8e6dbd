"""Lists and trees as plain values, from the inputs to the verdict."""

from pathlib import Path

import pytest

from ipa_pseudo.diagnostics import PseudoError
from ipa_pseudo.engine import Inputs, Program
from ipa_pseudo.judge import Judge
from ipa_pseudo.problem import Problem
from ipa_pseudo.runtime import literal
from ipa_pseudo.runtime.trees import ranked_tree, read_tree, write_tree
from ipa_pseudo.source import Answer, Text

DELETE = """\
大域: ListElement: listHead ← 未定義の値
○delNode(整数型: pos)
  ListElement: prev ← listHead
  if (pos が 1 と等しい)
    listHead ← listHead.next
  else
    for (i を 2 から pos － 1 まで 1 ずつ増やす)
      prev ← prev.next
    endfor
    prev.next ← [ a ]
  endif
"""
DELETE_FILE = """\
key = "a = prev.next.next"
[inputs]
listHead = { length = "1..6", of = "1..9" }
pos = "1..listHeadの要素数"
eval = ["delNode(pos)", "listHead"]
[[cases]]
set = { listHead = [3, 1, 2] }
eval = ["delNode(2)", "listHead"]
value = "{3, 2}"
"""
NODE = "class Node\n  整数型: key\n  Node: left, right\nendclass\n"
SUM = f"""{NODE}○整数型: total(Node: t)
  if (t が 未定義)
    return 0
  endif
  return [ a ] ＋ total(t.left) ＋ total(t.right)
"""
MIRROR = f"""{NODE}○Node: mirror(Node: t)
  if (t が 未定義でない)
    Node: old ← t.left
    t.left ← mirror(t.right)
    t.right ← [ a ]
  endif
  return t
"""


def results(listing, *code, **settings):
    """The last value or the error's code, which optimising must not change."""
    inputs, found = Inputs(settings, [Text.typed("-e", each) for each in code]), set()
    for optimise in (True, False):
        outcome = Program(Text.typed("p", listing), optimise=optimise).run(inputs)
        found.add(outcome.error.code if outcome.error else literal(outcome.values[-1]))
    (result,) = found
    return result


def with_members(*members):
    return "class N\n" + "".join(f"  {each}\n" for each in members) + "endclass\n大域: N: p\n"


def verdict(listing, problem_file, answer):
    return Judge(Problem.from_texts("toi", listing, problem_file)).judge({"a": Answer.typed("a", answer)})


def write(**files):
    for suffix, text in files.items():
        Path(f"toi.{suffix}").write_text(text, encoding="utf-8")


@pytest.mark.parametrize(
    ("members", "value", "code", "result"),
    [
        (["整数型: v", "N: link"], "{3, 1, 2}", "p.link.v", "1"),
        (["整数型: v", "N: link"], "{3, 1, 2}", "p.link", "{1, 2}"),
        (["整数型: v", "N: link"], "{}", "p", "{}"),
        (["整数型: v", "N: link"], "{3, 1, 2}", "節(p, 1)", "{1, 2}"),
        (["整数型: v", "N: link"], "{3, 1, 1}", "節(p, 1)", "structure.no-such-node"),
        (["整数型: v", "N: link"], "探索木({3})", "p", "structure.not-a-tree-class"),
        (["実数型: v", "N: 前, 次"], "{1.5, 2}", "p.次.前.v × 2", "3"),
        (["文字列型: 名前", "整数型: 点", "N: next"], '{{"A", 8}, {"B", 6}}', "p.next", '{{"B", 6}}'),
        (["文字列型: 名前", "整数型: 点", "N: next"], "{8, 6}", "p", "structure.members"),
        (["整数型: v", "N: right, left"], "{5, 2, 8, 未定義, 4}", "p.left.right.v", "4"),
        (["整数型: v", "N: left, right"], "探索木({5, 2, 8, 4})", "p", "{5, {2, 未定義の値, 4}, 8}"),
        (["整数型: v", "N: left, right, parent"], "{5, {2, 1, 4}, 8}", "p.left.left.parent.v", "2"),
        (["整数型: v", "N: left, right"], "{1, 未定義, 2, 3}", "p", "{1, 未定義の値, {2, 3, 未定義の値}}"),
        (["整数型: v", "N: left, right"], "{1, 未定義, 2, 未定義, 未定義, 3}", "p.right.left.v", "3"),
        (["整数型: v", "N: left, right"], "{1, 2, 3, 未定義, 4, 5, 6, 未定義, 未定義, 7}", "p", "structure.two-trees"),
        (["整数型: v", "N: left, right"], "{未定義, 2}", "p", "structure.not-a-tree"),
        (["整数型: v", "N: left, right"], "探索木({2, 2})", "p", "structure.not-keys"),
        (["整数型: v", "N: child, sibling"], "{1, 2}", "p", "structure.unclear-class"),
    ],
)
def test_a_value_is_linked_as_the_class_says(members, value, code, result):
    assert results(with_members(*members), code, p=value) == result


@pytest.mark.parametrize("ranks", [(), (0,), (0, 1, 2, 3), (3, 2, 1, 0), (2, 0, 1, 4, 3), (1, 0, 3, 2, 4)])
@pytest.mark.parametrize("width", [1, 2])
def test_a_tree_is_read_as_it_was_written(ranks, width):
    tree = ranked_tree([at if width == 1 else [at, "a"] for at in ranks], ranks)
    assert read_tree(write_tree(tree), width) == tree


def test_a_tail_follows_its_head():
    assert results("大域: ListElement: head, tail", "tail.val", head=[3, 1, 2]) == "2"
    assert results("大域: ListElement: head ← {3, 1}, tail", "tail.val") == "1"
    with pytest.raises(PseudoError, match="末尾"):
        results("大域: ListElement: head, tail", "0", head=[3], tail=[3])


def test_an_array_of_objects_stays_an_array():
    listing = "○整数型: first(ListElement: nodes)\n  return nodes[1].val\n"
    assert results(listing, "first({ListElement(4), ListElement(5)})") == "4"


def test_a_node_needs_no_constructor():
    assert results(f"{NODE}○Node: leaf()\n  return Node(7)\n", "leaf().key") == "7"


@pytest.mark.parametrize(("answer", "actual"), [("prev.next", "{1, 1}"), ("prev", "{1}\nただし 1番目の next が 1番目")])
def test_a_wrong_list_is_shown_small_and_plain(answer, actual):
    example = verdict(DELETE, DELETE_FILE, answer).counterexample
    assert (example.input, example.expected, example.actual) == (
        "listHead={1, 1}, pos=2, delNode(pos), listHead",
        "{1}",
        actual,
    )


def test_a_wrong_link_back_is_wrong():
    listing = """\
class Entry
  整数型: id
  Entry: prev, next
endclass
○dropSecond(Entry: head)
  head.next ← head.next.next
  head.next.prev ← [ a ]
"""
    file = "key = 'a = head'\n[[cases]]\neval = ['xs ← {1, 2, 3, 4}', 'dropSecond(xs)', 'xs']\n[inputs]\n"
    file += "xs = { length = 4, of = [1] }\neval = ['dropSecond(xs)', 'xs']"
    assert verdict(listing, file, "head.next.next").counterexample.actual.endswith("}\nただし 2番目の prev が 3番目")


@pytest.mark.parametrize(
    ("case", "smallest"),
    [
        ("", "total({-1})"),
        ("eval = ['total({5, 2, 8, 未定義, 4})']", "total({10})"),
        ("eval = ['total({4, {9, 未定義, 3}, 1})']", "total({10})"),
    ],
)
def test_trees_are_worked_out_without_inputs(case, smallest):
    problem_file = "key = 'a = t.key'\n" + (case and f"[[cases]]\n{case}")
    assert verdict(SUM, problem_file, "0 ＋ t.key").verdict == "correct"
    wrong = "t.key mod 10" if case else "abs(t.key)"
    assert verdict(SUM, problem_file, wrong).counterexample.input == smallest


@pytest.mark.parametrize(
    ("written", "mark"),
    [
        ("{5, 2, 8, 未定義, 4}", "correct"),
        ("{5, {2, なし, 4}, 8}", "correct"),
        ("5, 2, 8, 4", "wrong"),
        ("探索木({5, 2, 8, 4})", "invalid"),
    ],
)
def test_a_candidate_writes_a_tree_by_its_shape(cli, written, mark):
    write(pseudo=MIRROR.replace("[ a ]", "mirror(old)"), toml="[question]\neval = ['mirror({5, 8, {2, 4}})']")
    assert cli("check", "toi.toml", "--value", written, "--json").json["verdict"] == mark


def test_a_global_list_is_worked_out_without_cases():
    assert verdict(DELETE, "key = 'a = prev.next.next'", "未定義の値").verdict == "wrong"


def test_a_solver_gets_and_gives_a_tree_as_triples(cli):
    problem_file = """\
key = "a = mirror(old)"
reference = "toi.py"
[inputs]
root = { length = "0..6", of = "1..9", tree = "any" }
eval = ["mirror(root)"]
[[cases]]
eval = ["mirror({5, 2, 8, 未定義, 4})"]
value = "{5, 8, 2, 未定義, 未定義, 4}"
"""
    write(pseudo=MIRROR, toml=problem_file, py="def solve(root): return root and [root[0], *map(solve, root[:0:-1])]")
    assert cli("verify", "toi.toml", "--trust").status == 0
    write(py="def solve(root): return root")
    assert cli("verify", "toi.toml", "--trust").status == 1


def test_the_commands_take_and_show_plain_values(cli):
    write(pseudo=DELETE, toml=DELETE_FILE)
    run = ("toi.toml", "--fill", "a=prev.next.next", "--set", "listHead={3, 1, 2}", "-e", "delNode(2)")
    assert "listHead: {3, 2}" in cli("run", *run).err
    assert "listHead = *#1(3)→#3(val: 2," in cli("trace", *run).out
    assert cli("vary", "toi.toml", "-o", "more").status == 0
    assert "リストは、先頭から `next` を" in Path("more/toi-1-001.toml").read_text(encoding="utf-8")
    assert "listHead ← 未定義の値" in Path("more/toi-1-001.pseudo").read_text(encoding="utf-8")
    assert cli("export", "toi.toml", "-o", "toi.html").status == 0


@pytest.mark.parametrize(
    ("listing", "key", "drafted"),
    [(DELETE, "prev.next.next", 'eval = ["delNode(pos)", "listHead"]'), (SUM, "t.key", 'tree = "search"')],
)
def test_new_drafts_the_inputs(cli, listing, key, drafted):
    write(txt=listing.replace("[ a ]", f"《{key}》"))
    assert cli("new", "made", "--from", "toi.txt").status == 0
    assert drafted in Path("made.toml").read_text(encoding="utf-8")
    assert cli("verify", "made.toml").status == 0
