import random
import re
from xml.etree import ElementTree

import pytest
from converting.flowchart_reading import Drawing
from converting.flowchart_walking import Walk

from ipa_pseudo.converting.flowchart import flowcharts
from ipa_pseudo.diagnostics import PseudoError
from ipa_pseudo.problem import Problem, load_problem, shipped_problems

SAMPLE = """\
○整数型: f(整数型: n)
  while (n ＞ 0)
    if (n ＝ 3)
      break
    endif
    n ← n － 1
  endwhile
  return n
f(5) を出力する
"""


def program_of(listing, problem_file=None):
    problem = Problem.from_texts("t", listing, problem_file)
    return problem.program(problem.completed({}).fills, is_partial=True)


def svgs(program):
    return [chart.svg for chart in flowcharts(program)]


def drawn(listing, problem_file=None):
    """The last chart, which must be sound."""
    drawing = Drawing(flowcharts(program_of(listing, problem_file))[-1].svg)
    assert drawing.faults() == set()
    return drawing


def shapes(listing, problem_file=None):
    return [(shape.kind, shape.words) for shape in drawn(listing, problem_file).shapes[1:-1]]


@pytest.mark.parametrize("name", shipped_problems())
def test_a_shipped_problem_is_drawn_soundly_and_its_runs_follow_the_lines(name):
    problem = load_problem(name)
    printed, solved = problem.program({}, is_partial=True), problem.program(problem.spec.key)
    for svg in {*svgs(printed), *svgs(solved)}:
        assert Drawing(svg).faults() == set()
    walks = []
    for case in problem.spec.cases[:2]:
        walks.append(Walk(solved))
        solved.run(case.inputs, probe=walks[-1])
    assert [stray for walk in walks for stray in walk.strays] == []
    assert any(walk.followed for walk in walks)


def test_a_hidden_key_is_never_drawn():
    problem = load_problem("knight")
    with pytest.raises(PseudoError) as refusal:
        svgs(problem.program(problem.completed({}).fills))
    assert refusal.value.diagnostics[0].code == "problem.would-expose-key"


def random_body(rng, depth, loops=0):
    def test():
        return f"roll() ＜ {rng.randint(2, 8)}" + " and 0 ＜ 1" * rng.choice([0, 0, 0, 5])

    def body(more_loops=0):
        return random_body(rng, depth - 1, loops + more_loops)

    for _ in range(rng.choice([0, 1, 1, 2, 2, 3])):
        match rng.choice(["if", "if", "while", "do", "for", "plain"] if depth else ["plain"]):
            case "if":
                for word in ["if", *["elseif"] * rng.choice([0, 0, 1, 2])]:
                    yield from (f"{word} ({test()})", *body())
                yield from ("else", *body(), "endif") if rng.random() < 0.5 else ["endif"]
            case "while":
                yield from (f"while ({test()}) /* α */", *body(1), "endwhile")
            case "do":
                yield from ("do", *(f"  {line}" for line in body(1)), f"while ({test()})")
            case "for":
                yield from (f"for (i{depth} を 1 から roll() mod 3 まで 1 ずつ増やす)", *body(1), "endfor")
            case _:
                jumps = ["return", *["break"] * bool(loops), *["外側のループを抜ける"] * (loops == 2)]
                yield rng.choice(["roll()", "1 を出力する", "x ← 1" + " ＋ 1" * rng.randrange(30), rng.choice(jumps)])


@pytest.mark.parametrize("seed", range(25))
def test_any_nesting_is_drawn_soundly_and_its_runs_follow_the_lines(seed):
    lines = [
        "大域: 整数型: s ← 1",
        "○整数型: roll()\n  s ← (s × 75 ＋ 74) mod 65537\n  return s mod 10",
        "○f()\n  整数型: x",
        *(f"  {line}" for line in random_body(random.Random(seed), 3)),
        "for (k を 1 から 20 まで 1 ずつ増やす)\n  f()\nendfor",
    ]
    program = program_of("\n".join(lines))
    assert [Drawing(chart.svg).faults() for chart in flowcharts(program)] == [set()] * 3
    program.run(probe=(walk := Walk(program)))
    assert walk.followed > 20
    assert walk.strays == []


@pytest.mark.parametrize(
    ("pattern", "change", "fault"),
    [
        (r'viewBox="\S+', 'viewBox="0', "off the paper"),
        (r'height="32" rx="0"', 'height="90" rx="0"', "overlap"),
        (r'(class="flow" points="\S+) \S+?"', r'\1 0,200"', "line through a shape"),
        ("</svg>", '<polyline points="-9,35 9,35"/></svg>', "lines cross"),
        (r'textLength="\d+"', 'textLength="300"', "clipped text"),
        (r"(<text.*?</text>)", r"\1\1", "text on text"),
        (r'(class="flow" points="\S+) \S+?"', r'\1 0,40"', "loose end"),
        (">No<", ">Yes<", "wrong exits"),
    ],
)
def test_a_spoilt_chart_is_noticed(pattern, change, fault):
    svg = flowcharts(program_of(SAMPLE))[0].svg
    assert Drawing(svg).faults() == set()
    assert fault in Drawing(re.sub(pattern, change, svg, count=1)).faults()


