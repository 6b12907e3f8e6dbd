"""`trace` of a program that never ends, against `run` of the same, both to the default step limit."""

import json
import tempfile
from pathlib import Path

from .measure import best_of, ipa_run
from .report import Row, Table, duration, require

MOST_RATIO = 3

_START = "○f(整数型: n)\n  return\nx ← 0; y ← 0; a ← {1000個の0}; b ← {0}\n"
# The loop's body, and the options that each trace of it is given.
LOOPS = [
    ("Unchanging", "x ← 1", ["", "--watch x", "--at 3", "--count"]),
    ("Counting up", "x ← x ＋ 1", ["", "--watch x", "--watch y", "--at 3", "--at 5", "--count"]),
    ("Storing an element", "b[1] ← 1", ["--watch a"]),
    ("Calling", "f(1)", ["--calls"]),
]


def endless(rounds):
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "endless.pseudo")
        for title, body, variants in LOOPS:
            path.write_text(f"{_START}while (true)\n  {body}\nendwhile\nprint(a[1])\n", encoding="utf-8")
            traces = [ipa_run("trace", path, "--json", *options.split()) for options in variants]
            run, *traced = best_of(rounds, ipa_run("run", path, "--json"), *traces)
            for options, trace in zip(variants, traced, strict=True):
                error = json.loads(trace.stdout)["error"]
                require(error == json.loads(run.stdout)["error"] and error["kind"] == "step-limit", f"{title}: {error}")
                ratio = trace.seconds / run.seconds
                cells = (title, options and f"`{options}`", duration(run.seconds), duration(trace.seconds))
                rows.append(Row((*cells, f"{ratio:.2f}×"), f"≤ {MOST_RATIO}×", ratio <= MOST_RATIO))
    return Table(("Endless loop", "Options", "`run`", "`trace`", "Ratio"), rows)
