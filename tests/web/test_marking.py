"""Marking through the page's interface. The view itself is tested in tests/browser."""

import io
import json
import subprocess
import sys
from base64 import b64decode, b64encode
from pathlib import Path

import pytest
from openpyxl import load_workbook

from ipa_pseudo.authoring.grading import judging
from ipa_pseudo.authoring.quiz import make_quiz
from ipa_pseudo.problem import Problem
from ipa_pseudo.web.interface import Interface

LISTING = """\
○整数型: total(整数型: n)
  整数型: i, s
  s ← [ a ]
  for (i を 1 から n まで 1 ずつ増やす)
    [ b ]
  endfor
  return s
"""
CASES = '[[cases]]\neval = ["total(3)"]\n'
KEY = "key = '''\na = 0\nb = s ← s + i\n'''\n"
CHOICES = 'answer = "イ"\n[choices."ア"]\na = "1"\nb = "s ← s + i"\n[choices."イ"]\na = "0"\nb = "s ← s + i"\n'
FILES = {"written": KEY + CASES, "chosen": CHOICES + CASES}
HEADINGS = ["学籍番号", "氏名", "問1 a", "問1 b", "問2"]
CLASS = [
    ["S01", "青木", "0", "s ← s + i", "イ"],
    ["S02", "石井", "1", "s ← i + s", "ア"],
    ["S03", "上田", "0", "s に i を足す感じ", "イ"],
    ["S04", "江藤", "0", "ｓ  に i を足す感じ", "ア"],
    ["S05", "大野", "0", "s = s + i", "イ"],
]


def record(names=FILES, versions=1):
    problems = [Problem.from_texts(name, LISTING, FILES[name]) for name in names]
    return b64encode(make_quiz(problems, versions=versions).to_bytes()).decode()


def upload(content):
    if not isinstance(content, bytes):
        content = "\n".join(map(",".join, content)).encode()
    return {"name": "表", "data": b64encode(content).decode()}


def ask(op="teach-mark", sheet=(HEADINGS, *CLASS), **fields):
    request = {"op": op, "record": record(), "sheet": upload(sheet), **fields}
    return json.loads(Interface({}).answer(json.dumps(request)))


def scores(reply):
    assert reply["errors"] == []
    return [paper["score"] for paper in reply["marks"]["papers"]]


def held(reply):
    return [answer for item in reply["marks"]["items"] for answer in item["answers"] if answer["is_held"]]


def ruled(given):
    return {"rulings": [held(ask())[0]["ruling"] | {"given": given}]}


def saved(book):
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def test_the_page_gives_the_commands_marks(tmp_path):
    for name, text in FILES.items():
        (tmp_path / f"{name}.pseudo").write_text(LISTING, encoding="utf-8")
        (tmp_path / f"{name}.toml").write_text(text, encoding="utf-8")
    (tmp_path / "class.csv").write_bytes(b64decode(upload([HEADINGS, *CLASS])["data"]))
    paths = [tmp_path / name for name in ("written.pseudo", "chosen.pseudo", "class.csv")]
    options = ["--policy", "accept-equals", "--accept", "問2=ア", "-o", tmp_path / "marks.csv"]
    subprocess.run([sys.executable, "-m", "ipa_pseudo", "grade", *paths, *options], capture_output=True, check=False)
    correction = {"item": "chosen:解答", "kind": "also", "answer": "ア"}
    decisions = {"policies": ["accept-equals"], "corrections": [correction]}

    assert (
        b64decode(ask("teach-mark-results", kind="csv", decisions=decisions)["file"]) == Path(options[-1]).read_bytes()
    )
    reply = ask(decisions=decisions)
    assert scores(reply) == [3, 2, 2, 2, 3]
    moved = [(each["student"], each["before"], each["after"]) for each in reply["marks"]["changes"][-1]["moves"]]
    assert moved == [("S02 石井", 1, 2), ("S04 江藤", 1, 2)]


def test_a_ruling_reaches_everybody_who_gave_the_answer_and_judges_nothing_again(monkeypatch):
    decisions = ruled("0.5")
    monkeypatch.setattr(judging, "judge_task", None)
    reply = ask(decisions=decisions)
    assert scores(reply) == [3, 1, 2.5, 1.5, 2]
    assert reply["decisions"]["rulings"] == [held(reply)[0]["ruling"]]  # by which the page finds it again
    assert (held(reply)[1]["repair"], held(reply)[1]["repair_sign"]) == ("s ← s + i", "○")


def results(sheet, **fields):
    book = ask("teach-mark-results", sheet, kind="xlsx", **fields)["file"]
    return list(load_workbook(io.BytesIO(b64decode(book)), data_only=True)["採点結果"].values)


