"""A run that ends is traced to its end. One that a limit stops is traced part of the way, and says so."""

import pytest

from ipa_pseudo.engine import Inputs
from ipa_pseudo.problem import Problem
from ipa_pseudo.study import Runner, RunRequest, tracing
from ipa_pseudo.trace import Selection

ENDLESS = "x ← 0\ny ← 0\nwhile (true)\n  x ← x ＋ 1  // α\nendwhile\n"
LONG = "n ← 入力()\nfor (i を 1 から n まで 1 ずつ増やす)\n  x ← i\nendfor\ny ← 入力()\nprint(x ＋ y)\n"


@pytest.fixture(autouse=True)
def little_patience(monkeypatch):
    monkeypatch.setattr(tracing, "PATIENCE", 1000)


def traced(listing, selection=Selection(), problem_file=None, **fields):  # noqa: B008 - immutable
    problem = Problem.from_texts("p", listing, problem_file)
    tracer = tracing.Tracer(RunRequest(problem, **{"max_steps": 200_000, **fields}))
    return tracer.trace(selection, next(iter(problem.spec.cases), None))


@pytest.mark.parametrize("selection", [Selection(), Selection(watch=["y"]), Selection(at=["α"]), Selection(calls=True)])
@pytest.mark.parametrize("listing", [ENDLESS, ENDLESS.replace("x ＋ 1", "1")], ids=["counting", "unchanging"])
def test_an_endless_run_ends_as_it_does_untraced(listing, selection):
    run, trace = traced(listing, selection)
    plain = Runner(RunRequest(Problem.from_texts("p", listing), max_steps=200_000)).run()
    assert run.outcome.error.to_json() == plain.outcome.error.to_json()
    assert not trace.is_whole
    assert trace.steps < 5000
    assert trace.next_step <= trace.steps + 1
    assert sum(count.executed for count in run.counts) == trace.steps + 1  # one more had begun


def test_the_rows_asked_for_are_given_however_many_or_late():
    _, trace = traced(ENDLESS, Selection(first_step=20_001, max_rows=6000))
    assert [row.step for row in trace.rows] == list(range(20_001, 26_001))


def test_a_long_run_that_ends_is_traced_to_its_end_and_reads_its_input_once():
    run, trace = traced(LONG, Selection(watch=["y"]), inputs=Inputs(stdin=["7\n", "3000\n"].pop))
    assert (run.outcome.output, run.inputs.stdin) == ("3007\n", "3000\n7\n")
    assert (trace.is_whole, trace.steps, [row.step for row in trace.rows]) == (True, 6004, [6003])


def test_counts_that_a_case_expects_are_of_the_whole_run():
    problem_file = '[[cases]]\nerror = "step-limit"\nexecuted = { "α" = 5000 }'
    run, trace = traced(ENDLESS, problem_file=problem_file, max_steps=5000)
    assert (run.unmet, trace.is_whole) == ([], False)


def test_the_command_says_how_far_it_looked(cli):
    arguments = ("trace", "-", "--watch", "y", "--count", "--max-steps", "20000")
    reply = cli(*arguments, "--json", stdin=ENDLESS).json
    assert (reply["error"]["kind"], reply["truncated"], reply["steps_truncated"]) == ("step-limit", True, True)
    said = cli(*arguments, stdin=ENDLESS).err
    assert f"{reply['steps']:,} までを調べました。回数もそこまで" in said
    assert "打ち切りました" not in said
    assert f"--from {reply['steps'] + 1}" in said


def test_ctrl_c_keeps_the_rows(cli, monkeypatch):
    def press(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("ipa_pseudo.cli.terminal.Terminal.progress", press)
    reply = cli("trace", "-", "--format", "csv", stdin=ENDLESS)
    assert (reply.status, len(reply.out.splitlines())) == (130, 201)
