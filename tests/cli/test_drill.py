"""`ipa-run drill`: the dialogue, the guard on blanks, and the record of attempts."""

import json
from pathlib import Path

import pytest

from ipa_pseudo.cli.record import record_path
from ipa_pseudo.problem import load_problem
from ipa_pseudo.study.varying import fresh_question

RECORD = Path("data/attempts.json")  # where the `cli` fixture keeps it
FILLED = "if (current が best より大きい)"
RIGHT = load_problem("streak").question.answer


def typed(*lines):
    return "".join(f"{line}\n" for line in lines)


def logged():
    history = json.loads(RECORD.read_text("utf-8"))["history"]
    return {name.partition("@")[0]: [entry["kind"] for entry in log] for name, log in history.items()}


def test_blanks_come_first_and_then_a_missed_fresh_question_is_explained(cli):
    missed = cli("drill", "streak", "--count", "3", stdin=typed("ア", ":n", "", ":n", ":n"))
    assert "第 3 問（復習）" in missed.out
    assert FILLED not in missed.out

    fresh = fresh_question(load_problem("streak"), 8)
    wrong = next(label for label in fresh.question.choices if label != fresh.question.answer)
    assert cli("drill", "streak", "--count", "1", stdin=typed(RIGHT, "n")).out.endswith(
        "1 問中 1 問に、1 回目で正解しました。\n"
    )
    reply = cli("drill", "streak", "--count", "1", "--seed", "8", stdin=typed(wrong))
    assert reply.status == 0
    assert FILLED in reply.out
    assert f": {fresh.question.choices[wrong].slip}\n" in reply.out
    assert fresh.spec.explanation.strip() in reply.out
    assert logged() == {"streak": ["afresh", "missed", "afresh", "solved"], "fresh/streak": ["afresh", "missed", "key"]}
    assert "第 1 問（復習）" in cli("drill", "streak").out


def test_fresh_questions_alone_need_the_candidate_to_agree_to_see_the_key(cli):
    assert FILLED not in cli("drill", "--fresh", "streak", stdin=typed("")).out
    assert not RECORD.exists()
    assert FILLED in cli("drill", "--fresh", "streak", stdin=typed("ｙ")).out
    assert logged() == {"streak": ["key"]}
    assert "正解を見て進みますか" not in cli("drill", "--fresh", "streak").out


def test_a_problem_waits_for_the_one_whose_answers_it_shows(cli):
    assert f"（先に解く問題）――\n{load_problem('knight').title}\n" in cli("drill", "knight-moves").out


def test_a_changed_key_is_guarded_again(cli):
    Path("toi.pseudo").write_text("○整数型: f(整数型: x)\n  return [ a ]\n", "utf-8")
    for key in ("x × 2", "x × 3"):
        Path("toi.toml").write_text(f'key = "a = {key}"\n[[cases]]\neval = ["f(3)"]\n', "utf-8")
        reply = cli("drill", "toi", "--count", "1", stdin=typed(key, "n"))
        assert "初めての問題" in reply.out
    assert "第 1 問（練習）" in cli("drill", "toi").out


def test_level_and_topic_narrow_it(cli):
    three = ("streak", "knight", "bottles")
    assert load_problem("streak").title in cli("drill", *three, "--level", "it", "--topic", "配列").out
    reply = cli("drill", *three, "--topic", "量子")
    assert (reply.status, reply.out) == (2, "")
    assert "配列" in reply.err


def test_an_option_for_one_question_is_refused_with_several(cli):
    reply = cli("drill", "streak", "knight", "--answer", "ア")
    assert reply.status == 2
    assert "--answer" in reply.err


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b'{"version": 1, "history": {"a": [',
        b'{"version": 2, "history": {}}',
        b'{"version": 1, "history": {"a": [{"kind": "solved", "at": "noon"}]}}',
        b'{"version": 1, "history": []}',
        b"\xff\x00",
    ],
)
def test_a_record_that_cannot_be_read_is_named_and_left_alone(cli, content):
    RECORD.parent.mkdir()
    RECORD.write_bytes(content)
    reply = cli("drill", "streak", "--count", "1", stdin=typed(":a"))
    assert reply.status == 0
    assert reply.err.count("attempts.json") == 1
    assert RECORD.read_bytes() == content


def test_a_record_that_cannot_be_written_costs_only_itself(cli):
    RECORD.parent.write_text("not a folder", "utf-8")
    reply = cli("drill", "streak", stdin=typed(":a", ""))
    assert reply.err.count("保存できません") == 1
    assert FILLED in reply.out


def test_the_record_is_in_the_data_folder(monkeypatch, tmp_path):
    for name in ("XDG_DATA_HOME", "LOCALAPPDATA"):
        monkeypatch.setenv(name, str(tmp_path))
    assert record_path() == tmp_path / "ipa-run/attempts.json"
