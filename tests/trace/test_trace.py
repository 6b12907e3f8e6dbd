import csv
import io
import json
import sys
import tracemalloc

import pytest

from ipa_pseudo.cli import main
from ipa_pseudo.diagnostics import display_width
from ipa_pseudo.engine import Program
from ipa_pseudo.source import Text
from ipa_pseudo.trace import Recorder, Selection, csv_cell

SUM = "整数型: s ← 0\nfor (i を 1 から 3 まで 1 ずつ増やす)\n  s ← s + i  // α\nendfor\ns を出力する\n"
FACTORIAL = "○整数型: f(整数型: n)\n  if (n = 0)\n    return 1\n  endif\n  return n × f(n - 1)\n"


@pytest.fixture
def trace(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("IPA_RUN_DEBUG", "1")
    monkeypatch.setenv("COLUMNS", "80")

    def call(listing, *arguments, status=0):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO()))
        if "\n" in listing:
            (tmp_path / "p.pseudo").write_text(listing, encoding="utf-8")
            listing = str(tmp_path / "p.pseudo")
        assert main(["trace", listing, *arguments]) == status
        captured = capsys.readouterr()
        return json.loads(captured.out) if {"--json", "json"} & set(arguments) else captured

    return call


def test_the_table_has_a_row_for_each_step(trace):
    assert trace(SUM).out.splitlines() == [
        "順  行 文                                    条件  s  i",
        "-- --- ------------------------------------- ---- -- --",
        " 1   1 整数型: s ← 0                              *0",
        " 2   2 for (i を 1 から 3 まで 1 ずつ増やす)   真  0 *1",
        " 3 α 3 s ← s + i                                  *1  1",
        " 4   2 for (i を 1 から 3 まで 1 ずつ増やす)   真  1 *2",
        " 5 α 3 s ← s + i                                  *3  2",
        " 6   2 for (i を 1 から 3 まで 1 ずつ増やす)   真  3 *3",
        " 7 α 3 s ← s + i                                  *6  3",
        " 8   2 for (i を 1 から 3 まで 1 ずつ増やす)   偽  6 *4",
        " 9   5 s を出力する                                6  4",
        "           出力: 6",
    ]


@pytest.mark.parametrize(
    ("arguments", "steps"),
    [
        (["--at", "α"], [3, 5, 7]),
        (["--at", "３", "--at", "5"], [3, 5, 7, 9]),
        (["--watch", "s"], [1, 3, 5, 7]),
        (["--watch", "i"], [2, 4, 6, 8]),
        (["--from", "8"], [8, 9]),
        (["--rows", "2"], [1, 2]),
    ],
)
def test_selected_rows_keep_their_step_numbers(trace, arguments, steps):
    reply = trace(SUM, "--format", "json", *arguments)
    assert [row["step"] for row in reply["rows"]] == steps
    assert (reply["steps"], reply["output"], reply["truncated"]) == (9, "6\n", "--rows" in arguments)


def test_the_call_tree_has_arguments_and_results(trace):
    assert trace(FACTORIAL, "-e", "f(2)", "--calls").out == "1  f(2) → 2\n3  | f(1) → 1\n5  | | f(0) → 1\n"


def test_coming_back_to_a_caller_changes_none_of_its_variables(trace):
    rows = trace(FACTORIAL, "-e", "f(2)", "--json")["rows"]
    assert [(row["kind"], row["depth"]) for row in rows if row["changed"]] == [("call", 1), ("call", 2), ("call", 3)]


def test_a_change_through_another_name_is_watched(trace):
    listing = "ListElement: a, b\na ← ListElement(1)\nb ← a\nb.next ← a\n"
    rows = trace(listing, "--watch", "a", "--json")["rows"]
    assert [row["variables"]["a"] for row in rows] == ["#1(val: 1, next: 未定義)", "#1(1)→#1"]


def test_a_long_array_shows_the_element_that_changed(trace):
    shown = trace("整数型の配列: a ← {5000個の0}\na[70] ← 9\n")
    assert "a[70] = *9" in shown.out
    assert "先頭だけを記録" in shown.err


@pytest.mark.parametrize("arguments", [[], ["--calls"], ["--watch", "board"], ["--from", "3000"]])
def test_the_knights_tour_fits_and_says_that_it_is_cut(trace, arguments):
    shown = trace("knight", "--rows", "40", *arguments)
    assert max(map(display_width, (shown.out + shown.err).splitlines())) <= 80
    assert "40 行で打ち切りました" in shown.err


def test_rows_come_before_an_error(trace):
    shown = trace("x ← 1\ny ← x ÷ (x - 1)\n", status=1)
    assert "x ← 1" in shown.out
    assert "エラー" in shown.err


@pytest.mark.parametrize(
    ("option", "value", "offer"), [("--watch", "S", "「s」"), ("--at", "β", "印: α"), ("--at", "4", "3、5")]
)
def test_an_unknown_name_is_refused_with_near_ones(trace, option, value, offer):
    assert offer in trace(SUM, option, value, "--json", status=2)["error"]["message"]


@pytest.mark.parametrize("form", ["table", "markdown", "csv"])
def test_the_key_is_masked_unless_revealed(trace, form):
    arguments = ("knight", "--fill", "オ=", "--at", "11", "--format", form)
    assert "dv[j" not in trace(*arguments).out.replace("\\", "")
    assert "dv[j" in trace(*arguments, "--reveal").out.replace("\\", "")


def test_text_stays_text(trace):
    listing = '"=1+1|<b>" を出力する\n'
    assert list(csv.reader(io.StringIO(trace(listing, "--format", "csv").out)))[1][-2] == "'=1+1|<b>"
    assert r"| =1+1\|\<b\> |" in trace(listing, "--format", "markdown").out
    assert [csv_cell(text) for text in ("-3", "-x", " ＝1", "@a", "a=b")] == ["-3", "'-x", "' ＝1", "'@a", "a=b"]


def test_counts_stand_beside_the_listing(trace):
    assert "   4    3   2 | for" in trace(SUM, "--count").out


def test_memory_does_not_grow_with_the_run():
    program = Program(Text.typed("p", SUM.replace("3", "20000")))
    program.run(probe=Recorder(program, Selection()))
    recorder = Recorder(program, Selection(max_rows=10))
    tracemalloc.start()
    program.run(probe=recorder, on_output=recorder.printed)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (recorder.trace.steps, recorder.trace.next_step) == (40003, 11)
    assert peak < 200_000


@pytest.mark.parametrize(
    "command", [("trace", "knight-moves"), ("trace", "knight-padded"), ("knight-padded", "--count")]
)
def test_a_run_that_would_show_the_key_needs_reveal(cli, command):
    refused = cli(*command)
    assert (refused.status, refused.out, "--reveal" in refused.err) == (2, "", True)
    assert cli(*command, "--reveal").status == 0
