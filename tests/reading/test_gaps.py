import pytest

from ipa_pseudo.cli.interview import interview, list_gaps
from ipa_pseudo.cli.terminal import Terminal
from ipa_pseudo.diagnostics import PseudoError
from ipa_pseudo.engine import Inputs
from ipa_pseudo.judge import Judge
from ipa_pseudo.problem import Problem, load_problem
from ipa_pseudo.problem.saving import make_problem, save_problem
from ipa_pseudo.reading.gaps import draft, next_gaps, supply
from ipa_pseudo.reading.gaps.helpers import stock
from ipa_pseudo.source import Text


def ids(problem):
    return [gap.id for gap in next_gaps(problem)]


def picked(problem, gap_id, words):
    gap = next(gap for gap in next_gaps(problem) if gap.id == gap_id)
    return supply(problem, gap_id, next(offer.reply for offer in gap.offers if words in offer.label))


def output(problem, *code):
    outcome = problem.program(problem.spec.key).run(Inputs(code=[Text.typed("-e", each) for each in code]))
    assert outcome.error is None
    return outcome.output.strip()


def refusal(problem, gap_id, reply):
    with pytest.raises(PseudoError) as caught:
        supply(problem, gap_id, reply)
    assert str(caught.value)
    return caught.value.diagnostics[0].code


def test_a_whole_listing_has_no_gaps_and_one_with_a_slip_has_none_to_ask():
    assert ids(make_problem("p", "print(1)")) == []
    assert ids(make_problem("p", "if (N ＞ 1)\n  print(N)")) == []


@pytest.mark.parametrize(
    ("reply", "shown"),
    [("１２", "12"), ("N = 12", "12"), ("1,000", "1000"), ('"a b"', "a b"), ("3 1 2", "{3, 1, 2}"), ("－1", "-1")],
)
def test_a_constant(reply, shown):
    assert output(supply(make_problem("p", "print(N)"), "name:N", reply)) == shown


@pytest.mark.parametrize(
    ("reply", "code"),
    [
        (" ", "gaps.empty"),
        ("twelve", "name.unknown-variable"),
        ("1 +\n2", "gaps.one-line"),
        ("1" * 200_000, "gaps.long-reply"),
    ],
    ids=range(4),
)
def test_a_bad_constant_is_refused(reply, code):
    assert refusal(make_problem("p", "print(N)"), "name:N", reply) == code


def test_a_mistake_points_into_the_reply():
    with pytest.raises(PseudoError) as caught:
        supply(make_problem("p", "print(N)"), "name:N", "2 × width")
    assert caught.value.diagnostics[0].place.document.text == "2 × width"
    assert refusal(make_problem("p", "print(N)"), "name:M", "1") == "gaps.no-such-gap"


def test_globals_are_declared_before_those_that_use_them():
    problem = supply(make_problem("p", "print(area, side)"), "name:area", "side × side")
    assert output(supply(problem, "name:side", "3")) == "9 3"


@pytest.mark.parametrize(
    "paste",
    [
        "70 85 90",
        "70, 85, 90",
        "７０　８５　９０",
        "70\r\n85\r\n90\r\n",
        "{70, 85, 90}",
        "1 2 3\n70 85 90",
        "要素番号\t1\t2\t3\n点数\t70\t85\t90",
        "\t1\t2\t3\nmark\t70\t85\t90\nage\t7\t8\t9",
        "age,mark\n7,70\n8,85\n9,90",
        "mark\n70\n85\n90",
        "1\t70\n2\t85\n3\t90",
        "| 番号 | mark |\n| --- | --- |\n| 1 | 70 |\n| 2 | 85 |\n| 3 | 90 |",
        "70 85\n90",
    ],
)
def test_a_row_of_data(paste):
    assert output(supply(make_problem("p", "print(mark[1], mark)"), "name:mark", paste)) == "70 {70, 85, 90}"


@pytest.mark.parametrize(
    "paste",
    [
        "1 2 3\n4 5 6",
        "1 2 3\n1 1 2 3\n2 4 5 6",
        "\t1\t2\t3\n1\t1\t2\t3\n2\t4\t5\t6",
        "店 朝 昼 夜\n東 1 2 3\n西 4 5 6",
        "朝 昼 夜\n1 2 3\n4 5 6",
    ],
)
def test_a_grid_of_data(paste):
    assert output(supply(make_problem("p", "print(t[1][1], t)"), "name:t", paste)) == "1 {{1, 2, 3}, {4, 5, 6}}"


