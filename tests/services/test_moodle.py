"""The XML is read by an independent parser; and a class that sat it is marked from the response sheet."""

import html
import re
from base64 import b64decode
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest
from moodle_xml_parser.parser import parse_file

JAPANESE = [
    "姓",
    "名",
    "メールアドレス",
    "状態",
    "開始日時",
    "受験完了",
    "所要時間",
    "評点/10.00",
    "問題",
    "解答",
    "正解",
]
ENGLISH = [
    *("Last name", "First name", "Email address", "Status", "Started", "Completed", "Duration", "Grade/10.00"),
    *("Question", "Response", "Right answer"),
]
WRITTEN = {
    "free": {True: ["0", "s ← i + s"], False: ["0", "s ← s + 1"]},
    "word": {True: ["007"], False: ["008"]},
    "mend": {True: ["5行目 = s ← i + s"], False: ["5行目 = 削除"]},
}


def bank(teacher, *arguments):
    """The questions, by name of the problem: one for each version."""
    teacher.export(*arguments, "-o", "quiz.xml")
    questions = {}
    for question in ElementTree.parse("quiz.xml").iterfind("question[name]"):
        name = re.search(r"〔#(\w+)", question.findtext("questiontext/text"))[1]
        questions.setdefault(name, []).append(question)
    return questions


def summary(markup):
    return html.unescape(re.sub("<[^>]*>", "", re.sub("<br>|</p>", "\n", markup))).strip()


def response(question, is_right):
    if is_right is None:
        return "-"
    if question.get("type") == "multichoice":
        return summary(question.findtext(f"answer[@fraction='{100 * is_right}']/text"))
    if question.get("type") == "numerical":
        return str(int(question.findtext("answer/text")) + (not is_right))
    template = question.findtext("responsetemplate/text")
    answers = iter(WRITTEN[re.search(r"\w+", template)[0]][is_right])
    return re.sub(": ", lambda _: f": {next(answers)}", template)


def sheet(attempts, words=JAPANESE, with_text=True):
    """An attempt is a list of `(question, response)`."""
    kinds = range(3) if with_text else [1]
    rows = [[*words[:8], *(f"{words[8 + kind]} {at + 1}" for at in range(len(attempts[0])) for kind in kinds)]]
    for number, attempt in enumerate(attempts):
        cells = [(summary(question.findtext("questiontext/text")), text, "-") for question, text in attempt]
        who = [f"姓{number}", f"名{number}", f"s{number}@example.com", "終了", "2026年 04月 10日 09:00"]
        rows.append(
            [*who, "2026年 04月 10日 09:10", "10 分", "1.00", *(each[kind] for each in cells for kind in kinds)]
        )
    return rows


def sit(questions, is_shuffled):
    """Twelve attempts, and the signs that they deserve."""
    random, attempts, signs = Random(1), [], []
    for _ in range(12):
        drawn = [(random.choice(versions), random.choice([True, True, False, None])) for versions in questions.values()]
        signs.append("".join({True: "○", False: "×", None: "－"}[is_right] for _, is_right in drawn))
        attempt = [(question, response(question, is_right)) for question, is_right in drawn]
        attempts.append(random.sample(attempt, len(attempt)) if is_shuffled else attempt[::-1])
    return attempts, signs


def test_an_independent_parser_reads_the_choices(teacher):
    teacher.export("pick", "--versions", "3", "--points", "2.5", "--title", "前期/1", "-o", "quiz.xml")
    assert Path("quiz.xml").read_bytes().startswith(b'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>')
    assert ElementTree.parse("quiz.xml").findtext("question/category/text") == "$course$/前期／1/問1 pick"
    letters = set()
    for question in parse_file("quiz.xml")["multichoice"]:
        assert (question.single, question.shuffle_answers, question.default_grade) == (True, False, 2.5)
        assert re.search("<pre>.*\n5      ［　b　］\n.*</pre>", question.text_pre_parse, re.DOTALL)
        (right,) = (each for each in question.options if each.score_fraction == 100)
        assert "a: 0<br>b: s ← s + i" in right.answer
        assert all("入力「total(3)」" in each.feedback for each in question.options if each is not right)
        letters.add(right.answer[0])
    assert letters == set("アイウ")


def test_only_a_number_is_left_to_moodle(teacher):
    questions = bank(teacher, "count", "word", "free", "mend")
    assert [each.get("type") for (each,) in questions.values()] == ["numerical", "essay", "essay", "essay"]
    assert [questions["count"][0].findtext(f"answer/{name}") for name in ("text", "tolerance")] == ["10", "0"]


