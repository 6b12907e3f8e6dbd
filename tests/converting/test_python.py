"""A translation prints what the engine prints, reads as a teacher's would, and refuses what it cannot say."""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from converting.agreement import AGREED, FAILED, REFUSED, printed_by, verdict, verdict_on_case
from language.test_language import CHUNKS, load, read_chunks
from oracle.programs import case_from

from ipa_pseudo.converting.python import to_python
from ipa_pseudo.diagnostics import PseudoError
from ipa_pseudo.engine import Inputs, Program
from ipa_pseudo.problem import generated_inputs, load_problem, shipped_problems
from ipa_pseudo.source import Text, read_listing

TRAPS = read_chunks(Path(__file__).with_name("python_traps.pseudo"))


def python(listing, *code):
    return to_python(load(listing), [Inputs(code=[Text.typed("-e", each) for each in code])]).text


def verdict_on_chunk(chunk):
    settings = dict(setting.split("=", 1) for setting in chunk.noted("set"))
    inputs = Inputs(
        {name: Text.typed("--set", value) for name, value in settings.items()}, stdin="\n".join(chunk.noted("入力"))
    )
    options = {"index_base": chunk.option("index-base", int, None), "division": chunk.option("division", str, "real")}
    return verdict(load(chunk.listing, **options), [inputs])


def keyed(name):
    problem = load_problem(name)
    return problem, problem.program(problem.completed({}, reveal=True).fills)


@pytest.mark.parametrize("chunk", TRAPS, ids=lambda chunk: chunk.title)
def test_where_python_means_something_else(chunk):
    assert verdict_on_chunk(chunk) == AGREED


@pytest.mark.parametrize("name", shipped_problems())
def test_shipped_problem(name):
    problem, program = keyed(name)
    assert verdict(program, [case.inputs for case in problem.spec.cases[:2]] or [Inputs()]) == AGREED


@pytest.mark.parametrize("name", ["list-reverse", "tree-budget"])
def test_lists_and_trees_given_as_plain_values(name):
    problem, program = keyed(name)
    assert {verdict(program, [inputs]) for inputs in generated_inputs(problem, program)[:8]} == {AGREED}


def test_language_examples():
    verdicts = []
    for chunk in (each for each in CHUNKS if not (each.title.startswith("errors/limit") or each.noted("max-steps"))):
        with suppress(PseudoError):
            verdicts.append(verdict_on_chunk(chunk))
    assert set(verdicts) <= {AGREED, REFUSED, FAILED}
    assert verdicts.count(AGREED) >= 140


def test_random_programs():
    verdicts = [verdict_on_case(case_from(seed)) for seed in range(20)]
    assert set(verdicts) <= {AGREED, REFUSED, FAILED}
    assert verdicts.count(AGREED) >= 8


def test_it_reads_as_a_teacher_would_write_it():
    listing = """\
// 隣との差の合計
○整数型: gaps(整数型の配列: a)
  整数型: i, sum ← 0
  for (i を 1 から aの要素数 − 1 まで 1 ずつ増やす)
    if (a[i] が 1 以上 かつ 9 以下)  /* 1桁だけ */
      sum ← sum ＋ (a[i ＋ 1] − a[i])
    endif
  endfor
  return sum
"""
    translation = to_python(load(listing), [Inputs(code=[Text.typed("-e", "gaps({1, 4, 9})")])])
    rows = translation.text.splitlines()
    assert rows[rows.index('"""') + 3 :] == [
        "# 隣との差の合計",
        "def gaps(a: list[int]) -> int:",
        "    sum_: int = 0",
        "    for i in range(1, len(a)):",
        "        if 1 <= a[i - 1] <= 9:  # 1桁だけ",
        "            sum_ += a[i] - a[i - 1]",
        "    return sum_",
        "",
        "",
        "print(gaps([1, 4, 9]))",
    ]
    assert [rows[at] for at in translation.rows[8]] == ["    return sum_"]


def test_plain_python_runs_it(tmp_path):
    _, program = keyed("knight")
    (tmp_path / "knight.py").write_text(to_python(program).text, encoding="utf-8")
    ran = subprocess.run([sys.executable, "-IS", "-Xutf8", tmp_path / "knight.py"], capture_output=True, check=True)
    assert ran.stdout.decode() == program.run().output


def test_ruff_finds_only_what_the_listings_cause(tmp_path):
    pytest.importorskip("ruff")
    for number, name in enumerate(list(shipped_problems())[::4]):
        (tmp_path / f"problem_{number}.py").write_text(to_python(keyed(name)[1]).text, encoding="utf-8")
    for number, chunk in enumerate(TRAPS):
        (tmp_path / f"trap_{number}.py").write_text(python(chunk.listing), encoding="utf-8")
    theirs = "SIM102,SIM114,SIM223,PLR1730,PLR0133,PERF402"  # such as nested ifs, or a maximum written out by hand
    command = [sys.executable, "-m", "ruff", "check", "--isolated", "--no-cache", "--ignore", theirs, tmp_path]
    ran = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert ran.returncode == 0, ran.stdout