@pytest.mark.parametrize(
    ("use", "paste", "code"),
    [
        ("t[1][1]", "1 2 3\n4 5", "gaps.ragged"),
        ("t[1][1]", "5 6\n7 8 9", "gaps.ragged"),
        ("t[1]", "10", "gaps.size-or-content"),
        ("t[1]", "[ a ]", "gaps.blank-in-reply"),
        ("t[1]", "点数 70 85", "gaps.heading-or-value"),
        ("t[1]", "0 1 2\n7 8 9", "gaps.below-first-index"),
        ("t[1].x", "1 2\n3 4", "gaps.no-heading"),
        ("t[1][1].x", "x\n3", "gaps.no-indexes"),
        ("t[1].x", "番号 x\n99999999 3", "gaps.large-table"),
    ],
)
def test_a_doubtful_table_is_refused(use, paste, code):
    assert refusal(make_problem("p", f"print({use})", index_base=1), "name:t", paste) == code


def test_the_first_index_is_asked_before_a_table_unless_it_is_known():
    problem = make_problem("p", "print(t[1])")
    assert ids(problem) == ["first-index", "name:t"]
    assert ids(make_problem("p", "// 要素番号は 1 から始まる\nprint(t[1])")) == ["name:t"]
    assert output(supply(problem, "name:t", "0 1 2\n7 8 9")) == "8"
    assert output(supply(supply(problem, "first-index", "0"), "name:t", "1 2 3\n7 8 9")) == "7"
    assert ids(make_problem("p", "t ← {7, 8}\nprint(t[0])")) == ["first-index"]


def test_an_array_of_structures():
    problem = make_problem("p", "print(item[2].name, item[2].price ＋ 1)", index_base=1)
    assert ids(problem) == ["name:item"]
    assert output(supply(problem, "name:item", "price\tname\n80\tpen\n1,200\tnote book")) == "note book 1201"


def test_a_structure_is_offered_from_the_members_in_use():
    problem = make_problem("p", "a ← new Cell(4)\na.rest ← new Cell(5)\nprint(a.rest.head, a.rest.rest)")
    (gap,) = next_gaps(problem)
    assert set(gap.offers[0].reply.split(", ")) == {"head", "rest"}
    assert output(supply(problem, gap.id, "head、rest ← 0")) == "5 0"
    assert refusal(problem, gap.id, "head") == "gaps.members-left-out"


def test_an_array_that_nothing_creates():
    problem = make_problem(
        "p", "for (i を 1 から 3 まで 1 ずつ増やす)\n  tally[i] ← tally[i] ＋ i\nendfor\nprint(tally)"
    )
    (gap,) = next_gaps(problem)
    assert (gap.kind, gap.line) == ("array", 2)
    assert refusal(problem, gap.id, "3 0") == "gaps.size-or-content"
    assert refusal(problem, gap.id, "i 個の 0") == "gaps.late-name"
    assert output(supply(problem, gap.id, gap.offers[0].reply)) == "{1, 2, 3}"


STOCK_RUNS = {
    "絶対値": ("print(f(−3))", "3"),
    "要素数（": ("print(f(a))", "3"),
    "合計": ("print(f(a))", "12"),
    "複製": ("print(f(a))", "{5, 3, 4}"),
    "整列した配列": ("print(f(a))", "{3, 4, 5}"),
    "最小の要素": ("print(a[f(a)])", "3"),
    "最大の要素": ("print(a[f(a)])", "5"),
    "巡回": ('print(f("abc"))', "bca"),
    "桁数": ("print(f(120))", "3"),
    "桁目": ("print(f(472, 2))", "7"),
    "大きい方": ("print(f(1, 2))", "2"),
    "小さい方": ("print(f(1, 2))", "1"),
    "乗を": ("print(f(2, 3))", "8"),
    "（配列, 要素番号": ("x ← a[1]\nf(a, 1, 2)\nprint(a[2] ＝ x)", "true"),
    "配列 a の二つ": ("x ← a[1]\nf(1, 2)\nprint(a[2] ＝ x)", "true"),
    "一つ目の配列の全て": ("b ← {0, 0, 0}\nf(a, b)\nprint(b)", "{5, 3, 4}"),
    "二つ目の配列の全て": ("b ← {0, 0, 0}\nf(b, a)\nprint(b)", "{5, 3, 4}"),
    "0 にする": ("f(a)\nprint(a)", "{0, 0, 0}"),
    "辞書式": ("f(a)\nprint(a)", "{3, 4, 5}"),
    "降順": ("f(a)\nprint(a)", "{5, 4, 3}"),
    "二次元": ("t ← {{2, 1, 2, 1}, {6, 7, 8, 9}}\nf(t)\nprint(t)", "{{1, 1, 2, 2}, {7, 9, 6, 8}}"),
    "値を出力": ("f(7)", "7"),
    "1行ずつ": ("f({a, a})", "{5, 3, 4}\n{5, 3, 4}"),
    "配列 a を出力": ("x ← a[1]\nf()", "{5, 3, 4}"),
}


