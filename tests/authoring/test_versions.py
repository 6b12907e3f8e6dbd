"""`export --versions`, the record of a quiz, and marking by it."""

import html
import json
import re
import shutil
from pathlib import Path

import pytest

from ipa_pseudo.authoring.grading.versions import version_named
from ipa_pseudo.authoring.quiz import Quiz, make_quiz
from ipa_pseudo.problem import Problem, load_problem
from ipa_pseudo.problem.saving import revised, save_problem

RECORD = Path(__file__).with_name("format-1.quiz.json")
SUM = """\
○整数型: total(整数型の配列: a)
  整数型: i, s ← 0
  for (i を 1 から aの要素数 まで 1 ずつ増やす)
    if (a[i] が 4 より大きい)
      s ← s ＋ a[i] × i  // α
    endif
  endfor
  return s
"""
INPUTS = '[inputs]\na = { length = "3..6", of = "1..9" }\neval = ["total(a)"]\n'
ASKED = '[question]\neval = ["total({7, 2, 9})"]\n'
TWICE = "○整数型: twice(整数型: n)\n  return [ a ]\n"
CASES = '[[cases]]\neval = ["twice(5)"]\nvalue = "10"\n'
CHOICES = '[choices]\n"ア" = { a = "n" }\n"イ" = { a = "n × 2" }\n"ウ" = { a = "n ＋ 2" }\n'


def total(statement):
    items = json.loads("[" + re.search(r"total\(\{(.*?)\}\)", statement)[1] + "]")
    return [each * at for at, each in enumerate(items, 1) if each > 4]


def written(statement, asked=ASKED, inputs=INPUTS):
    return Problem.from_texts("toi1", SUM, f"statement = '{statement}'\n{asked}{inputs}")


def answer_of(problem):
    return problem.question.asking.result(problem.program({})).value


def chosen(answer="イ"):
    return Problem.from_texts("toi2", TWICE, f'answer = "{answer}"\n{CHOICES}{CASES}')


def words(name):
    body = Path(name).read_text("utf-8").partition("</style>")[2]
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", body)).split())


def sheet(*rows, header="学籍番号,版,問1,問2"):
    Path("class.csv").write_text("\n".join([header, *(f"s{at},{row}" for at, row in enumerate(rows))]), "utf-8")
    return "class.csv"


def scores(reply):
    assert reply.status == 0, reply.out
    return [row["score"] for row in reply.json["rows"]]


@pytest.fixture
def handed_out(cli):
    """The right answers of versions A and B, as cells. 問1 is `toi2`, as in a folder that also holds `toi10`."""
    for problem in (written("`total({7, 2, 9})` の値は何か。"), chosen()):
        save_problem(problem, Path())
    reply = cli("export", "toi2", "toi1", "-o", "t.html", "--versions", "2", "--points", "問1=2,問2=3", "--json")
    assert (reply.json["record"], reply.json["ways"]) == ("t.quiz.json", ["choices", "inputs"])
    papers = words("t.html").split("B版")
    return [f"{re.search('(.) n × 2', each)[1]},{sum(total(each))}" for each in papers]


def test_each_version_is_printed_with_its_label_and_points_and_the_key_has_one_table(handed_out):
    assert handed_out[0] != handed_out[1]
    assert re.findall(r".版|／\d|配点 \d点", words("t.html")) == [
        each for label in "AB" for each in (f"{label}版", "／5", "配点 2点", "配点 3点")
    ]
    (first, second), (third, fourth) = (each.split(",") for each in handed_out)
    assert f"配点 A版 B版 問1 2 {first} {third} 問2 3 {second} {fourth} " in words("t-key.html")


def test_a_plain_export_has_no_record_label_or_points(cli):
    assert cli("export", "bottles", "-o", "t", "--json").json.keys() == {
        *("format", "worksheet", "key", "warnings", "cautions")
    }
    assert sorted(path.name for path in Path().iterdir()) == ["t-key.html", "t.html"]
    assert not re.search("版|配点|正解一覧", words("t.html") + words("t-key.html"))


def test_a_record_is_not_replaced_unasked(cli, handed_out):
    before = Path("t.quiz.json").read_bytes()
    Path("t.html").unlink()
    Path("t-key.html").unlink()
    assert "t.quiz.json" in cli("export", "toi1", "-o", "t.html", "--versions", "3").err
    assert Path("t.quiz.json").read_bytes() == before


