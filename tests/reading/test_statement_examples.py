"""What a statement gives besides its question: examples, data and conventions."""

import pytest

from ipa_pseudo.diagnostics import PseudoError
from ipa_pseudo.problem import Claims, load_problem, run_case, shipped_problems
from ipa_pseudo.problem.saving import spec_data
from ipa_pseudo.reading import Parts, read_question
from ipa_pseudo.reading.summary import how_read

from .listings import BEST, BUBBLE, COUNTDOWN, DIGITS, GCD, HALVES, REVERSE, STACK, reading_of

BLANKED = DIGITS.replace("(n mod 10)", "[ a ]")
SHIPPED = [load_problem(name) for name in shipped_problems()]


def cases_of(listing, statement):
    return spec_data(reading_of(listing, statement).problem.spec).get("cases", [])


def returns(*pairs):
    return [{"eval": [call], "value": value} for call, value in pairs]


@pytest.mark.parametrize(
    ("listing", "statement", "cases"),
    [
        (
            DIGITS,
            "例えば，digitSum(12) は 3，digitSum(5) は 5 となる。",
            returns(("digitSum(12)", "3"), ("digitSum(5)", "5")),
        ),
        (
            DIGITS,
            "引数が 12 なら 3，引数が 5 なら 5 が返ります。",
            returns(("digitSum(12)", "3"), ("digitSum(5)", "5")),
        ),
        (DIGITS, "例: digitSum(12) = 3", returns(("digitSum(12)", "3"))),
        (DIGITS, "digitSum(12) を呼び出す。このとき，戻り値は 3 である。", returns(("digitSum(12)", "3"))),
        (DIGITS, "digitSum(12) は 3 を返し，桁がないときは 0 を返す。", returns(("digitSum(12)", "3"))),
        (GCD, "例えば a が 18，b が 12 のとき，戻り値は 6 です。", returns(("gcd(18, 12)", "6"))),
        (REVERSE, "例えば，引数として“ａ、b”を与えると“b、ａ”が返る。", returns(('flip("ａ、b")', '"b、ａ"'))),
        (COUNTDOWN, "down(2) は「2 2」と表示する。", [{"eval": ["down(2)"], "output": "2 2", "loose": True}]),
        (
            BUBBLE,
            "例えば，data が {2, 1} のとき，bubble を呼び出すと data は {1, 2} になる。",
            [{"eval": ["data ← {2, 1}", "bubble(data)", "data"], "value": "{1, 2}"}],
        ),
        (
            BEST,
            "例えば，score が {1, 5} のとき 2 を返す。",
            [{"set": {"score": [1, 5]}, "eval": ["best()"], "value": "2"}],
        ),
    ],
)
def test_a_clear_example_is_a_case(listing, statement, cases):
    assert cases_of(listing, statement) == cases


@pytest.mark.parametrize(
    ("listing", "statement"),
    [
        (DIGITS, "n が 0 以下のときは 0 を返す。"),
        (DIGITS, "見つからないときは -1 を返す。"),
        (DIGITS, "digitSum(12) は 3 を返すはずである。"),
        (DIGITS, "digitSum(12) の戻り値は 2 以上である。"),
        (DIGITS, "digitSum(12) は約 3 を返す。"),
        (DIGITS, "digitSum(12) は 5 を返さない。"),
        (DIGITS, "digitSum(12) は，1 と 2 の和に 0 を加えた値を返す。"),
        (DIGITS, "関数 last は，引数が 12 なら 2 を返す。"),
        (DIGITS, "関数 last は一の位を返す。例えば，引数が 12 なら 2 を返す。"),
        (DIGITS, "last(12) は 2 を返す。"),
        (GCD, "a が 0 のとき 0 を返す。"),
        (COUNTDOWN, "down(3) は，最初に 3 を出力する。"),
        (COUNTDOWN, "down(3) は，3 を出力した後，残りを出力する。"),
        (STACK, "top が 0 のとき，pop は -1 を返す。"),
        (STACK, "図の状態で pop() を呼び出すと 7 が返る。"),
    ],
)
def test_a_rule_or_a_doubtful_example_is_no_case(listing, statement):
    blanked = listing.replace("\n", "\n  [ a ]\n", 1).replace("\n  [ a ]\n2:", "\n2: [ a ];")
    assert cases_of(blanked, statement) == []


