"""The lines that open, divide and close blocks, before they are nested."""

from typing import NamedTuple

from ..source import Span
from . import nodes as n

MAX_BLOCKS = 100
MAX_LOOPS = 18  # CPython refuses about 20


class Clause(NamedTuple):
    """`word` is the keyword (`if`, `endfor`, `○`, `■`, …), "" for a plain statement, or "?" for an unreadable line.

    An opening clause carries its node with an empty body.
    """

    word: str
    span: Span
    node: n.Node | None = None

    @property
    def indent(self) -> int:
        return indent_of(self.span)


def indent_of(span: Span) -> int:
    string, start = span.text.string, span.start
    line = string[string.rfind("\n", 0, start) + 1 : start]
    margin = line[: len(line) - len(line.lstrip())]
    return len(margin.replace("\u3000", "  ").expandtabs(4))


CLOSERS = {
    "if": "endif",
    "while": "endwhile",
    "for": "endfor",
    "do": "while",
    "function": "endfunction",
    "class": "endclass",
}
HEADERS = ("function", "○", "class")
