import pytest

from ipa_pseudo.reading.answer_sheet import answers_in


@pytest.mark.parametrize(
    "sheet",
    [
        "令和6年度 第2回 解答例\n科目 B 試験\n問番号\t正解\n問 1\tイ\n問 2\tエ\n問 3\tア",
        "問番号\t正解\t問番号\t正解\n問1\tイ\t問3\tア\n問2\tエ",
        "問\t1\t2\t3\n正解\tイ\tエ\tア",
        "問１　イ、問２　エ、問３　ア",
        "1. イ\n2) エ\n(3) ア",
        "1,イ\n2,エ\n3,ア",
        "第1問 正解: イ\n第2問 正解: エ\n第3問 正解: ア\n問4 アルゴリズム",
        "問1\nイ\n問2\nエ\n問3\nア",
        "科目A\n問1 ウ\n問2 ウ\n問4 ウ\n科目B\n問1 イ\n問2 エ\n問3 ア",
    ],
)
def test_each_layout_gives_the_same_answers(sheet):
    assert answers_in(sheet) == {1: "イ", 2: "エ", 3: "ア"}


def test_choices_may_be_numbers():
    assert answers_in("問1 3\n問2 1") == {1: "3", 2: "1"}


@pytest.mark.parametrize("sheet", ["問1 ア\n問1 イ", "問1 ア,ウ", "設問1 ア", "1 2 3\nア イ", "問1\ta\tウ\n\tb\tエ"])
def test_an_answer_in_doubt_is_left_out(sheet):
    assert answers_in(sheet) == {}
