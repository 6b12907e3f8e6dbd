"""Reading the command line, and ending when the output cannot be written."""

import errno
import sys
from types import SimpleNamespace

import pytest

from ipa_pseudo.cli import app
from ipa_pseudo.cli.terminal import Terminal


def test_options_may_stand_between_the_other_words(cli):
    reply = cli("verify", "streak", "--json", "bottles")
    assert (reply.status, reply.json) == (0, cli("verify", "streak", "bottles", "--json").json)
    assert len(reply.json["problems"]) == 2


@pytest.mark.parametrize("option", ["-e|-x", "-e=-x", "-e-x", "--eval|-x", "--eval=-x", "-e|- x", "--eval=0 - x"])
def test_a_value_may_open_with_a_minus_or_be_attached(cli, option):
    assert cli("-", *option.split("|"), stdin="大域: x ← 2")[:2] == (0, "-2\n")


def test_two_dashes_end_the_options(cli, tmp_path):
    (tmp_path / "--a.txt").write_text("print(1)")
    assert cli("run", "--", "--a.txt")[:2] == (0, "1\n")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("grade knight", "SHEET が指定されていません"),
        ("export", "PROBLEM、-o が指定されていません"),
        ("export knight -o --force", "-o の後には値が必要"),
        ("check streak --all-choices --choice ア", "--choice と --all-choices の両方"),
        ("serve --port x", "--port に「x」は指定できません"),
        ("list 再帰", "「再帰」は余分"),
        ("new a b", "「b」は余分"),
        ("knight --count=2", "「--count=2」というオプションはありません"),
        ("knight --cou", "「--cou」というオプションはありません"),
    ],
)
def test_a_mistake_is_named_in_japanese(cli, line, words):
    reply = cli(*line.split())
    assert (reply.status, reply.out) == (2, "")
    assert words in reply.err


def test_help_needs_no_other_argument(cli):
    reply = cli("grade", "-h")
    assert (reply.status, reply.out.splitlines()[0]) == (0, "使い方: ipa-run grade PROBLEM SHEET [オプション]")


@pytest.mark.parametrize(
    ("platform", "error", "status"),
    [
        ("win32", OSError(errno.EINVAL, "Invalid argument"), 0),
        ("win32", OSError(errno.EINVAL, "Invalid argument", "a?.txt"), 2),
        ("win32", OSError(errno.ENOSPC, "No space left on device"), 2),
        ("linux", OSError(errno.EINVAL, "Invalid argument"), 2),
    ],
)
def test_only_a_closed_pipe_ends_quietly(cli, monkeypatch, platform, error, status):
    def fail(*_):
        raise error

    monkeypatch.setattr(app, "sys", SimpleNamespace(**vars(sys) | {"platform": platform}))
    monkeypatch.setattr(Terminal, "write", fail)
    monkeypatch.setattr(Terminal, "discard_output", lambda _: None)
    reply = cli("--version")
    assert (reply.status, bool(reply.err)) == (status, bool(status))