def test_each_run_starts_afresh():
    program = load(
        "大域: 整数型の配列: seen\n○add(x)\n  seenの末尾に x を追加する\n  return 1 ÷ x の商 ＋ seenの要素数"
    )
    runs = [Inputs(code=[Text.typed("-e", f"add({x})")]) for x in (1, 0, 2)]
    assert printed_by(to_python(program, runs).text) == ("2\n1\n", None)


def test_a_blank_stops_the_python_with_its_label():
    program = Program(read_listing("a.pseudo", "○f(a, b)\n  return a\nprint(1)\nprint(f([ ア ]))"), is_partial=True)
    output, stop = printed_by(to_python(program).text)
    assert (output, stop.code) == ("1\n", "空欄 ア が埋まっていません。")


def test_a_line_that_its_blank_leaves_unreadable_is_quoted():
    program = Program(Text.typed("q", "for (i を [ a ])\n  print(i)\nendfor"), is_partial=True)
    assert 'while blank("a"):  # 元の行: for (i を [ a ])' in to_python(program).text


def test_python_that_holds_only_for_numbers_that_are_not_negative_says_so():
    assert "負の数" in python("x ← 7\nprint(x ÷ 2 の商)")
    assert "負の数" not in python("x ← −7\nprint(x ÷ 2 の商)").split('"""')[1]


def test_it_always_says_to_convert_again_for_other_inputs():
    assert "変換し直す" in python("○f(a, k)\n  return a[k − 1]", "f({1, 2, 3}, 2)").split('"""')[1]


def test_a_real_parameter_takes_a_fraction_although_the_run_passed_none():
    text = python("○整数型: fee(実数型: price, 実数型: rate)\n  return price × rate", "fee(100, 2)")
    assert printed_by(text + "print(fee(105, 1.1))") == ("200\n115\n", None)


def test_infinity_alone_needs_no_rounding():
    assert "integer_part" not in python("整数型の配列: a ← {1, ∞}\n整数型: b ← min(a[1], a[2] ＋ 1)\nprint(b)")


@pytest.mark.parametrize(
    ("listing", "code", "shown"),
    [
        ("○turn(a)\n  a[1] と a[2] の値を入れ替える", ["turn({1, 2})"], "passed_a = [2, 1]\n"),
        ("整数型: i, s ← 0, t\nfor (i を 1 から 3 まで 1 ずつ増やす)\n  s ← s ＋ i\nendfor", [], "s = 6\n"),
        ("○f(a)\n  a[1] ← 5\n  return 1", ["f({1, 2})"], ""),
        ("大域: 整数型: g ← 1\n○f()\n  g ← 2", [], ""),
    ],
)
def test_a_run_with_nothing_to_print_shows_what_it_left(listing, code, shown):
    ran = subprocess.run([sys.executable, "-c", python(listing, *code)], capture_output=True, text=True, check=True)
    assert ran.stderr == shown


def test_a_hidden_key_is_never_translated():
    problem = load_problem("knight")
    with pytest.raises(PseudoError) as refusal:
        to_python(problem.program(problem.completed({}).fills))
    assert refusal.value.diagnostics[0].code == "problem.would-expose-key"


@pytest.mark.parametrize("index", ["0", "入力()"])
def test_an_index_before_the_first_does_not_count_from_the_end(index):
    text = python(f"a ← {{1, 2}}\n整数型: i ← {index}\nprint(a[i])")
    ran = subprocess.run([sys.executable, "-c", text], input=b"0\n", capture_output=True, check=False)
    assert (ran.stdout, b"IndexError" in ran.stderr) == (b"", True)


@pytest.mark.parametrize(
    ("listing", "code"),
    [
        ('x ← "ab"\nprint(x × 2)', "run-fails"),
        (
            "class A; 整数型: v; endclass; class B; 実数型: v; endclass; a ← A(); b ← B()\na.v ← 7 ÷ 2; print(a.v, b)",
            "mixed-kinds",
        ),
        ("a ← {1}\nprint(a を文字列型に変換した値)", "text-of-array"),
        ("8ビット型: b ← 1\nx ← 00001111\nprint(b ∧ x)", "unclear-digits"),
        ("8ビット型: b ← 1\nprint(−b)", "byte-arithmetic"),
        ("整数型の配列: a\nprint(a ＝ {})", "unset-array"),
        ("print(0)\nprint({入力()行, 入力()列の0})", "call-in-size"),
        ("print(0)\nprint(1, 改行, 入力())", "line-layout"),
    ],
)
def test_refusal_names_its_line(listing, code):
    with pytest.raises(PseudoError) as refusal:
        python(listing)
    (diagnostic,) = refusal.value.diagnostics
    assert (diagnostic.code, diagnostic.place.line) == (f"python.{code}", 2)
