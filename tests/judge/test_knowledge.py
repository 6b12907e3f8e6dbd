"""Judging with what is known: a run, the right letter, an example, or nothing."""

import json

import pytest

from ipa_pseudo.diagnostics import PseudoError, display_width
from ipa_pseudo.problem import Problem
from ipa_pseudo.problem.saving import make_problem, problem_file, save_problem
from ipa_pseudo.study.judging import Examiner
from ipa_pseudo.web.interface import Interface

TOTAL = """\
○整数型: total(整数型: n)
  整数型: s ← 0
  整数型: i ← 1
  while (i ≦ n)
    s ← [ a ]
    i ← i ＋ 1
  endwhile
  return s
"""
OPTIONS = {"ア": "s ＋ 1", "イ": "s ＋ i", "ウ": "s × 2 ＋ 1", "エ": "s ÷ (i － 1)"}
DECISIVE = [{"eval": ["total(4)"], "value": "10"}]
WEAK = [{"eval": ["total(2)"], "value": "3"}]
MISREAD = [{"eval": ["total(4)"], "value": "11"}]


def blanks(options=OPTIONS, **keys):
    return make_problem("q", TOTAL, choices={label: {"a": text} for label, text in options.items()}, **keys)


def claims(*values, **keys):
    choices = {label: {"value": value} for label, value in zip("アイウ", values, strict=True)}
    return make_problem("q", TOTAL.replace("[ a ]", "s ＋ i"), question={"eval": ["total(4)"]}, choices=choices, **keys)


@pytest.fixture
def run(cli, tmp_path):
    def call(problem, command, *arguments, **options):
        return cli(command, str(save_problem(problem, tmp_path, overwrite=True)), *arguments, **options)

    return call


def kinds(reply):
    return [caution["kind"] for caution in reply["cautions"]]


def marks(reply):
    return [verdict["verdict"] for verdict in reply["choices"].values()]


def page(problem, **request):
    texts = {"listing": problem.listing.string, "problem_file": problem_file(problem.spec)}
    return json.loads(Interface({}).answer(json.dumps(texts | request)))


def test_the_run_stands_against_a_stated_answer(run):
    problem = claims("6", "10", "15", answer="ア")
    reply = run(problem, "check", "--all-choices", "--reveal", "--json")
    assert (reply.status, reply.json["correct"], reply.json["answer"]) == (1, ["イ"], "イ")
    assert "示された正解は ア、実行結果に合うのは イ" in reply.json["cautions"][0]["message"]
    single = run(problem, "check", "--choice", "ウ", "--json").json
    assert kinds(single) == ["answer-disagrees"]
    assert not {"ア", "イ"} & set(single["cautions"][0]["message"])
    assert "正解: イ" in run(problem, "practice", stdin=":a\n").out
    revealed = page(problem, op="reveal")
    assert (revealed["answer"], kinds(revealed)) == ("イ", ["answer-disagrees"])


@pytest.mark.parametrize(
    ("values", "answer", "expected"),
    [
        (("6", "10", "15"), None, []),
        (("6", "10", "15"), "イ", []),
        (("6", "11", "15"), None, ["none-borne-out"]),
        (("6", "11", "15"), "イ", ["none-borne-out"]),
        (("6", "10", "5 ＋ 5"), "イ", ["several-borne-out"]),
        (("6", "10", "5 ＋ 5"), "ア", ["answer-disagrees", "several-borne-out"]),
    ],
)
def test_a_run_that_bears_out_none_or_several_suggests_a_misreading(run, values, answer, expected):
    problem = claims(*values, answer=answer)
    assert kinds(run(problem, "check", "--choice", "ア", "--json").json) == expected
    every = run(problem, "check", "--all-choices", "--json")
    assert (kinds(every.json), every.status) == (expected, int(bool(expected)))


def test_the_right_letter_is_the_key_and_the_example_is_the_counterexample(run):
    reply = run(blanks(answer="イ", cases=DECISIVE), "check", "--all-choices", "--json")
    assert (reply.status, reply.json["correct"], reply.json["cautions"]) == (0, ["イ"], [])
    example = reply.json["choices"]["ア"]["counterexample"]
    assert (example["input"], example["inferred"], example["divergence"]["line"]) == ("total(4)", None, 5)


