"""Offer the tokens that could start at a position, the longest first.

Japanese has no spaces between words, so the text alone does not settle the tokens. The parser takes the first offer
that it can accept, and a name ends where the program's own declarations say. That is how `商`, `行` and `end`
can be names.
"""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from ..source import Span, Text
from ..source.scan import is_word_char
from .grammar import terminal, terminals_starting_with

BLOCK_WORDS = ("if", "elseif", "else", "endif", "while", "endwhile", "for", "endfor", "function", "endfunction")
_RESERVED = {*BLOCK_WORDS, "endclass", "return", "break", "elsif", "elif", "and", "or", "not"}
_CALLS_WITH_KANA = ("出力する", "表示する", "印字する", "入力する")
_NOUN = re.compile("配列|変数|文字列|関数|手続き?|引数")
_KEYWORD_FIRST = re.compile(
    "(?:return|if|elseif|while|for|function|class|and|or|not|mod)[^ -~]"
    "|(?:クラス|手続き?|関数)[A-Za-z]|要素数[0-9a-zA-Z]+の配列"
)
_ENDS_ANY_NAME = re.compile("以[上下外]|未満|文字目|番目|又は|且つ")
_MAY_FOLLOW_NAME = re.compile(
    "以[上下外]|未満|文字(?![列数型])|番目|又は|且つ|[乗個行列増減倍]|加算|ビット|(?<![ -~])(?:mod|and|or)(?![a-z])"
)
# Where a long statement wraps in the middle of what the grammar takes as one token.
_WRAP_IN_PHRASE = re.compile(
    r"(?:を|順に|先頭から|区切りで),? *\n"
    r"(?= *(?:この順|先頭から|要素番号の|順に|(?:空白|[コカ]ンマ)区切|出力|表示|印字|追加|入れ替|交換|代入))"
    r"|\n(?= *(?:区切り)?で(?:出力|表示|印字))"
)


class Offer(NamedTuple):
    """Ordered so that the best is the greatest. At equal length: a declared name, a keyword, any other name."""

    end: int
    rank: int
    terminal: str


def _is_japanese(char: str) -> bool:
    return char >= "\u3005" and char.isalpha()


class Lexer:
    """`string` is the code without the spaces beside Japanese, so that a phrase matches however it is spaced."""

    def __init__(self, text: Text, code: str, names: Iterable[str], functions: frozenset[str]) -> None:
        self.text = text
        self.functions = functions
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
        self._lengths = sorted({len(name) for name in (*self._names, *_CALLS_WITH_KANA)}, reverse=True)

    def span(self, start: int, end: int) -> Span:
        first = self._offsets[start]
        return Span(self.text, first, self._offsets[end - 1] + 1 if end > start else first)

    def offers(self, position: int, terminals: Iterable[str]) -> list[Offer]:
        offers = []
        possible = terminals_starting_with(self.string[position : position + 1])
        for name in terminals:
            if name == "NAME":
                offers += self._name_at(position)
            elif name in possible:
                pattern, priority = terminal(name)
                found = pattern.match(self.string, position)
                if found and self._is_whole(name, position, found.end()):
                    offers.append(Offer(found.end(), priority if name != "TYPE" else -1, name))
        return sorted(offers, reverse=True)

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
        if name == "NUMBER" or not (is_word_char(string[end - 1]) and end < self._limit(end - 1)):
            return True
        if string[end - 1].isascii():
            return not (string[end].isascii() and (string[end].isalpha() or string[end] == "_"))
        word_start = end
        while word_start > start and is_word_char(string[word_start - 1]):
            word_start -= 1
        return (self._declared_end(word_start) or 0) <= end

    def _declared_end(self, position: int) -> int | None:
        string, limit = self.string, self._limit(position)
        for length in self._lengths:
            end = position + length
            is_known = end <= limit and (
                string[position:end] in self._names or string[position:end] in _CALLS_WITH_KANA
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
