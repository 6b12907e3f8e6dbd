"""The operations behind the box for a user's own question."""

import json

import pytest

from ipa_pseudo.web.interface import Interface

LISTING = "○整数型: double(整数型: x)\n  整数型: y ← x × □\n  return y\n"
UNANSWERED = (
    f"問8\n次の □ に入れる答えを，解答群の中から選べ。関数 double は <b>二倍</b>を返す。\n{LISTING}ア 2\nイ 3\n"
)
ANSWERED = UNANSWERED + "正解：ア\n解説\n<i>2</i> を掛けます。"


def ask(op, **fields):
    return json.loads(Interface({}).answer(json.dumps({"op": op, **fields})))


def titles(reply):
    return [error["title"] for error in reply["errors"]]


def test_what_is_understood_can_be_judged_from_its_texts():
    texts = ask("understand", text=ANSWERED)["texts"]
    assert [ask("check", **texts, choice=label)["verdict"] for label in "アイ"] == ["correct", "wrong"]


def test_what_is_shown_is_the_same_whichever_answer_is_right():
    one, other = (ask("understand", text=UNANSWERED, corrections={"answer": label})["problem"] for label in "あイ")
    assert one.pop("name") != other.pop("name")
    assert one == other


def test_a_kept_question_is_described_as_it_was_previewed():
    reply = ask("understand", text=ANSWERED.replace("\n", "\r\n"))
    assert ask("describe", **reply["texts"])["problem"] == reply["problem"]
    assert reply["problem"]["title"] == "問8 関数 double は <b>二倍</b>を返す"


def test_prose_is_escaped():
    reply = ask("understand", text=ANSWERED)
    assert "&lt;b&gt;二倍" in reply["problem"]["statement"]
    assert ask("reveal", **reply["texts"])["explanation"] == '<p class="pasted">&lt;i&gt;2&lt;/i&gt; を掛けます。</p>'


def test_the_right_letter_is_asked_for_only_while_it_is_unknown():
    assert [ask("understand", text=text)["wants_answer"] for text in (UNANSWERED, ANSWERED)] == [True, False]


def test_parts_that_cannot_be_read_come_back_to_be_corrected():
    reply = ask("understand", text=ANSWERED, corrections={"answer": "カ"})
    assert "problem" not in reply
    assert "カ" in reply["errors"][0]["cause"]
    assert reply["parts"]["listing"] == LISTING.strip()


@pytest.mark.parametrize(
    ("op", "fields", "title"),
    [
        ("understand", {"text": "ただの文章です。"}, "プログラムの問題ではありません"),
        ("understand", {"text": "あ" * (1 << 21)}, "ファイルが大きすぎます"),
        ("understand", {"text": ANSWERED, "corrections": {"colour": ""}}, "要求を読み取れません"),
        ("understand", {"text": ANSWERED, "corrections": {"title": 1}}, "要求を読み取れません"),
        ("questions", {"pdf": "not base64"}, "要求を読み取れません"),
    ],
)
def test_bad_input_is_named(op, fields, title):
    assert titles(ask(op, **fields)) == [title]


def test_blanks_without_choices_take_a_written_key():
    texts = ask("understand", text=LISTING, corrections={"answer": "a ＝ 2"})["texts"]
    assert [ask("check", **texts, fills={"a": text})["verdict"] for text in ("(1 ＋ 1)", "3")] == ["correct", "wrong"]


def test_the_right_letter_is_not_asked_for_when_an_example_decides():
    text = UNANSWERED.replace("返す。", "返す。例えば，double(4) の戻り値は 8 である。")
    assert ask("understand", text=text)["wants_answer"] is False


def test_a_slip_in_the_listing_is_shown_before_the_question_is_opened():
    (error,) = ask("understand", text=ANSWERED, corrections={"listing": LISTING + "  endif"})["errors"]
    assert error["listing_line"] == 4


def test_gaps_are_asked_in_turn_and_a_refused_reply_is_asked_again():
    text = ANSWERED.replace("return y", "return y × RATE ＋ BASE")
    first = ask("understand", text=text)["gap"]
    refused = ask("understand", text=text, supplied={first["id"]: "1 ＋"})
    assert (refused["gap"], refused["filled"], bool(refused["errors"])) == (first, [], True)

    second = ask("understand", text=text, supplied={first["id"]: "10"})["gap"]
    done = ask("understand", text=text, supplied={"name:gone": "0", first["id"]: "10", second["id"]: "10"})
    assert (done["gap"], done["filled"], done["errors"]) == (None, [first, second], [])
    assert ask("run", **done["texts"], input={"code": "double(1)"})["values"] == ["30"]


@pytest.mark.parametrize("opening", ["関数 double を double(1) として呼び出したときの", "関数 double の"])
def test_a_typed_call_replaces_or_supplies_that_of_a_question_about_a_run(opening):
    text = f"{opening}戻り値はどれか。\n{LISTING.replace('□', '2')}解答群\nア 2\nイ 6\n"
    texts = ask("understand", text=text, call="double(3)")["texts"]
    assert ask("reveal", **texts)["answer"] == "イ"
