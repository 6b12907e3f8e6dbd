"""Show where a wrong claim about a run goes wrong, with the command that opens the trace there."""

import re
import shlex

from ..judge import Verdict
from ..problem import Problem
from ..runtime import literal
from ..source import Text
from .terminal import Terminal
from .views import clipped

_STEPS_BEFORE = 5
_ROWS = 12


def show_focus(terminal: Terminal, problem: Problem, verdict: Verdict) -> None:
    example = verdict.counterexample
    if not (example and (focus := example.focus)):
        return
    inputs = example.inputs
    words = ["ipa-run", "trace", problem.name if problem.is_shipped else problem.listing.document.name]
    for name, value in inputs.settings.items():
        words += "--set", f"{name}={value.string if isinstance(value, Text) else literal(value)}"
    for code in inputs.code:
        words += "-e", code.string
    words += "--from", str(max(focus.step - _STEPS_BEFORE, 1)), "--rows", str(_ROWS)
    typed = f"echo {_quoted(inputs.stdin.strip())} | " if isinstance(inputs.stdin, str) and inputs.stdin else ""
    terminal.show()
    terminal.show(("確かめたい所", "label"), f"（trace の表の「順」で {focus.step:,}）")
    terminal.show((f"{focus.line:>5} | ", "gutter"), clipped(focus.code, 70))
    terminal.show(f"  {focus.summary}")
    terminal.show("この前後の値の動きは、次のコマンドで見られます。")
    terminal.write(f"  {typed}{' '.join(map(_quoted, words))}\n")


def _quoted(word: str) -> str:
    """In double quotes where they will do, since Windows knows no others."""
    if re.fullmatch(r"[\w./=-]+", word):
        return word
    return shlex.quote(word) if re.search(r'["$`!]', word) else f'"{word}"'