def test_a_second_export_shares_the_record_or_says_that_it_differs(cli):
    save_problem(chosen(), Path())
    for name in ("t.html", "t.htm"):
        reply = cli("export", "toi2", "-o", name, "--versions", "2")
        assert (reply.status, "警告" in reply.err) == (0, False)
    assert "前の記録が残っています" in cli("export", "toi2", "-o", "t", "--force").err
    assert "記録を書き換えました" in cli("export", "toi2", "-o", "t", "--versions", "3", "--force").err


def test_a_problem_that_cannot_vary_is_named(cli):
    Path("q.pseudo").write_text(TWICE, "utf-8")
    Path("q.toml").write_text(f'key = "a = n × 2"\n{CASES}', "utf-8")
    assert "問1（q）は、どの版も同じです" in cli("export", "q", "-o", "t", "--versions", "2").err


@pytest.mark.parametrize(
    ("problem", "way"),
    [
        (written("`total({7, 2, 9})` の値は何か。配列の要素番号は 1 から始まる。"), "inputs"),
        (written("`total({7, 2, 9})` の値は何か。最大の要素は 9 である。"), "same"),
        (written("`total({7, 2, 9})` の値は何か。", inputs=""), "inputs"),
        (written("![図](a.png) `total({7, 2, 9})` の値は何か。"), "same"),
    ],
)
def test_the_authors_words_stay_only_where_they_still_hold(problem, way):
    quiz = make_quiz([problem], versions=3)
    assert quiz.ways == [way]
    for _, (each,) in quiz.versions if way != "same" else ():
        assert "の値は何か" in each.spec.statement
        assert "解答群" not in each.spec.statement
        assert answer_of(each) == sum(total(each.spec.statement))


def test_a_count_is_asked_of_the_same_line():
    asked = ASKED + 'ask = "executed"\nat = { line = "α" }\n'
    quiz = make_quiz([written("`total({7, 2, 9})` で α は何回実行されるか。", asked)], versions=2)
    assert quiz.ways == ["inputs"]
    for _, (each,) in quiz.versions:
        assert answer_of(each) == len(total(each.spec.statement))


GCD = """\
○整数型: gcd(整数型: a, 整数型: b)
  while (a ≠ b)
    if (a ＞ b)
      a ← a － b  /* α */
    else
      b ← b － a
    endif
  endwhile
  return a
"""


@pytest.mark.parametrize(
    "asked", ['ask = "executed"\nat = { line = "α" }', 'ask = "state"\nat = { line = "α", time = 2, show = ["a"] }']
)
def test_only_the_calls_data_changes_and_version_a_is_the_authors(asked):
    keys = f'statement = "互除法である。gcd（51，15）ではどうか。"\n[question]\neval = ["gcd(51, 15)"]\n{asked}'
    own = Problem.from_texts("q", GCD, keys)
    first, *others = (each for _, (each,) in make_quiz([own], versions=3).versions)
    assert first is own
    assert len({answer_of(each) for each in (own, *others)}) == 3
    for each in others:
        asking = each.question.asking
        assert (each.listing.string, asking.subject) == (own.listing.string, own.question.asking.subject)
        assert each.spec.statement == f"互除法である。{asking.run.inputs.code[0].string}ではどうか。"
        assert each.question.stated_answer == str(answer_of(each))
        assert answer_of(own) / 2 <= answer_of(each) <= answer_of(own) * 2


def test_a_seed_gives_the_same_versions_and_inputs_can_be_kept():
    problems = [load_problem("scramble")]
    first, again, other = (make_quiz(problems, versions=2, seed=seed).to_bytes() for seed in (1, 1, 2))
    assert first == again != other
    kept = make_quiz(problems, versions=2, shuffle_only=True)
    assert {each.spec.statement for _, (each,) in kept.versions} == {problems[0].spec.statement}


@pytest.mark.parametrize("name", ["hash-lockers", "dial-sensor", "stone-sowing", "confusion-birds"])
def test_running_every_choice_bears_out_each_versions_key(cli, name):
    quiz = Quiz.from_bytes(make_quiz([load_problem(name)], versions=3).to_bytes())
    letters = [each.question.answer for _, (each,) in quiz.versions]
    assert len(set(letters)) == 3
    for label, (problem,) in quiz.versions:
        assert cli("verify", str(save_problem(revised(problem, reference=None), Path(label)))).status == 0


