import json
from pathlib import Path

import pytest

from ipa_pseudo.authoring.suggest import suggest
from ipa_pseudo.cli import main
from ipa_pseudo.diagnostics import PseudoError
from ipa_pseudo.judge.mutants import mutants
from ipa_pseudo.problem import Problem, load_problem

LARGEST = """\
○整数型: largest(整数型の配列: data)
  整数型: best ← data[1]
  for (i を 2 から dataの要素数 まで 1 ずつ増やす)
    if (《data[i] ＞ best》)  /* 《注釈》 */
      best ← 《a： data[i]》
    endif
  endfor
  return best
"""


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        capsys.readouterr()
        status = main(arguments)
        output = capsys.readouterr().out
        return status, json.loads(output) if "--json" in arguments else output

    return run


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")


def read(name):
    return Path(name).read_text(encoding="utf-8")


def failed_checks(cli, *arguments):
    status, reply = cli("verify", *arguments, "--json")
    failed = [name for problem in reply["problems"] for name, passed in problem["checks"].items() if not passed]
    assert status == (2 if "files" in failed else bool(failed))
    return failed


@pytest.mark.parametrize("notation", ["fe", "ap"])
def test_a_new_problem_passes_before_and_after_choices_are_pasted(cli, notation):
    assert cli("new", "問/1.2", "--notation", notation)[0] == 0
    assert failed_checks(cli, "問", "--trust") == []
    for total in (4, 7):
        write("問/1.2.toml", read("問/1.2.toml") + cli("suggest", "問/1.2")[1])
        assert failed_checks(cli, "問", "--trust") == []
        spec = load_problem("問/1.2").spec
        assert len(spec.question.choices) == total
        assert spec.question.answer in spec.question.choices


@pytest.mark.parametrize("taken", ["q.pseudo", "q.toml", "q.py", "q.toml.txt"])
def test_new_overwrites_nothing(cli, taken):
    write(taken, "mine")
    assert cli("new", "q")[0] == 2
    assert [(path.name, read(path)) for path in Path().iterdir()] == [(taken, "mine")]


def test_marked_answers_become_blanks_and_a_survivor_can_be_declared(cli):
    write("done.txt", LARGEST)
    assert cli("new", "q", "--from", "done.txt", "--json")[1]["key"] == {"b": "data[i] ＞ best", "a": "data[i]"}
    assert "if ([ b ])  /* 《注釈》 */" in read("q.pseudo")
    status, output = cli("verify", "q")
    table = output[output.rindex("[equivalent]") :]
    assert (status, table) == (1, '[equivalent]\nb = [\n  "data[i] ≧ best",  # 正しい理由:\n]\n')
    write("q.toml", read("q.toml") + table)
    assert failed_checks(cli, "q") == []


@pytest.mark.parametrize(
    "listing",
    [
        "1: x ← {1, 2}\n2: print(x[《1》])\n",
        "x ← {1, 2}\nprint(x《[1]》)\n",
        "1: 《x ← 0\n2: x ← x + 1》\n3: print(x)\n",
        'print(《"1"》)\n',
    ],
)
def test_the_key_restores_the_finished_listing(cli, listing):
    write("done.txt", listing)
    assert cli("new", "q", "--from", "done.txt")[0] == 0
    problem = load_problem("q")
    assert problem.program(problem.spec.key).run().output.split() == ["1"]


@pytest.mark.parametrize("line", ["x ← 1", "x ← 《1", "x ← 《 》", "x ← 《a: 1》 + 《a: 2》", "x ← [ a ] + 《1》"])
def test_bad_marks_write_nothing(cli, line):
    write("done.txt", line)
    assert cli("new", "q", "--from", "done.txt")[0] == 2
    assert [path.name for path in Path().iterdir()] == ["done.txt"]


def choices(*conditions):
    return "".join(
        f'[choices.{label}]\na = "{a}"\nb = "count ＋ 1"\n' for label, a in zip("AB", conditions, strict=True)
    )


