"""Offer the tokens that could start at a position, the longest first.

Japanese has no spaces between words, so the text alone does not settle the tokens. The parser takes the first offer
that it can accept, and a name ends where the program's own declarations say. That is how `商`, `行` and `end`
can be names.
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ..source import Span, Text
from ..source.scan import is_word_char
from .grammar import compiled, tables, terminals_opening_with
from .wordings import FAMILIES, Word, Wording

BLOCK_WORDS = ("if", "elseif", "else", "endif", "while", "endwhile", "for", "endfor", "function", "endfunction")
_RESERVED = {*BLOCK_WORDS, "endclass", "return", "break", "elsif", "elif", "and", "or", "not"}
_CALLS_WITH_KANA = ("出力する", "表示する", "印字する", "入力する", "切捨て", "切り捨て", "切上げ", "切り上げ")
_NOUN = re.compile("配列|変数|文字列|関数|手続き?|引数|スタック|キュー")
_KEYWORD_FIRST = re.compile(
    "(?:return|if|elseif|while|for|function|class|and|or|not|mod)[^ -~]"
    "|(?:クラス|手続き?|関数)[A-Za-z]|要素数[0-9a-zA-Z]+の配列"
)
_ENDS_ANY_NAME = re.compile("以[上下外]|未満|文字目|番目|又は|且つ")
_MAY_FOLLOW_NAME = re.compile(
    "以[上下外内前後降]|未満|文字(?![列数型])|番目|又は|且つ|[乗個行列増減倍]|加算|ビット"
    "|(?<![ -~])(?:mod|and|or)(?![a-z])"
)
_OKURIGANA = "(?<=[一-鿿])(?![のがをにとはでへも]|から|まで|より|する)[ぁ-ん]"
# Where a long statement wraps in the middle of what the grammar takes as one token.
_WRAP_IN_PHRASE = re.compile(
    r"(?:を|順に|先頭から|区切りで),? *\n"
    r"(?= *(?:この順|先頭から|要素番号の|順に|(?:空白|[コカ]ンマ)区切|出力|表示|印字|追加|入れ替|交換|代入))"
    r"|\n(?= *(?:区切り)?で(?:出力|表示|印字))"
)


class Token(str):
    """Its text, and where it starts in the lexer's string."""

    start: int


class Offer(NamedTuple):
    """The best has the greatest `order`. At equal length: a declared name, a keyword, any other name."""

    end: int
    rank: int
    terminal: str
    wording: tuple[Wording[object], re.Match[str]] | None = None

    @property
    def order(self) -> tuple[int, int, str]:
        return self.end, self.rank, self.terminal


def _is_japanese(char: str) -> bool:
    return char >= "\u3005" and char.isalpha()


_Candidate = tuple[str, int, re.Pattern[str], Wording[object] | None]


@lru_cache(maxsize=8192)
def _candidates(state: int, pair: str) -> tuple[bool, list[_Candidate]]:
    """Whether the parser's state takes a name, and the terminals that it takes which can start with `pair`."""
    wanted = tables().actions[state]
    return "NAME" in wanted, [
        (name, -1 if name == "TYPE" else priority, compiled(pattern), None if row is None else FAMILIES[name][row])
        for name, row, pattern, priority, _, _ in terminals_opening_with(pair)
        if name in wanted
    ]


