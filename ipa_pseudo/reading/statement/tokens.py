"""Reduce a sentence to a skeleton, in which each thing that the listing knows is one capital letter.

V is a value or a blank for one, C a call, N a variable or a part of one, F a function, and L a line. G is a
function that the listing does not have, and x any other Latin word.
"""

import re
from collections.abc import Collection
from typing import NamedTuple

from ...problem.moments import line_name
from ...syntax import nodes as n
from .outline import Outline
from .prose import unveiled
from .values import NUMBER, WORD, closing

_KIND = r"(?:(?:大域|グローバル|局所|ローカル)の?|(?:整数|実数|文字列?|論理|8ビット)型の?|[一二12]次元|仮)*"
_TITLE = re.compile(rf"{_KIND}(?:(関数|手続き?)|変数|配列変数|配列|引数|定数|文字列|整数)?")
_TITLE_OF_VALUE = re.compile(rf'(?<![一-龥ァ-ヺ]){_KIND}(?:整数値?|実数値?|数値|文字列?|配列)(?=[-0-9"{{\[⟦])')
_LATIN = re.compile("[A-Za-z_][A-Za-z0-9_]*")
_VALUE = re.compile(rf'⟦[^⟧]*⟧|"[^"]*"|[0-9]{{1,3}}(?:,0[0-9]{{2}})+|{NUMBER}|(?:{WORD})(?![A-Za-z0-9_一-龥])')
_NUMBERED_LINE = re.compile(
    r"(?:第?([0-9]{1,4})行目|行番号([0-9]{1,4})|第([0-9]{1,4})行|行([0-9]{1,4}))(?![0-9]|の?[0-9]*列)"
)
_OF_LINE = re.compile(
    r"(?:印?(?:の(?:付いた|ついた|ある)|を付けた|が付いた|で示(?:した|す|される)))?"
    r"(?:の?(?:行|箇所|部分))?(?:の(?:処理|文|代入文?|命令|(?:if|while|for)文))?"
)
_KEYWORD_LINE = re.compile(r"(if|while|for|do)(?:文|の行|ループ|(?=の条件))")
_KEYWORDS = {"if": n.If, "while": n.While, "for": n.For, "do": n.DoWhile}
_PART = re.compile(
    r"の(?:要素数|文字数|(?:先頭|末尾)の要素|要素番号(?:が)?([0-9]+)の要素|要素番号([0-9]+)(?=の値)|[0-9]+番目の要素"
    r"|第?([0-9]+)行目?[の,]?第?([0-9]+)列目?(?:の要素)?)"
)
_NUMERALS = "一二三四五六七八九十"
_AFTER_HOLE = re.compile("である|であり|です|とな|にな|回|の順|[がとを](?:返|出力|表示)|[,と]|$")
_GOOD = "(?:最も)?(?:正しい|適切な|適当な)(?:もの|の|値|答え|記述|組合せ|組み合わせ)?"
_FROM_CHOICES = "(?:(?:次|以下|[解回]答群|選択肢|ア[~〜][イ-コ])の?(?:中|うち)?(?:から|で)?,?)*"
_WHICH = "(?:どれ|どの値|いくつ|幾つ|いくら|幾ら|何|なに|どのように|どう)"
# Each way to ask becomes a blank, and so does the place of a box that copying has lost.
_ASKING = (
    ("(?:return|リターン)される", "返される"),
    ("最後まで(?=実行|動か)", ""),
    (f"(?:として|で|について),?{_FROM_CHOICES}{_GOOD}(?=[はを])", ""),
    (f"を,?{_FROM_CHOICES}(?:[一1]つ)?(?:選[べびんぶ]|選択|答え[よなて]|求め[よなて]).*", "は⟦⟧"),
    (
        f"(?<=は),?{_FROM_CHOICES}(?:それぞれ)?{_WHICH}(?:[にと]?な(?:る|ります|っている|っています)|です|でしょう)?か?\\??$",
        "⟦⟧",
    ),
    ("(?:何|幾)(?=回|度|個)|(?:何|いくつ|どの値|どんな値)(?=[がをとに](?:返|出力|表示|な)|のとき|の場合)", "⟦⟧"),
    ("どの(?:ような)?順(?:番|序)?[にで]|どのように(?=出力|表示)", "⟦⟧の順に"),
    (r"(?<=は),?\??$|(?<=[はと]),?(?=である|です$|となる|になる|となり|になり|回[実呼真繰行出表]|の順)", "⟦⟧"),
    (r"(?:(?<=[すぶる]と)|(?<=とき)),?(?=[がとを](?:返|出力|表示))", ",⟦⟧"),
)


class Skeleton(NamedTuple):
    letters: str
    texts: dict[int, str]
    """What each capital stands for, by its position."""