def test_a_chart_with_yes_and_no_exchanged_is_noticed():
    def exchanged(svg):
        return re.sub(">(Yes|No)<", lambda found: ">No<" if found[1] == "Yes" else ">Yes<", svg)

    class Misled(Walk):
        def drawings(self, program):
            return [Drawing(exchanged(chart.svg)) for chart in flowcharts(program)]

    program = program_of(SAMPLE)
    program.run(probe=(walk := Misled(program)))
    assert walk.strays


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("x ← 1  // 注", [("process", "x ← 1")]),
        ("x ← 1 ＋ /* 注 */\n  2", [("process", "x ← 1 ＋ 2")]),
        ('"a  b" を出力する', [("data", '"a  b" を出力する')]),
        ("x ← 入力()", [("data", "x ← 入力()")]),
        ("g(1)", [("predefined", "g(1)")]),
        ("if (1) ＜ (2) then\nendif", [("decision", "(1) ＜ (2)")]),
        ("while (x ＞ 0)\nendwhile", [("loop_start", "ループ1 続ける条件: x ＞ 0"), ("loop_end", "ループ1")]),
        ("do\nwhile (x ＞ 0)", [("loop_start", "ループ1"), ("loop_end", "ループ1 続ける条件: x ＞ 0")]),
        ("[ ア ]", [("process", "[ア]")]),
        ("[ ア ] ← 1", [("process", "[ア] ← 1")]),
        ("if (x [ a ] 1 // 注\n  or y)\nendif", [("decision", "x [a] 1 or y")]),
        ("if (x が 2 [ a ]) // 注\nendif", [("decision", "x が 2 [a]")]),
        ("for ([ a ])\nendfor", [("loop_start", "ループ1 [a]"), ("loop_end", "ループ1")]),
        ("do\nwhile (x [ a ] 0)", [("loop_start", "ループ1"), ("loop_end", "ループ1 続ける条件: x [a] 0")]),
    ],
)
def test_a_line_has_its_symbol_and_its_own_words(line, expected):
    assert shapes(line) == expected


@pytest.mark.parametrize("line", ["return 1", "return 1 [ a ] 2", "1 [ a ] 2 を返す", "exit()", "エラー終了"])
def test_no_line_leaves_a_statement_that_ends_the_function(line):
    drawing = drawn(f"○整数型: f()\n  if (true)\n    {line}\n  endif\n  return 0")
    ending = drawing.after(drawing.shapes[1], "Yes")
    assert (ending.kind, ending.row, drawing.after(ending)) == ("terminal", 2, None)


def test_a_jump_finds_a_for_whose_head_is_a_blank():
    drawing = drawn("for (i を 1 から 2 まで)\nfor ([ a ])\nfor文を抜ける\nendfor\nx ← 1\nendfor")
    assert drawing.after(drawing.shapes[3]).words == "x ← 1"


def test_prose_keeps_its_words_unless_it_jumps():
    phrases = '[phrases]\n"準備する" = "x ← 1; y ← 2"\n"済んだ" = "x ＞ y"\n"やめる" = "x ← 0; exit()"'
    found = shapes("準備する\nif (済んだ)\nやめる\nendif", phrases)
    assert [words for _, words in found] == ["準備する", "済んだ", "x ← 0", "exit()"]


def test_every_marker_is_shown():
    labels = [text for text, _ in drawn("if (true) /* α */\n  x ← 1 ←(β)\nendif /* γ */").labels]
    assert {"α→", "β→", "γ: 3行目の endif"} <= set(labels)


def test_text_stays_text_and_long_text_wraps():
    words = "</text><script>&amp;\x01" + "あW" * 100
    (chart,) = flowcharts(program_of(f'x ← "{words}"'))
    root = ElementTree.fromstring(chart.svg)
    assert words.replace("\x01", "\ufffd") in "".join(root.itertext())
    assert int(root.get("width")) < 340
    assert Drawing(chart.svg).faults() == set()


def test_a_name_is_not_parted_from_its_index():
    ((_, words),) = shapes("if (heap[child ＋ 1] が heap[child] より小さい)\nendif")
    assert words == "heap[child ＋ 1] が heap[child] より小さい"


def test_charts_are_named_in_the_order_of_the_listing():
    listing = "大域: 整数型: g\n○f()\n  g ← 1\n○f(整数型: n)\n  g ← n\nclass C\n  ○m()\n    g ← 2\nendclass"
    charts = flowcharts(program_of(listing))
    assert [chart.name for chart in charts] == ["大域変数", "f", "f（2）", "C.m"]
    assert "<title>C.m の流れ図</title>" in charts[-1].svg


@pytest.mark.parametrize(
    ("listing", "code", "line"),
    [
        ("x ← [ a ]\nx ＝ 1", "syntax.equals-for-arrow", 2),
        ("x ← 1\nif ([ a ])\n  x ← 1", "syntax.missing-end", 2),
        ("x ← 1\nif (x [ a ] 1)\n  x ← 1", "syntax.missing-end", 2),
        ("x ← 1\nbreak", "syntax.break-outside", 2),
    ],
)
def test_a_mistake_that_no_blank_explains_is_refused(listing, code, line):
    with pytest.raises(PseudoError) as refusal:
        flowcharts(program_of(listing))
    assert [(each.code, each.place.line) for each in refusal.value.diagnostics] == [(code, line)]
