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