@pytest.mark.parametrize("base", [0, 1])
@pytest.mark.parametrize("words", STOCK_RUNS)
def test_a_stock_helper_does_what_its_label_says(words, base):
    code, shown = STOCK_RUNS[words]
    problem = make_problem("p", f"a ← {{5, 3, 4}}\n{code}", index_base=base)
    assert next_gaps(problem)[0].default is None
    assert output(picked(problem, "function:f", words)) == shown


@pytest.mark.parametrize(("kind", "first"), [("キュー", "1"), ("スタック", "2")])
@pytest.mark.parametrize(("flag", "no", "yes"), [("true", "false", "true"), ("1", "0", "1")])
def test_stock_helpers_share_one_container(kind, first, flag, no, yes):
    problem = make_problem("p", "put(1)\nput(2)\nprint(take(), done())\nx ← take()\nprint(done())")
    for name, words in (("put", f"一つだけある{kind}に"), ("take", f"{kind}から"), ("done", f"{kind}が空なら {flag}")):
        problem = picked(problem, f"function:{name}", words)
    assert output(problem) == f"{first} {no}\n{yes}"


def test_a_stock_helper_may_need_a_table():
    problem = picked(make_problem("p", "print(slot(30))", index_base=0), "function:slot", "表の中")
    assert output(supply(problem, "name:slot_表", "10 20 30")) == "2"


def test_stock_is_offered_by_use_and_the_likeliest_first():
    (gap,) = next_gaps(make_problem("p", "a ← {1}\nclear(a)"))
    assert "0 にする" in gap.offers[0].label
    assert len(gap.offers) < len(stock())
    assert not any("return" in offer.reply for offer in gap.offers)


@pytest.mark.parametrize(
    "reply",
    ["n × 2", "return n × 2", "n × 2 を返す", "twice(k) = k ＋ k", "function twice(k)\n  return 2 × k\nendfunction"],
)
def test_a_helper_in_one_line(reply):
    assert output(supply(make_problem("p", "n ← 4\nprint(twice(n), twice(1))"), "function:twice", reply)) == "8 2"


def test_a_helper_must_be_the_one_asked_for():
    problem = make_problem("p", "print(twice(4))")
    assert refusal(problem, "function:twice", "function other(k)\n  return k\nendfunction") == "gaps.still-missing"
    assert refusal(problem, "function:twice", "function twice()\n  return 1\nendfunction") == "name.argument-count"
    assert refusal(problem, "function:twice", "引数を二倍したもの").startswith("syntax.")


def test_prose_keeps_its_marker_and_its_blank():
    listing = "x ← 3\nif (x がきれいな数である)  // 判定\n  x を [ a ] だけ育てる  ←(α)\nendif\nprint(x)"
    problem = make_problem("p", listing, key={"a": "2"})
    condition, line = ids(problem)
    assert (condition, line) == ("prose:x がきれいな数である", "prose:x を [ a ] だけ育てる")
    assert refusal(problem, line, "x ← x ＋ 2") == "gaps.blank-lost"
    assert output(supply(supply(problem, condition, "if (x ＝ 3)"), line, "x ← x ＋ [ a ]")) == "5"


