"""A write that fails leaves every earlier file whole."""

import errno
import os
from itertools import count
from pathlib import Path

import pytest

from ipa_pseudo.diagnostics import PseudoError
from ipa_pseudo.source.files import write_files

posix_only = pytest.mark.skipif(os.name == "nt", reason="POSIX links and permissions")


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def fail_once(monkeypatch, owner, name, *, on_call, error=None):
    real, calls = getattr(owner, name), count(1)

    def failing(*arguments):
        if next(calls) == on_call:
            raise error or OSError(errno.ENOSPC, "disk full")
        return real(*arguments)

    monkeypatch.setattr(owner, name, failing)


def test_it_replaces_files_makes_folders_and_leaves_nothing_else(tmp_path):
    (tmp_path / "a").write_bytes(b"old")
    write_files({tmp_path / "a": b"1", tmp_path / "in/b": b"2"})
    assert contents(tmp_path) == {"a": b"1", "in/b": b"2"}
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["a", "b", "in"]


@pytest.mark.parametrize("step", [(os, "fsync"), (Path, "replace")], ids=["writing", "renaming"])
@pytest.mark.parametrize(("call", "name"), [(1, "a"), (2, "b"), (3, "c")])
def test_a_failure_at_any_file_changes_none(tmp_path, monkeypatch, step, call, name):
    write_files({tmp_path / "a": b"old a", tmp_path / "c": b"old c"})
    fail_once(monkeypatch, *step, on_call=call)
    with pytest.raises(PseudoError, match=f"{name}」に書き込めませんでした（disk full）"):
        write_files({tmp_path / each: b"new" for each in "abc"})
    assert contents(tmp_path) == {"a": b"old a", "c": b"old c"}


def test_ctrl_c_changes_none(tmp_path, monkeypatch):
    write_files({tmp_path / "a": b"old"})
    fail_once(monkeypatch, Path, "replace", on_call=2, error=KeyboardInterrupt)
    with pytest.raises(KeyboardInterrupt):
        write_files({tmp_path / "a": b"new", tmp_path / "b": b"new"})
    assert contents(tmp_path) == {"a": b"old"}


@posix_only
def test_a_link_and_permissions_are_kept(tmp_path):
    marks, link = tmp_path / "marks", tmp_path / "link"
    marks.touch(0o600)
    link.symlink_to(marks)
    write_files({link: b"new"})
    assert (link.is_symlink(), marks.read_bytes(), marks.stat().st_mode & 0o777) == (True, b"new", 0o600)


@posix_only
@pytest.mark.parametrize("make", ["mkdir", "mkfifo"])
def test_what_is_not_a_file_is_not_replaced(tmp_path, make):
    getattr(os, make)(tmp_path / "a")
    with pytest.raises(PseudoError):
        write_files({tmp_path / "a": b"new"})
    assert contents(tmp_path) == {}


@pytest.mark.parametrize(
    ("first", "second", "files"),
    [
        ("grade knight class.csv -o out.csv", "grade knight class.csv -o out.csv --force --points 5", 1),
        ("export streak -o out.html", "export ranking -o out.html --force", 2),
        ("site streak -o out", "site ranking -o out", 20),
        ("new one", "new two", 2),
    ],
)
def test_a_command_that_meets_a_full_disk_changes_nothing(cli, tmp_path, monkeypatch, first, second, files):
    Path("class.csv").write_text("学籍番号,エ\n1,i+1\n", encoding="utf-8")
    assert cli(*first.split()).status == 0
    before = contents(tmp_path)
    fail_once(monkeypatch, os, "fsync", on_call=files)
    reply = cli(*second.split())
    assert (reply.status, contents(tmp_path)) == (2, before)
    assert "disk full" in reply.err
