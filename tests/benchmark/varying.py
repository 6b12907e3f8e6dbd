"""One fresh question against one verdict, as whole commands, on every shipped problem."""

import json
import statistics
import tempfile
from itertools import count
from pathlib import Path

from ipa_pseudo.problem import load_problem, shipped_problems, texts_of

from .measure import best_of, ipa_run
from .report import Row, Table, duration, require


def against_verdicts(rounds):
    with tempfile.TemporaryDirectory() as scratch:
        folders = (Path(scratch, str(number)) for number in count())
        times = {name: _times(name, folders, rounds) for name in shipped_problems()}
    ratios = {name: fresh / verdict for name, (fresh, verdict) in times.items()}
    slowest = max(ratios, key=ratios.get)
    medians = [statistics.median(side) for side in zip(*times.values(), strict=True)]
    rows = [
        _row(f"Median of {len(times)} problems", *medians, statistics.median(ratios.values())),
        _row(f"The highest ratio: {slowest}", *times[slowest], ratios[slowest]),
    ]
    return Table(("Problem", "`vary`", "`check`", "Ratio"), rows)


def _row(title, fresh, verdict, ratio):
    return Row((title, duration(fresh), duration(verdict), f"{ratio:.2f}×"), "≤ 2×", ratio <= 2)


def _times(name, folders, rounds):
    def vary():
        return ipa_run("vary", name, "--json", "-o", str(next(folders)))()

    fresh, verdict = best_of(rounds, vary, ipa_run("check", name, "--json", *_right_answer(load_problem(name))))
    require(fresh.status == 0, f"{name}: no fresh question")
    require(json.loads(verdict.stdout)["verdict"] == "correct", f"{name}: the key is not judged correct")
    return fresh.seconds, verdict.seconds


def _right_answer(problem):
    question = problem.question
    if question.choices:
        return ["--choice", question.answer]
    return [f"--fill={label}={text}" for label, text in texts_of(question.key).items()]
