"""Composing, shuffling and marking a mock exam, and the operations that the page reaches them by."""

import json
from collections import Counter

import pytest

from ipa_pseudo.diagnostics import PseudoError
from ipa_pseudo.problem import Claims, Problem, load_problem, shipped_problems
from ipa_pseudo.problem.version import key_version
from ipa_pseudo.study import exams
from ipa_pseudo.varying.shuffling import Shuffle, can_shuffle
from ipa_pseudo.web.catalogue import catalogue, sources
from ipa_pseudo.web.interface import Interface

SHIPPED = {name: load_problem(path) for name, path in shipped_problems().items()}
BACKWARDS = ["ウ", "イ", "ア"]


def trace(name="sum", top="", labels="アイウ", addend=1, level="基本情報"):
    """The first choice is right if `addend` is 1, and the second if it is 2."""
    listing = f"○整数型: {name}(整数型: n)\n  return n ＋ {addend}\n"
    choices = "".join(f'"{label}" = {{ value = "{value}" }}\n' for value, label in enumerate(labels, 2))
    text = f'format = 1\nlevel = "{level}"\n{top}\n[question]\neval = ["{name}(1)"]\n[choices]\n{choices}'
    return Problem.from_texts(name, listing, text)


def blanks(name="double"):
    choices = '"ア" = { a = "n × 2" }\n"イ" = { a = "n ＋ n" }\n"ウ" = { a = "n", slip = "アと違い、倍にしない。" }'
    text = (
        f'format = 1\nlevel = "基本情報"\nanswer = "ア"\n[choices]\n{choices}\n[[cases]]\neval = ["f(3)"]\nvalue = "6"'
    )
    return Problem.from_texts(name, "○整数型: f(整数型: n)\n  return [ a ]\n", text)


def item_of(problem, choice="", **more):
    return exams.Item(problem.name, key_version(problem), BACKWARDS, choice, **more)


def names(exam):
    return [item.name for item in exam.items]


def test_exams_in_a_row_are_mixed_as_the_real_one_and_share_no_program():
    last = []
    for seed in range(1, 7):
        exam = exams.compose(list(SHIPPED.values()), seed, last)
        problems = [SHIPPED[name] for name in names(exam)]
        assert (exam.minutes, exam.notices, len(set(names(exam)))) == (80, [], 16)
        assert [each.spec.field for each in problems] == [*Counter(exams.MIX).elements()]
        assert len({(each.spec.field, isinstance(each.question, Claims)) for each in problems}) == 6
        assert not set(last) & set(names(exam))
        last = names(exam)


def test_the_right_choice_comes_at_every_place_and_a_seed_repeats():
    orders = [exams.compose([trace()], seed).items[0].order for seed in range(1, 91)]
    assert all(count > 18 for count in Counter(order.index("ア") for order in orders).values())
    assert len(set(map(tuple, orders))) == 6
    assert exams.compose([trace()], 90).items[0].order == orders[-1]


def test_few_problems_make_a_shorter_exam_and_say_so():
    exam = exams.compose([trace("a"), trace("b"), trace("c", level="応用情報"), SHIPPED["call-board"]], 1, ["a"])
    assert (sorted(names(exam)), exam.minutes) == (["a", "b"], 10)
    assert "2 問、10 分に縮めて" in exam.notices[0] and "1 問は前回と同じ" in exam.notices[1]
    with pytest.raises(PseudoError, match="模擬試験に出せる問題がありません"):
        exams.compose([SHIPPED["bottles"]], 1)


def test_a_new_program_counts_for_more_than_the_mix():
    basic = [trace(f"b{at}", 'field = "基本要素"') for at in range(4)]
    others = [trace(f"d{at}", 'field = "データ構造及びアルゴリズム"') for at in range(15)]
    exam = exams.compose(basic + others, 1, [each.name for each in basic])
    assert [name[0] for name in names(exam)] == ["b"] + ["d"] * 15


def test_a_program_comes_once_and_never_with_its_blanks_filled():
    twin = trace()._replace(name="twin")
    filled = trace("filled", 'shows_answers_of = ["double"]')
    for seed in range(1, 5):
        assert set(names(exams.compose([trace(), twin, blanks(), filled], seed))) in (
            {"sum", "double"},
            {"twin", "double"},
        )