def passed_names(sentences: Collection[str], outline: Outline) -> set[str]:
    """The variables that a statement brings in only to pass them, as in `配列 A が {1, 2} のとき、f(A)`."""
    text = "。".join(sentences)
    calls = re.findall(rf"({_LATIN.pattern})\(([^()]*)\)", text)
    arguments = {each for name, inside in calls if name in outline.functions for each in inside.split(",")}
    return arguments.intersection(re.findall(f"(?:配列|変数|文字列)({_LATIN.pattern})", text))


def skeleton_of(sentence: str, outline: Outline, labels: Collection[str], passed: Collection[str] = ()) -> Skeleton:
    """`labels` are those of the blanks that the choices name, and `passed` the statement's own variables."""
    for pattern, replacement in _ASKING:
        sentence = re.sub(pattern, replacement, sentence)
    sentence = _TITLE_OF_VALUE.sub("", sentence)
    letters, texts, at = "", {}, 0
    names = sorted((each for each in (*outline.variables, *outline.functions) if not each.isascii()), key=len)[::-1]
    while at < len(sentence):
        found = _line(sentence, at, outline) or _named(sentence, at, outline, names, labels, passed)
        found = found or _value(sentence, at)
        letter, text, at = found or (sentence[at], "", at + 1)
        texts[len(letters)] = text
        letters += letter
    return Skeleton(letters, texts)


Token = tuple[str, str, int]
"""The letter, its text, and where the sentence goes on."""


def _line(sentence: str, at: int, outline: Outline) -> Token | None:
    line, end = None, at
    if found := _NUMBERED_LINE.match(sentence, at):
        line, end = line_name(int(found[found.lastindex or 0])), found.end()
    elif found := _KEYWORD_LINE.match(sentence, at):
        lines = outline.lines_of(_KEYWORDS[found[1]])
        line, end = lines[0] if len(lines) == 1 else None, found.end()
    elif sentence[at] == '"' and (end := sentence.find('"', at + 1) + 1):
        line = outline.line_saying(unveiled(sentence[at + 1 : end - 1]))
    else:
        for sign, marked in outline.markers.items():
            for spelling in (f"({sign})", f"⟦{sign}⟧", sign):
                if sentence.startswith(spelling, at) and not _LATIN.match(sentence, at + len(spelling)):
                    is_variable = sign in outline.variables and not sentence.startswith("の行", at + len(spelling))
                    line, end = (line, end) if line or is_variable else (marked, at + len(spelling))
    rest = _OF_LINE.match(sentence, end)
    return ("L", line, rest.end()) if line and rest else None


def _named(
    sentence: str, at: int, outline: Outline, japanese: list[str], labels: Collection[str], passed: Collection[str]
) -> Token | None:
    title = _TITLE.match(sentence, at)
    assert title
    for start in (title.end(), at):
        latin = _LATIN.match(sentence, start)
        if name := (latin[0] if latin else "") or _japanese_name(sentence, start, japanese, start > at):
            break
    else:
        return None
    end = start + len(name)
    after = closing(sentence, end) if sentence.startswith(("(", "["), end) else None
    if name in outline.functions and (after or title[1] or name not in outline.variables):
        return ("C", sentence[start:after], after) if after else ("F", name, end)
    is_unknown = name not in outline.variables and name not in passed
    is_placed = sentence[at - 1 : at] in "はとが," and _AFTER_HOLE.match(sentence, end)
    if start == at and ((name in labels and (is_unknown or is_placed)) or (is_unknown and name in "abcdefgh")):
        return "V", f"⟦{name}⟧", end
    if re.fullmatch(WORD, name):
        return "V", name, end
    if is_unknown:
        return "G" if title[1] or after else "x", name, after or end
    while sentence.startswith("[", end) and (after := closing(sentence, end)):
        end = after
    if part := _PART.match(sentence, end):
        index = ",".join(filter(None, part.groups()))
        return "N", sentence[start:end] + (f"[{index}]" if index else part[0]), part.end()
    return "N", sentence[start:end].removesuffix("[]"), end


def _japanese_name(sentence: str, at: int, names: list[str], has_title: bool) -> str:
    """Not as a part of a longer word."""
    name = next((each for each in names if sentence.startswith(each, at)), "")
    neighbours = ("" if has_title else sentence[at - 1 : at]) + sentence[at + len(name) : at + len(name) + 1]
    is_wording = re.search("(?:戻り|返り|の)値$|した結果$", sentence[: at + len(name)])
    return "" if re.search("[一-龥ァ-ヺ]", neighbours) or is_wording else name


def _value(sentence: str, at: int) -> Token | None:
    char = sentence[at]
    if char in "{[" and (end := closing(sentence, at)):
        return "V", sentence[at:end], end
    if found := _VALUE.match(sentence, at):
        return "V", found[0].replace(",", ""), found.end()
    if char in _NUMERALS and sentence.startswith(("回", "度目", "番目"), at + 1):
        return "V", str(_NUMERALS.index(char) + 1), at + 1
    return ("V", f"⟦{char}⟧", at + 1) if "①" <= char <= "⑨" else None
