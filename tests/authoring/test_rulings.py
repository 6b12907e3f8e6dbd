import csv
import io
import re
from pathlib import Path

import pytest

from ipa_pseudo.authoring.grading import Correction, Decisions, Hints, Marker, judging, read_tables
from ipa_pseudo.authoring.grading.policies import says_dont_know
from ipa_pseudo.authoring.grading.slips import slips_page
from ipa_pseudo.authoring.grading.statistics import distinct_answers, held, reviews
from ipa_pseudo.authoring.quiz import Version, make_quiz
from ipa_pseudo.diagnostics import PseudoError, display_width
from ipa_pseudo.problem import Problem

LISTING = """\
○整数型: total(整数型: n)
  整数型: i, s
  s ← 0
  for (i を 1 から n まで 1 ずつ増やす)
    [ a ]
  endfor
  return s
"""
KEY = "key = 'a = s ← s + i'\n"
CASES = '[[cases]]\neval = ["total(3)"]\n'


def written(toml=KEY + CASES, listing=LISTING):
    return Problem.from_texts("sum", listing, toml)


def choosing(texts=("s ← i", "s ← s + i", "s ← s + 1"), answer="イ"):
    choices = "".join(f'[choices."{label}"]\na = "{text}"\n' for label, text in zip("アイウ", texts, strict=True))
    return written(f'answer = "{answer}"\n{choices}{CASES}')


def valued(code="total(3)"):
    return written(f"[question]\neval = ['{code}']\n", LISTING.replace("[ a ]", "s ← s + i"))


def as_sheet(answers, heading="問1"):
    rows = ([f"s{at}", *([each] if isinstance(each, str) else each)] for at, each in enumerate(answers, 1))
    text = io.StringIO()
    csv.writer(text).writerows([["学籍番号", *heading.split()], *rows])
    return text.getvalue().encode()


def mark(problem, answers, last=None, *, heading="問1", **decided):
    marker = problem if isinstance(problem, Marker) else Marker(make_quiz([problem]))
    decisions = (last.decisions if last else Decisions())._replace(**decided)
    return marker.grade(read_tables("class.csv", as_sheet(answers, heading)), Hints(), decisions, points=["2"])


def signs(marks):
    return "".join(each.sign[0] for paper in marks.papers for each in paper.items.values())


def ruled(marks, given):
    return [
        group.ruling._replace(given=given[group.answer]) for group in distinct_answers(marks) if group.answer in given
    ]


def codes(marks):
    return [notice.code for notice in marks.notices if notice.code != "sheet.no-answers"]


def moves(marks):
    return [[(paper.id, before, after) for paper, before, after in change.moves] for change in marks.changes]


CLASS = ["s += i", "s+=i", "s ← s + i", "s ← 1", "足す", ""]


@pytest.mark.parametrize(
    ("given", "sign", "score"),
    [("○", "○", 2), ("〇", "○", 2), ("×", "×", 0), ("ｘ", "×", 0), ("０．５点", "△", 0.5), ("2", "○", 2)],
)
def test_one_ruling_is_for_everybody_who_gave_the_answer(given, sign, score):
    first = mark(written(), CLASS)
    assert [(each.answer, len(each.papers)) for each in held(first)] == [("s += i", 2), ("足す", 1)]
    assert (held(first)[0].marked.repair, held(first)[0].marked.repair_mark) == ("s ← s + i", "correct")
    second = mark(written(), CLASS, first, rulings=ruled(first, {"s += i": given}))
    assert signs(second) == sign * 2 + "○×要未"
    assert [paper.score for paper in second.papers[:2]] == [score] * 2
    assert second.papers[0].verdict == ("correct" if sign == "○" else "wrong")
    assert (len(held(second)), len(reviews(second)), codes(second)) == (2, 1, [])
    assert moves(second) == [[("s1", 0, score), ("s2", 0, score)]] * bool(score)
    assert signs(mark(written(), CLASS[::-1], second)) == signs(second)[::-1]