def test_division_is_asked_only_where_it_changes_the_result():
    assert ids(make_problem("p", "print(8 ÷ 2)")) == []
    assert ids(make_problem("p", "実数型: x ← 7 ÷ 2\nprint(x)")) == []
    assert ids(make_problem("p", "print(7 ÷ 2)", cases=[{"output": "3.5"}])) == []
    problem = make_problem("p", "print(7 ÷ 2)")
    assert refusal(problem, "division", "4") == "gaps.not-offered"
    for reply in ("3", "3.5"):
        answered = supply(problem, "division", reply)
        assert (output(answered), ids(answered)) == (reply, [])


LENGTH = "function length(p)\n  if (p ＝ null)\n    return 0\n  endif\n  return [ a ] ＋ length(p.next)\nendfunction"


def test_the_call_is_asked_only_if_none_can_be_made_up():
    assert ids(make_problem("p", "○整数型: f(整数型: n)\n  return [ a ]", key={"a": "n ＋ 1"})) == []
    problem = make_problem("p", LENGTH, key={"a": "1"})
    assert ids(problem) == ["call"]
    assert refusal(problem, "call", "length(3)").startswith("value.")
    assert refusal(problem, "call", "lenght(null)") == "name.unknown-function"
    problem = supply(problem, "call", "p ← ListElement(1)\nlength(p)")
    assert (ids(problem), Judge(problem).judge(problem.spec.key).verdict) == ([], "correct")


def test_a_call_may_name_the_variable_that_holds_the_result():
    problem = make_problem("p", "function f(n)\n  total ← n\n  total ← total × 2\nendfunction")
    problem = supply(problem, "call", "f(3)\ntotal")
    assert problem.program({}).run(problem.spec.cases[0].inputs).values[-1] == 6


def test_a_question_about_a_result_gets_its_call():
    choices = {"ア": {"output": "2"}, "イ": {"output": "4"}}
    problem = make_problem("p", "○f(整数型: n)\n  print(n × 2)", choices=choices)
    assert Judge(supply(problem, "call", "f(2)")).judge_choice("イ").verdict == "correct"


def test_the_names_that_choices_use():
    choices = {"ア": {"a": "1"}, "イ": {"a": "LIMIT"}}
    assert ids(make_problem("p", "print([ a ])", choices=choices)) == ["name:LIMIT"]
    assert ids(make_problem("p", "print([ a ])", choices=choices, answer="ア")) == []
    assert ids(make_problem("p", "[ a ]\nprint(x)", choices={"ア": {"a": "print(1)"}, "イ": {"a": "x ← 1"}})) == []
    assert ids(make_problem("p", "print([ a ] ＋ N)")) == ["name:N"]
    assert ids(make_problem("p", "print(N)", cases=[{"set": {"N": 1}}])) == []


LACKING = "合図のベルを鳴らす\nprint(size(t[1]) ＋ N)"


def typing(*lines, then=EOFError):
    remaining = list(lines)

    def ask(prompt):
        if not remaining:
            raise then
        return remaining.pop(0)

    return ask


def test_an_interview_ends_in_ordinary_files(tmp_path, capsys):
    ask = typing("", "何もしない", "a", "ten", "10", "7 8", "9", "")
    problem = interview(make_problem("p", LACKING.replace("size", "zettai")), Terminal(), ask)
    assert "t ← {7, 8, 9}" in capsys.readouterr().err
    assert output(load_problem(str(save_problem(problem, tmp_path)))) == "17"


@pytest.mark.parametrize("stop", [EOFError, KeyboardInterrupt])
def test_an_interrupted_interview_keeps_its_replies(stop):
    problem = make_problem("p", "print(M, N)")
    assert interview(problem, Terminal(), typing(then=stop)) is problem
    assert ids(interview(problem, Terminal(), typing("1", then=stop))) == ["name:N"]


def test_one_draft_holds_every_gap(capsys):
    problem = make_problem("p", LACKING, title="題")
    gaps = next_gaps(problem)
    list_gaps(Terminal(), problem, gaps)
    text, listed = draft(problem, gaps), capsys.readouterr().err
    assert text in listed
    assert all(gap.question in listed for gap in gaps)
    for code in ("5", "{2}", "何もしない"):
        text = text.replace("x1)\n  …", "x1)\n  return x1").replace("…", code, 1)
    done = Problem.from_texts("p", LACKING, text)
    assert (done.title, output(done), ids(done)) == ("題", "7", [])