def test_a_choice_that_behaves_as_the_key_is_said_to(run):
    problem = blanks({"ア": "i ＋ s", "イ": "s ＋ i"}, answer="イ")
    assert kinds(run(problem, "check", "--choice", "ア", "--json").json) == ["same-as-key"]
    assert kinds(run(problem, "check", "--choice", "イ", "--json").json) == []
    assert "正解とされているのは イ です" in run(problem, "check", "--all-choices").out


@pytest.mark.parametrize("text", ["s ＋ k", "s ＋ ＋"])
def test_an_unreadable_choice_is_wrong_beside_a_key_but_not_ruled_out_without(run, text):
    keyed = run(blanks(OPTIONS | {"ア": text}, answer="イ"), "check", "--choice", "ア", "--json").json
    assert (keyed["verdict"], keyed["error"]["blank"]) == ("wrong", "a")
    keyless = run(blanks(OPTIONS | {"ア": text}, cases=DECISIVE), "check", "--all-choices", "--json").json
    assert (marks(keyless), kinds(keyless)) == (["invalid", "undecided", "wrong", "wrong"], ["unread-choices"])


def test_a_letter_that_contradicts_the_example_is_not_silently_believed(run):
    problem = blanks(answer="ア", cases=DECISIVE)
    every = run(problem, "check", "--all-choices", "--json").json
    assert "例のとおりに動く選択肢: イ。" in every["cautions"][0]["message"]
    for arguments in (["--choice", "イ"], ["--fill", "a=s+i"]):
        assert kinds(run(problem, "check", *arguments, "--json").json) == ["key-contradicts-example"]


@pytest.mark.parametrize(("text", "cases"), [("s ÷ (i － 1)", DECISIVE), ("s ＋ k", None)])
def test_a_letter_that_does_not_run_may_be_mistaken(run, text, cases):
    reply = run(blanks(OPTIONS | {"エ": text}, answer="エ", cases=cases), "check", "--all-choices")
    assert reply.status != 0
    assert "正解の記号が違っているかもしれません" in reply.err


def test_the_one_choice_that_meets_the_example_is_the_key(run):
    problem = blanks(cases=DECISIVE)
    reply = run(problem, "check", "--all-choices", "--reveal", "--json")
    assert (reply.status, marks(reply.json)) == (0, ["wrong", "correct", "wrong", "wrong"])
    assert (kinds(reply.json), reply.json["key"]) == (["decided-by-example"], {"a": "s ＋ i"})
    assert reply.json["choices"]["ウ"]["counterexample"]["divergence"]["line"] == 5
    assert run(problem, "check", "--fill", "a=i+s").status == 0
    assert run(problem, "practice", stdin="ア\nイ\nn\n").status == 0