def test_any_answer_may_be_overruled_and_loses_its_feedback():
    marks = mark(written(), CLASS, rulings=ruled(mark(written(), CLASS), {"s ← 1": "○", "s ← s + i": "×"}))
    assert signs(marks)[2:4] == "×○"
    assert marks.feedback(marks.papers[3]) == ""


@pytest.mark.parametrize(
    ("problem", "answers", "given", "code"),
    [
        (written(), CLASS, "3", "unreadable"),
        (written(), CLASS, "△", "unreadable"),
        (written(), CLASS, "-1", "unreadable"),
        (written(), CLASS[:4], "○", "no-answer"),
        (written(KEY.replace("s + i", "s + n") + CASES), CLASS, "○", "other-problem"),
    ],
)
def test_a_ruling_that_is_not_applied_is_kept_and_told(problem, answers, given, code):
    rulings = ruled(mark(written(), CLASS), {"足す": given})
    marks = mark(problem, answers, rulings=rulings)
    assert (codes(marks), marks.unused, marks.decisions.rulings) == ([f"ruling.{code}"], rulings, rulings)
    assert not any(each.ruling.given for each in distinct_answers(marks))


def test_ruling_again_replaces_a_stale_ruling():
    old = ruled(mark(written(), CLASS), {"足す": "○"})
    changed = written(KEY + CASES.replace("3", "4"))
    new = ruled(mark(changed, CLASS), {"足す": "1"})
    marks = mark(changed, CLASS, rulings=old + new)
    assert (marks.decisions.rulings, codes(marks), marks.papers[4].score) == (new, [], 1)


def test_two_rulings_that_differ_are_both_held_back():
    first = mark(written(), CLASS)
    marks = mark(written(), CLASS, rulings=ruled(first, {"足す": "○"}) + ruled(first, {"足す": "×"}))
    assert (signs(marks)[4], codes(marks)) == ("要", ["ruling.conflict"] * 2)


def test_a_ruling_on_a_shifted_row_leaves_the_same_text_in_a_sound_one():
    answers = [["s ← s + i", "1"], "s ← s + i"]
    rulings = [held(mark(written(), answers))[0].ruling._replace(given="×")]
    assert signs(mark(written(), answers, rulings=rulings)) == "×○"
    mended = mark(written(), answers[1:], rulings=rulings)
    assert (signs(mended), codes(mended)) == ("○", ["ruling.other-verdict"])


LENIENT = ["S ← S + I", "s = s + i", "Ｓ＝Ｓ＋ｉ", "わかりません", "S = S + 1", "s == s + i"]


@pytest.mark.parametrize(
    ("policies", "expected"),
    [
        ([], "要要要要×要"),
        (["ignore-case"], "○要要要×要"),
        (["accept-equals"], "要○要要×要"),
        (["ignore-case", "accept-equals", "dont-know"], "○○○未×要"),
    ],
)
def test_policies(policies, expected):
    marks = mark(written(), LENIENT, policies=policies)
    assert signs(marks) == expected
    assert "total(3)" in marks.feedback(marks.papers[4])
    assert [paper.items[0, "a"].answer for paper in marks.papers] == LENIENT


def test_policies_for_choices_and_values():
    assert signs(mark(written(), ["S ← s + i"], policies=["ignore-case"])) == "○"
    assert signs(mark(written(), ["S←S+i", "S=S+i"], policies=["ignore-case", "accept-equals"])) == "○○"
    assert signs(mark(choosing(), ["分かりません。", "？", "イ"], policies=["dont-know"])) == "未未○"
    assert signs(mark(valued('"Ab"'), ["ab", "不明", "ac"], policies=["ignore-case", "dont-know"])) == "○未×"
    assert signs(mark(valued('"不明"'), ["不明"], policies=["dont-know"])) == "○"
    assert not any(map(says_dont_know, ["", ".", "()", "わからないが 3", "i ?"]))