@pytest.mark.parametrize("typed", ["b", "Ｂ", "ｂ", "B版", "版B", " B ", "(B)", "Ⓑ", "Version B", "Bタイプ", "版：Ｂ"])
def test_a_version_is_read_as_people_type_it(typed):
    assert version_named(typed, "AB") == 1


@pytest.mark.parametrize("typed", ["", "C", "AB", "A/B", "2", "B組", "B?", "版", "イ"])
def test_anything_else_is_no_version(typed):
    assert version_named(typed, "AB") is None


@pytest.mark.parametrize(
    "names", [["t.quiz.json"], ["toi2", "toi1"], ["toi1", "toi2"], ["t.quiz.json", "toi1", "toi2"]]
)
def test_each_row_is_marked_by_its_version(cli, handed_out, names):
    a, b = handed_out
    reply = cli("grade", *names, sheet(f"a,{a}", f"Ｂ版,{b}", f"A,{b}", f"版B,{a}"), "--json")
    assert scores(reply) == [5, 5, 0, 0]
    assert reply.json["record"] == "t.quiz.json"
    assert ("問題の順を" in str(reply.json)) == (names == ["toi1", "toi2"])


def test_a_missing_or_unknown_version_is_held(cli, handed_out):
    name = sheet(f",{handed_out[0]}", f"C,{handed_out[0]}", f"A,{handed_out[0]}")
    assert scores(cli("grade", "t.quiz.json", name, "--json")) == [0, 0, 5]
    reply = cli("grade", "t.quiz.json", name)
    assert "2、3行目は、版が空か" in reply.err
    assert "要確認" in reply.out


def test_a_sheet_without_versions_is_refused_while_a_record_fits(cli, handed_out):
    name = sheet("34,イ", header="学籍番号,問1,問2")
    reply = cli("grade", "toi1", "toi2", name)
    assert reply.status
    assert "--no-record" in reply.err
    assert scores(cli("grade", "toi1", "toi2", name, "--no-record", "--json")) == [2]


def test_versions_without_a_record_are_not_passed_over(cli, handed_out):
    Path("t.quiz.json").write_text("{")
    reply = cli("grade", "toi1", "toi2", sheet("A,34,イ", "B,34,ア"))
    assert "t.quiz.json" in reply.err
    assert "版の列" in reply.err or "答案の表には版があります" in reply.err


def test_two_records_fit_only_if_they_are_one_quiz(cli, handed_out):
    name = sheet(f"B,{handed_out[1]}")
    shutil.copy("t.quiz.json", "copy.quiz.json")
    assert scores(cli("grade", "toi1", "toi2", name, "--json")) == [5]
    cli("export", "toi1", "toi2", "-o", "u.html", "--versions", "3")
    reply = cli("grade", "toi1", "toi2", name)
    assert reply.status
    assert "u.quiz.json" in reply.err


def test_changed_problems_are_refused_until_the_record_is_named(cli, handed_out):
    save_problem(chosen("ア"), Path(), overwrite=True)
    name = sheet(f"A,{handed_out[0]}")
    refused = cli("grade", "toi1", "toi2", name)
    assert refused.status
    assert "問題が変わっています" in refused.err
    assert "toi2 は、「t.quiz.json」を書き出した後で" in cli("grade", "t.quiz.json", name).err
    assert scores(cli("grade", "t.quiz.json", name, "--json")) == [5]


def test_a_record_without_versions_gives_its_points_to_a_mended_problem(cli):
    save_problem(chosen("ア"), Path())
    cli("export", "toi2", "-o", "t", "--points", "4")
    save_problem(chosen(), Path(), overwrite=True)
    assert scores(cli("grade", "toi2", sheet("イ", "ア", header="学籍番号,解答"), "--json")) == [4, 0]


def test_a_record_of_the_first_format_still_marks(cli):
    name = sheet("A,イ,78", "B,ウ,81", "B,イ,78")
    assert scores(cli("grade", str(RECORD), name, "--json")) == [5, 5, 0]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"format": 1', '"format": 2', "もっと新しい"),
        ('"B"', '"A"', "壊れています"),
        ('"3"', '"NaN"', "壊れています"),
        ('"questions"', '"q"', "壊れています"),
    ],
)
def test_a_damaged_or_newer_record_is_refused(cli, old, new, message):
    Path("t.quiz.json").write_text(RECORD.read_text("utf-8").replace(old, new), "utf-8")
    reply = cli("grade", "t.quiz.json", sheet("A,イ,1"))
    assert reply.status
    assert message in reply.err
