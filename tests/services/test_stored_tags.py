"""Quizzes in use hold these words. Add to them, and never change them."""

import pytest

FORM = """\
学籍番号,版,問1 解答 〔#pick A版〕,問2 空欄a 〔#free A版〕,問2 空欄b 〔#free A版〕,\
問1 解答 〔#pick B版〕,問2 空欄a 〔#free B版〕,問2 空欄b 〔#free B版〕
1,A,イ　a: 0　b: s ← s + i,1,s ← s + i,,,"""
MOODLE = """\
メールアドレス,評点/3.00,解答 1,解答 2
s@example.com,-,〔#free B版〕 空欄a: 1 空欄b: s ← s + i,イ　a: 0 b: s ← s + i 〔#pick A版〕"""


@pytest.mark.parametrize("sheet", [FORM, MOODLE], ids=["form", "moodle"])
def test_a_stored_sheet_is_still_marked(teacher, sheet):
    teacher.export("pick", "free", "--versions", "2", "-o", "quiz.xml")
    assert teacher.signs([line.split(",") for line in sheet.split("\n")], "quiz.quiz.json") == ["○×"]
