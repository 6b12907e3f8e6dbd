"""What a class's marks cost: the time that a teacher waits, and the CPU time against an earlier release's."""

import csv
import json
import os
import random
import subprocess
import tempfile
import time
from pathlib import Path

from . import released
from .commands import KEY
from .measure import IPA_RUN, ROOT, Timed, best_of
from .report import Row, Table, duration, require

ROWS = 1000
SHARE = 2 / 3

# For each blank of the knight's tour, the key, one more right answer, and 18 wrong ones. Six of those never end.
RIGHT = {"ウ": "i ＝ n×m", "エ": "1+i", "オ": "dv[j]+v", "カ": "dh[j]+h", "キ": "board[v][h] ← i-i"}
WRONG = {
    "ウ": [f"i が m×n-{k}" for k in range(1, 19)],
    "エ": [f"i+{k}" for k in range(2, 20)],
    "オ": [f"v+dv[j]+{k}" for k in range(1, 19)],
    "カ": [f"h+dh[j]-{k}" for k in range(1, 19)],
    "キ": [
        *(f"board[v][h] ← {k}" for k in range(1, 13)),
        *(f"while (i が 1 以上); i ← i+{k}; endwhile" for k in range(1, 5)),
        "while (i が 1 以上); board[v][h] ← 0; endwhile",
        "board[v][h] ← 0; search(i, v, h)",
    ],
}


def _one_change_each(dice):
    papers = [KEY | {label: text} for label in KEY for text in (RIGHT[label], *WRONG[label])]
    papers += [KEY | RIGHT | {label: KEY[label]} for label in KEY]
    return dice.sample(papers * (ROWS // len(papers)), ROWS)


def freely_combined(dice, rows=ROWS):
    def answer(label):
        return dice.choice([KEY[label], RIGHT[label]] if dice.random() < 0.6 else WRONG[label])

    return [{label: answer(label) for label in KEY} for _ in range(rows)]


def _grading(sheet, checkout):
    def measure():
        start, before = time.perf_counter(), sum(os.times()[2:4])
        process = subprocess.run(
            [*IPA_RUN, "grade", "knight", sheet, "--json"], cwd=checkout, capture_output=True, check=True
        )
        seconds, elapsed = sum(os.times()[2:4]) - before, time.perf_counter() - start
        return Timed(seconds, (elapsed, json.loads(process.stdout)["rows"]))

    return measure


def _row(title, papers, rounds, *, is_compared):
    checkouts = [ROOT, earlier] if is_compared and (earlier := released.checkout()) else [ROOT]
    with tempfile.TemporaryDirectory() as folder:
        sheet = Path(folder, "class.csv")
        with sheet.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([["学籍番号", *KEY], *([at, *each.values()] for at, each in enumerate(papers))])
        timings = best_of(rounds, *(_grading(sheet, each) for each in checkouts))
    expected = [all(text not in WRONG[label] for label, text in each.items()) for each in papers]
    for _, (_, marked) in timings:
        require([row["verdict"] == "correct" for row in marked] == expected, f"{title}: the marks are wrong")
    (seconds, (elapsed, _)), *others = timings
    cells = (title, str(len({tuple(each.values()) for each in papers})), duration(elapsed), duration(seconds))
    if not others:
        return Row((*cells, "skipped: git has no such commit" * is_compared, ""))
    share = seconds / others[0].seconds
    return Row((*cells, duration(others[0].seconds), f"{share:.2f}×"), f"≤ {SHARE:.2f}×", share <= SHARE)


def a_class(rounds):
    rows = [
        _row("100 distinct rows", _one_change_each(random.Random(0)), rounds, is_compared=False),
        _row("100 answers, freely combined", freely_combined(random.Random(0)), rounds, is_compared=True),
    ]
    headings = (
        "1,000 rows for the knight's tour",
        "Distinct rows",
        "Elapsed time",
        "CPU time",
        released.COMMIT,
        "Ratio",
    )
    return Table(headings, rows)
