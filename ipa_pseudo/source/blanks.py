"""Find the blanks of a listing."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from .names import collect_names
from .scan import Scan, fold, is_word_char
from .text import Span, Text

LABEL = "[A-Za-z][0-9]?|[ァ-ヺあ-ん①-⑳]"
UNLABELLED = "空欄"  # the label of an empty box, in a question that has only one
FIRST_LABELS = ("a", "A", "ア", "①", "1")  # by which such a box may be answered too

_BOX = re.compile(
    rf"""
      \[\ *+(?:空欄\ *+)?({LABEL})\ *+\]
    | \[\ *+空欄\ *+([0-9]*)\ *+\]
    | [【〔]\ *+(?:空欄\ *+)?({LABEL}|[0-9]*)\ *+[】〕]
    | \[\ {{2,}}()\]
    | (?<![ァ-ヺー])([ア-ン])(?![ァ-ヺー\u3099\u309a])
    """,
    re.VERBOSE,
)
_LONE_KANA_GROUP = 5
_KEYWORD_BEFORE = re.compile(r"(?<![A-Za-z0-9_])(?:return|if|elseif|while|for|and|or|not|mod|to|downto|then|else)$")
_WORD_AFTER = re.compile("以[上下]|未満|文字目|番目|乗|個|行|列|又は|増|減")


class Blank(NamedTuple):
    label: str
    span: Span
    is_in_string: bool = False


def find_blanks(text: Text, named: Collection[str] = ()) -> list[Blank]:
    """Every blank, in order. Inside a string, a box is a blank only if its label is in `named`."""
    scan = Scan(text.string)
    blanks = list(_in_code(text, scan.code))
    for string in scan.strings if named else ():
        for found in _BOX.finditer(fold(text.string[string.start : string.end])):
            if found.lastindex != _LONE_KANA_GROUP and _label(found) in named:
                span = text.span(string.start + found.start(), string.start + found.end())
                blanks.append(Blank(_label(found), span, is_in_string=True))
    if {blank.label for blank in blanks} == {UNLABELLED} and UNLABELLED not in named:
        label = next((label for label in FIRST_LABELS if label in named), UNLABELLED)
        blanks = [blank._replace(label=label) for blank in blanks]
    return sorted(blanks, key=lambda blank: blank.span.start)


def _label(found: re.Match[str]) -> str:
    return found[found.lastindex or 0] or UNLABELLED


def _in_code(text: Text, code: str) -> Iterator[Blank]:
    names_ending_in_kana = tuple(name for name in collect_names(code) if not is_word_char(name[-1]))
    position = 0
    while found := _BOX.search(code, position):
        start, end = found.span()
        before, after = code[max(start - 100, 0) : start], code[end : end + 3]
        if found.lastindex == _LONE_KANA_GROUP:
            is_blank = not is_word_char(before[-1:]) and (not is_word_char(after[:1]) or bool(_WORD_AFTER.match(after)))
        else:
            is_index = code[start] == "[" and "空欄" not in found[0] and _ends_operand(before, names_ending_in_kana)
            is_blank = not is_index
        if is_blank:
            yield Blank(_label(found), text.span(start, end))
        position = end if is_blank else start + 1


def _ends_operand(before: str, names_ending_in_kana: tuple[str, ...]) -> bool:
    if before.endswith((")", "]", "}", "】", "〕", '"', *names_ending_in_kana)):
        return True
    return is_word_char(before[-1:]) and not _KEYWORD_BEFORE.search(before)
