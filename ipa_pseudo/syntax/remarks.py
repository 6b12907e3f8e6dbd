"""Read what the margins say: markers such as α, and comments that stand for code."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from ..diagnostics import Diagnostic
from ..source import Scan, Span, Text, fold
from .clauses import Clause
from .lexer import BLOCK_WORDS

_LABEL = "[α-ω①-⑳★☆]|[A-Z][0-9]+"
_IN_COMMENT = re.compile(rf"[/*※#←◄ ]*\(?({_LABEL})\)?(?:[ *]*/?$|[ :])")
_AFTER_ARROW = re.compile(rf"(?:(←|<-)|◄[-─ ]*+) *+(?:\( *({_LABEL}) *\)|([α-ω①-⑳])) *$", re.MULTILINE)
_AFTER_DOTS = re.compile(
    rf"(?<![…‥・])(?:[…‥]++|・{{2,}}+) *+(?:\( *({_LABEL}|[0-9]+) *\)|({_LABEL})) *$", re.MULTILINE
)
_AWAITS_VALUE = re.compile(r"(?:^|[:,]) *([^\Wを]+)(?:\[.*\]|\.\w+)* *$")
# The number of an underlined part stands before its words or after its line. Where a value is due, it is a blank.
_UNDERLINE = re.compile(
    r"(?:下線)?([①-⑳])(?=[^\Wぁ-ん①-⑳])(?!以[上下]|未満|番目|文字目|[個行列乗倍]|mod)"
    r"|^ *([①-⑳])(?= +(?:[^\Wぁ-ん①-⑳][^\n]*(?:←|\(|する)|return|break|e(?:lse|nd)))"
    r"|(?<=[\w)\]}\"])(?<!return) *+([①-⑳])(?= *$)",
    re.MULTILINE,
)
_MAY_MARK = re.compile(r"[α-ω①-⑳…‥・]|\( *(?:[★☆]|[A-Z][0-9]+) *\)")  # in every match of the patterns above
_STANDS_FOR_CODE = re.compile(
    r"ここに.{0,12}(?:入[るりれ]|書|記述|追加)|^\W*(?:以下|途中|処理は?)?(?:省略|中略|略)\W*$"
)
_LIKE_A_DIVISOR = re.compile(r"// ?[1-9][0-9]* *\)* *")


def take_markers(text: Text, scan: Scan) -> tuple[str, dict[int, str]]:
    """The code without its `←(α)` and `… ①` markers, and every marker by its offset."""
    markers = {}
    for start, end in scan.comments:
        if found := _IN_COMMENT.match(fold(text.string[start:end])):
            markers[start] = found[1]
    if not _MAY_MARK.search(scan.code):
        return scan.code, markers

    def remove(arrow: re.Match[str]) -> str:
        before = scan.code[max(arrow.start() - 200, 0) : arrow.start()].rpartition("\n")[2]
        target = _AWAITS_VALUE.search(before)
        if arrow[1] and target and target[1] not in (*BLOCK_WORDS, "do", "return", "break"):
            return arrow[0]
        markers[arrow.start()] = arrow[2] or arrow[3]
        return " " * len(arrow[0])

    markers |= {dots.start(): dots[1] or dots[2] for dots in _AFTER_DOTS.finditer(scan.code)}
    code = _AFTER_DOTS.sub(lambda dots: " " * len(dots[0]), _AFTER_ARROW.sub(remove, scan.code))

    def remove_underline(number: re.Match[str]) -> str:
        markers[number.start(number.lastindex or 0)] = number[number.lastindex or 0]
        return " " * len(number[0])

    return _UNDERLINE.sub(remove_underline, code), markers


def attach(markers: dict[int, str], clauses: Sequence[Clause], code: str) -> dict[Span, str]:
    """A marker belongs to the first clause on its line."""
    ends = [clause.span.end for clause in clauses]
    attached = {}
    for offset, marker in markers.items():
        first = bisect_right(ends, code.rfind("\n", 0, offset) + 1)
        if first < len(clauses) and "\n" not in code[offset : clauses[first].span.start]:
            attached[clauses[first].span] = marker
    return attached


def says_nothing_is_done(comment: Span) -> bool:
    return bool(re.search("何も(しない|せず|行わない)|なにもしない|処理(は)?(なし|無し)", comment.shown))


def suspect_comments(comments: Sequence[Span], code: str) -> Iterator[Diagnostic]:
    """Those that may have been meant as code, or that stand where code is missing."""
    for comment in comments:
        text, start, end = comment
        before, words = code[max(start - 100, 0) : start].rpartition("\n")[2], fold(text.string[start:end])
        if _LIKE_A_DIVISOR.fullmatch(words) and re.search(r"←.*[A-Za-z)\]] *$", before):
            yield Diagnostic("syntax.double-slash", comment.place)
        elif not before.strip() and _STANDS_FOR_CODE.search(words):
            yield Diagnostic("syntax.missing-code", comment.place)
