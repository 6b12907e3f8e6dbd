"""Each limit of docs/limits.md, crossed by a whole command under the launcher's 2 GB cap."""

import json
import tempfile
from pathlib import Path

from .measure import ipa_run
from .report import Row, Table, duration

MOST_SECONDS = 15
MOST_BYTES = 1_000_000_000


def _for_ever(start, step):
    return f"{start}\nwhile (true)\n  {step}\nendwhile\n"


# What is crossed, the listing, and the words by which the refusal names the limit.
CROSSINGS = [
    ("Steps", _for_ever("i ← 0", "i ← i ＋ 1"), "100,000,000 ステップ"),
    (
        "Steps, copying arrays",
        _for_ever("i ← 0; a ← {100000個の0}", "i ← i ＋ 1; b ← a; b[1] ← i"),
        "100,000,000 ステップ",
    ),
    (
        "Steps, keeping objects",
        _for_ever("a ← ListElement(0)", "b ← ListElement(0); b.next ← a; a ← b"),
        "100,000,000 ステップ",
    ),
    ("Calls in progress", "○f(整数型: n)\n  f(n ＋ 1)\nf(1)\n", "100,000 段"),
    ("Elements, at once", "a ← {10000001個の0}\n", "10,000,000 個"),
    ("Elements, appended", _for_ever("a ← {}", "a の末尾に 1 を追加する"), "10,000,000 個"),
    ("Elements, appended arrays", _for_ever("a ← {}", "a の末尾に {1, 2, 3} を追加する"), "上限"),
    ("Elements, appended long arrays", _for_ever("a ← {}", "a の末尾に {1000個の0} を追加する"), "上限"),
    ("Elements, appended objects", _for_ever("a ← {}", "a の末尾に ListElement(0) を追加する"), "上限"),
    ("Elements, appended strings", _for_ever('a ← {}; s ← ""', 's ← s ＋ "あ"; a の末尾に s を追加する'), "上限"),
    ("Elements of a queue", _for_ever("q ← Queue()", "q.enqueue(1)"), "10,000,000 個"),
    ("Characters, doubled", _for_ever('s ← "あ"', "s ← s ＋ s"), "10,000,000 文字"),
    ("Characters, appended", _for_ever('s ← ""', 's ← s ＋ "あ"'), "10,000,000 文字"),
    ("Arrays inside arrays", _for_ever("a ← {}", "a ← {a}"), "100 重"),
    ("Digits, squared", _for_ever("x ← 2", "x ← x × x"), "100,000 桁"),
    ("Steps, doubling an integer", _for_ever("x ← 2", "x ← x × 2"), "100,000,000 ステップ"),
    ("Size of a real", _for_ever("x ← 1.5", "x ← x × 2"), "308 乗"),
    ("Output", _for_ever("i ← 0", "i ← i ＋ 1; print(i)"), "50 MB"),
    ("Size of a listing", "x ← 1\n" * 140_000, "1 MB"),
    ("Brackets", f"print({'(' * 101}1{')' * 101})\n", "100 重"),
    ("Blocks", "if (true)\n" * 101 + "print(1)\n" + "endif\n" * 101, "100 重"),
    ("Loops", "while (true)\n" * 19 + "print(1)\n" + "endwhile\n" * 19, "18 重"),
    ("Depth of an expression", f"print(1{' ＋ 1' * 300})\n", "250 段"),
]


def crossed(_rounds):
    """One round is enough: the target is far coarser than the noise."""
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "crossing.pseudo")
        for title, listing, words in CROSSINGS:
            path.write_text(listing, encoding="utf-8")
            run = ipa_run(path, "--json")()
            message = _refusal(run)
            is_named = words in message
            cells = (title, words if is_named else message, duration(run.seconds), f"{run.peak_bytes >> 20} MiB")
            is_met = is_named and run.seconds <= MOST_SECONDS and run.peak_bytes < MOST_BYTES
            rows.append(Row(cells, f"named, ≤ {MOST_SECONDS} s, < 1 GB", is_met))
    return Table(("Limit", "The refusal says", "Time", "Peak memory"), rows)


def _refusal(run):
    try:
        error = json.loads(run.stdout)["error"]
    except json.JSONDecodeError:
        return f"nothing: status {run.status}"
    return " ".join(error["message"].split()) if error else "nothing: it ran"
