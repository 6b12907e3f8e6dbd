"""A problem's paper in the terminal: the statement, the listing with its blanks, and the choices."""

from collections.abc import Sequence

from ..problem.paper import Paper, PrintedLine
from .terminal import Terminal


def show_question(terminal: Terminal, paper: Paper) -> None:
    terminal.show((paper.title, "label"))
    if paper.source:
        terminal.show((paper.source, "gutter"))
    terminal.show()
    terminal.show_markdown(paper.statement)
    show_listing(terminal, paper)


def show_listing(terminal: Terminal, paper: Paper) -> None:
    """With what is given before it, and the choices."""
    _show_code(terminal, paper.given)
    _show_code(terminal, paper.listing)
    if paper.choices:
        terminal.show()
        terminal.show(("解答群", "label"))
    for label, choice in paper.choices.items():
        terminal.show((f"  {label}  ", "label"), choice.text)


def value_prompt(paper: Paper) -> str:
    return f"答え（{paper.unit}）> " if paper.unit else "答え> "


def _show_code(terminal: Terminal, lines: Sequence[PrintedLine]) -> None:
    if lines:
        terminal.show()
    for number, indent, parts in lines:
        gutter = f"{'' if number is None else number:>3} | "
        styled = ((f"[ {text} ]", "answer") if kind == "blank" else text for kind, text in parts)
        terminal.show(*([(gutter, "gutter"), " " * indent, *styled] if parts else []))
