"""A run loads only what it uses, and the grammar's cache is never trusted further than it deserves."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier

import pytest

from ipa_pseudo.problem import shipped_problems
from ipa_pseudo.source import fold
from ipa_pseudo.syntax import grammar
from ipa_pseudo.syntax.cache import cached
from ipa_pseudo.syntax.initials import initials

RUN_AND_LIST_MODULES = """
import sys
from ipa_pseudo.cli import main
assert main(["knight"]) == 0
print(*sys.modules, file=sys.stderr)
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path))
    return tmp_path / "ipa-run"


def test_a_run_in_a_pipe_uses_the_cache_and_imports_only_what_it_needs(folder):
    def run():
        command = [sys.executable, "-c", RUN_AND_LIST_MODULES]
        result = subprocess.run(command, capture_output=True, check=True, stdin=subprocess.DEVNULL)
        (file,) = folder.iterdir()
        return result, file.stat().st_ino

    (first, written), (second, kept) = run(), run()
    assert (first.stdout, written) == (second.stdout, kept)
    modules = set(second.stderr.decode().split())
    assert "lark" in modules
    assert not modules & {"rich", "prompt_toolkit", "jinja2", "openpyxl", "difflib"}
    assert not modules & {f"ipa_pseudo.{name}" for name in ("judge", "trace", "reading", "authoring", "web")}


def test_a_value_is_kept_until_its_key_changes(folder):
    assert [cached(b"a", lambda: 1), cached(b"a", lambda: 2), cached(b"b", lambda: 3)] == [1, 1, 3]


def test_a_damaged_cache_heals(folder):
    cached(b"a", lambda: "first")
    (file,) = folder.iterdir()
    file.write_bytes(file.read_bytes()[:-3])
    assert [cached(b"a", lambda: 2), cached(b"a", lambda: 3)] == [2, 2]


def test_first_runs_side_by_side_leave_one_whole_file(folder):
    together = Barrier(4)

    def first_run(_):
        return cached(b"a", lambda: [together.wait()] * 10_000)

    with ThreadPoolExecutor(4) as pool:
        values = list(pool.map(first_run, range(4)))
    assert cached(b"a", list) in values
    assert len(list(folder.iterdir())) == 1


@pytest.mark.skipif(os.name == "nt", reason="POSIX permissions")
def test_a_folder_that_others_can_write_is_not_read(folder):
    cached(b"a", lambda: 1)
    folder.chmod(0o777)
    assert cached(b"a", lambda: 2) == 2


def test_a_folder_that_cannot_be_made_is_done_without(folder):
    folder.write_text("mine")
    assert cached(b"a", lambda: 1) == 1
    assert folder.read_text() == "mine"


@pytest.mark.parametrize(("method", "error"), [("home", RuntimeError), ("open", PermissionError)])
def test_a_missing_or_read_only_home_is_done_without(folder, monkeypatch, method, error):
    def refuse(*arguments):
        raise error

    with monkeypatch.context() as patch:
        if method == "home":
            patch.delenv("XDG_CACHE_HOME")
            patch.delenv("LOCALAPPDATA")
        patch.setattr(Path, method, refuse)
        values = [cached(b"a", lambda: 1), cached(b"a", lambda: 2)]
    assert values == [1, 2]


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        ("If|の値", "iの"),
        (",? ?(and|[0-2])", ", a012"),
        ("(?!x)(a|)b", "ab"),
        (r"a?\w", None),
        ("[^a]", None),
        ("a*", None),
    ],
)
def test_initials(pattern, expected):
    assert initials(pattern) == (expected and frozenset(expected))


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [("If|の値", "f値"), (",? ?and", " an"), ("a+b", "ab"), (r"\wx", "x"), ("ab?", None), ("a[^b]", None)],
)
def test_second_characters(pattern, expected):
    assert initials(pattern, 1) == (expected and frozenset(expected))


def test_no_terminal_that_matches_is_passed_over():
    text = fold("".join(path.read_text(encoding="utf-8") for path in shipped_problems().values())) + " IF \u017ftep"
    for terminal in grammar.terminals_starting_with("\u017f"):
        for found in grammar.compiled(terminal.pattern).finditer(text):
            assert terminal in grammar.terminals_opening_with(text[found.start() : found.start() + 2])
