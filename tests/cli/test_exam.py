"""`ipa-run drill --exam`, with a clock that the test moves."""

import json
import re
import shlex
import shutil

import pytest

from ipa_pseudo.problem import load_problem, shipped_problems

THREE = ("drill", "--exam", "--seed", "1", "dial-sensor", "hash-lockers", "list-repeats")


@pytest.fixture
def clock(monkeypatch):
    clock = {"minutes": 0}
    monkeypatch.setattr("time.time_ns", lambda: (1000 + clock["minutes"]) * 60 * 10**9)
    return clock


@pytest.fixture
def saved(tmp_path):
    return lambda name="exam": json.loads((tmp_path / f"data/{name}.json").read_bytes())


def labels(item):
    """The right label and a wrong one, as they are shown."""
    question = load_problem(item["name"]).question
    shown = list(question.choices)
    right = item["order"].index(question.answer)
    return shown[right], shown[right - 1]


def test_an_exam_is_stopped_resumed_and_marked(cli, clock, saved):
    first = cli(*THREE, stdin="\n:m\nん\n:q\n").out
    assert "3 問、15 分に縮めています" in first and "そのような選択肢はありません" in first
    assert "ダイヤルの位置を読み取る" not in first and "中断しました。残りは 15:00" in first
    items = saved()["items"]
    (right, _), (answer, wrong), _ = map(labels, items)

    clock["minutes"] = 4
    out = cli("drill", "--exam", stdin=f"{right}\n{wrong}\n:e\nn\n:e\ny\n2\n").out
    during, result = out.split("3 問中 1 問正解  時間 4:00 / 15:00")
    assert "残り 11:00  未解答 3 問  見直す 1 問" in during and "正解" not in during
    assert re.search(f"2 × +{wrong} +{answer} ", result) and f"正解は **{answer}** です" in result
    history = saved("attempts")["history"]
    kinds = {name.split("@")[0]: [entry["kind"] for entry in log[1:]] for name, log in history.items()}
    assert [kinds[item["name"]] for item in items] == [["solved"], ["missed", "key"], ["missed"]]

    commands = re.findall(r"^  ipa-run (trace .*)", result, re.MULTILINE)
    assert len(commands) == 3
    for command in commands:
        assert "順" in cli(*shlex.split(command)).out
    assert "3 問中 1 問正解" in cli(*THREE, stdin=":r\n\n:q\n").out
    assert saved("attempts")["history"] == history


def test_time_runs_out_while_the_command_is_stopped(cli, clock, saved):
    cli(*THREE, stdin="\n")
    clock["minutes"] = 60
    out = cli(*THREE, stdin=f"{labels(saved()['items'][0])[0]}\n").out
    assert "時間になりました" in out and "3 問中 0 問正解  時間 15:00 / 15:00" in out
    assert [item["milliseconds"] for item in saved()["items"]] == [0, 0, 0]


def test_time_counts_for_the_open_question_and_a_late_answer_is_not_taken(cli, clock, saved, monkeypatch):
    def slowly(prompt):
        clock["minutes"] += 6
        return "ア"

    monkeypatch.setattr("ipa_pseudo.cli.exams.timed_asker", lambda *_: slowly)
    assert "時間になりました" in cli(*THREE, stdin="\n").out
    spent = [(item["choice"], item["milliseconds"] / 60_000) for item in saved()["items"]]
    assert spent == [("ア", 6), ("ア", 6), ("", 3)]


def test_a_key_that_changed_meanwhile_is_not_used(cli, tmp_path):
    for suffix in (".pseudo", ".toml"):
        shutil.copy(shipped_problems()["list-repeats"].with_suffix(suffix), tmp_path / f"mine{suffix}")
    cli("drill", "--exam", "mine.pseudo", stdin="\nア\n")
    file = tmp_path / "mine.toml"
    file.write_bytes(re.sub('answer = "."', 'answer = "ア"', file.read_text("utf-8")).encode())
    out = cli("drill", "--exam", stdin=":e\ny\n").out
    assert "0 問中 0 問正解" in out and "問1 は、出題した後で問題が変わったため、採点から除きました" in out
    assert not (tmp_path / "data/attempts.json").exists()


@pytest.mark.parametrize("content", ["", "[]", '{"version": 2, "items": []}'])
def test_a_file_that_cannot_be_read_is_left_alone(cli, tmp_path, content):
    file = tmp_path / "data/exam.json"
    file.parent.mkdir()
    file.write_text(content)
    assert "模擬試験の記録を読み取れません" in cli(*THREE, stdin="\n").err
    assert file.read_text() == content


def test_another_terminal_is_not_written_over(cli, tmp_path, saved, monkeypatch):
    def after_another(prompt):
        (tmp_path / "data/exam.json").write_text(json.dumps(saved() | {"current": 2}))
        return "ア"

    monkeypatch.setattr("ipa_pseudo.cli.exams.timed_asker", lambda *_: after_another)
    assert "別の端末で進んでいます" in cli(*THREE, stdin="\n").err
    assert saved()["current"] == 2