def test_an_example_that_the_answer_contradicts_is_dropped_and_named():
    reading = reading_of(BLANKED, "digitSum(12) は 4 を返し，digitSum(5) は 5 を返す。", "n|(n mod 10)", "イ")
    assert reading.problem.question.answer == "イ"
    assert spec_data(reading.problem.spec)["cases"] == returns(("digitSum(5)", "5"))
    assert "digitSum(12)" in reading.assumptions[0]


def test_an_answer_that_the_run_contradicts_is_kept_and_not_shown():
    one, other = (reading_of(DIGITS, "digitSum(407) の戻り値はどれか。", "7|11", each).problem for each in "アイ")
    assert one.question.answer == "ア"
    assert (
        how_read(one)
        == how_read(other)
        == [("呼出し", "digitSum(407)"), ("問われていること", "値"), ("選択肢", "ア、イ")]
    )


def test_a_question_without_choices_keeps_its_call():
    problem = reading_of(DIGITS, "digitSum(407) の戻り値を求めよ。").problem
    assert spec_data(problem.spec)["question"] == {"eval": ["digitSum(407)"], "ask": "value"}
    both = "○整数型: f(整数型: n)\n  n を出力する\n  return n ＋ 1"
    assert cases_of(both, "f(2) の結果を答えよ。") == [{"eval": ["f(2)"]}]  # its value or its output: it is only run


@pytest.mark.parametrize(
    ("statement", "base"),
    [
        ("ここで，配列の要素番号は 0 から始まる。", 0),
        ("添字は１から始まり，見つからない場合は 0 を返す。", 1),
        ("配列は 0 始まりとします。", 0),
        ("番号は 0 から振る。", 0),
        ("※0-indexed", 0),
        ("添字は C 言語と同じとする。", 0),
        ("会員番号は 0 から始まる。", None),
        ("添字は 0 からではなく 1 から始まる。", 1),
        ("得点は 0 から 100 までの整数である。", None),
    ],
)
def test_the_first_index(statement, base):
    assert reading_of(BEST, statement).problem.spec.index_base == base


@pytest.mark.parametrize(
    "statement",
    [
        "要素番号は 0 から始まる。添字は 1 から始まる。",
        "本試験では配列の要素番号は 1 から始まるが，この問題では 0 から始まる。",
        "Python の添字は 0 から始まるが，ここでは 1 からとする。",
    ],
)
def test_two_first_indexes_are_refused(statement):
    with pytest.raises(PseudoError, match="両方"):
        reading_of(BEST, statement)


@pytest.mark.parametrize(
    "asked", ["誤りになるものはどれか", "正しく動作しないものを，解答群の中から選べ", "不適切なものはどれか"]
)
def test_the_answer_to_a_negated_question_is_never_taken_for_the_key(asked):
    with pytest.raises(PseudoError, match="正しくないものを選ぶ"):
        reading_of(
            "○整数型: twice(整数型: n)\n  return [ a ]", f"a に入れたとき，{asked}。", "n ＋ n|n × n|2 × n", "イ"
        )


@pytest.mark.parametrize(
    ("statement", "division"),
    [
        ("演算子“÷”は，整数の商を求める。", "integer"),
        ("割り算の結果は小数点以下を切り捨てるものとする。", "integer"),
        ("料金は，合計 ÷ 人数 の小数点以下を切り捨てた値である。", "real"),
        ("除算では小数点以下を切り捨てない。", "real"),
    ],
)
def test_division(statement, division):
    assert reading_of(HALVES, statement).problem.spec.division == division


@pytest.mark.parametrize("problem", SHIPPED, ids=lambda problem: problem.name)
def test_a_shipped_statement_is_read_as_its_author_meant(problem):
    question, spec = problem.question, problem.spec
    choices = question.choices if isinstance(question, Claims) else {}
    listing = "\n".join(each.string for each in (*spec.given, problem.listing))
    text = "\n".join(f"{label} {choice.text}" for label, choice in choices.items())
    read = read_question("q", Parts("", spec.statement, listing, text)).problem
    program = problem.program(spec.key)
    assert not any(run_case(program, case) for case in read.spec.cases)
    borne_out = [label for label, case in zip(choices, read.question.cases, strict=True) if not run_case(program, case)]
    assert borne_out == ([question.answer] if choices else [])
