import pytest

from ipa_pseudo.authoring.grading.columns import Hints, find_layout
from ipa_pseudo.authoring.grading.questions import Question
from ipa_pseudo.authoring.grading.roster import read_roster, take_roll
from ipa_pseudo.authoring.grading.sheets import read_tables
from ipa_pseudo.diagnostics import PseudoError
from ipa_pseudo.problem import find_listing, load_problem

NUMBERED = "1年A組 名簿\n\nNo.,学籍番号,氏　名,カナ\n1,007,山田　太郎,ヤマダ\n2,012,佐藤 花\n3,013,鈴木 一\n合計,3\n"
SEATED = "学年,組,番号,姓,名\n1,A,1,山田,太郎\n,,2,佐藤,花\n1,B,1,佐藤,花\n"
SIDE_BY_SIDE = "番号,氏名,,番号,氏名\n1,山田,,3,鈴木\n2,佐藤,,4,\n"


@pytest.fixture(scope="module")
def question():
    return Question.of(load_problem(find_listing("knight")))


@pytest.mark.parametrize(
    ("roster", "sheet", "absent", "strangers", "notices"),
    [
        (NUMBERED, "学籍番号,氏名|7,山田太郎|０１２,佐藤　花", ["013"], [], []),
        (NUMBERED, "氏名|山田太郎|田中", ["012", "013"], [3], ["strangers"]),
        (NUMBERED, "学籍番号,氏名|013,佐藤花", ["007", "012", "013"], [2], ["strangers"]),
        (NUMBERED, "学籍番号,氏名|013,すずき", ["007", "012"], [], ["other-details"]),
        (NUMBERED, "学籍番号,氏名|099,佐藤花", ["007", "012", "013"], [2], ["strangers"]),
        (NUMBERED, "学籍番号|7|007", ["012", "013"], [], ["twice"]),
        ("学籍番号\n07\n007\n", "学籍番号|7|07", ["007"], [2], ["strangers"]),
        (SEATED, "クラス,出席番号|1年A組,2番|B,01", ["1"], [], []),
        (SEATED, "クラス,出席番号|2-A,1", ["1", "2", "1"], [2], ["strangers"]),
        (SEATED, "氏名|佐藤 花", ["1", "2", "1"], [2], ["strangers"]),
        (SEATED, "出席番号|1|2", ["1", "1"], [2], ["strangers"]),
        (SIDE_BY_SIDE, "出席番号,氏名|3,鈴木|2,田中", ["1", "2"], [3], ["strangers"]),
    ],
)
def test_the_roll(question, roster, sheet, absent, strangers, notices):
    text = "\n".join(f"{line},ウ" for line in sheet.split("|"))
    layout = find_layout(read_tables("s.csv", text.encode()), [question], Hints())
    roll = take_roll(read_roster("r.csv", roster.encode("cp932")), layout, [row.number for row in layout.rows])
    assert ([each.id for each in roll.absent], roll.strangers) == (absent, strangers)
    assert [each.code for each in roll.notices] == [f"roster.{code}" for code in notices]


@pytest.mark.parametrize(
    ("text", "said"), [("007,山田\n", "見出し"), ("学籍番号\n1.23E+11\n", "2行目"), ("", "見出し")]
)
def test_a_roster_that_cannot_be_trusted_is_refused(text, said):
    with pytest.raises(PseudoError) as refusal:
        read_roster("r.csv", text.encode())
    assert said in refusal.value.diagnostics[0].cause
