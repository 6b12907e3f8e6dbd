"""Show where a wrong claim about a run goes wrong, with the command that opens the trace there."""

import re
import shlex
from argparse import Namespace
from collections.abc import Sequence

from ..engine import Inputs
from ..judge import Verdict
from ..runtime import literal
from ..source import Text
from .terminal import Terminal
from .views import clipped

_STEPS_BEFORE = 5
_ROWS = 12


def show_focus(terminal: Terminal, options: Namespace, verdict: Verdict) -> None:
    example = verdict.counterexample
    if not (example and (focus := example.focus)):
        return
    terminal.show()
    terminal.show(("確かめたい所", "label"), f"（trace の表の「順」で {focus.step:,}）")
    terminal.show((f"{focus.line:>5} | ", "gutter"), clipped(focus.code, 70))
    terminal.show(f"  {focus.summary}")
    terminal.show("この前後の値の動きは、次のコマンドで見られます。")
    terminal.write(f"  {trace_command(_naming_the_problem(options), example.inputs, focus.step)}\n")


def trace_command(program: Sequence[str], inputs: Inputs, step: int | None = None) -> str:
    """`program` is the arguments that name the problem and fill it. A `step` narrows it to the rows nearby."""
    words = ["ipa-run", "trace", *program]
    for name, value in inputs.settings.items():
        words += "--set", f"{name}={value.string if isinstance(value, Text) else literal(value)}"
    for name, value in inputs.arguments.items():
        words += "-e", f"{name} ← {literal(value)}"
    for code in inputs.code:
        words += "-e", code.string
    if step is not None:
        words += "--from", str(max(step + len(inputs.arguments) - _STEPS_BEFORE, 1)), "--rows", str(_ROWS)
    typed = f"echo {_quoted(inputs.stdin.strip())} | " if isinstance(inputs.stdin, str) and inputs.stdin else ""
    return typed + " ".join(map(_quoted, words))


def _naming_the_problem(options: Namespace) -> list[str]:
    pairs = [("--question", options.question), ("--index-base", options.index_base), ("--division", options.division)]
    pairs += [("--given", name) for name in options.given]
    return [*options.problem, *(str(word) for pair in pairs if pair[1] is not None for word in pair)]


def _quoted(word: str) -> str:
    """In double quotes where they will do, since Windows knows no others."""
    if re.fullmatch(r"[\w./=-]+", word):
        return word
    return shlex.quote(word) if re.search(r'["$`!]', word) else f'"{word}"'
