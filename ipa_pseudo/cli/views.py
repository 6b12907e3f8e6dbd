"""What is said around a run: the answers in their lines, the counts, differences, and what a paste lacks."""

import re
from collections.abc import Callable, Iterable, Sequence

from ..diagnostics import display_width
from ..engine import LineCount
from ..problem import Difference, Filling, Gaps, Line, Problem, item_of, shown_lines
from ..source import Text, is_line_edit
from .terminal import Styled, Terminal

_MAX_SHOWN = 200
_GAPS_SHOWN_IN_FULL = 2


def padded(text: str, cells: int) -> str:
    return text + " " * (cells - display_width(text))


def shortened(text: str) -> str:
    return text if len(text) <= _MAX_SHOWN else text[:_MAX_SHOWN] + "…"


def say_borrowed(terminal: Terminal, filling: Filling) -> None:
    # Which lines the key edits is itself part of the key.
    labels = dict.fromkeys(map(item_of, filling.borrowed))
    if labels:
        is_hidden = any(answer.is_hidden for answer in filling.fills.values())
        how = "（--reveal で表示）" if is_hidden else ""
        terminal.say(f"解答のない {'、'.join(labels)} は正解を借ります{how}。")


def show_answers(terminal: Terminal, problem: Problem, filling: Filling) -> None:
    """The lines that hold an answer, with the answer highlighted."""
    secret = {label for label, answer in filling.fills.items() if answer.is_hidden and is_line_edit(label)}
    listing, given = problem.filled(filling.fills)
    lines = [line for text in (*given, listing) for line in shown_lines(text)]
    answered = [line for line in lines if any(label and label not in secret for _, label in line.parts)]
    for line in answered:
        terminal.say((f"{line.number:>3} | ", "gutter"), *_highlighted(line))
    if answered:
        terminal.say()


def show_counts(print_line: Callable[..., None], listing: Text, counts: Sequence[LineCount]) -> None:
    by_row = {count.row: count for count in counts}
    width = max(4, len(f"{max((count.executed for count in counts), default=0):,}"))
    print_line((f"{' ' * (width - 4)}実行 {' ' * (width - 2)}真  行", "label"))
    for line in shown_lines(listing):
        count = by_row.pop(line.row, None)
        numbers = (count.executed, count.true) if count else (None, None)
        cells = " ".join(("" if number is None else f"{number:,}").rjust(width) for number in numbers)
        print_line(cells, (f" {line.number:>3} | ", "gutter"), *_highlighted(line))


def _highlighted(line: Line) -> Iterable[Styled]:
    return ((text, "answer" if label and text.strip() else "text") for text, label in line.parts)


def show_difference(terminal: Terminal, difference: Difference, expected_by: str) -> None:
    terminal.say((f"× {difference.subject}が、{expected_by}と違います。", "error"))
    width = max(display_width(expected_by), display_width("実行結果"))
    for label, text in ((expected_by, difference.expected), ("実行結果", difference.actual)):
        terminal.say((f"  {padded(label, width)}: ", "label"), shortened(text))


def show_gaps(terminal: Terminal, problem: Problem, gaps: Gaps) -> None:
    if len(gaps.diagnostics) <= _GAPS_SHOWN_IN_FULL:
        terminal.report(gaps.diagnostics)
    else:
        terminal.say(("エラー: ", "error"), f"実行に必要なものが足りません（{problem.listing.document.name}）\n")
        for line, sentence in gaps.summary:
            terminal.say((f"{line:>4}行目 ", "gutter"), sentence)
        terminal.say()
    if problem.folder:
        advice = f"次の内容を {problem.folder / problem.name}.toml に保存し、… を埋めてください。"
    else:
        advice = "プログラムを 名前.pseudo に、次の内容を 名前.toml に保存し、… を埋めてください。"
    terminal.say(("問題文で与えられているものは、問題ファイルに書きます。\n", "label"), advice, "\n")
    terminal.say(gaps.skeleton)


def clipped(text: str, cells: int) -> str:
    kept = text[:cells]
    while display_width(kept) > cells - (kept != text):
        kept = kept[:-1]
    return text if kept == text else kept + "…"


def wrapped(text: str, cells: int) -> list[str]:
    lines = [""]
    for item in re.split("(?<=, )", text):
        if lines[-1] and display_width(lines[-1] + item) > cells:
            lines.append("")
        lines[-1] += item
    return [line.rstrip() for line in lines]
