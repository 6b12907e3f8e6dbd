import pytest

import ipa_pseudo
from ipa_pseudo.diagnostics import PseudoError
from ipa_pseudo.problem import Problem, find_gaps, load_problem, run_case, shown_lines
from ipa_pseudo.problem.spec import read_spec
from ipa_pseudo.source import Answer

TWICE = "○整数型: twice(整数型: x)\n  if (x ＞ 0)  // α\n    x を出力する\n  endif\n  return [ a ]\n"


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ('format = 1\ntitel = "x"', "problem.unknown-key", 2),
        ("format = 2", "problem.wrong-value", 1),
        ("index_base = true", "problem.wrong-value", 1),
        ('[[cases]]\n[[cases]]\neval = "f()"', "problem.wrong-value", 3),
        ("[[cases]]\nset = { d = 2020-01-01 10:00:00.5, x = 1.5 }", "problem.wrong-value", 2),
        ('[[cases]]\nvalue = "1"', "problem.wrong-value", 2),
        ('[[cases]]\nkey = "a = 1"', "problem.misplaced-key", 2),
        ('[phrases]\ngiven = "x ← 1"', "problem.misplaced-key", 2),
        ('[choices."ア"]\na = "1"\nanswer = "ア"', "problem.misplaced-key", 3),
        ('answer = "イ"\n[choices."ア"]\na = "1"', "problem.wrong-value", 1),
        ('answer = "ア"\nkey = "a = 2"\n[choices."ア"]\na = "1"', "problem.two-keys", 2),
        ('reference = "../x.py"', "problem.wrong-value", 1),
        ('[drawing]\nrows = "M"', "problem.missing-key", 1),
        ("key = '''\na = 1\na = 2\n'''", "fill.repeated", 3),
        ("title = 題名", "problem.unquoted-value", 1),
        ("[choices.ア]", "problem.unquoted-key", 1),
        ('title = "x\nformat = 1', "problem.unclosed-string", 1),
        ("format = 1\ngiven = '''\nx ← 1\n", "problem.unclosed-string", 2),
        ('title = "C:\\path"', "problem.backslash", 1),
        ('title = "a"\ntitle = "b"\n', "problem.repeated-key", 2),
        ("title", "problem.not-toml", 1),
    ],
)
def test_a_bad_problem_file_is_refused_at_its_line(text, code, line):
    with pytest.raises(PseudoError) as caught:
        read_spec("a.toml", text)
    assert [(each.code, each.place.line, bool(each.message)) for each in caught.value.diagnostics] == [
        (code, line, True)
    ]


def test_an_unknown_key_offers_the_nearest():
    with pytest.raises(PseudoError, match="「index_base」の間違い"):
        read_spec("a.toml", "indexbase = 0")


def test_full_width_signs_are_plain_outside_strings_only():
    spec = read_spec(
        "a.toml", '＃ 注釈\ntitle　＝　“題＝名”\n［［cases］］\nset ＝ ｛ Ｍ ＝ ［１，２］ ｝\noutput = "１"'
    )
    assert (spec.title, spec.cases[0].inputs.settings, spec.cases[0].output) == ("題＝名", {"M": [1, 2]}, "１")


@pytest.mark.parametrize(
    "value", ["'''\nx ← \"a\"\ny ← zz'''", '"""\nx ← \\"a\\"\ny ← \\u007az"""', '"x ← \\"a\\"\\ny ← zz"']
)
def test_pseudocode_points_into_the_problem_file(value):
    text = f"given = {value}"
    (given,) = read_spec("a.toml", text).given
    assert given.string == 'x ← "a"\ny ← zz'
    assert given.span(len(given) - 1).place.start == text.rindex("z")


def test_the_right_choice_is_the_key():
    spec = read_spec("a.toml", 'answer = "イ"\nchoices."ア".a = "1"\nchoices."イ" = { a = " 2 " }')
    assert spec.key["a"].text.string == "2"


def test_the_keys_line_edits_are_borrowed_only_as_a_whole():
    problem = Problem.from_texts("p", "x ← [ a ]\ny ← 1\nz ← 1", "key = '''\na = 1\n2行目 = y ← 2\n'''")
    assert problem.completed({}).borrowed == ["a", "2行目"]
    assert problem.completed({"3行目": Answer.typed("3行目", "z ← 2")}).borrowed == ["a"]


