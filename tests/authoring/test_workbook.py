"""The workbook as a teacher uses it: rule, sort, save, and mark again."""

import csv
import io
from datetime import datetime
from pathlib import Path

import pytest
from authoring.test_grading import CASES, CHOICES, RIGHT, as_text, problem
from openpyxl import load_workbook
from openpyxl.comments import Comment

CLASS = [
    ["クラス", "学籍番号", "氏名", "ア", "イ"],
    ["B", "010", "生徒 甲", *RIGHT],
    ["A", "012", "生徒 乙", "0", "s ← s + I"],
    ["A", "9", "生徒 丙", "0", "s←s＋I"],
    ["A", "014", "生徒 丁", "なし", "s ← s + 1"],
]


@pytest.fixture
def mark(cli):
    problem("sum")

    def call(*options, sheet=CLASS, problems=("sum",), output="marks.xlsx", status=0):
        Path("class.csv").write_text(as_text(sheet), encoding="utf-8", newline="")
        reply = cli("grade", *problems, "class.csv", "--json", "--points", "2", "-o", output, *options)
        assert reply.status == status, reply.json["error"]
        return reply.json

    return call


def scores(reply):
    return [row["score"] for row in reply["rows"]]


def table(page, name="marks.xlsx"):
    headings, *rows = load_workbook(name, data_only=True)[page].values
    return [dict(zip(headings, row, strict=True)) for row in rows]


def edit(page, **cells):
    book = load_workbook("marks.xlsx")
    for coordinate, value in cells.items():
        book[page][coordinate] = value
    book.save("marks.xlsx")


def copies():
    return sorted(path.name for path in Path().glob("marks-*.xlsx"))


def test_each_held_answer_is_ruled_once_and_the_ruling_stays(mark):
    assert scores(mark()) == [4, 2, 2, 0]
    zero, capitals = table("要確認")
    assert (zero["解答"], capitals["人数"], capitals["裁定"]) == ("なし", 2, None)
    assert "s ← s + i" in capitals["修正案"]
    edit("要確認", D2="○", D3=0.5)
    for _ in range(2):
        assert scores(mark()) == [4, 2.5, 2.5, 2]
    assert ([row["裁定"] for row in table("要確認")], copies()) == (["○", 0.5], [])
    edit("要確認", D2=None)
    assert scores(mark(sheet=[*CLASS, ["A", "15", "生徒 戊", "0", "s ← s + I"]])) == [4, 2.5, 2.5, 0, 2.5]


def test_a_policy_is_turned_on_and_off_in_words(mark):
    mark()
    edit("方針", B2="はい", B3="いいえ")
    assert mark()["policies"] == ["ignore-case"]


def test_rulings_survive_sorting_and_a_new_column(mark):
    mark()
    edit("要確認", D1=" 裁定　", D2="×", D3="○")
    book = load_workbook("marks.xlsx")
    book["要確認"].move_range("A2:K2", rows=2, translate=True)
    book["要確認"].insert_cols(1)
    book.save("marks.xlsx")
    reply = mark()
    assert (scores(reply), reply["review"], reply["warnings"]) == ([4, 4, 4, 0], [], [])


def test_a_workbook_of_format_1_that_libreoffice_sorted_and_saved(mark):
    Path("marks.xlsx").write_bytes(Path(__file__).with_name("marks-format-1.xlsx").read_bytes())
    reply = mark()
    assert (scores(reply), reply["warnings"]) == ([4, 2.5, 2.5, 2], [])


def test_a_ruling_outlives_a_marking_in_which_nobody_gave_its_answer(mark):
    mark()
    edit("要確認", D2="○")
    mark("--force", sheet=CLASS[:2])
    assert scores(mark())[-1] == 2


def test_a_policy_and_a_correction_are_read_and_kept(mark):
    mark()
    edit("方針", B2="○")
    edit("訂正", A2=table("空欄別")[0]["空欄"], B2="全員正解")
    assert scores(mark()) == [4, 4, 4, 2]
    assert "014" in [row["ID"] for row in table("得点の変化")]
    assert (scores(mark()), copies()) == ([4, 4, 4, 2], [])


