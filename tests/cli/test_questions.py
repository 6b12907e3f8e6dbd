"""Whole questions at the command line."""

import shlex
import subprocess
import sys
from pathlib import Path

import pytest

LISTING = """\
○整数型: total(整数型: n)
  整数型: i, sum ← 0
  for (i を 1 から n まで 1 ずつ増やす)
    sum ← [ a ]
  endfor
  return sum
"""
STATEMENT = (
    "次のプログラム中の a に入れる正しい答えを，解答群の中から選べ。\n関数 total は，1 から n までの和を返す。\n"
)
CHOICES = "解答群\nア sum ＋ 1\nイ sum ＋ i\nウ sum × i\n"
QUESTION = f"{STATEMENT}\n〔プログラム〕\n{LISTING}\n{CHOICES}"
PROSE = "パスワードの管理として，最も適切なものはどれか。利用者は社員だけとする。\nア 使い回す\nイ 変える\n"
PAPER = f"問1 {QUESTION}\n問2 {PROSE}\n問3 {QUESTION.replace('イ sum ＋ i', 'イ i').replace('× i', '＋ i')}"
SHEET = "問番号 正解\n問1 イ\n問2 ウ\n問3 ウ\n"


@pytest.fixture(autouse=True)
def files(tmp_path):
    for name, text in {"toi.txt": QUESTION, "paper.txt": PAPER, "sheet.txt": SHEET, "bare.txt": LISTING}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")


@pytest.mark.parametrize("letter", ["イ", "ｲ", "い", " イ "])
def test_the_right_letter_is_all_that_a_question_needs(cli, letter):
    reply = cli("check", "toi.txt", "--answer", letter, "--all-choices", "--json").json
    assert reply["correct"] == ["イ"]
    assert reply["choices"]["ア"]["counterexample"]
    assert {"heading": "空欄", "text": "a"} in reply["reading"]["summary"]


def test_a_question_is_read_from_standard_input(cli):
    assert cli("check", "-", "--answer", "イ", "--choice", "い", stdin=QUESTION).status == 0


def test_the_reading_is_told_apart_from_the_result(cli):
    status, out, err = cli("toi.txt", "--choice", "ア", "-e", "total(4)")
    assert (status, out) == (0, "4\n")
    assert "空欄: a" in err


def test_a_run_asks_for_a_choice_if_no_answer_is_known(cli):
    assert "--choice ア" in cli("toi.txt", "-e", "total(4)").err


def test_a_stated_answer_is_hidden_until_asked_for_and_gives_way_to_the_option(cli):
    write("toi.txt", QUESTION + "\n正解 イ\n")
    _, out, err = cli("trace", "toi.txt", "-e", "total(2)", terminal=True)
    assert err.endswith("3\n")
    assert "sum ＋ i" not in out + err
    assert cli("check", "toi.txt", "--choice", "ア", "--reveal", "--json").json["answer"] == "イ"
    assert cli("check", "toi.txt", "--answer", "ア", "--all-choices", "--json").json["correct"] == ["ア"]


def test_several_questions_are_listed(cli):
    reply = cli("check", "paper.txt", "--all-choices", "--json")
    assert reply.status == 2
    assert [(each["number"], each["is_program"]) for each in reply.json["questions"]] == [(1, 1), (2, 0), (3, 1)]
    assert "1 から n までの和" in cli("paper.txt").out


def test_a_sheet_gives_each_question_its_own_answer(cli):
    reply = cli("check", "paper.txt", "--question", "問３", "--answer", "sheet.txt", "--all-choices", "--json")
    assert reply.json["correct"] == ["ウ"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["paper.txt", "--question", "2"], "プログラムの問題ではありません"),
        (["paper.txt", "--question", "9"], "1、2、3"),
        (["bare.txt", "--question", "2"], "問2 は見つかりません"),
        (["toi.txt", "--answer", "オ"], "ア、イ、ウ"),
        (["toi.txt", "--answer", "sheet.txt"], "番号がありません"),
        (["toi.txt", "--answer", "shet.txt"], "sheet.txt"),
        (["bare.txt", "--key", "b=1"], "b"),
    ],
)
def test_what_does_not_fit_the_question_is_refused(cli, arguments, words):
    reply = cli("check", *arguments, "--all-choices", "--json")
    assert reply.status
    assert words in reply.json["error"]["message"]


