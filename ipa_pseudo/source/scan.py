"""Tell code from strings and comments, and fold look-alike characters.

This is the one place that decides that `ｘ１` is `x1`. Unicode's NFKC would also turn `N²` into `N2`
and `①` into `1`, and would change string literals, so the table is spelled out.
"""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

KANJI = "\u3005\u3006\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0002ffff"
KATAKANA = "ァ-ヺー"
LETTER = "A-Za-z_α-ωΑ-Ω"
IN_STRING = "\ue000"  # stands for each character of a string literal's content

_LOOK_ALIKES = {
    " ": "\u3000\t",
    "○": "〇◯●⚪",
    "←": "⟵⇐⬅￩",
    "-": "−―‐‑‒–—﹣",
    "*": "×✕✖∗",
    "/": "÷",
    "≦": "≤⩽",
    "≧": "≥⩾",
    ",": "、､",
    "。": "｡",
    "∧": "⋀",
    "∨": "⋁",
    "▽": "⊕⊻∇",
    "「": "｢",
    "」": "｣",
    "◄": "◀◁",
}
_WIDTHS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {
    code: ord(unicodedata.normalize("NFKC", chr(code))) for code in range(0xFF65, 0xFFA0)
}
_FOLDS = _WIDTHS | {ord(char): ord(plain) for plain, chars in _LOOK_ALIKES.items() for char in chars}
_LONG_VOWEL_AS_MINUS = re.compile("(?<![ぁ-ゖァ-ヺー\u3099\u309a])ー+")

_OPENING = re.compile(r"""//|/\*|※|(?<![^\s])#|["“”'‘’「｢」｣]""")
_CLOSERS = {'"': ('"', "”"), "“": ("”", '"', "“"), "”": ("”", '"'), "'": ("'", "’"), "‘": ("’", "'"), "’": ("’", "'")}


def fold(text: str) -> str:
    """One spelling for each character, at the same offsets."""
    return _LONG_VOWEL_AS_MINUS.sub(lambda found: "-" * len(found[0]), text.translate(_FOLDS))


@lru_cache(maxsize=4096)
def is_word_char(char: str) -> bool:
    """A character of a name, hiragana aside."""
    return char == "_" or (char.isalpha() and not "ぁ" <= char <= "ゖ") or "0" <= char <= "9"


class Region(NamedTuple):
    start: int
    end: int


class Scan:
    """`code` is the folded text, the same length, with comments as spaces and strings as `"` + filler + `"`."""

    def __init__(self, text: str) -> None:
        self.strings: list[Region] = []
        self.comments: list[Region] = []
        self.unclosed_strings: list[Region] = []
        self.unclosed_comment: Region | None = None
        self._narrow = text.translate(_WIDTHS)  # not `fold`, which would take ÷÷ for a comment
        self._code = list(fold(text))
        self._open_indexes = 0
        self._found: dict[str, int] = {}
        position = 0
        while found := _OPENING.search(self._narrow, position):
            position = self._read(found[0], found.start())
        self.code = "".join(self._code)

    def _read(self, opening: str, start: int) -> int:
        if opening == "/*":
            end = self._narrow.find("*/", start + 2)
            if end < 0:
                self.unclosed_comment = Region(start, start + 2)
            return self._comment(start, len(self._narrow) if end < 0 else end + 2)
        if opening in ("//", "※", "#"):
            return self._comment(start, self._line_end(start))
        if opening in "」｣":
            if self._open_indexes:
                self._open_indexes -= 1
                self._code[start] = "]"
            return start + 1
        if opening in "「｢" and self._touches_name(start):
            self._open_indexes += 1
            self._code[start] = "["
            return start + 1
        return self._string(start, _CLOSERS.get(opening, ("」", "｣")))

    def _line_end(self, start: int) -> int:
        return self._next("\n", start)

    def _next(self, char: str, start: int) -> int:
        """Where `char` next is, or the end. The scan only moves on, so no stretch is searched twice."""
        if self._found.get(char, -1) < start:
            at = self._narrow.find(char, start)
            self._found[char] = len(self._narrow) if at < 0 else at
        return self._found[char]

    def _touches_name(self, position: int) -> bool:
        before = "".join(self._code[max(position - 6, 0) : position])
        return bool(before) and before != "return" and (before[-1] == "]" or is_word_char(before[-1]))

    def _comment(self, start: int, end: int) -> int:
        self.comments.append(Region(start, end))
        self._code[start:end] = ["\n" if char == "\n" else " " for char in self._narrow[start:end]]
        return end

    def _string(self, start: int, closers: tuple[str, ...]) -> int:
        for closer in closers:
            end = self._next(closer, start + 1) + 1
            if end <= self._line_end(start):
                self.strings.append(Region(start, end))
                self._code[start:end] = '"' + IN_STRING * (end - start - 2) + '"'
                return end
        end = self._line_end(start)
        self.unclosed_strings.append(Region(start, end))
        self._code[start:end] = '"' + IN_STRING * (end - start - 1)
        return end
