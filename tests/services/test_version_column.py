import pytest

ANSWERS = [["1", "A", "イ"], ["2", "B", "イ"]]


@pytest.mark.parametrize("heading", ["版", "問題の版（A／B）", "バージョン", "問題の種類を選んでください", "Version"])
def test_the_version_column_is_found(teacher, heading):
    teacher.export("pick", "--versions", "2", "-o", "quiz.html")
    assert teacher.signs([["番号", heading, "問1"], *ANSWERS], "quiz.quiz.json") == ["○", "×"]


def test_another_heading_has_to_be_named(teacher):
    teacher.export("pick", "--versions", "2", "-o", "quiz.html")
    rows = [["番号", "出版社", "問1"], *ANSWERS]
    assert teacher.is_refused("service.no-version-column", rows, "quiz.quiz.json")
    assert teacher.signs(rows, "--version-column", "B", "quiz.quiz.json") == ["○", "×"]
    assert teacher.is_refused("service.which-version-column", [["版", "Version", "問1"], *ANSWERS], "quiz.quiz.json")


def test_versions_that_are_not_used_are_reported(teacher):
    reply = teacher.grade([["番号", "版", "問1"], *ANSWERS], "pick")
    assert teacher.says("service.unused-versions", *reply["warnings"])