@pytest.mark.parametrize(
    ("file", "old", "new", "check"),
    [
        ("q.toml", "format = 1", "format = ", "files"),
        ("q.toml", "b = count ＋ 1", "", "key"),
        ("q.toml", 'value = "3"', 'value = "4"', "cases"),
        ("q.pseudo", "return count", "return count ＋ 0 × (1 ÷ (100 － border))", "inputs"),
        ("q.py", "score < border", "score <= border", "reference"),
        ("q.toml", "# 選択式", choices("scores[i] ≧ border", "border ≦ scores[i]") + "#", "choices"),
        ("q.toml", "# 選択式", choices("scores[i] ＞ border", "border ＜ scores[i]") + "#", "choices"),
        ("q.toml", "# 選択式", choices("scores[i] ≧ border", "scores[i] ≧") + "#", "choices"),
        ("q.toml", "# 選択式", '[equivalent]\nb = ["count"]\n#', "mutants"),
    ],
)
def test_each_fault_fails_its_own_check(cli, file, old, new, check):
    cli("new", "q")
    write(file, read(file).replace(old, new))
    assert failed_checks(cli, "q", "--trust") == [check]


def test_a_skipped_reference_fails_and_does_not_run(cli):
    cli("new", "q")
    write("q.py", read("q.py") + "\nopen('ran', 'w').close()\n")
    assert failed_checks(cli, "q") == ["reference"]
    assert not Path("ran").exists()


@pytest.mark.parametrize(("answer", "failed"), [("A", []), ("B", ["choices"])])
def test_exactly_the_stated_claim_must_hold(cli, answer, failed):
    write("q.pseudo", "○整数型: f(整数型: n)\n  if (n ＜ 0)\n    return 0\n  endif\n  return n ＋ 1\n")
    write("q.toml", f'answer = "{answer}"\nquestion.eval = ["f(1)"]\nchoices.A.value = "2"\nchoices.B.value = "3"')
    assert failed_checks(cli, "q") == failed
    assert cli("verify", "q", "--json")[1]["problems"][0]["unreached"] == [3]


def test_a_folder_is_reported_in_order_with_its_broken_problems(cli):
    for name in "abcd":
        cli("new", name)
    Path("b.pseudo").unlink()
    write("c.pseudo", "if (")
    problems = cli("verify", ".", "--trust", "--json")[1]["problems"]
    assert [(each["name"], each["passed"]) for each in problems] == [
        *zip("abcd", [True, False, False, True], strict=True)
    ]
    assert problems[2]["errors"][0]["file"]


def test_inputs_that_are_read_reach_the_solver_by_name(cli):
    write("q.pseudo", "n ← 入力()\ns ← 0\nfor (i を 1 から n まで 1 ずつ増やす)\n  s ← s + 入力()\nendfor\nprint(s)")
    write("q.py", "def solve(n, data):\n    assert len(data) == n\n    return str(sum(data))")
    inputs = '[inputs]\nn = "0..2"\ndata = { length = "n", of = "1..3" }\nstdin = ["n", "data"]'
    write("q.toml", f'reference = "q.py"\n{inputs}\n[[cases]]\nstdin = "2 10 20"\noutput = "30"')
    status, output = cli("verify", "q", "--trust")
    assert (status, "14 通りで一致" in output) == (0, True)


def test_a_bound_cannot_name_a_later_input():
    with pytest.raises(PseudoError) as raised:
        Problem.from_texts("q", "大域: k ← 1, n ← 5", '[inputs]\nk = "1..n"\nn = "1..3"')
    assert [each.code for each in raised.value.diagnostics] == ["authoring.later-input"]


def test_a_variable_is_confused_only_with_one_of_a_like_type():
    listing = "○f(整数型: i, 実数型: x, 文字列型: s, 論理型: p, 整数型の配列: d)\n  print(i, x, s, p, d, [ a ])"
    found = mutants(Problem.from_texts("q", listing, 'key = "a = i"'))
    assert [mutant.text for mutant in found if mutant.text.isalpha()] == ["x"]


def test_an_index_is_taken_for_its_element():
    problem = Problem.from_texts("q", "○f(points, order, j)\n  print([ a ])", 'key = "a = points[order[j － 1]]"')
    assert "points[j － 1]" in [mutant.text for mutant in mutants(problem)]


def test_no_text_is_commoner_in_the_choices_for_being_right(cli):
    cli("new", "q")
    found = suggest(load_problem("q"), 3)
    assert sum(choice.counterexample is None for choice in found) == 1
    for label in "ab":
        texts = [choice.answers[label] for choice in found]
        assert [texts.count(text) for text in texts] == [2, 2, 2, 2]
