"""A trusted solver that never ends is stopped, and named."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from ipa_pseudo.cli import main
from ipa_pseudo.problem import reference

STUBBORN = "while True:\n  try:\n    while True: print('x')\n  except BaseException: pass"
ENDLESS = {
    "loading": "while True: pass",
    "catching everything": "def solve():\n " + STUBBORN.replace("\n", "\n "),
    "inside C": "import itertools\ndef solve(): return sum(itertools.count())",
}


def write(folder, solver, name="toi", listing="print(1)\n"):
    (folder / f"{name}.pseudo").write_text(listing, "utf-8")
    (folder / f"{name}.toml").write_text(f'reference = "{name}.py"\n' + '[[cases]]\noutput = "1"\n' * 2, "utf-8")
    (folder / f"{name}.py").write_text(solver, "utf-8")
    return str(folder / f"{name}.pseudo")


@pytest.mark.parametrize(("command", "kind"), [*(("run", kind) for kind in ENDLESS), ("verify", "loading")])
def test_the_time_limit_stops_it(command, kind, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(reference, "SECONDS", 0.3)
    assert main([command, write(tmp_path, ENDLESS[kind]), "--trust"]) != 0
    said = "".join(capsys.readouterr())
    assert said.count("参照プログラムが終わりません") == 1
    assert "「toi.py」" in said


@pytest.mark.parametrize(
    ("solver", "cause"),
    [("import os\ndef solve(): os._exit(3)", "終了コード 3"), ("def solve(): return input()", "EOFError")],
)
def test_a_solver_that_dies_or_waits_for_input_has_failed(solver, cause, tmp_path, capsys):
    main(["run", write(tmp_path, solver), "--trust", "--json"])
    assert cause in str(json.loads(capsys.readouterr().out)["error"])


def test_a_solver_may_be_given_an_object_and_return_its_own_kind_of_text(tmp_path, capsys):
    listing = "class Pair\n  整数型: x\nendclass\n大域: Pair: head ← Pair()\nprint(1)\n"
    solver = "class Text(str): pass\ndef solve(head): return Text('1')"
    main(["run", write(tmp_path, solver, listing=listing), "--trust", "--json"])
    assert json.loads(capsys.readouterr().out)["reference"] == "match"


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one group of processes there")
@pytest.mark.parametrize(("command", "problems"), [("run", 1), ("verify", 4)])
def test_ctrl_c_stops_it_in_a_worker_too(command, problems, tmp_path):
    started = tmp_path / "started"
    listings = [write(tmp_path, f"open({str(started)!r}, 'w').close()\n{STUBBORN}", "a")]
    listings += [write(tmp_path, "def solve(): return '1'", name) for name in "bcd"[: problems - 1]]
    with subprocess.Popen(
        [sys.executable, "-m", "ipa_pseudo", command, *listings, "--trust", "--json"],
        cwd=Path(__file__).parents[2],
        stdout=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not started.exists() and process.poll() is None:
            time.sleep(0.02)
        os.killpg(process.pid, signal.SIGINT)
        reply = json.loads(process.communicate(timeout=30)[0])
    assert process.returncode == 130
    assert "「a.py」" in str(reply["error"])
