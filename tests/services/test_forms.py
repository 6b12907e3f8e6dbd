"""The Apps Script is run against a stand-in, the form that it builds is answered, and the sheet is marked."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="needs node")
ASKED = ("line", "paragraph", "choice")


def build(teacher, *arguments):
    warnings = teacher.export(*arguments, "-o", "quiz.gs")["warnings"]
    command = ["node", Path(__file__).with_name("form-app.js"), "quiz.gs"]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout) | {"warnings": warnings}


def respond(form, number, version, answers):
    """By item, what is entered on the way through the form. True and False pick a right and a wrong choice."""
    items, answers, entered, at = form["items"], iter([f"S{number}", f"学生{number}", *answers]), {}, 0
    while at < len(items) and items[at].get("GoToPage") != "SUBMIT":
        item, following = items[at], at + 1
        if item["Title"] == "版":
            (chosen,) = (each for each in item["Choices"] if each["text"] == version)
            entered[at], following = version, chosen["page"] + 1
        elif item["type"] in ASKED:
            answer = next(answers)
            picked = (each["text"] for each in item.get("Choices", ()) if each["isRight"] is answer)
            entered[at] = next(picked, answer)
        at = following
    assert not list(answers)
    return entered


def sheet(form, responses, extras=()):
    asked = [at for at, item in enumerate(form["items"]) if item["type"] in ASKED]
    header = [form["items"][at]["Title"] + extra for at in asked for extra in ("", *extras)]
    rows = [[text for at in asked for text in (own.get(at, ""), *["-- / 1"] * len(extras))] for own in responses]
    return [["タイムスタンプ", "スコア", *header], *(["2026/04/10 9:00:00", "1 / 5", *row] for row in rows)]


@pytest.mark.parametrize("extras", [(), (" [スコア]", " [フィードバック]", " [Score]", " [Feedback]")])
def test_the_responses_are_marked(teacher, extras):
    form = build(teacher, "pick", "free", "count", "mend")
    answers = [
        [True, "0", "s ← i + s", "10", "5行目 = s ← i + s"],
        [False, "1", "s ← s + i", "11", "5行目 = 削除"],
        [""] * 5,
    ]
    rows = sheet(form, [respond(form, at, "", own) for at, own in enumerate(answers)], extras)
    assert form["isQuiz"]
    assert teacher.signs(rows, "pick", "free", "count", "mend") == ["○○○○", "××××", "－－－－"]
    assert teacher.signs([row[::-1] for row in rows], "mend", "pick") == ["○○", "××", "－－"]
    assert [row["id"] for row in teacher.grade(rows, "free")["rows"]] == ["S0", "S1", "S2"]
    assert teacher.is_refused("service.missing-question", rows, "again")


def test_each_version_has_its_own_page_and_key(teacher):
    form = build(teacher, "pick", "free", "--versions", "3", "--points", "2")
    responses = [
        respond(form, f"{version}{is_right}", version, [is_right, "0", "s ← s + i"])
        for version in "ABC"
        for is_right in (True, False)
    ]
    assert len({[*each.values()][3][0] for each in responses[::2]}) == 3
    assert {item["Points"] for item in form["items"] if "Points" in item} == {2}
    assert teacher.signs(sheet(form, responses), "quiz.quiz.json") == ["○○", "×○"] * 3

    went_back = responses[1] | responses[2]
    unsure = responses[0] | responses[2] | {0: "S9", 2: "C"}
    assert teacher.signs(sheet(form, [went_back, unsure]), "quiz.quiz.json") == ["○○", "？？"]
    assert teacher.signs(sheet(form, [went_back | {2: "B版"}]), "quiz.quiz.json") == ["○○"]

    Path("quiz.quiz.json").unlink()
    assert teacher.is_refused("service.no-record", sheet(form, responses), "pick", "free")


def test_indentation_is_of_spaces_that_are_not_run_together(teacher):
    teacher.write("free", 'statement = """\n1. 先に\n2. 次に［a］\n\n```\nif\n    x\n```\n"""\n')
    statement, listing = (item["HelpText"] for item in build(teacher, "free")["items"] if item["type"] == "text")
    assert statement == "1. 先に\n2. 次に［　a　］\n│if\n│　　x"
    assert listing.split("\n")[4:6] == ["5│　　［　b　］", "6│　endfor"]


def test_text_stays_text(teacher):
    teacher.write("free", f"title = '''{teacher.MARKUP}'''\n", comment=teacher.MARKUP)
    form = build(teacher, "free", "--title", teacher.MARKUP + "\n\u2028*/")
    assert form["title"] == teacher.MARKUP + "\n\u2028*/"
    assert form["items"][2]["Title"] == f"問1 {teacher.MARKUP}"
    assert form["items"][3]["HelpText"].endswith(teacher.MARKUP)


def test_a_figure_is_in_its_place_or_reported(teacher):
    Path("zu.png").write_bytes(teacher.PNG)
    Path("zu.webp").write_bytes(b"RIFF0000WEBP")
    teacher.write("free", 'statement = "前 ![木](zu.png) 後 ![森](zu.webp) ![林](none.png)"\n')
    form = build(teacher, "free", "--points", "1.5")
    before, image, after, instead, absent = form["items"][2:7]
    assert image == {"type": "image", "Title": "木", "Image": {"hex": teacher.PNG.hex(), "type": "image/png"}}
    assert [each["HelpText"].strip() for each in (before, after, instead, absent)] == [
        "前",
        "後",
        "（図: 森）",
        "（図: 林）",
    ]
    for code in ("figure.missing", "service.figure-left-out", "service.whole-points"):
        assert teacher.says(code, *form["warnings"])
