"""Find a list of choices by its labels, however they are laid out."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..source import fold

SCHEMES = (
    "アイウエオカキクケコサシスセソタチツテト",
    "ABCDEFGHIJ",
    "①②③④⑤⑥⑦⑧⑨⑩",
    "123456789",
    "abcdefghij",
)
_MOST_LISTS = 12
_NUMBERING = r"(?:[0-9]{1,2}[.)] *|[・○◯□☐*|-] *)?"  # a list's own mark, before the label


class Mark(NamedTuple):
    """A label in the text: from the start of its punctuation to the start of its choice."""

    start: int
    end: int
    label: str
    rank: int  # 2 at the start of a line, 1 after a wide gap, 0 after one space


def label_runs(text: str) -> Iterator[list[Mark]]:
    """Each way of reading labels from the first onward, in the order of the text. The first opens a line."""
    # Folding would turn a tab into one space, and lose the room that it makes.
    folded = re.sub(r"(?<=[0-9a-j]) ", lambda gap: " " if text[gap.start()] == " " else "\t", fold(text))
    for scheme in SCHEMES:
        marks = {label: list(_marks(text, folded, label)) for label in scheme}
        firsts = [mark for mark in marks[scheme[0]] if mark.rank == 2][:_MOST_LISTS]
        for first, limit in zip(firsts, [*(mark.start for mark in firsts[1:]), len(text)], strict=False):
            if len(run := _run(first, limit, [marks[label] for label in scheme[1:]], text)) > 1:
                yield sorted(run)


def likelihood(run: Sequence[Mark]) -> tuple[bool, int, bool]:
    """Digits also number a table's rows and a procedure's steps, and small letters name blanks."""
    return len(run) > 2 and run[0].label not in "1a", len(run), not run[0].label.isascii()


def _run(first: Mark, limit: int, later: Sequence[list[Mark]], text: str) -> list[Mark]:
    run = [first]
    for marks in later:
        reach = _line_start(text, max(run).start, lines_on=14)
        # In columns, a label may stand before the one that it follows.
        near = [
            mark
            for mark in marks
            if first.start < mark.start < min(limit, reach) and (mark.rank or mark.start > run[-1].end)
        ]
        if not near:
            break
        best = max(near, key=lambda mark: (mark.rank > 0, -mark.start))
        if best.rank == 0 and "\n" in text[run[-1].start : best.start].strip():
            break
        run.append(best)
    return run


def _line_start(text: str, position: int, *, lines_on: int) -> int:
    for _ in range(lines_on):
        position = text.find("\n", position) + 1 or len(text)
    return position


def _marks(text: str, folded: str, label: str) -> Iterator[Mark]:
    """A digit or a letter is a label only with punctuation or room after it. Kana need only end there."""
    closed = rf"[(\[【]{label}[)\]】]|{label}[.):]"
    if label.isascii():
        one_space = "" if label.islower() else "| +(?![←=+*/<>≦≧≠をがのにとは]|- )"
        alone = rf"{label}(?= *$|  |\t| \|{one_space})"
    else:
        alone = f"{label}(?![ァ-ヺー])"
    for found in re.finditer(
        rf"(?:^(?P<margin> *{_NUMBERING})|(?<=[ \t]))(?:(?P<closed>{closed})|{alone})", folded, re.MULTILINE
    ):
        gap = re.search(r"\s*$", text[max(found.start() - 3, 0) : found.start()])
        is_wide = bool(gap and (len(gap[0]) > 1 or gap[0] != " "))
        rank = 2 if found["margin"] is not None else int(is_wide)
        if rank or found["closed"] or not label.isascii():
            yield Mark(found.start(), found.end(), label, rank)
