"""The operations with which a teacher writes a quiz and hands it out."""

import io
import json
from base64 import b64decode, b64encode
from decimal import Decimal
from pathlib import Path
from zipfile import ZipFile

import pytest

from ipa_pseudo.authoring.quiz import Quiz
from ipa_pseudo.authoring.verify import verify
from ipa_pseudo.problem import load_problem
from ipa_pseudo.web.interface import Interface

SAVED = Path(__file__).with_name("saved")
HALVE = "○整数型: halve(整数型: n)\n  while (n ＞ 1)\n    n ← n ÷ 2 の商  /* α */\n  endwhile\n  return n\n"
TWICE = "○整数型: twice(整数型: n)\n  return 《n × 2》\n"
SECOND = "○整数型: second(ListElement: head)\n  return 《head.next.val》\n"
PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="


def ask(op, **fields):
    return json.loads(Interface({}).answer(json.dumps({"op": op, **fields})))


def done(op, **fields):
    reply = ask(op, **fields)
    assert reply["errors"] == []
    return reply


def draft(name="mondai1", **form):
    return {"name": name, "form": form}


@pytest.fixture
def quiz():
    return json.loads((SAVED / "quiz-1.json").read_text(encoding="utf-8"))["value"]


def rezipped(content, change):
    buffer = io.BytesIO()
    with ZipFile(io.BytesIO(b64decode(content))) as old, ZipFile(buffer, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return b64encode(buffer.getvalue()).decode()


@pytest.mark.parametrize(
    ("form", "answer"),
    [
        ({"ask": "value"}, "1"),
        ({"ask": "executed"}, "4 回"),
        ({"ask": "state", "show": "n", "time": "２"}, "5"),
    ],
)
def test_a_question_about_a_run_shows_its_answer(form, answer):
    reply = done("teach-verify", draft=draft(program=HALVE, call="halve(20)", **form))
    assert reply["is_sound"]
    assert ["答え", answer] in reply["facts"]


@pytest.mark.parametrize(
    ("form", "title", "field"),
    [
        ({}, "プログラムがまだありません", "program"),
        ({"program": HALVE}, "空欄がまだありません", "program"),
        ({"program": HALVE, "ask": "executed"}, "呼出しがまだありません", "call"),
        ({"program": HALVE, "ask": "value", "call": "halve(3"}, "括弧が閉じられていません", "call"),
        ({"program": TWICE, "examples": "twice(3"}, "括弧が閉じられていません", "examples"),
        ({"program": TWICE, "examples": "twice(3) → 7"}, "入力の例のとおりになりません", "examples"),
        ({"program": TWICE, "examples": "twice(3) －＞ 7"}, "入力の例のとおりになりません", "examples"),
        ({"program": TWICE, "choices": [{"texts": {"a": "n × 2"}}, {"texts": {"a": "n ＋ n"}}]}, "二つ以上", "choices"),
        ({"program": TWICE, "choices": [{"texts": {"a": "n"}}, {"texts": {}}]}, "空の欄", "choices"),
        ({"program": TWICE, "ranges": [{"name": "n", "values": "9～1"}], "code": "twice(n)"}, "", "ranges"),
    ],
)
def test_a_fault_names_the_field_in_which_to_mend_it(form, title, field):
    reply = done("teach-verify", draft=draft(**form))
    first = reply["findings"][0]
    assert (reply["is_sound"], title in first["title"], first["field"]) == (False, True, field)
    assert "toml" not in json.dumps(reply)


def test_a_mistake_is_marked_where_it_was_typed():
    program = "○整数型: f(整数型: n)\n  return 《n》 ＋ (1\n"
    (mistake,) = done("teach-preview", draft=draft(program=program))["mistakes"]
    assert program.split("\n")[mistake["row"]][mistake["start"] : mistake["end"]] == "("


def test_a_list_is_given_as_its_values():
    reply = done("teach-verify", draft=draft(program=SECOND, examples="second({3, 1, 2})"))
    assert ["例の結果", "second({3, 1, 2}) → 1"] in reply["facts"]


@pytest.mark.parametrize("form", [{"program": TWICE}, {"program": HALVE, "ask": "executed", "call": "halve(20)"}])
def test_suggested_choices_have_one_that_is_right(form):
    chosen = draft(**form, **done("teach-suggest", draft=draft(**form))["changes"])
    assert len(chosen["form"]["choices"]) == 4
    assert done("teach-verify", draft=chosen)["is_sound"]
    assert done("teach-preview", draft=chosen)["right"] in "アイウエ"


def test_the_question_sentence_follows_the_call():
    form = {"program": HALVE, "ask": "value", "statement": "半分にしていく。", "call": "halve(9)"}
    shown = [done("teach-preview", draft=draft(**form, adds_task=adds))["problem"] for adds in (True, False)]
    assert ["halve(9)" in each["statement"] for each in shown] == [True, False]


def test_a_link_opens_with_its_figure_and_judges(quiz):
    texts = done("teach-link", draft=quiz["problems"][0])["texts"]
    assert f'src="data:image/png;base64,{PNG}"' in done("describe", **texts)["problem"]["statement"]
    assert done("check", **texts, fills={"a": "n ＋ n"})["verdict"] == "correct"


@pytest.mark.parametrize("suffix", [".html", ".xml", ".gs"])
def test_the_record_holds_the_versions_and_points_that_were_exported(quiz, suffix):
    reply = done("teach-export", quiz=quiz, suffix=suffix, versions=2)
    record = Quiz.from_bytes(b64decode(reply["record"]))
    assert record.labels == reply["labels"] == ["A", "B"]
    assert record.points == {(0, "a"): Decimal("2.5"), (1, "解答"): 10}
    assert reply["files"][0]["name"] == f"第1回_配列{suffix}"
    assert PNG in b64decode(reply["files"][0]["content"]).decode()
    assert PNG not in b64decode(reply["record"]).decode()


def test_an_unfinished_problem_is_not_handed_out(quiz):
    quiz["problems"].append(draft("mondai3", program=HALVE))
    assert ask("teach-record", quiz=quiz)["errors"][0]["title"] == "問3 がまだできていません"


def test_the_files_verify_on_the_command_line(quiz, tmp_path):
    with ZipFile(io.BytesIO(b64decode(done("teach-files", quiz=quiz)["file"]["content"]))) as archive:
        archive.extractall(tmp_path)
    reports = [verify(load_problem(str(path))) for path in tmp_path.glob("*/*.pseudo")]
    assert [all(check.passed for check in report.checks) for report in reports] == [True, True]
    assert (tmp_path / "mondai1/zu1.png").read_bytes() == b64decode(PNG)


def test_the_files_open_as_they_were_typed_even_if_unfinished(quiz):
    quiz["problems"].append({**quiz["problems"][1], "name": "mondai3"})
    quiz["problems"][2]["form"] = {**quiz["problems"][1]["form"], "program": "書きかけ 《"}
    opened = done("teach-open", files={"a.zip": done("teach-files", quiz=quiz)["file"]["content"]})["quiz"]
    assert (opened["title"], opened["handouts"]) == (quiz["title"], quiz["handouts"])
    for field in ("name", "form", "points", "figures"):
        assert [each[field] for each in opened["problems"]] == [each[field] for each in quiz["problems"]]


def test_files_that_were_edited_by_hand_have_the_last_word(quiz):
    content = done("teach-files", quiz=quiz)["file"]["content"]
    edited = rezipped(content, lambda name, data: data.replace(b"halve(20)", b"halve(99)") if "toml" in name else data)
    second = done("teach-open", files={"a.zip": edited})["quiz"]["problems"][1]
    assert (second["form"]["call"], second["points"]) == ("halve(99)", {"解答": 10})


def test_the_files_of_format_1_open_whole(quiz):
    opened = done("teach-open", files={"a.zip": b64encode((SAVED / "quiz-1.zip").read_bytes()).decode()})["quiz"]
    assert done("teach-record", quiz=opened)["record"] == done("teach-record", quiz=quiz)["record"]
    assert opened["handouts"] == quiz["handouts"]


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("a.zip", "ファイルを開けません"),
        ("a.pseudo", "ファイルが片方しかありません"),
        ("a.png", "問題のファイルがありません"),
    ],
)
def test_other_files_are_refused(name, title):
    assert ask("teach-open", files={name: PNG})["errors"][0]["title"] == title