@pytest.mark.parametrize(
    ("skipped", "students"), [(0, ["1組 1 青木", "1組 2 青木"]), (1, ["青木（番号 1）", "青木（番号 2）"])]
)
def test_namesakes_look_different_and_have_one_column_of_names(skipped, students):
    people = [row[skipped:] for row in (["クラス", "番号", "氏名"], ["1組", "1", "青木"], ["1組", "2", "青木"])]
    sheet = [who + row[2:] for who, row in zip(people, [HEADINGS, *CLASS], strict=False)]
    assert [paper["student"] for paper in ask(sheet=sheet)["marks"]["papers"]] == students
    headings, *_, absent = results(sheet, roster=upload([*people, ["1組", "3", "上田"][skipped:]]))
    assert (headings.count("氏名"), absent[headings.index("氏名")]) == (1, "上田")


def test_a_paper_with_some_right_answers_is_not_called_wrong():
    headings, *rows = results([HEADINGS, *CLASS[:3], ["S8", "甲", "1", "", "ア"], ["S9", "乙", "", "", ""]])
    assert [row[headings.index("判定")] for row in rows] == ["全問正解", "一部正解", "要確認", "不正解", "未解答"]


def test_a_choice_is_shown_with_its_text():
    item = ask()["marks"]["items"][-1]
    assert item["choices"][""][0] == ["ア", item["commonest_wrong"][0]["text"]] == ["ア", "ア（a: 1  b: s ← s + i）"]


def test_what_is_kept_names_no_student():
    kept = json.dumps(ask(decisions=ruled("○"))["decisions"], ensure_ascii=False)
    assert "足す感じ" in kept
    assert not [detail for row in CLASS for detail in row[:2] if detail in kept]


def test_columns_that_say_nothing_can_be_chosen():
    sheet = [["1 組"], ["だれ", "一", "二", "二"], ["青木", "0", "s ← s + i", "イ"], ["石井", "1", "s ← s + i", "ア"]]
    refused = ask(sheet=sheet)
    assert "読み取った列" in refused["errors"][0]["hint"]
    keys = [target["key"] for target in refused["columns"]["targets"]]
    names = [heading["name"] for heading in refused["columns"]["headings"]]
    assert scores(ask(sheet=sheet, columns=dict(zip(keys, names, strict=True)))) == [3, 1]


@pytest.mark.parametrize("versions", [1, 2])
def test_the_empty_sheet_comes_back_marked(versions):
    fields = {"record": record(versions=versions), "roster": upload([HEADINGS[:2], *(row[:2] for row in CLASS[:3])])}
    book = load_workbook(io.BytesIO(b64decode(ask("teach-mark-blank", **fields)["file"])))
    for column, text in enumerate([*["A"] * (versions > 1), "0", "s ← s + i"], 3):
        book.active.cell(2, column, text)
    book.active.delete_rows(4)
    reply = ask(sheet=saved(book), **fields)
    assert scores(reply) == [2, 0]
    assert (reply["marks"]["blank"], reply["marks"]["absent"]) == (["S02 石井"], ["S03 上田"])


def test_rulings_typed_in_the_workbook_join_those_made_in_the_page():
    book = load_workbook(io.BytesIO(b64decode(ask("teach-mark-results", kind="xlsx")["file"])))
    headings, *rows = book["要確認"].iter_rows()
    column = [cell.value for cell in headings].index("裁定")
    rows[0][column].value = "〇"
    mine = [answer["ruling"] | {"given": "0.5"} for answer in held(ask())]

    reply = ask(decisions=ask("teach-mark-decisions", saved(book), decisions={"rulings": mine})["decisions"])
    assert scores(reply) == [3, 1, 3, 2, 2.5]
    assert held(reply)[0]["ruling"]["given"] == "○"
    assert ask("teach-mark-decisions")["decisions"] is None
    other = Problem.from_texts("written", LISTING.replace("1 から", "2 から"), FILES["written"])
    refused = ask("teach-mark-decisions", saved(book), record=b64encode(make_quiz([other]).to_bytes()).decode())
    assert refused["errors"][0]["title"] == "別の小テストの採点結果です"


@pytest.mark.parametrize("content", [b"", b"PK\x03\x04broken", b"\xff\x00\x81", [HEADINGS]])
def test_a_file_without_answers_is_refused_in_words(content):
    assert [error["kind"] for error in ask(sheet=content)["errors"]] == ["input"]


def test_decisions_that_a_browser_stored_still_apply():
    stored = json.loads(Path(__file__).with_name("marking-format-1.json").read_bytes())
    assert scores(ask(**stored)) == [3, 2, 2.5, 2.5, 3]
