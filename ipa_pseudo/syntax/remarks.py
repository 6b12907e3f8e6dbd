"""Read what the margins say: markers such as α, and comments that give the index base."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from ..source import Scan, Span, Text, fold
from .clauses import Clause
from .lexer import BLOCK_WORDS

_LABEL = "[α-ω①-⑳]|[A-Z][0-9]+"
_IN_COMMENT = re.compile(rf"[/*※#←◄ ]*\(?({_LABEL})\)?(?:[ *]*/?$|[ :])")
_AFTER_ARROW = re.compile(rf"(?:(←|<-)|◄[-─ ]*+) *+(?:\( *({_LABEL}) *\)|([α-ω①-⑳])) *$", re.MULTILINE)
_AFTER_DOTS = re.compile(
    rf"(?<![…‥・])(?:[…‥]++|・{{2,}}+) *+(?:\( *({_LABEL}|[0-9]+) *\)|({_LABEL})) *$", re.MULTILINE
)
_AWAITS_VALUE = re.compile(r"(?:^|[:,]) *([^\Wを]+)(?:\[.*\]|\.\w+)* *$")
_INDEX_BASE = re.compile(
    r"(?:要素番号|添え?字|インデックス) *(?:は|が|を),? *([01]) *(?:から *(?:始ま|はじま|開始)|始まり)(?!らな)"
)
_LIKE_A_DIVISOR = re.compile(r"// ?[1-9][0-9]* *\)* *")


def take_markers(text: Text, scan: Scan) -> tuple[str, dict[int, str]]:
    """The code without its `←(α)` and `… ①` markers, and every marker by its offset."""
    markers = {}
    for start, end in scan.comments:
        if found := _IN_COMMENT.match(fold(text.string[start:end])):
            markers[start] = found[1]

    def remove(arrow: re.Match[str]) -> str:
        before = scan.code[max(arrow.start() - 200, 0) : arrow.start()].rpartition("\n")[2]
        target = _AWAITS_VALUE.search(before)
        if arrow[1] and target and target[1] not in (*BLOCK_WORDS, "do", "return", "break"):
            return arrow[0]
        markers[arrow.start()] = arrow[2] or arrow[3]
        return " " * len(arrow[0])

    markers |= {dots.start(): dots[1] or dots[2] for dots in _AFTER_DOTS.finditer(scan.code)}
    return _AFTER_DOTS.sub(lambda dots: " " * len(dots[0]), _AFTER_ARROW.sub(remove, scan.code)), markers


def attach(markers: dict[int, str], clauses: Sequence[Clause], code: str) -> dict[Span, str]:
    """A marker belongs to the first clause on its line."""
    ends = [clause.span.end for clause in clauses]
    attached = {}
    for offset, marker in markers.items():
        first = bisect_right(ends, code.rfind("\n", 0, offset) + 1)
        if first < len(clauses) and "\n" not in code[offset : clauses[first].span.start]:
            attached[clauses[first].span] = marker
    return attached


def index_bases(text: Text, scan: Scan) -> dict[int, Span]:
    return {
        int(found[1]): text.span(start + found.start(), start + found.end())
        for start, end in scan.comments
        for found in _INDEX_BASE.finditer(fold(text.string[start:end]))
    }


def suspect_slashes(text: Text, scan: Scan) -> Iterator[Span]:
    for start, end in scan.comments:
        touches_value = re.search(r"←.*[A-Za-z)\]] *$", scan.code[max(start - 100, 0) : start].rpartition("\n")[2])
        if touches_value and _LIKE_A_DIVISOR.fullmatch(fold(text.string[start:end])):
            yield text.span(start, end)
