"""How long a teacher waits for a class's marks. This is elapsed time, since the work is shared among processes."""

import csv
import json
import os
import random
import subprocess
import tempfile
import time
from pathlib import Path

from .commands import KEY
from .measure import IPA_RUN, ROOT, Timed, best_of
from .report import Row, Table, duration, require

ROWS = 1000
LIMIT = 30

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


def _grading(sheet):
    def measure():
        start, before = time.perf_counter(), sum(os.times()[2:4])
        process = subprocess.run(
            [*IPA_RUN, "grade", "knight", sheet, "--json"], cwd=ROOT, capture_output=True, check=True
        )
        return Timed(time.perf_counter() - start, (sum(os.times()[2:4]) - before, json.loads(process.stdout)["rows"]))

    return measure


def a_class(rounds):
    rows = []
    for title, make in (("100 distinct rows", _one_change_each), ("100 answers, freely combined", freely_combined)):
        papers = make(random.Random(0))
        with tempfile.TemporaryDirectory() as folder:
            sheet = Path(folder, "class.csv")
            with sheet.open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows(
                    [["学籍番号", *KEY], *([at, *each.values()] for at, each in enumerate(papers))]
                )
            ((seconds, (cpu_seconds, marked)),) = best_of(rounds, _grading(sheet))
        expected = [all(text not in WRONG[label] for label, text in each.items()) for each in papers]
        require([row["verdict"] == "correct" for row in marked] == expected, f"{title}: the marks are wrong")
        distinct = len({tuple(each.values()) for each in papers})
        rows.append(
            Row((title, str(distinct), duration(cpu_seconds), duration(seconds)), f"< {LIMIT} s", seconds < LIMIT)
        )
    return Table(("1,000 rows for the knight's tour", "Distinct rows", "CPU time", "Elapsed time"), rows)
