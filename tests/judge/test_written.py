"""A question about a run that has no choices: the written value is judged as a teacher would judge it."""

from pathlib import Path

import pytest

from ipa_pseudo.diagnostics import PseudoError
from ipa_pseudo.judge.values import compare_output, compare_value
from ipa_pseudo.problem import Blanks, Problem, Written
from ipa_pseudo.problem.paper import paper_of
from ipa_pseudo.problem.saving import make_problem, save_problem, spec_data
from ipa_pseudo.runtime.values import Byte
from ipa_pseudo.source import fold
from ipa_pseudo.study.judging import Examiner

TOTAL = """\
○整数型: total(整数型: n)
  整数型: s ← 0
  整数型: i
  for (i を 1 から n まで 1 ずつ増やす)
    if (i mod 2 ＝ 1)  /* β */
      s ← s ＋ i  /* α */
      s を出力する
    endif
  endfor
  return s
"""

# What a run gave; then, cut at `|`, what is right, wrong, no value at all, and for the teacher to decide.
VALUES = [
    (
        3,
        "3|３|3.0|03|+3|３回|3 個|三|三回|「3」|3.",
        "4|-3|3.01|33|未定義",
        "1+2|f(2)|6/2|3万|3以上|3, 4|{3}|3!|3の2乗|真",
        "",
    ),
    (-12, "-12|−12|－１２|ー12|マイナス十二", "12", "0-12|--12", ""),
    (1234, "1,234|1，234円|1.234e3|千二百三十四", "1.234", "12,34|1 234", ""),
    (10**20 + 1, "100000000000000000001", "100000000000000000000|1e20", "", ""),
    (3.5, "3.5|3.50|３．５", "3|4|3.0|3.4|3.6", "7/2|3,5", ""),
    (0.1 + 0.2, "0.3|.3", "0.31|0", "", ""),
    (1 / 3, "0.3333333333", "0.35|0", "1/3", "0.3|0.333"),
    (12345678901.0, "12345678901", "12345678902", "", ""),
    (True, "true|TRUE|Ｔｒｕｅ|真", "false|偽", "1|はい|1 < 2", ""),
    ("ab c", 'ab c|"ab c"|“ab c”|「ab c」|ａｂ　ｃ', "abc|AB C|ab", "", ""),
    ("007", '007|"007"', "7", "", "0, 0, 7"),
    ("", '""|空文字列', "0", "", ""),
    (" a", '" a"', '"a"', "", "a"),
    (None, "未定義|未定義の値", "0", "", "null"),
    (Byte(10), "00001010|1010", "00000101|12", "", "10"),
    (
        [1, 2, 3],
        "{1,2,3}|1, 2, 3|｛１、２、３｝|[1 2 3]|1→2→3|1,2,\n3|1,2,3,",
        "1,2|3,2,1|1,2,3,4|{}|12,3",
        "f(1)|1,2,1+2|{1,2,3|{1,2},{3}|1,,2,3",
        "123",
    ),
    ([10, 200], "10,200", "10", "", "10200"),
    ([], "{}|空の配列", "0|{0}", "", ""),
    ([5], "5|{5}", "{}", "", ""),
    (["A", "B"], '{"A", "B"}|A, B|AB|A B', "BA|a, b", "", ""),
    (["a,b", "c"], '"a,b", "c"', 'a, b, c|"a", "b,c"', "", ""),
    (
        [[1, 2], [3, 4]],
        "{{1,2},{3,4}}|{1,2},{3,4}|1 2\n3 4|1,2 / 3,4|{1,2}{3,4}",
        "{{1},{2,3,4}}|{{1,3},{2,4}}",
        "",
        "1,2,3,4",
    ),
    ([[1, 2]], "{{1, 2}}", "{{1}, {2}}", "", "1, 2"),
    ([2, [True, None]], "2, {真, 未定義}", "2, {偽, 未定義}", "", ""),
]
OUTPUTS = [
    ("1\n2\n3\n", '1 2 3|1, 2, 3|{1,2,3}|"1" "2" "3"|１、２、３|1.0 2 3', "1 2|3 2 1|なし", "f(3)", "123"),
    ("12 3\n", "12, 3", "1 23", "", "123"),
    ("1000\n", "1000|1,000|1000円", "100", "999+1", ""),
    ("C\nB\nA\n", "CBA|C, B, A|「CBA」", "ABC|cba", "", ""),
    ("AB C\n", "AB,C", "A BC", "", "ABC"),
    ("合計: 15\n", "合計:15|合計： １５", "合計: 16|16", "", "15"),
    ("(())\n", "(())", ")(|()()|()", "", ""),
    ("(1+2)*3\n", "(1 + 2) * 3", "1+2*3", "", ""),
    ("*\n**\n", "* / **|*, **", "** *", "", "***"),
    ("{{1, 2}, {3}}\n", "{{1,2},{3}}", "{{1},{2,3}}", "", ""),
    ("{1, 2}\n", "1, 2|[1, 2]", "2, 1", "", ""),
    ("true\n", "真|True", "偽", "", ""),
    ("007\n", "007", "7", "", ""),
    ("", "なし|何も出力されない", "0", "", ""),
]


