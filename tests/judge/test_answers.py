"""What candidates write: other words, slips that get a repair, line edits, and wrong claims."""

from functools import cache

import pytest

from ipa_pseudo.diagnostics import render
from ipa_pseudo.problem import Problem, load_problem, texts_of
from ipa_pseudo.source import Answer, Text, parse_fills
from ipa_pseudo.study.judging import Examiner

LISTING = """\
○整数型: f(整数型: pos, 整数型: N, 整数型の配列: dv)
  整数型: j ← 1, total ← 0
  [ a ]
  if ([ b ])
    total ← [ c ]
  endif
  return total
"""
KEY = """\
key = { a = "hidden ← 1; j ← 2 × hidden", b = "pos ＞ N", c = "dv[j]" }
cases = [{ eval = ["f(3, 2, {4, 5})"] }, { eval = ["f(2, 2, {4, 5})"] }, { eval = ["f(1, 2, {4, 5})"] }]
"""
LOOPS = "20行目 = for( v を 3 から m+2 まで 1 ずつ増やす )\n21行目 = for( h を 3 から n+2 まで 1 ずつ増やす )\n"
REWRITTEN = LOOPS + "32行目 = search( 1, 3, 3 )\n"


@cache
def examiner(name):
    return Examiner(Problem.from_texts(name, LISTING, KEY) if name == "toi" else load_problem(name))


def answered(label, text):
    return examiner("toi").answers([Answer.typed(label, text)]).verdict


def edited(text):
    return examiner("knight-padded").answers([Text.typed("a.fill", text)]).verdict


@pytest.mark.parametrize(
    ("label", "text"),
    [
        ("b", "pos が N より大きくなった"),
        ("b", "pos が N に比べて高額だった"),
        ("b", "pos が N を上回っていたら"),
        ("b", "N が pos に満たなかった"),
        ("b", "pos ＞ N である"),
        ("b", "pos が N 以下ではないかどうか"),
        ("b", "N が pos より大きくはない かつ N が pos と違っていた"),
        ("a", "j へ 2 代入"),
        ("c", "[dv[j] プラス 1] マイナス 1"),
        ("c", "dv[j] と (dv[j] ＋ 1) のどちらか少ない方"),
    ],
)
def test_other_words_for_the_key(label, text):
    assert answered(label, text).blanks[label] == "correct"


@pytest.mark.parametrize(
    ("label", "typed", "repaired"),
    [
        ("c", "Pos-1", "pos-1"),
        ("c", "Pos ＋ dv(J)", "pos ＋ dv[j]"),
        ("c", "N2＋1", "N²＋1"),
        ("c", "totl ＋ 1", "total ＋ 1"),
        ("c", "pos x N", "pos × N"),
        ("c", "2(pos－1)", "2×(pos－1)"),
        ("c", "(pos ＋ 1 ÷ N", "(pos ＋ 1) ÷ N"),
        ("c", "MAX(pos, N)", "max(pos, N)"),
        ("b", "dv[j ＜ N", "dv[j] ＜ N"),
        ("b", "pos N より大きい", "pos が N より大きい"),
        ("b", "pos ＞ N。", "pos ＞ N"),
        ("b", "pos が N より上", "pos が N より大きい"),
        ("a", "j ＝ 2", "j ← 2"),
        ("a", "j *= N + 1", "j ← j * (N + 1)"),
        ("c", "わかりません", None),
        ("c", "hiden", None),  # only the key has `hidden`
    ],
)
def test_a_repair_is_offered_and_not_applied(label, typed, repaired):
    verdict = answered(label, typed)
    assert (verdict.verdict, verdict.to_json()["error"]["suggestion"]) == ("invalid", repaired)
    shown = render(verdict.mistakes[0])
    assert (f"もしかして: {repaired}" in shown) == bool(repaired)
    assert not [word for word in ("toml", "given", "phrases", "--set", "hidden") if word in shown]


@pytest.mark.parametrize(
    "deletions",
    [
        "削除 = 2, 3  # 判定\n削除 = 16-17, 3",
        "2,3行目を削除\n１６行目と１７行目を削除する",
        "2行目 = 削除\n3行目 削除\n16〜17行目を削除",
        "2行目 =\n3行目 =\n削除 = 16, 17",
        "2行目 = if( board[v][h] が 0 )\n削除 = 3, 4, 16, 17",
    ],
)
def test_ways_to_delete_lines(deletions):
    assert edited(REWRITTEN + deletions).verdict == "correct"


def test_an_empty_edit_in_a_draft_is_still_unanswered():
    assert texts_of(parse_fills(Text.typed("a.fill", "20行目 =\n削除 = 2"))) == {"削除": "2"}
    assert edited("20行目 =\n32行目 =").blanks == {"行の変更": "unanswered"}
    verdict = edited(REWRITTEN + "削除 = 2, 3, 16, 17\n22行目 =")
    assert (verdict.verdict, "22" in str(verdict.blanks)) == ("correct", False)


@pytest.mark.parametrize(
    ("edits", "faults"),
    [
        (LOOPS + "削除 = 2, 3, 16, 17", {"行の変更": "wrong"}),
        (LOOPS + "32行目 = serch(1, 3, 3)\n削除 = 2, 3, 16, 17", {"32行目": "invalid"}),
        ("22行目 = print(board[v+2][h+2])\n32行目 = search(1, 1, 1)\n削除 = 2, 3, 16, 17", {"32行目": "wrong"}),
        ("30行目 = board ← {m行n列の0}", {"30行目": "wrong"}),
    ],
)
def test_only_the_edits_at_fault_are_blamed(edits, faults):
    assert {label: mark for label, mark in edited(edits).blanks.items() if mark != "correct"} == faults


def test_edits_must_do_what_the_problem_demands():
    verdict = edited("30行目 = board ← {m行n列の0}")
    assert verdict.counterexample is None
    assert [each.code for each in verdict.mistakes] == ["judge.too-few-deleted", "judge.not-preserved"]


@pytest.mark.parametrize(
    ("claim", "found", "step", "summary"),
    [
        ("executed.'α' = 1", "3", 6, "α を実行するのは、ここで 2 回目です。"),
        ("executed.'α' = 4", "3", 9, "α を実行するのは、ここで 3 回目で、これが最後です。"),
        ("output = '1 3 2'", "2 3", 7, "ここで「2」を出力します。"),
        ("value = '{1, 5, 9}'", "{1, 4, 9}", 6, "ここで a[2] が 4 になります。"),
    ],
)
def test_a_wrong_claim_is_told_the_result_and_the_place(claim, found, step, summary):
    listing = (
        "○f(整数型の配列: a)\n  for (i を 1 から 3 まで)\n    a[i] ← i × i  // α\n    print(i)\n  endfor\n  return a"
    )
    problem = Problem.from_texts("toi", listing, f"question.eval = ['f({{0, 0, 0}})']\n[choices.A]\n{claim}")
    example = Examiner(problem).choice("A").verdict.to_json()["counterexample"]
    assert (example["expected"], example["focus"]["step"], example["focus"]["summary"]) == (found, step, summary)