@pytest.mark.parametrize("key", ["a=sum ＋ i", "key.fill"])
def test_a_key_makes_a_bare_listing_a_problem(cli, key):
    write("key.fill", "a = sum ＋ i\n")
    verdicts = [cli("check", "bare.txt", "--key", key, "--fill", f"a={text}", "--json") for text in ("i+sum", "i")]
    assert [each.json["verdict"] for each in verdicts] == ["correct", "wrong"]


def test_a_typed_call_is_the_first_input_tried(cli):
    reply = cli("check", "toi.txt", "--answer", "イ", "--choice", "ア", "-e", "total(37)", "--json")
    assert "total(37)" in reply.json["counterexample"]["input"]


@pytest.mark.parametrize("line", ["ここで合計を表示する。", "x ← ← 1。", "どの値が大きいか?"])
def test_a_listing_with_prose_or_a_slip_keeps_its_error(cli, line):
    write("slip.txt", f"整数型: x ← 1\nx ← x ＋ 1\nx を出力する\n{line}\n")
    error = cli("slip.txt", "--json").json["error"]
    assert (error["file"], error["line"]) == ("slip.txt", 4)


def test_a_place_in_a_question_is_counted_within_its_program(cli):
    write("toi.txt", QUESTION.replace("return sum", "return sum ÷ 0"))
    error = cli("toi.txt", "--choice", "イ", "-e", "total(1)", "--json").json["error"]
    assert (error["file"], error["line"]) == ("toi.txt のプログラム", 6)


def test_a_bare_listing_runs_without_the_reader_of_questions(tmp_path):
    (tmp_path / "plain.txt").write_text("1 を出力する。\n", encoding="utf-8")
    code = "import sys, ipa_pseudo.cli as c; sys.exit(c.main(sys.argv[1:]) or 'ipa_pseudo.reading' in sys.modules)"
    subprocess.run([sys.executable, "-c", code, tmp_path / "plain.txt"], check=True, capture_output=True)


def test_practice_takes_a_question(cli):
    assert cli("practice", "toi.txt", "--answer", "イ", stdin="あ\nい\nn\n").status == 0


def test_import_writes_problems_that_need_no_options(cli):
    reply = cli("import", "paper.txt", "--answer", "sheet.txt", "-o", "out", "--json")
    assert reply.status == 0
    assert [each["status"] for each in reply.json["questions"]] == ["imported", "not-a-program", "imported"]
    right = [cli("check", f"out/paper-q{number}", "--all-choices", "--json").json["correct"] for number in (1, 3)]
    assert right == [["イ"], ["ウ"]]


def test_import_overwrites_nothing_and_goes_on(cli):
    Path("out").mkdir()
    write("out/paper-q1.toml", "# mine")
    assert cli("import", "paper.txt", "-o", "out").status == 1
    assert sorted(path.name for path in Path("out").iterdir()) == ["paper-q1.toml", "paper-q3.pseudo", "paper-q3.toml"]
    assert Path("out/paper-q1.toml").read_text() == "# mine"


def test_import_gives_one_letter_to_one_question_only(cli):
    assert cli("import", "paper.txt", "--answer", "イ", "-o", "out").status == 2
    assert not Path("out").exists()


def test_a_call_that_the_statement_lacks_is_typed(cli):
    listing = LISTING.replace("[ a ]", "sum ＋ i")
    write("toi.txt", f"関数 total の戻り値はどれか。\n\n{listing}\n解答群\nア 6\nイ 10\nウ 15\n")
    assert "引数" in cli("check", "toi.txt", "--all-choices", "--json").json["error"]["message"]
    assert cli("check", "toi.txt", "--all-choices", "-e", "total(4)", "--json").json["correct"] == ["イ"]