def test_a_borrowed_answer_is_one_box_however_long():
    problem = Problem.from_texts("p", "[ a ]\ny ← [ b ]", "key = '''\na = x ← 1\n  x ← 2\nb = 3\n'''")
    listing, _ = problem.filled(problem.completed({"b": Answer.typed("b", "x")}).fills)
    lines = [(line.number, "".join(text for text, _ in line.parts)) for line in shown_lines(listing)]
    assert lines == [(1, "[ a ]"), (2, "y ← x")]


@pytest.mark.parametrize(
    ("expectation", "unmet"),
    [
        ('value = "6"\noutput = "3,"\nexecuted = { "α" = 1 }\ntimes_true = { "α" = 1 }', []),
        ('value = "7"', [("値", "7", "6")]),
        ('output = "3 4"', [("出力の 2語目から", "4", "（なし）")]),
        ('error = "index"', [("エラー", "index", "（なし）")]),
        ('times_true = { "α" = 0 }', [("α の真の回数", "0", "1")]),
    ],
)
def test_a_case_says_what_was_not_met(expectation, unmet):
    problem = Problem.from_texts("p", TWICE, f'key = "a = x × 2"\n[[cases]]\neval = ["twice(3)"]\n{expectation}')
    differences = run_case(problem.program(problem.spec.key), problem.spec.cases[0])
    assert [(each.subject, each.expected, each.actual) for each in differences] == unmet


def test_a_phrase_that_occurs_nowhere_is_a_warning():
    problem = Problem.from_texts("p", "x ← 1", '[phrases]\n"x を消す" = "x ← 0"')
    assert [(warning.code, warning.place.line) for warning in problem.warnings()] == [("problem.unused-phrase", 2)]


def test_companions_are_found_beside_a_text_file(tmp_path):
    (tmp_path / "toi.txt").write_bytes("x ← [ a ]".encode("cp932"))
    (tmp_path / "toi.fill.txt").write_text("a = 1")
    (tmp_path / "toi.toml").write_text('title = "t"')
    for name in ("toi", "toi.txt", "toi.toml"):
        problem = load_problem(tmp_path / name)
        assert (problem.spec.title, list(problem.saved_fills())) == ("t", ["a"])


def test_a_bare_paste_gets_one_report_and_a_valid_skeleton():
    knight = load_problem("knight")
    problem = Problem.from_texts("p", knight.listing.document.text)
    fills = {label: answer for label, answer in knight.saved_fills().items() if label != "キ"}
    with pytest.raises(PseudoError) as caught:
        problem.program(fills)
    gaps = find_gaps(problem, fills, caught.value)
    assert {gap.facts["name"] for gap in gaps.diagnostics if gap.kind == "name"} == {"M", "N", "dv", "dh"}
    assert [(gap.kind, gap.place.line) for gap in gaps.diagnostics[:2]] == [("blank", 14), ("syntax", 30)]
    spec = read_spec("p.toml", gaps.skeleton)
    assert (list(spec.key), [phrase.words for phrase in spec.phrases]) == (["キ"], ["board[][] を初期化する"])


def test_the_python_api():
    result = ipa_pseudo.run(TWICE, fills={"a": "x × 2"}, evaluate="twice(21)")
    assert result == ipa_pseudo.Result("21\n", [42], [], None)
    assert ipa_pseudo.run(TWICE, fills={"a": "1 ÷ x"}, evaluate="twice(0)").error.kind == "zero-division"
    assert ipa_pseudo.run_file("knight", settings={"M": 1, "N": 1}).output == "1\n"
    with pytest.raises(ipa_pseudo.PseudoError, match="空欄"):
        ipa_pseudo.run(TWICE)


@pytest.mark.parametrize("keyed", ["空欄", "a", "ア"])
@pytest.mark.parametrize("label", ["空欄", "a"])
def test_a_sole_box_without_a_label_goes_by_a_first_label(keyed, label):
    result = ipa_pseudo.run("print([    ])", problem_file=f'key = "{keyed} = 1"', fills={label: "2"})
    assert result.output == "2\n"