@pytest.mark.parametrize(
    ("page", "cells", "place"),
    [
        ("要確認", {"D2": "○", "B2": "別の解答"}, "D2"),
        ("要確認", {"D3": datetime(2026, 1, 2)}, "D3"),
        ("方針", {"B2": "たぶん"}, "B2"),
        ("訂正", {"A2": "ア"}, "B2"),
        ("ipa-run の記録", {"A2": "x"}, "記録"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_place(mark, page, cells, place):
    mark()
    edit(page, **cells)
    before = Path("marks.xlsx").read_bytes()
    assert place in mark("--force", status=2)["error"]["message"]
    assert Path("marks.xlsx").read_bytes() == before


@pytest.mark.parametrize("given", ["たぶん", 3])
def test_a_ruling_that_cannot_be_used_is_named_and_stays_in_the_workbook(mark, given):
    mark()
    edit("要確認", D2=given)
    reply = mark()
    assert (scores(reply), ["D2" in each["message"] for each in reply["warnings"]]) == ([4, 2, 2, 0], [True])
    assert given in [row["裁定"] for row in table("要確認")]


def test_whatever_else_was_typed_is_kept_in_a_copy(mark):
    mark()
    book = load_workbook("marks.xlsx")
    book["採点結果"]["D3"] = 4
    book["要確認"]["B2"].comment = Comment("本人に聞く", "")
    book.create_sheet("メモ")["A1"] = "再試は金曜"
    book.save("marks.xlsx")
    before = Path("marks.xlsx").read_bytes()
    (warning,) = mark()["warnings"]
    assert "「採点結果」の D3、「要確認」の B2、「メモ」の A1" in warning["message"]
    assert [Path(name).read_bytes() for name in copies()] == [before]


def test_another_class_does_not_replace_the_marks_unasked(mark):
    mark()
    other = [CLASS[0], ["C", "010", "生徒 戊", "なし", RIGHT[1]]]
    edit("要確認", D2="○")
    assert "別の採点結果" in mark(sheet=other, status=2)["error"]["message"]
    assert scores(mark("--rulings", "marks.xlsx", sheet=other, output="other.csv")) == [4]
    assert "裁定を書く欄がありません" in mark("--rulings", "class.csv", status=2)["error"]["message"]


def test_totals_are_formulas_with_values_and_absentees_do_not_count(mark):
    Path("roster.csv").write_text(as_text([*(row[:3] for row in CLASS), ["B", "020", "生徒 戊"]]), encoding="utf-8")
    mark("--roster", "roster.csv")
    book, rows = load_workbook("marks.xlsx"), table("採点結果")
    assert (book["採点結果"]["D2"].data_type, book["集計"]["B2"].data_type) == ("f", "f")
    assert [row["得点"] for row in rows] == [4, 2, 2, 0, None]
    assert [rows[-1][each] for each in ("クラス", "学籍番号", "氏名", "判定")] == ["B", "020", "生徒 戊", "欠席"]
    summary = {row["項目"]: row["値"] for row in table("集計")}
    assert (summary["平均点"], summary["欠席者数"]) == (2, 1)


def test_headings_read_as_on_the_paper_but_stay_as_they_were_in_csv(mark):
    problem("pick", CHOICES + CASES)
    sheet = {"sheet": [["氏名", "問1", "問2 ア", "問2 イ"], ["x", "イ", *RIGHT]], "problems": ["pick", "sum"]}
    mark(**sheet)
    mark(**sheet, output="marks.csv")
    assert list(table("採点結果")[0])[5:9] == ["問1 解答", "問1 判定", "問1 得点", "問2 ア 解答"]
    assert next(csv.reader(io.StringIO(Path("marks.csv").read_text(encoding="utf-8-sig"))))[8] == "sum:ア 解答"


def test_any_text_stays_text_and_can_be_ruled_on(mark):
    texts = ["=1+1", "{=A1}", "<r>x</r>", "http://example.jp", "a\x01_x0041_", "あ" * 40_000]
    sheet = [["氏名", "ア"], *enumerate(texts)]
    mark(sheet=sheet)
    answers = [row[5] for row in load_workbook("marks.xlsx")["採点結果"].iter_rows(min_row=2)]
    assert [(cell.value, cell.data_type) for cell in answers[:4]] == [(text, "s") for text in texts[:4]]
    assert answers[-1].value.endswith("文字を省略しました）")
    edit("要確認", **{f"D{row}": 1 for row in range(2, 8)})
    assert (scores(mark(sheet=sheet)), copies()) == ([1] * 6, [])


def test_a_slip_shows_its_own_failing_input_and_no_helper(mark):
    listing = "○整数型: first(整数型の配列: xs)\n  return [ ア ]\n"
    given = "given = '''\n○整数型の配列: secret(整数型: n)\n  return {n, 7}\n'''\n"
    problem("first", given + "key = 'ア = xs[1]'\n[[cases]]\neval = ['first(secret(5))']\n", listing)
    sheet = [["学籍番号", "氏名", "ア"], ["10", "<b>甲", "xs[2]"], ["9", "乙", "xs[1]"]]
    for _ in range(2):
        mark("--slips", "slips.html", sheet=sheet, problems=["first"])
    page = Path("slips.html").read_text(encoding="utf-8")
    _, right, wrong = page.split("<section")
    assert ("乙" in right, "入力" in right, "xs[1]" in wrong, "secret" in page) == (True, False, False, False)
    assert "&lt;b&gt;甲" in wrong
    assert "first({5, 7})" in wrong
    Path("slips.html").write_text("mine")
    mark("--slips", "slips.html", sheet=sheet, problems=["first"], status=2)
