"""Tell code from prose, by asking the parser."""

import re
from collections.abc import Iterable
from functools import cache

from ..source import Scan, Text, fold
from ..syntax import clauses_in, vocabulary_of

# What a blank may look like once it has been copied.
SYMBOL = r"[□■▢☐]+(?<!^■)|_{2,}|[☆★△▲◇◆?]+"
_BOX = re.compile(rf"{SYMBOL}|[【〔][^【】〔〕]{{0,6}}[】〕]|\[ +\w? +\]|(?<![ァ-ヺー])[ア-ン](?![ァ-ヺー])|[①-⑳]")
LINE_NUMBER = re.compile(r"\s*[0-9]{1,3}(?:\s*[:|│]|\.(?![0-9])|\s(?=\s*[^\s0-9をとのがで個回,]))")
_SHAPED_LIKE_CODE = re.compile(
    r"(?:if|else ?if|while|for) ?\(|(?:return|function|end\w*|else|do)\b|[^。]*←"
    r"|(?:大域|[^ ,。]{1,12}型(?:の.{0,4}配列)*) ?:|○[^。]*\("
)
_OPENS = re.compile(r"(?:if|while|for|function|do|class)(?![A-Za-z0-9_])")
_CLOSES = re.compile(r"end ?(?:if|while|for|function|class)")


class CodeReader:
    """Knows the names of one text, without which Japanese cannot be cut into words."""

    def __init__(self, lines: Iterable[str]) -> None:
        self._vocabulary = vocabulary_of([Text.typed("", "\n".join(filter(has_code_shape, lines)))])
        self.clauses = cache(self._clauses)

    def _clauses(self, code: str) -> int | None:
        """How many clauses the text is, or None if it is not code."""
        return clauses_in(Text.typed("", code), self._vocabulary) if len(code) < 2000 else None

    def reads(self, code: str) -> bool:
        return self.clauses(code) is not None

    def reads_with_blanks(self, line: str) -> bool:
        """With a value in place of whatever looks like a blank."""
        line = without_number(line)
        return self.reads(line) or bool(_BOX.search(fold(line)) and self.reads(_BOX.sub(" _ ", fold(line))))


def without_number(line: str) -> str:
    found = LINE_NUMBER.match(fold(line))
    return line[found.end() :] if found else line


def has_code_shape(line: str) -> bool:
    """True also of a line that a blank or a slip keeps from being read."""
    return bool(_SHAPED_LIKE_CODE.match(Scan(without_number(line)).code.strip()))


def open_blocks(lines: Iterable[str]) -> int:
    """Roughly: a `do` and its `while` cancel out."""
    words = [Scan(without_number(line)).code.strip() for line in lines]
    loops = sum(word == "do" for word in words)
    return sum(bool(_OPENS.match(word)) - bool(_CLOSES.match(word)) for word in words) - 2 * loops