def test_a_question_about_a_run_is_run_with_its_call_and_another_call_keeps_what_is_asked(cli):
    listing = "大域: 整数型: x ← 1\n○grow(整数型: n)\n  x ← x × n\n"
    write("toi.txt", f"grow(3) を呼び出した後の x の値はどれか。\n\n{listing}\n解答群\nア 1\nイ 3\nウ 5\n")
    assert cli("toi.txt").out == "3\n"
    assert cli("check", "toi.txt", "--all-choices", "-e", "grow(5)", "--json").json["correct"] == ["ウ"]


@pytest.fixture
def typing(cli, monkeypatch):
    """A command on a terminal, with the replies that are typed there. Gives how many were not asked for, too."""

    def call(*arguments, replies=()):
        left = list(replies)

        def ask(_prompt):
            if not left:
                raise EOFError
            return left.pop(0)

        monkeypatch.setattr("ipa_pseudo.cli.interview.asker", lambda _terminal: ask)
        monkeypatch.setattr("ipa_pseudo.cli.terminal._is_typed", lambda: True)
        return cli(*arguments, terminal=True), len(left)

    return call


LACKING = QUESTION.replace("sum ← 0", "sum ← START") + "\n正解 イ\n"


def test_gaps_are_listed_off_a_terminal_without_the_stated_answer(cli):
    write("toi.txt", LACKING)
    reply = cli("check", "toi.txt", "--choice", "ア", "--json")
    assert (reply.status, [gap["id"] for gap in reply.json["gaps"]]) == (1, ["name:START"])
    assert reply.json["error"]["line"] == 2
    assert "START" in reply.json["skeleton"]
    assert "answer" not in reply.json["skeleton"]


def test_replies_are_kept_until_the_paste_is_replaced(typing):
    write("toi.txt", LACKING)
    run = ("toi.txt", "-e", "total(2)")
    reply, left = typing(*run, replies=["100"])
    assert (reply.out, left) == ("103\n", 0)
    assert "toi-q1.toml" in reply.err
    reply, left = typing(*run, replies=["200"])
    assert (reply.out, left) == ("103\n", 1)
    assert typing("check", "toi.txt", "--choice", "イ")[0].status == 0
    kept = Path("toi-q1.toml").read_bytes()
    write("toi.txt", LACKING.replace("return sum", "return sum × 2"))
    assert typing(*run, replies=["200"])[0].out == "406\n"
    assert Path("toi-q1.toml").read_bytes() == kept


def test_the_command_that_a_wrong_choice_suggests_can_be_run(cli):
    question = f"total(3) の戻り値はどれか。\n{LISTING.replace('[ a ]', 'sum ＋ i')}ア 3\nイ 6\n"
    write("paper.txt", f"問1 {QUESTION}\n問2 {question}")
    command = cli("check", "paper.txt", "--question", "2", "--choice", "ア").out.splitlines()[-1]
    status, out, _ = cli(*shlex.split(command)[1:])
    assert (status, "→ 6" in out) == (0, True)


def test_a_bare_listing_is_asked_about_and_may_be_left_half_way(typing, cli):
    write("bare.txt", "(FIRST ＋ SECOND) を出力する\n")
    assert typing("bare.txt", replies=["1"])[0].status == 1
    assert typing("bare.txt", replies=["20"])[0].out.strip() == "21"
    assert cli("bare.txt").out.strip() == "21"


def test_import_asks_on_a_terminal_and_lists_elsewhere(typing, cli):
    write("toi.txt", LACKING)
    assert cli("import", "toi.txt", "-o", "listed", "--json").json["questions"][0]["status"] == "incomplete"
    assert typing("import", "toi.txt", "-o", "asked", replies=["7"])[0].status == 0
    assert cli("asked/toi-q1", "-e", "total(1)").out == "8\n"