COUNT_OVER = """\
○整数型: countOver(ListElement: head, 整数型: x)
  ListElement: p ← head
  整数型: n ← 0
  while (p が 未定義でない)
    if (《p.val ＞ x》)
      n ← n ＋ 1
    endif
    p ← p.next
  endwhile
  return n
"""
HAS_PAIR = """\
○論理型: hasPair(整数型の配列: a, 整数型: t)
  整数型: i ← 1, j ← aの要素数
  while (《i ＜ j》)
    if (a[i] ＋ a[j] ＝ t)
      return true
    elseif (a[i] ＋ a[j] ＜ t)
      i ← i ＋ 1
    else
      j ← j － 1
    endif
  endwhile
  return false
"""


def test_drafted_ranges_keep_what_the_examples_show():
    form = {"program": HAS_PAIR, "examples": "hasPair({1, 3, 4, 8}, 7) → true\nhasPair({1, 3, 8}, 6) → false"}
    changes = done("teach-draft", draft=draft(**form))["changes"]
    assert [(each["order"], each["values"]) for each in changes["ranges"]] == [("ascending", "1～10"), ("", "1～17")]
    assert done("teach-verify", draft=draft(**form, **changes))["is_sound"]


def test_a_slip_that_only_a_made_up_input_shows_brings_an_example_to_add():
    form = {"program": COUNT_OVER, "examples": "countOver({3, 1, 3}, 2) → 2\ncountOver({}, 1) → 0"}
    reply = done("teach-verify", draft=draft(**form))
    assert reply["is_sound"]
    assert "の連結リスト" in dict(reply["facts"])["入力の前提"]
    (finding,) = (each for each in reply["findings"] if "要確認" in each["title"])
    mended = draft(**form | finding["remedies"][0]["changes"])
    assert done("teach-verify", draft=mended)["findings"] == []
    texts = done("teach-link", draft=mended)["texts"]
    assert done("check", **texts, fills={"a": "p.val >= x"})["counterexample"]["inferred"] is None


def test_a_remark_on_handing_out_names_a_problem_by_its_title():
    quiz = {"problems": [draft(program=TWICE, title="二倍")]}
    (remark,) = done("teach-export", quiz=quiz, suffix=".html", versions=2)["remarks"]
    assert "問1（二倍）" in remark


@pytest.mark.parametrize("is_asked", [False, True])
def test_the_worksheet_has_flowcharts_only_if_asked(quiz, is_asked):
    worksheet, _ = done("teach-export", quiz=quiz, suffix=".html", flowcharts=is_asked)["files"]
    assert ("〔流れ図〕" in b64decode(worksheet["content"]).decode()) == is_asked
