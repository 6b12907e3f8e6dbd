import csv
import io
from datetime import datetime
from pathlib import Path
from zipfile import ZipFile

import pytest
from openpyxl import Workbook, load_workbook

from ipa_pseudo.authoring.grading import judging

LISTING = """\
○整数型: total(整数型: n)
  整数型: i, s
  s ← [ ア ]
  for (i を 1 から n まで 1 ずつ増やす)
    [ イ ]
  endfor
  return s
"""
CASES = '[[cases]]\neval = ["total(3)"]\n'
KEY = "key = '''\nア = 0\nイ = s ← s + i\n'''\n"
CHOICES = """answer = "イ"
[choices."ア"]
"ア" = "1"
"イ" = "s ← s + i"
[choices."イ"]
"ア" = "0"
"イ" = "s ← s + i"
"""
RIGHT = ["0", "s ← s + i"]
CLASS = [
    ["学籍番号", "ア", "イ"],
    ["007", *RIGHT],
    ["012", "-2", "s ← i + s"],
    ["013", "0", "s ← s + 1\ns ← s + i - 1"],
    ["014", "", "s ← s + i"],
    ["015", "0", "わからない, です"],
]
MARKS = [("007", "○○"), ("012", "×○"), ("013", "○○"), ("014", "－○"), ("015", "○？")]
SIGNS = {"correct": "○", "wrong": "×", "unanswered": "－", "invalid": "？"}


def problem(name, toml=KEY + CASES, listing=LISTING):
    Path(f"{name}.pseudo").write_text(listing, encoding="utf-8")
    Path(f"{name}.toml").write_text(toml, encoding="utf-8")


