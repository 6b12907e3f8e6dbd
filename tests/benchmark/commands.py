"""How long a person waits for a whole command."""

import json
import sys

from .measure import best_of, command, ipa_run
from .report import Row, Table, duration, require

# Each is laid over the key, and comes with the verdict that it must get.
ANSWERS = [
    ("Right, as the key", {}, "correct"),
    ("Right, in other words", {"ウ": "i ＝ n×m", "オ": "dv[j]+v"}, "correct"),
    ("Wrong", {"キ": "board[v][h] ← i"}, "wrong"),
    ("Endless loop, repeating its state", {"キ": "while (i が 1 以上); board[v][h] ← 0; endwhile"}, "wrong"),
    ("Endless loop, counting up", {"キ": "while (i が 1 以上); i ← i+1; endwhile"}, "wrong"),
    ("Endless recursion", {"キ": "board[v][h] ← 0; search(i, v, h)"}, "wrong"),
]
KEY = {"ウ": "i が m×n", "エ": "i+1", "オ": "v+dv[j]", "カ": "h+dh[j]", "キ": "board[v][h] ← 0"}


_LIST_LIBRARIES = """
import sys
from ipa_pseudo.cli import main
main(["programs/knight.pseudo"])
print()
print(*(name for name, module in sys.modules.items() if getattr(module, "__spec__", 0) and "ipa_pseudo" not in name))
"""


def start_up(rounds):
    """The yardstick imports each module that the command does, other than ipa-run's own."""
    libraries = command(sys.executable, "-c", _LIST_LIBRARIES)().stdout.splitlines()[-1].split()
    yardstick = command(sys.executable, "-c", f"import {', '.join(libraries)}")
    # Short runs are the noisiest, so they get more rounds.
    floor, ours = best_of(3 * rounds, yardstick, ipa_run("programs/knight.pseudo"))
    require(floor.status == ours.status == 0, "start-up: a command failed")
    ratio = ours.seconds / floor.seconds
    rows = [
        Row(("Python, importing the same libraries", duration(floor.seconds), "")),
        Row(("`ipa-run programs/knight.pseudo`", duration(ours.seconds), f"{ratio:.2f}×"), "≤ 2×", ratio <= 2),
    ]
    return Table(("Command", "Time", "Ratio"), rows)


def verdicts(rounds):
    checks = [
        ipa_run("check", "knight", "--json", *(f"--fill={label}={text}" for label, text in (KEY | answers).items()))
        for _, answers, _ in ANSWERS
    ]
    rows = []
    for (title, _, expected), check in zip(ANSWERS, best_of(rounds, *checks), strict=True):
        verdict = json.loads(check.stdout).get("verdict")
        require(verdict == expected, f"{title}: the verdict is {verdict}")
        rows.append(Row((title, verdict, duration(check.seconds)), "< 1 s", check.seconds < 1))
    return Table(("Answer to the knight's tour", "Verdict", "Time"), rows)