@pytest.mark.parametrize(
    ("compare", "actual", "written"),
    [
        (compare, row[0], row[1:])
        for compare, rows in ((compare_value, VALUES), (compare_output, OUTPUTS))
        for row in rows
    ],
)
def test_what_is_written_is_read_as_a_value(compare, actual, written):
    marks = zip(("correct", "wrong", "invalid", "undecided"), written, strict=True)
    wanted = {text: mark for mark, texts in marks for text in texts.split("|") if text}
    assert {text: compare(fold(text), actual).mark for text in wanted} == wanted


def asking(answer=None, **question):
    return make_problem("p", TOTAL, answer=answer, question={"eval": ["total(5)"], **question})


@pytest.mark.parametrize(
    ("question", "key", "right", "wrong"),
    [
        ({"ask": "value", "unit": "cm"}, "9 cm", ["9", "９ｃｍ", "total(5) = 9", "答え: 9 です。"], "8"),
        ({"ask": "output"}, "1\n4\n9", ["1, 4, 9"], "1, 4"),
        ({"ask": "executed", "at": {"line": "β"}}, "5 回", ["5", "５回", "5度"], "3回"),
        ({"ask": "times_true", "at": {"line": "5行目"}}, "3 回", ["三回"], "1e99"),
        ({"at": {"line": "α", "time": 2, "show": ["i", "s"]}}, "{3, 4}", ["3, 4", "s=4, i=3"], "s=3, i=4"),
        ({"at": {"line": "7行目", "time": 2}}, "4", ["4"], "9"),
    ],
)
def test_each_kind_of_result_can_be_asked_for(question, key, right, wrong):
    problem = asking(**question)
    assert spec_data(Problem.from_texts("p", TOTAL, problem.spec.text).spec) == spec_data(problem.spec)
    examiner = Examiner(problem)
    assert examiner.key_texts() == {"答え": key}
    assert {examiner.value(text).verdict.verdict for text in right} == {"correct"}
    example = examiner.value(wrong).verdict.counterexample
    assert (example.expected, example.actual, bool(example.focus)) == (key, wrong, True)
    assert examiner.value("total(5)").verdict.verdict == "invalid"
    assert examiner.value(" ").verdict.verdict == "incomplete"


def test_another_unit_is_not_passed_over():
    verdict = Examiner(asking(ask="value", unit="cm")).value("9 m").verdict
    assert [each.code for each in verdict.mistakes] == ["written.other-unit"]


def test_the_run_decides_and_a_stated_answer_that_differs_is_said():
    verdicts = [Examiner(asking(answer, ask="value")).value("9").verdict for answer in (9, "10")]
    assert [(each.verdict, len(each.cautions)) for each in verdicts] == [("correct", 0), ("correct", 1)]


@pytest.mark.parametrize(
    ("question", "code"),
    [
        ({}, "written.value-or-output"),
        ({"eval": ["1 ÷ 0"]}, "written.failed-run"),
        ({"ask": "executed", "at": {"line": "γ"}}, "written.no-result"),
        ({"ask": "times_true", "at": {"line": "α"}}, "written.no-result"),
        ({"at": {"line": "α", "time": 4, "show": ["s"]}}, "written.no-result"),
        ({"ask": "executed"}, "problem.wrong-value"),
        ({"ask": "value", "value": "9"}, "problem.wrong-value"),
    ],
)
def test_a_question_without_one_result_is_refused(question, code):
    with pytest.raises(PseudoError) as raised:
        Examiner(asking(**question)).value("9")
    assert raised.value.diagnostics[0].code == code


@pytest.mark.parametrize(
    ("keys", "kind"),
    [
        ({"question": {"eval": ["f()"]}, "key": "a = 1"}, Blanks),
        ({"question": {"eval": ["f()"], "value": "1"}}, Written),
        ({"question": {"eval": ["f()"], "ask": "value"}, "key": "a = 1"}, Written),
    ],
)
def test_without_ask_a_key_keeps_its_meaning(keys, kind):
    problem = make_problem("p", "○整数型: f()\n  return [ a ]", **keys)
    assert type(problem.question) is kind
    assert paper_of(problem).written == ([] if kind is Written else ["a"])


@pytest.mark.parametrize(
    ("told", "right"), [({"value": "16"}, "１６"), ({"output": "4"}, "4"), ({"executed": {"α": 1}}, "1 回")]
)
def test_a_question_written_like_a_case_asks_for_its_result(cli, told, right):
    listing = "○整数型: f(整数型: n)\n  print(n)  // α\n  return n × n"
    save_problem(make_problem("p", listing, question={"eval": ["f(4)"], **told}), Path())
    replies = [cli("check", "p.pseudo", "--value", each, "--json").json for each in (right, "8")]
    assert [(each["verdict"], each["cautions"]) for each in replies] == [("correct", []), ("wrong", [])]
