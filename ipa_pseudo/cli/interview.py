"""Ask for what a question's text leaves out, one gap at a time; or list the gaps where nobody can be asked."""

from collections.abc import Sequence
from contextlib import suppress
from string import ascii_lowercase

from ..diagnostics import PseudoError
from ..problem import Problem
from ..reading.gaps import Gap, draft, next_gaps, supply
from ..reading.gaps.survey import names_in
from ..source import fold
from .prompt import Ask, asker
from .terminal import Terminal
from .views import clipped

_ECHOED_CELLS = 72


def interview(problem: Problem, terminal: Terminal, ask: Ask | None = None) -> Problem:
    """Ctrl-C or the end of the input stops it, and what was supplied until then is kept."""
    with suppress(KeyboardInterrupt, EOFError):
        gaps = next_gaps(problem)
        if gaps:
            ask = ask or asker(terminal)
            terminal.say("問題文で与えられているものを、順に尋ねます。Ctrl-C でやめられます。")
        while gaps and ask:
            _show(terminal, gaps[0], left=len(gaps))
            before, problem = problem, _supplied(problem, gaps[0], terminal, ask)
            if gaps[0].kind == "table":
                _echo(terminal, before, problem)
            gaps = next_gaps(problem)
    return problem


def _show(terminal: Terminal, gap: Gap, left: int) -> None:
    place = f"{gap.line}行目、" if gap.line else ""
    terminal.say("\n", (gap.question, "label"), (f"（{place}残り {left}）", "gutter"))
    for letter, offer in zip(ascii_lowercase, gap.offers, strict=False):
        terminal.say((f"  {letter}) ", "label"), offer.label)
    picking = "「a)」のように記号で選べます。" if gap.offers else ""
    ending = "空の行で終わります。" if gap.is_multiline else ""
    default = f"Enter だけなら {gap.default} です。" if gap.default else ""
    for advice in filter(None, (gap.example, picking + ending + default)):
        terminal.say(("  " + advice, "gutter"))


def _supplied(problem: Problem, gap: Gap, terminal: Terminal, ask: Ask) -> Problem:
    while True:
        try:
            return supply(problem, gap.id, _reply(gap, ask))
        except PseudoError as error:
            terminal.report(error.diagnostics)


def _reply(gap: Gap, ask: Ask) -> str:
    """Offers go by letter, since a number could be the reply itself."""
    lines = [ask("> ")]
    for letter, offer in zip(ascii_lowercase, gap.offers, strict=False):
        is_variable = gap.kind == "function" and letter in names_in(gap.draft)
        if fold(lines[0]).strip().lower() in (f"{letter})", *[letter] * (not is_variable)):
            return offer.reply
    opens_block = fold(lines[0]).lstrip().startswith(("function ", "class ", "○")) and "\n" not in lines[0]
    with suppress(EOFError):  # it ends a table as an empty line does, and the next question meets it again
        while (gap.is_multiline or opens_block) and lines[-1].strip():
            lines.append(ask("… "))
    return "\n".join(lines)


def _echo(terminal: Terminal, before: Problem, after: Problem) -> None:
    """How a paste was read, since a heading could have been taken for data."""
    old, new = ([line for text in each.spec.given for line in text.string.splitlines()] for each in (before, after))
    for line in new:
        if line not in old and line.startswith("大域: "):
            terminal.say("  ", clipped(line.removeprefix("大域: "), _ECHOED_CELLS))


def list_gaps(terminal: Terminal, problem: Problem, gaps: Sequence[Gap]) -> None:
    terminal.say(("エラー: ", "error"), f"実行に必要なものが足りません（{problem.listing.document.name}）\n")
    for gap in gaps:
        terminal.say((f"{gap.line:>4}行目 " if gap.line else " " * 9, "gutter"), gap.question)
    terminal.say("\n端末で実行すると、一つずつ尋ねます。問題ファイルに書くなら、次の … を埋めます。\n")
    terminal.say(draft(problem, gaps), end="")