def test_a_key_that_the_run_contradicts_is_refused(teacher):
    choices = '[choices."ア"]\nvalue = "9"\n[choices."イ"]\nvalue = "10"\n'
    Path("count.toml").write_text(f'answer = "ア"\n[question]\neval = ["total(4)"]\n{choices}', encoding="utf-8")
    assert teacher.says("service.no-right-choice", teacher.export("count", "-o", "quiz.xml", status=2)["error"])
    assert not Path("quiz.xml").exists()


def test_text_stays_text_and_a_figure_is_a_file(teacher):
    Path("zu.png").write_bytes(teacher.PNG)
    head = f"title = '''{teacher.MARKUP}'''\nstatement = \"<b>\\u0001 ![木](zu.png)\"\n"
    teacher.write("pick", head, comment=teacher.MARKUP)
    (question,) = bank(teacher, "pick", "--title", "\x02")["pick"]
    text, file = question.findtext("questiontext/text"), question.find("questiontext/file")
    assert summary(text).count(teacher.MARKUP) == 2
    assert not re.search("<script|<b>", text + question.findtext("name/text"))
    assert f'src="@@PLUGINFILE@@/{file.get("name")}"' in text
    assert b64decode(file.text) == teacher.PNG


@pytest.mark.parametrize(
    ("words", "is_shuffled", "versions", "with_text"),
    [(JAPANESE, True, 3, True), (JAPANESE, False, 1, False), (ENGLISH, False, 1, True), (ENGLISH, True, 3, False)],
)
def test_the_response_sheet_is_marked(teacher, words, is_shuffled, versions, with_text):
    has_number = with_text or (versions == 1 and not is_shuffled)
    names = ["pick", "free", "word", "mend", *["count"] * has_number]
    attempts, signs = sit(bank(teacher, *names, "--versions", str(versions), "--points", "1"), is_shuffled)
    assert teacher.signs(sheet(attempts, words, with_text), "quiz.quiz.json") == signs


@pytest.mark.parametrize(
    ("names", "versions", "is_shuffled"),
    [(["count", "again"], 1, False), (["pick", "count"], 1, True), (["pick", "count"], 2, False)],
)
def test_a_number_that_cannot_be_placed_is_refused(teacher, names, versions, is_shuffled):
    attempts, _ = sit(bank(teacher, *names, "--versions", str(versions), "--points", "1"), is_shuffled)
    assert teacher.is_refused("service.needs-question-text", sheet(attempts, with_text=False), "quiz.quiz.json")


def test_a_sheet_of_another_quiz_is_refused(teacher):
    plain = sheet(sit(bank(teacher, "pick"), False)[0])
    varied = sheet(sit(bank(teacher, "pick", "--versions", "2", "--force"), False)[0])
    assert teacher.is_refused("service.other-export", plain, "quiz.quiz.json")
    Path("quiz.quiz.json").unlink()
    assert teacher.is_refused("service.missing-question", plain, "free")
    assert teacher.is_refused("service.needless-column", plain, "pick", "--column", "解答=J")
    assert teacher.is_refused("service.no-record", varied, "pick")


@pytest.mark.parametrize("with_text", [True, False])
def test_an_essay_is_taken_apart_or_held(teacher, with_text):
    (question,) = bank(teacher, "free")["free"]
    essays = {
        "〔#free〕 空欄a: 0 空欄b: s ← s + i": "○",
        "〔#free〕\r\n空欄ｂ：\r\ns ← s + 1\r\ns ← s + i - 1\r\n空欄ａ：０": "○",
        "空欄a: 0\n空欄b: s ← s + i": "○",
        question.findtext("responsetemplate/text"): "－",
        "〔#free〕\n0\ns ← s + i": "？",
        "〔#free〕\n空欄a: 0\ns ← s + i": "？",
        "〔#free〕\n0\n空欄a:\n空欄b: s ← s + i": "？",
        "〔#free〕\n空欄a: 1\n空欄a: 0\n空欄b: s ← s + i": "？",
    }
    rows = sheet([[(question, text)] for text in essays], with_text=with_text)
    assert teacher.signs(rows, "free") == list(essays.values())


def test_a_question_drawn_twice_or_not_at_all_is_held(teacher):
    questions = bank(teacher, "pick", "free", "--versions", "2")
    a, b, free = ((each, response(each, True)) for each in (*questions["pick"], questions["free"][0]))
    assert teacher.signs(sheet([[a, b], [b, free]]), "quiz.quiz.json") == ["？？", "○○"]


def test_an_answer_whose_tag_is_gone_is_not_guessed_at(teacher):
    questions = bank(teacher, "word", "free")
    word, free = ((each, response(each, True)) for (each,) in questions.values())
    rows = sheet([[word, free], [free, word], [free, (word[0], "007")]], with_text=False)
    assert teacher.signs(rows, "word", "free") == ["○○", "○○", "？○"]