def test_several_that_meet_the_example_are_contrasted(run):
    reply = run(blanks(cases=WEAK), "check", "--all-choices", "--json").json
    assert (marks(reply), kinds(reply)) == (["wrong", "undecided", "undecided", "wrong"], ["several-fit-example"])
    wrong, failing = (reply["choices"][label]["counterexample"] for label in "アエ")
    assert (wrong["expected"], wrong["actual"], failing["error"]["kind"]) == ("3", "2", "zero-division")
    (contrast,) = reply["contrasts"]
    n = int(contrast["input"].removeprefix("total(").removesuffix(")"))
    assert contrast["results"] == {"イ": str(n * (n + 1) // 2), "ウ": str(2**n - 1)}


def test_an_endless_choice_contradicts_the_example():
    listing = TOTAL.replace("[ a ]", "s ＋ i").replace("i ← i ＋ 1", "i ← [ a ]")
    choices = {"ア": {"a": "i"}, "イ": {"a": "i ＋ 1"}, "ウ": {"a": "i × 2"}}
    verdict = Examiner(make_problem("q", listing, choices=choices, cases=WEAK)).choice("ア").verdict
    assert (verdict.verdict, verdict.counterexample.symptom) == ("wrong", "endless")


def test_an_example_that_no_choice_meets_decides_nothing(run):
    reply = run(blanks(cases=MISREAD), "check", "--all-choices", "--json").json
    assert (set(marks(reply)), kinds(reply)) == ({"undecided"}, ["none-fit-example"])


def test_with_nothing_known_contrasts_tell_every_choice_apart(run):
    reply = run(blanks(), "check", "--all-choices", "--json")
    assert (reply.status, reply.json["correct"], set(marks(reply.json))) == (1, [], {"undecided"})
    assert len({tuple(each["results"][label] for each in reply.json["contrasts"]) for label in OPTIONS}) == 4
    shown = run(blanks(), "check", "--choice", "ア").out
    assert "  エ | （エラー: " in shown
    assert max(display_width(line) for line in shown.splitlines() if not line.startswith("注意")) <= 80
    assert "正解: 分かりません" in run(blanks(), "practice", stdin="ア\n:a\n").out


def test_an_unreadable_choice_leaves_the_others_their_contrasts(run):
    reply = run(blanks(OPTIONS | {"ア": "s ＋ k"}), "check", "--all-choices", "--json").json
    assert (marks(reply)[0], list(reply["contrasts"][0]["results"])) == ("invalid", ["イ", "ウ", "エ"])


def test_contrasts_show_the_array_that_a_procedure_changes():
    listing = "○clear(整数型の配列: data)\n  data[1] ← [ a ]\n"
    problem = make_problem("q", listing, choices={"ア": {"a": "0"}, "イ": {"a": "1"}})
    (contrast,) = Examiner(problem).choice("ア").verdict.contrasts
    assert "{0" in contrast.results["ア"]
    assert "{1" in contrast.results["イ"]


def test_a_listing_that_no_choice_makes_readable_is_an_error():
    problem = make_problem("q", TOTAL.replace("return s", "return t"), choices={"ア": {"a": "1"}, "イ": {"a": "2"}})
    with pytest.raises(PseudoError, match="t"):
        Examiner(problem).all_choices()


@pytest.mark.parametrize("cases", [WEAK, DECISIVE])
def test_the_page_steps_through_the_example_that_rules_a_choice_out(cases):
    problem = blanks(cases=cases)
    replay = page(problem, op="check", choice="ア")["counterexample"]["replay"]
    assert page(problem, op="steps", choice="ア", input=replay)["input"] == cases[0]["eval"][0]


def test_the_page_gets_contrasts():
    assert list(page(blanks(), op="check", choice="ア")["contrasts"][0]["results"]) == list(OPTIONS)


def test_a_teachers_commands_take_no_example_for_a_key(run, cli, tmp_path):
    problem = blanks(cases=DECISIVE)
    verified = run(problem, "verify")
    assert verified.status == 1
    assert "正解が書かれていません" in verified.out
    (tmp_path / "class.csv").write_text("名前,解答\n山田,イ\n", encoding="utf-8")
    graded = run(problem, "grade", "class.csv")
    assert graded.status != 0
    assert "正解が書かれていません" in graded.err
    assert "正解" in run(problem, "export", "-o", "out").err


@pytest.mark.parametrize(
    ("listing", "right", "wrong"),
    [("print(1 ＋ 2)", {"output": "3"}, {"output": "2"}), ("print([ a ])", {"a": "3"}, {"a": "2"})],
)
def test_a_slip_is_saved_and_told_only_with_a_wrong_verdict(listing, right, wrong):
    choices = {"ア": right | {"slip": "誤りではない。"}, "イ": wrong | {"slip": "1 を足し忘れている。"}}
    made = make_problem("p", listing, choices=choices, answer="ア", cases=[{"output": "3"}])
    examiner = Examiner(Problem.from_texts("p", listing, made.spec.text))
    assert [examiner.choice(label).verdict.to_json()["slip"] for label in "アイ"] == [None, "1 を足し忘れている。"]