def test_made_up_inputs_may_be_trusted():
    answers = ["s ← s + 2", "s ← i + s"]
    assert signs(mark(written(), answers)) == "要○"
    marks = mark(written(), answers, policies=["trust-inputs"])
    assert signs(marks) == "×○"
    assert "入力「total(" in marks.feedback(marks.papers[0])


CHOSEN = ["ア", "イ", "ウ", "", "アとイ"]


@pytest.mark.parametrize(
    ("problem", "answers", "correction", "expected"),
    [
        (choosing(), CHOSEN, ("問1", "everyone"), "○○○○○"),
        (choosing(), CHOSEN, ("sum", "also", "う"), "×○○未要"),
        (choosing(), CHOSEN, ("問１", "key", "ア"), "○××未要"),
        (valued(), ["6", "７", "7回", "8"], ("問1", "also", "7"), "○○○×"),
        (valued("{1, 2}"), ["{1, 2}", "{2,1}", "2 1", "21"], ("問1", "key", "{2, 1}"), "×○○×"),
        (written(), ["s ← s + i", "s←s+n", "s ← n + s", "s ← 0"], ("a", "also", "s ← s + n"), "○○○×"),
        (written(), ["s ← s + i", "s ← n + s", "足す"], ("問1 a", "key", "s ← s + n"), "×○要"),
        (written(), ["s ← s + i", "足す", "s ← 0"], ("問1", "also", "足す"), "○○×"),
    ],
)
def test_corrections_list_whose_score_moved(problem, answers, correction, expected):
    before, after = mark(problem, answers), mark(problem, answers, corrections=[Correction(*correction)])
    assert signs(after) == expected
    pairs = zip(before.papers, after.papers, strict=True)
    assert moves(after) == [[(old.id, old.score, new.score) for old, new in pairs if old.score != new.score]]
    again = mark(problem, answers, after)
    assert (signs(again), moves(again), again.decisions) == (expected, moves(after), after.decisions)


@pytest.mark.parametrize(
    "correction", [("問2", "everyone"), ("問1", "also", "カ"), ("問1", "key"), ("問1", "key", "ア", "B")]
)
def test_a_correction_that_cannot_be_read_is_refused(correction):
    with pytest.raises(PseudoError, match="訂正"):
        mark(choosing(), CHOSEN, corrections=[Correction(*correction)])


def test_a_correction_is_not_carried_over_to_reordered_choices():
    first = mark(choosing(), CHOSEN, corrections=[Correction("問1", "also", "ウ")])
    marks = mark(choosing(("s ← s + i", "s ← s + 1", "s ← i"), "ア"), CHOSEN, first)
    assert (signs(marks), codes(marks)) == ("○××未要", ["ruling.stale-correction"])
    assert marks.decisions.corrections == first.decisions.corrections
    assert "sum が変わりました" in marks.changes[0].cause


def test_full_marks_for_everybody_outrank_an_earlier_ruling():
    rulings = ruled(mark(written(), CLASS), {"足す": "×"})
    marks = mark(written(), CLASS, rulings=rulings, corrections=[Correction("問1", "everyone")])
    assert (signs(marks), codes(marks), marks.unused) == ("○" * 6, ["ruling.corrected"], rulings)


def test_each_paper_is_marked_against_its_own_version():
    other = choosing(("s ← s + i", "s ← s + 1", "s ← i"), "ア")
    marker = Marker(make_quiz([choosing()])._replace(versions=[Version("A", [choosing()]), Version("B", [other])]))
    answers = [["イ", "A"], ["イ", "ｂ"], ["ア", "B版"], ["イ", ""], ["ウ", "A"], ["ウ", "B"]]
    marks = mark(marker, answers, heading="問1 版")
    assert (signs(marks), codes(marks)) == ("○×○要××", ["quiz.unknown-versions"])
    in_a = [each for each in ruled(marks, {"ウ": "1"}) if each.version == "A"]
    assert signs(mark(marker, answers, heading="問1 版", rulings=in_a))[4:] == "△×"
    with pytest.raises(PseudoError, match="版"):
        mark(marker, answers, heading="問1 版", corrections=[Correction("問1", "also", "ウ")])


