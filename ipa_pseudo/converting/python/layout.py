"""Put the listing's comments beside the lines that they were written for, and lay the file out."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ...diagnostics import Diagnostic, Document
from ...source import Span
from .code import Block, Line

_SIGNS = re.compile(r"^\s*(?://+|／／|[/／][*＊]+|[#＃])|[*＊]+[/／]\s*$")
# Tools take a comment that opens so for an order.
_DIRECTIVE = re.compile(r"(noqa|type:|ruff:|fmt:|isort:|flake8:)", re.IGNORECASE)


def _printable(text: str) -> str:
    return "".join(char if char.isprintable() or char == "\u3000" else " " for char in text).strip()


def _rows(comment: Span) -> Iterator[str]:
    for row in _SIGNS.sub("", comment.text.string[comment.start : comment.end]).splitlines():
        if words := _printable(row):
            yield f"# 「{words}」" if _DIRECTIVE.match(words) else f"# {words}"


def with_comments(block: Block, comments: Iterable[Span]) -> Block:
    """A comment ends the line that it shared, or else stands before the next one."""
    firsts: defaultdict[Document, dict[int, int]] = defaultdict(dict)
    for at, line in enumerate(block):
        if line.home:
            firsts[line.home.document].setdefault(line.home.row, at)
    ordered = {document: sorted(rows) for document, rows in firsts.items()}
    before: defaultdict[int, list[str]] = defaultdict(list)
    block = block.copy()
    for comment in comments:
        home, texts = comment.home, list(_rows(comment))
        rows = ordered.get(home.document, [])
        following = bisect_left(rows, home.row)
        at = firsts[home.document][rows[following]] if following < len(rows) else len(block)
        if at < len(block) and rows[following] == home.row and len(texts) == 1:
            block[at] = block[at]._replace(text=f"{block[at].text}  {texts[0]}")
        else:
            before[at] += texts
    commented = Block()
    for at, line in enumerate(block):
        commented += [*(Line(text, None, line.depth) for text in before[at]), line]
    return commented + [Line(text) for text in before[len(block)]]


def with_unread_lines(block: Block, mistakes: Iterable[Diagnostic]) -> Block:
    """A line that its blank leaves unreadable becomes just `blank(…)`, so its own words are kept beside that."""
    unread = {(each.place.document, each.place.row) for each in mistakes if each.place}
    return [
        line._replace(text=f"{line.text}  # 元の行: {_printable(home.document.rows[home.row])}")
        if (home := line.home) and (home.document, home.row) in unread and "blank(" in line.text
        else line
        for line in block
    ]


def spaced(parts: Sequence[Block], gap: int) -> Block:
    return [line for part in parts if part for line in (*[Line("")] * gap, *part)][gap:]


def text_of(block: Block) -> str:
    return "".join(f"{'    ' * line.depth * bool(line.text)}{line.text}\n" for line in block)