@pytest.mark.parametrize(
    ("choice", "was_opened", "outcome", "attempt"),
    [
        ("ウ", True, "correct", "solved"),
        ("イ", True, "correct", "solved"),  # it does just what the key does
        ("ア", True, "wrong", "missed"),
        ("", True, "unanswered", "missed"),
        ("", False, "unanswered", None),
    ],
)
def test_marks_are_in_the_labels_that_were_seen(choice, was_opened, outcome, attempt):
    item = item_of(blanks(), choice, was_opened=was_opened, milliseconds=7)
    result = exams.mark([item], {"double": blanks()})
    (mark,) = result.marks
    assert (mark.outcome, mark.choice, mark.answer, mark.attempt) == (outcome, choice, "ウ", attempt)
    assert result.total[1:] == result.topics[0][1:] == (outcome == "correct", 1, 7)


@pytest.mark.parametrize(
    ("now", "outcome"),
    [
        (trace(top='explanation = "正解はアです。"'), "correct"),
        (trace(top='explanation = "イ～ウは誤りです。"'), "changed"),
        (trace(addend=2), "changed"),
        (None, "changed"),
    ],
)
def test_a_problem_that_changed_is_not_counted(now, outcome):
    result = exams.mark([item_of(trace(), "ウ")], {"sum": now} if now else {})
    assert (result.marks[0].outcome, result.total.counted) == (outcome, outcome == "correct")


@pytest.mark.parametrize("problem", [trace(addend=9), trace(top='answer = "イ"'), trace(addend="m")])
def test_a_key_in_doubt_is_not_counted(problem):
    (mark,) = exams.mark([item_of(problem, "ウ")], {"sum": problem}).marks
    assert (mark.outcome, mark.attempt) == ("unsound", None)


def test_prose_takes_the_labels_that_were_seen():
    prose = "正解は **ア**。イ・ウはエラーやアイデア、ウェイトでなく、（ウ）は「ア」の逆。"
    assert can_shuffle(trace(top=f'explanation = "{prose}"'))
    relabelled = Shuffle(trace(), ["イ", "ウ", "ア"]).relabelled(prose)
    assert relabelled == "正解は **ウ**。ア・イはエラーやアイデア、ウェイトでなく、（イ）は「ウ」の逆。"
    assert exams.review(item_of(blanks(), "ア"), blanks()).verdict.slip == "ウと違い、倍にしない。"


@pytest.mark.parametrize(
    ("top", "labels"),
    [
        ('explanation = "ア～ウのうち"', "アイウ"),
        ('explanation = "**ア**〜**ウ**のうち"', "アイウ"),
        ('explanation = "アからウまで"', "アイウ"),
        ('explanation = "イウは誤り"', "アイウ"),
        ('explanation = "正解は ｱ です"', "アイウ"),
        ('explanation = "`ア` を出力する"', "アイウ"),
        ('explanation = "最後の選択肢は誤り"', "アイウ"),
        ('statement = "図アと図イのどちらか"', "アイウ"),
        ('explanation = "正解はＢです"', "ABC"),
        ('explanation = "正解は 8 です"', "⑦⑧⑨"),
    ],
)
def test_choices_keep_their_order_where_a_mention_could_be_misread(top, labels):
    assert can_shuffle(trace(labels=labels))
    assert not can_shuffle(trace(top=top, labels=labels))


def test_the_page_composes_marks_and_reviews():
    problems = [SHIPPED["hash-lockers"], SHIPPED["list-repeats"]]
    interface = Interface(sources(problems))

    def ask(**request):
        return json.loads(interface.answer(json.dumps(request)))

    items = sorted(ask(op="exam", seed=1)["items"], key=lambda item: item["name"])
    assert [item["key_version"] for item in items] == [entry["key_version"] for entry in catalogue(problems)]
    lockers = items[0] | {"order": ["エ", "ア", "イ", "ウ", "オ"], "choice": "イ"}
    marks = ask(op="exam-result", items=[lockers, items[1]], outdated=["list-repeats"])["marks"]
    assert [(mark["outcome"], mark["answer"]) for mark in marks] == [("wrong", "ア"), ("changed", "")]
    review = ask(op="exam-review", item=lockers)
    assert "正解は <strong>ア</strong>" in review["explanation"] and "イは、余りに 1 を" in review["explanation"]
    assert (review["traced"], review["verdict"]["verdict"]) == ("ア", "wrong")
    assert "変わりました" in ask(op="exam-review", item=lockers | {"key_version": "old"})["errors"][0]["title"]
    assert ask(op="exam-result", items=[{"name": 1}])["errors"][0]["cause"].count("items") == 1