@pytest.mark.parametrize(("kind", "expected"), [("also", "○×○×○××○"), ("key", "○×○××××○")])
def test_a_correction_follows_its_choice_through_shuffles_and_names_the_versions_left(kind, expected):
    shuffled, other = choosing(("s ← s + i", "s ← s + 1", "s ← i"), "ア"), choosing(("s ← i", "s ← s + i", "s ← 2"))
    versions = [Version("A", [choosing()]), Version("B", [shuffled]), Version("C", [other])]
    marker = Marker(make_quiz([choosing()])._replace(versions=versions))
    answers = ["アA", "ウA", "ウB", "イB", "アB", "アC", "ウC", "イC"]
    corrections = [Correction("問1", kind, "ウ", "b")]
    marks = mark(marker, list(map(list, answers)), heading="問1 版", corrections=corrections)
    assert signs(marks) == expected
    assert "A 版の「ア」も" in marks.changes[0].cause
    assert [each.cause[:8] for each in marks.notices] == ["問1 の C 版"]


def test_a_slip_gives_each_wrong_answer_its_input_and_both_results():
    blanks = written("key = '''\na = s ← s + i\nb = 0\n'''\n" + CASES, LISTING.replace("← 0", "← [ b ]"))
    marks = mark(blanks, [["s ← i", "1"], ["足す", "2"]], heading="a b")
    page = slips_page(marks)
    assert page.count("入力: total(3)\n正しい結果: 6\n") == 3
    assert re.findall("この解答の結果.*?: (.)", page) == ["7", "3", "8"]
    assert "違います" not in page
    told = f'answer = "イ"\n[choices."ア"]\na = "s ← i"\nslip = "足し忘れ"\n[choices."イ"]\na = "s ← s + i"\n{CASES}'
    assert "この解答の結果: 3\n足し忘れ" in slips_page(mark(written(told), ["ア"]))
    assert "正しい結果: 6\nこの解答の結果: 5" in slips_page(mark(valued(), ["5"]))
    assert "正しい結果" not in slips_page(mark(valued(), ["5"], corrections=[Correction("問1", "key", "7")]))


def test_marking_again_judges_nothing(monkeypatch):
    marker = Marker(make_quiz([written()]))
    first = mark(marker, CLASS)
    monkeypatch.delattr(judging, "judge_task")
    assert signs(mark(marker, CLASS, rulings=ruled(first, {"足す": "○"}))) == "要要○×○未"


def test_a_problem_that_would_fail_verify_is_named():
    marks = mark(choosing(("s ← i + s", "s ← s + i", "s ← 1")), ["ア"])
    assert codes(marks) == ["ruling.unsound"]
    assert "ア、イ" in marks.notices[0].cause


def test_the_command_reports_absentees_moves_and_what_to_do(cli):
    Path("sum.pseudo").write_text(LISTING, encoding="utf-8")
    Path("sum.toml").write_text(KEY + CASES, encoding="utf-8")
    Path("class.csv").write_bytes(as_sheet([*LENIENT, "s ← 1"]))
    Path("roster.csv").write_text("学籍番号\n" + "".join(f"s{at}\n" for at in range(1, 9)), encoding="utf-8")
    command = "grade", "sum", "class.csv", "--roster", "roster.csv", "--policy", "ignore-case", "--accept", "問1=s ← 1"
    reply = cli(*command, "--json").json
    assert [each["id"] for each in reply["absent"]] == ["s8"]
    assert [[move["id"] for move in each["moves"]] for each in reply["changes"]] == [["s1"], ["s7"]]
    assert reply["review"][0]["repair"] == "s ← s + i"
    shown = cli(*command).out
    assert all(words in shown for words in ("欠席は 1 人", "0 点 → 1 点", "--policy dont-know", "こう直すと正解"))
    assert max(map(display_width, shown.splitlines())) <= 80