class Lexer:
    """`string` is the code without the spaces beside Japanese, so that a phrase matches however it is spaced."""

    def __init__(self, text: Text, code: str, names: Iterable[str]) -> None:
        self.text = text
        self.code = code
        self._offsets: list[int] = []
        self._gaps: list[int] = []  # where a space was dropped: no name runs across one
        chars: list[str] = []
        code = _WRAP_IN_PHRASE.sub(lambda wrap: wrap[0].replace("\n", " "), code)
        for found in re.finditer("[^ ]+", code):
            word = found[0]
            if chars and chars[-1] != "\n" and word[0] != "\n":
                if _is_japanese(chars[-1]) or _is_japanese(word[0]):
                    self._gaps.append(len(chars))
                else:
                    chars.append(" ")
                    self._offsets.append(found.start() - 1)
            if "\u3099" not in word and "\u309a" not in word:
                chars += word
                self._offsets += range(*found.span())
                continue
            for offset, char in enumerate(word, found.start()):
                if char in "\u3099\u309a" and chars:  # the voicing mark of a half-width kana
                    chars[-1] = unicodedata.normalize("NFC", chars[-1] + char)[0]
                else:
                    chars.append(char)
                    self._offsets.append(offset)
        self.string = "".join(chars)
        self._offsets.append(len(code))
        self._gaps.append(len(chars) + 1)
        self._names = {name for name in names if name not in _RESERVED}
        self._lengths: dict[str, list[int]] = {}  # by a name's first character, the longest first
        for length, char in sorted({(len(name), name[:1]) for name in (*self._names, *_CALLS_WITH_KANA)}, reverse=True):
            self._lengths.setdefault(char, []).append(length)

    def span(self, start: int, end: int) -> Span:
        first = self._offsets[start]
        return Span(self.text, first, self._offsets[end - 1] + 1 if end > start else first)

    def offers(self, position: int, state: int) -> list[Offer]:
        string = self.string
        char = string[position : position + 1]
        takes_name, candidates = _candidates(state, string[position : position + 2])
        offers = self._name_at(position) if takes_name and (char in self._lengths or is_word_char(char)) else []
        for name, rank, pattern, row in candidates:
            if (found := pattern.match(string, position)) and self._is_whole(name, position, found.end()):
                offers.append(Offer(found.end(), rank, name, row and (row, found)))
        if len(offers) > 1:
            offers.sort(key=lambda offer: offer.order, reverse=True)
        return offers

    def word(self, row: Wording[object], found: re.Match[str]) -> Word[object]:
        groups = found.groupdict()
        return Word(row, self.span(*found.span()), bool(groups.get("negated")), groups.get("detail"))

    def word_start(self, position: int) -> int:
        """Where the name or number that holds `position` begins."""
        limit = self._gaps[at - 1] if (at := bisect_right(self._gaps, position)) else 0
        position -= position > limit and bool(compiled(_OKURIGANA).match(self.string, position))
        while position > limit and all(map(is_word_char, self.string[position - 1 : position + 1])):
            position -= 1
        return position

    def word_end(self, position: int) -> int:
        limit = self._limit(position)
        while position < limit and is_word_char(self.string[position]):
            position += 1
        return position

    def _limit(self, position: int) -> int:
        return min(self._gaps[bisect_right(self._gaps, position)], len(self.string))

    def _is_whole(self, name: str, start: int, end: int) -> bool:
        """False for `or` in `order`, and for `の値` in `の値段` if 値段 is a name."""
        string = self.string
        if name == "_OF_MEMBER":
            return string[end : end + 1].encode().isalpha() or self._declared_end(end) is not None
        if name in ("NUMBER", "GROUPED_NUMBER") or not (is_word_char(string[end - 1]) and end < self._limit(end - 1)):
            return True
        if string[end - 1].isascii():
            return not (string[end].isascii() and (string[end].isalpha() or string[end] == "_"))
        word_start = end
        while word_start > start and is_word_char(string[word_start - 1]):
            word_start -= 1
        return (self._declared_end(word_start) or 0) <= end

    def _declared_end(self, position: int) -> int | None:
        string, limit = self.string, self._limit(position)
        for length in self._lengths.get(string[position : position + 1], ()):
            end = position + length
            word = string[position:end]
            is_known = end <= limit and (
                word in self._names or (word in _CALLS_WITH_KANA and string[end : end + 1] == "(")
            )
            if is_known and (end == limit or not is_word_char(string[end]) or _MAY_FOLLOW_NAME.match(string, end)):
                return end
        return None

    def _name_at(self, position: int) -> list[Offer]:
        if end := self._declared_end(position):
            return [Offer(end, 9, "NAME")]
        string, end = self.string, self.word_end(position)
        if end == position or string[position].isdigit() or _KEYWORD_FIRST.match(string, position):
            return []
        if (noun := _NOUN.match(string, position)) and noun.end() < end == self._declared_end(noun.end()):
            return []  # `配列data` is the declared name `data`
        for cut in range(position + 1, end):
            if (_MAY_FOLLOW_NAME if string[cut - 1].isascii() else _ENDS_ANY_NAME).match(string, cut):
                end = cut
                break
        return [] if string[position:end] in _RESERVED else [Offer(end, -2, "NAME")]