def as_text(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def as_workbook(**pages):
    book = Workbook()
    for title, rows in pages.items():
        page = book.create_sheet(title)
        for row in rows:
            page.append(row)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


@pytest.fixture
def grade(cli):
    problem("sum")

    def call(sheet, *options, problems=("sum",), status=0):
        data = sheet if isinstance(sheet, bytes) else (sheet if isinstance(sheet, str) else as_text(sheet)).encode()
        Path("class.csv").write_bytes(data)
        reply = cli("grade", *problems, "class.csv", "--json", *options)
        assert reply.status == status, reply.json["error"]
        assert Path("class.csv").read_bytes() == data
        return reply.json

    return call


def signs(reply):
    return [(row["id"], "".join(SIGNS[each["verdict"]] for each in row["blanks"].values())) for row in reply["rows"]]


SAVED = {
    "utf-8": CLASS,
    **{name: as_text(CLASS).encode(name) for name in ("utf-8-sig", "cp932", "utf-16", "utf-16-le", "utf-16-be")},
    "unicode text": as_text(CLASS, delimiter="\t").encode("utf-16"),
    "semicolons": as_text(CLASS, delimiter=";"),
    "sep line": "sep=;\r\n" + as_text(CLASS, delimiter=";"),
    "all quoted": as_text(CLASS, quoting=csv.QUOTE_ALL, lineterminator="\r"),
    "title and gaps": [["第1回 小テスト（空欄ア、空欄イ）"], [], *CLASS[:3], ["", "", ""], *CLASS[3:]],
    "total and note": [*CLASS, ["合計", "-2", ""], ["※ 欠席者を除く"]],
    "units": [CLASS[0], ["-", "（回）", "-"], *CLASS[1:]],
    "repeated header": [*CLASS[:3], CLASS[0], *CLASS[3:]],
    "moved columns": [["", row[2], row[0], row[1], ""] for row in CLASS],
    "apostrophes": [CLASS[0], *([f"'{cell}" if cell else "" for cell in row] for row in CLASS[1:])],
    "text formulas": [CLASS[0], *([f'="{row[0]}"', *row[1:]] for row in CLASS[1:])],
    "xlsx": as_workbook(memo=[["配点は各 1 点"]], answers=CLASS),
    "google quiz": [
        [
            "タイムスタンプ",
            "合計点数",
            "学籍番号",
            "学籍番号 [スコア]",
            "問1 空欄ア",
            "問1 空欄ア [スコア]",
            "空欄イに入る字句",
        ],
        *(["2026/04/13 9:05:03 午前 GMT+9", "0 / 2", row[0], "--", row[1], "-- / 1", row[2]] for row in CLASS[1:]),
    ],
    "microsoft forms": [
        ["ID", "開始時刻", "完了時刻", "メール", "名前", "氏名", "アの解答", "点数 - アの解答", "［イ］", "イの理由"],
        *([at, "", "", "anonymous", "", row[0], row[1], "", row[2], "勘"] for at, row in enumerate(CLASS[1:], 1)),
    ],
}


@pytest.mark.parametrize("way", SAVED)
def test_however_a_sheet_is_saved_it_gets_the_same_marks(grade, way):
    reply = grade(SAVED[way])
    assert signs(reply) == MARKS
    assert [row["verdict"] for row in reply["rows"]] == ["correct", "wrong", "correct", "incomplete", "invalid"]


def test_numbers_are_read_as_the_cell_shows_them(grade):
    book = Workbook()
    for row in (CLASS[0], [7, 0.0, RIGHT[1]], [20260001, -2, RIGHT[1]]):
        book.active.append(row)
    book.active["A2"].number_format = "000"
    book.save("book.xlsx")
    assert signs(grade(Path("book.xlsx").read_bytes())) == [("007", "○○"), ("20260001", "×○")]


@pytest.mark.parametrize("mangled", ["#NAME?", "=-n", "「0」", datetime(2026, 1, 2), "1月2日", "2026/1/2", "2-Jan"])
def test_a_mangled_cell_goes_to_review_grouped_by_answer(grade, mangled):
    reply = grade(as_workbook(a=[CLASS[0], ["1", mangled, RIGHT[1]], ["2", mangled, RIGHT[1]]]))
    assert signs(reply) == [("1", "？○"), ("2", "？○")]
    assert [(each["blank"], each["rows"]) for each in reply["review"]] == [("ア", [2, 3])]


def test_short_long_and_nameless_rows_are_kept(grade):
    reply = grade("学籍番号,ア,イ\n1,0\n2,f(1,2),s ← s + i\n,0,s ← s + i\n,1,s ← s + i\n")
    assert signs(reply) == [("1", "○－"), ("2", "？？"), ("", "○○"), ("", "×○")]
    assert not any(row["superseded"] for row in reply["rows"])
    assert len(reply["warnings"]) == 2


@pytest.mark.parametrize(
    ("first", "second", "superseded", "warnings"),
    [
        ("2026/04/13 9:05:00", "2026/04/13 10:00:00", [True, False], 0),
        ("2026/04/13 1:05:00 午後 GMT+9", "2026/04/13 11:00:00 午前 GMT+9", [False, True], 0),
        ("4/13/26 10:00:00", "4/9/26 11:00:00", [False, True], 0),
        ("Apr 13, 2026 9:00", "2 Apr 2026 10:00", [False, True], 0),
        ("5/4/2026 10:00:00", "4/5/2026 10:00:00", [True, False], 1),
        ("", "昨日", [True, False], 1),
    ],
)
def test_the_last_submission_counts(grade, first, second, superseded, warnings):
    reply = grade([["タイムスタンプ", *CLASS[0]], [first, "a1", *RIGHT], [second, "Ａ１", "1", RIGHT[1]]])
    assert [row["superseded"] for row in reply["rows"]] == superseded
    assert reply["statistics"]["ア"]["rate"] == superseded[1]
    assert len(reply["warnings"]) == warnings


def test_a_seat_number_belongs_to_its_class(grade):
    reply = grade([["組", "出席番号", "ア", "イ"], ["A", "1", *RIGHT], ["B", "1", *RIGHT]])
    assert [row["superseded"] for row in reply["rows"]] == [False, False]


@pytest.mark.parametrize(
    ("sheet", "cause", "remedy"),
    [
        ([["氏名", "ア", "空欄ア", "イ"], ["x", "1", *RIGHT]], "B列「ア」、C列「空欄ア」", ["--column", "ア=C"]),
        ([["班", "あだ名", "ア", "イ"], ["1", "x", *RIGHT]], "B列「あだ名」", ["--id", "あだ名"]),
        ([["氏名", "初期値", "本体"], ["x", *RIGHT]], "ア、イ", ["--column", "ア=初期値", "--column", "イ=本体"]),
        (as_workbook(A組=CLASS, B組=[CLASS[0], ["x", *RIGHT]]), "A組、B組", ["--sheet", "B組"]),
    ],
)
def test_an_ambiguous_sheet_is_refused_until_an_option_settles_it(grade, sheet, cause, remedy):
    refusal = grade(sheet, status=2)
    assert refusal["rows"] == []
    assert cause in refusal["error"]["message"]
    assert signs(grade(sheet, *remedy)) == [("x", "○○")]


@pytest.mark.parametrize("sheet", [b"", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", CLASS[:1], '氏名,ア,イ\nx,"0,1\ny,0,1\n'])
def test_an_unusable_sheet_is_refused(grade, sheet):
    assert grade(sheet, status=2)["error"]["kind"] == "input"


def test_a_blank_without_a_column_is_said_and_left_out_of_the_full_score(grade):
    reply = grade([["氏名", "ア"], ["x", "0"]])
    assert (signs(reply), reply["full_score"], len(reply["warnings"])) == ([("x", "○－")], 1, 1)


def test_choices(grade):
    problem("pick", CHOICES + CASES)
    cells = ["イ", "ｲ: 0 と s ← s + i", "（ア）", "", "ア, イ", "ク"]
    reply = grade([["氏名", "解答"], *enumerate(cells)], problems=["pick"])
    assert [row["verdict"] for row in reply["rows"]] == ["correct", "correct", "wrong", "incomplete", *["invalid"] * 2]
    assert [row["score"] for row in reply["rows"]] == [1, 1, 0, 0, 0, 0]


def test_a_student_is_not_taken_for_the_header(grade):
    problem("pick", CHOICES + CASES)
    sheet = [["メールアドレス", "正しいものを選べ"], ["x@mail.example", "イ"], ["y@mail.example", "ア"]]
    assert [row["score"] for row in grade(sheet, problems=["pick"])["rows"]] == [1, 0]


def test_choices_that_claim_a_value(grade):
    toml = '[question]\neval = ["total(3)"]\n[choices."ア"]\nvalue = "5"\n[choices."イ"]\nvalue = "6"\n'
    problem("value", toml, LISTING.replace("[ ア ]", RIGHT[0]).replace("[ イ ]", RIGHT[1]))
    reply = grade([["氏名", "問1"], ["x", "ア"], ["y", "イ 6"], ["z", "6"]], problems=["value"])
    assert [row["score"] for row in reply["rows"]] == [0, 1, 1]
    assert "6" not in reply["rows"][0]["feedback"]


def test_line_edits_in_one_cell_or_a_column_each(grade):
    problem("edit", "key = '3行目 = s ← 0'\n" + CASES, LISTING.replace("[ ア ]", "9").replace("[ イ ]", RIGHT[1]))
    for heading, prefix in (("行の変更", "3行目 = "), ("解答", "3行目: "), ("3行目", "")):
        reply = grade([["氏名", heading], ["x", prefix + "s ← 1 - 1"], ["y", prefix + "s ← 1"]], problems=["edit"])
        assert [row["score"] for row in reply["rows"]] == [1, 0]


@pytest.mark.parametrize(
    "header",
    [
        [["氏名", "問1 ア", "問1 イ", "問2 ア", "問2 イ"]],
        [["氏名", "sum ア", "sum イ", "sum-one:ア", "sum-one:イ"]],
        [["", "問1", "", "問2", ""], ["氏名", "ア", "イ", "ア", "イ"]],
    ],
)
def test_several_problems_with_the_same_labels_and_their_points(grade, header):
    problem("sum-one", KEY.replace("= 0", "= 1") + CASES)
    points = ["--points", "sum-one:イ=0.5", "--points", "2"]
    reply = grade([*header, ["x", *RIGHT, *RIGHT]], *points, problems=["sum", "sum-one"])
    assert signs(reply) == [("x", "○○×○")]
    assert (reply["rows"][0]["score"], reply["full_score"]) == (4.5, 6.5)


def test_several_problems_are_not_told_apart_by_position(grade):
    problem("other")
    reply = grade([["氏名", "ア", "イ", "ア", "イ"], ["x", *RIGHT, *RIGHT]], problems=["sum", "other"], status=2)
    assert "sum、other" in reply["error"]["message"]


def test_the_written_marks_hold_no_key_and_no_formula_of_a_student(grade):
    sheet = [CLASS[0], ["007", "=1+1", "s ← 1"], ["=A1", "@n\x01", "＝s"]]
    grade(sheet, "-o", "marks.xlsx")
    grade(sheet, "-o", "marks.csv")
    cells = [cell for page in load_workbook("marks.xlsx") for row in page for cell in row]
    assert {"007", "=1+1", "=A1"} <= {cell.value for cell in cells}
    assert {cell.data_type for cell in cells if cell.value in ("007", "=1+1", "=A1")} == {"s"}
    assert not [cell for cell in cells if "s + i" in str(cell.value)]
    text = Path("marks.csv").read_bytes().decode()
    fields = {field for row in csv.reader(io.StringIO(text)) for field in row}
    assert text.startswith("\ufeff")
    assert {"007", "'=1+1", "'=A1", "'＝s"} <= fields


def test_nothing_is_overwritten_unasked(grade):
    Path("marks.csv").write_text("mine")
    grade(CLASS, "-o", "marks.csv", status=2)
    assert Path("marks.csv").read_text() == "mine"
    grade(CLASS, "-o", "./class.csv", "--force", status=2)
    grade(CLASS, "-o", "marks.csv", "--force")
    assert "007" in Path("marks.csv").read_text(encoding="utf-8")


def test_each_distinct_answer_is_judged_once(grade, monkeypatch):
    tasks, judge = [], judging.judge_task
    monkeypatch.setattr(judging, "_SECONDS_ALONE", 1e9)
    monkeypatch.setattr(judging, "judge_task", lambda questions, task: tasks.append(task) or judge(questions, task))
    reply = grade([CLASS[0], *([at, "1", "s←s＋i" if at % 2 else "s ← s + i"] for at in range(20))])
    assert len(tasks) == 1
    assert reply["statistics"]["ア"]["commonest_wrong"][0]["count"] == 20


def test_workers_give_the_same_marks(grade, monkeypatch):
    monkeypatch.setattr(judging, "_SECONDS_ALONE", 0)
    assert signs(grade(CLASS)) == MARKS


def test_the_terminal_says_which_submission_counts(grade, cli):
    grade([*CLASS, CLASS[1]])
    out = cli("grade", "sum", "class.csv").out
    assert "対象外（7行目を採用）" in out
    assert "最後の提出（いちばん下の行）" in out


@pytest.mark.parametrize(
    ("headings", "one", "other", "is_one_student", "named"),
    [
        (["年組", "出席番号"], ["2A", "1"], ["2B", "1"], False, ""),
        (["所属を選んでください", "出席番号"], ["東", "1"], ["西", "1"], False, "所属"),
        (["番号", "氏名"], ["1", "生徒 甲"], ["2", "生徒 甲"], False, "番号"),
        (["出席番号", "氏名"], ["1", "生徒 甲"], ["1", "生徒 乙"], False, "氏名"),
        (["メール", "学籍番号"], ["a@example.jp", "7"], ["b@example.jp", "7"], True, "メール"),
        (["出席番号", "感想", "問9", "所要時間"], ["1", "易", "ア", "3"], ["1", "難", "イ", "4"], True, "再提出"),
        (["日時", "出席番号", "所属"], ["2026/4/1", "1", "東"], ["2026/4/2", "1", ""], True, ""),
        (["出席番号", "時間割"], ["1", "甲"], ["1", "乙"], False, "時間割"),
        (["出席番号", "受講日時"], ["1", "月曜1限"], ["1", "火曜2限"], False, "受講日時"),
        (["出席番号", "備考"], ["1", "1組"], ["1", "2組"], False, "備考"),
        (["クラス", "出席番号", "氏名"], ["1組", "1", "生徒 甲"], ["1-1", "1", "生徒 甲"], False, "クラス"),
        (["日時", "出席番号"], ["2026/4/1", "3"], ["2026/4/2", "3番"], True, ""),
        (["組", "出席番号", "氏名"], ["1組", "01", "生徒 甲"], ["1", "1番", "生徒 甲"], False, "組"),
        (["メール", "学籍番号"], ["a@example.jp", "1101"], ["a@example.jp", "1110"], False, "学籍番号"),
        (["点数 - 名前2", "名前2"], ["0", "生徒 甲"], ["1", "生徒 甲"], True, "再提出"),
    ],
)
def test_two_students_are_never_merged_without_a_word(grade, headings, one, other, is_one_student, named):
    reply = grade([[*headings, "ア", "イ"], [*one, *RIGHT], [*other, *RIGHT]])
    assert [row["superseded"] for row in reply["rows"]] == [is_one_student, False]
    assert [named in each["message"] for each in reply["warnings"]] == [True] * bool(named)


@pytest.mark.parametrize(
    "sheet",
    [
        "組,出席番号,ア,イ / 1,1,R / ,2,R / 2,1,R / ,2,R",
        "組,出席番号,ア,イ / 1,1,R / 〃,2,R / 2,1,R / 〃,2,R",
        "所属,氏名,ア,イ / 東,甲,R / ,乙,R / 西,甲,R / ,乙,R",
        "出席番号,ア,イ / 1組 / 1,R / 2,R / 【2組】 / 1,R / 2,R",
        "1年A組 / 氏名,ア,イ / 甲,R / 乙,R / 1年B組 / 氏名,ア,イ / 甲,R / 乙,R",
        "氏名,ア,イ / 甲,R / 乙,R / 氏名,ア,イ / 甲,R / 乙,R",
        "出席番号,ア,イ / 記入例,R / 1,R / 2,R / 3,R / 4,R / 正解者数,4,4",
        "出席番号,ア,イ / 1-1 / 1,R / 2,R / 商業科 / 1,R / 2,R",
        "【普通科】 / 氏名,ア,イ / 甲,R / 乙,R / 【商業科】 / 甲,R / 乙,R",
        "出席番号,ア,イ / 1,R / 2,R / , / 1,R / 2,R",
        "学籍番号,氏名,ア,イ / A版正解,,R / 000,模範解答,R / 1,甲,R / 2,乙,R / 3,丙,R / 4,丁,R / クラス平均,,1,1",
        "学籍番号,ア,イ / 1,R / 2,R / 3,R / 4,R / 以上 4名 / 採点者: 甲",
        "学籍番号,ア,イ,出欠 / 1,R, / 2,R, / 3,R, / 4,R,欠席 / 5,,,欠席 / 6,欠,,",
    ],
)
def test_four_students_however_their_classes_are_written(grade, sheet):
    reply = grade([row.replace("R", ",".join(RIGHT)).split(",") for row in sheet.split(" / ")])
    assert [(row["verdict"], row["superseded"]) for row in reply["rows"]] == [("correct", False)] * 4


@pytest.mark.parametrize("mark", ["同上", "〃"])
def test_a_ditto_mark_never_earns_the_marks_of_the_row_above(grade, mark):
    assert signs(grade([*CLASS[:2], ["008", mark, mark]])) == [("007", "○○"), ("008", "？？")]


@pytest.mark.parametrize("again", [["学籍番号", "イ", "ア"], ["", "学籍番号", "ア", "イ"]])
def test_a_second_header_with_other_columns_is_refused(grade, again):
    assert "3行目の見出し" in grade([*CLASS[:2], again, ["008", *RIGHT]], status=2)["error"]["message"]


def test_a_row_without_answers_is_named_unless_a_form_dates_it(grade):
    (warning,) = grade([*CLASS[:2], ["008", "", ""]])["warnings"]
    assert "3行目は、白紙" in warning["message"]
    assert grade([["日時", *CLASS[0]], ["2026/4/1", "008", "", ""]])["warnings"] == []


def test_a_worksheet_of_answers_under_other_headings_is_named(grade):
    pages = {"one": CLASS, "two": [["学籍番号", "1", "2"], CLASS[1]], "roster": [["学籍番号", "氏名"], ["1", "甲"]]}
    (warning,) = grade(as_workbook(**pages))["warnings"]
    assert "。two にも" in warning["message"]


def test_a_heading_with_an_absurd_number_names_no_problem(grade):
    assert signs(grade([[*CLASS[0], "問" + "9" * 5000], *CLASS[1:]])) == MARKS


def test_an_attempt_with_no_answer_replaces_nothing(grade):
    assert [row["superseded"] for row in grade([*CLASS[:2], ["007", "", ""]])["rows"]] == [False, True]


def test_the_marks_keep_every_identifying_column(grade):
    grade([["所属", "学籍番号", "ア", "イ"], ["東", "7", *RIGHT]], "-o", "marks.csv")
    (row,) = csv.DictReader(Path("marks.csv").read_text(encoding="utf-8-sig").splitlines())
    assert (row["学籍番号"], row["所属"]) == ("7", "東")


@pytest.mark.parametrize("upper", [["学籍番号", "問1", ""], ["学籍番号", "問1", "問1"]])
def test_a_header_of_two_rows_above_the_key_and_the_points(grade, upper):
    assert signs(grade([upper, ["", "ア", "イ"], ["正解", *RIGHT], ["配点", "2", "3"], *CLASS[1:]])) == MARKS


def test_a_choice_by_its_number_or_in_hiragana(grade):
    marks = {"１７": "correct", "17.0": "correct", "お": "correct", "5": "wrong", "99": "wrong"}
    marks |= {"17個": "invalid", "1": "invalid"}
    reply = grade([["学籍番号", "解答"], *enumerate(marks)], problems=["tiling-calls"])
    assert [row["verdict"] for row in reply["rows"]] == list(marks.values())


def test_strict_open_xml_is_refused_with_the_way_to_save_it(grade):
    strict = io.BytesIO()
    with ZipFile(io.BytesIO(as_workbook(answers=CLASS))) as usual, ZipFile(strict, "w") as archive:
        for name in usual.namelist():
            namespaces = b"schemas.openxmlformats.org/officeDocument/2006", b"purl.oclc.org/ooxml/officeDocument"
            archive.writestr(name, usual.read(name).replace(*namespaces))
    assert "Excel ブック" in grade(strict.getvalue(), status=2)["error"]["message"]
