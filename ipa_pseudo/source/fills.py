"""Read a fill-in file: an answer for each blank, and edits to whole lines."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from ..diagnostics import Diagnostic, Place, PseudoError
from .blanks import LABEL, UNLABELLED
from .scan import fold
from .text import Text

DELETION = "削除"
LINE_EDIT = re.compile("([0-9]+)行目(の後|の前)?")

_ANY_LABEL = rf"""
    (?P<open>[\[【〔(]\ *+)?
    (?:(?P<line>[0-9]{{1,7}})\ *+行目?\ *+(?:の\ *+(?P<side>後|前)ろ?)?
      |(?:空欄\ *+)?(?P<label>{DELETION}|{LABEL}|[0-9]{{1,2}}|{UNLABELLED}))
    (?(open)\ *+[\]】〕)])
"""
_LABEL_ALONE = re.compile(rf"\ *+{_ANY_LABEL}\ *+", re.VERBOSE)
_OPENING = re.compile(rf"(?P<indent>\ *+){_ANY_LABEL}(?:\ *+(?P<sign>[=:])|(?(open)|(?=\ |$)))\ *+", re.VERBOSE)
_NUMBERS = r"[0-9]{1,7}(?: *+行目?)?(?: *+(?:[-~〜,と]|から)? *+[0-9]{1,7}+(?: *+行目?)?)*+"
_DELETING = re.compile(
    rf" *+(?P<lines>{_NUMBERS})(?<=[行目]) *+(?:まで)?[をは=:]? *+(?:削除(?:する|します)?|消す)。? *+(?:#.*)?"
)
_COMMENT = re.compile(r" *(?:#|//|※|```|$)")
_CONTINUES_CODE = re.compile(r"[-+*/←<>≦≧≠=∧∨▽%.,\[(をにのとがで]|から|まで|ずつ|かつ|又は|(?:mod|and|or)\b|$")


class Answer(NamedTuple):
    """`label` is a blank's, or `20行目`, `20行目の後`, `20行目の前` or `削除`. A hidden answer is the key's."""

    label: str
    text: Text
    label_place: Place
    is_hidden: bool = False

    @classmethod
    def typed(cls, label: str, string: str, name: str | None = None) -> Answer:
        """An answer from a prompt, a cell or a form."""
        text = Text.typed(name or f"空欄{label}の解答", string.strip())
        return cls(label, text, text.span().place)


Fills = Mapping[str, Answer]


def is_line_edit(label: str) -> bool:
    return label == DELETION or bool(LINE_EDIT.fullmatch(label))


def is_deletion(line: str) -> bool:
    """As in `2,3行目を削除`."""
    return bool(_DELETING.fullmatch(fold(line)))


def hide(fills: Fills) -> dict[str, Answer]:
    """The same answers, shown everywhere as `[ オ ]`."""
    return {label: answer._replace(is_hidden=True) for label, answer in fills.items()}


def parse_label(text: str) -> str | None:
    """The usual spelling of a label (`［ａ］`, `空欄ｳ`, `２０行目`), or None if the text is not one."""
    found = _LABEL_ALONE.fullmatch(fold(text))
    return _label(found) if found else None


def emptied(label: str, name: str | None = None) -> Answer | None:
    """The deletion that `2行目 =` may mean. None for any other kind of label."""
    edit = LINE_EDIT.fullmatch(label)
    return Answer.typed(DELETION, edit[1], name) if edit and not edit[2] else None


def with_answer(fills: Fills, answer: Answer) -> dict[str, Answer]:
    """Deletions add up. Any other answer replaces the one with its label."""
    if answer.label == DELETION and (earlier := fills.get(DELETION)):
        texts = earlier.text.suffixed("\n"), answer.text
        answer = earlier._replace(text=Text([piece for text in texts for piece in text.pieces]))
    return {**fills, answer.label: answer}


def parse_fills(text: Text, *, empty_deletes: bool = False) -> dict[str, Answer]:
    """The answers by label. A label with nothing after it is unanswered; with `empty_deletes`, a line's deletes it."""
    entries: list[tuple[str, Place, list[tuple[int, int]]]] = []
    mistakes: list[Diagnostic] = []
    end = -1
    for line in fold(text.string).split("\n"):
        start, end = end + 1, end + 1 + len(line)
        if _COMMENT.match(line):
            continue
        first, last = start + len(line) - len(line.lstrip()), start + len(line.rstrip())
        opening = _OPENING.match(line)
        if deleting := _DELETING.fullmatch(line):
            numbers = start + deleting.start("lines"), start + deleting.end("lines")
            entries.append((DELETION, text.span(first, last).place, [numbers]))
        elif opening and not (entries and _continues_answer(opening)):
            place = text.span(first, start + len(opening[0].rstrip(" =:"))).place
            entries.append((_label(opening), place, [(start + opening.end(), last)]))
        elif entries and first > start:
            entries[-1][2].append((first, last))
        else:
            mistakes.append(Diagnostic("fill.no-label", text.span(first, last).place))
    answers: dict[str, Answer] = {}
    for label, place, lines in entries:
        lines = [(first, last) for first, last in lines if first < last]
        if lines and label in answers and label != DELETION:
            mistakes.append(Diagnostic("fill.repeated", place, label=label, line=answers[label].label_place.line))
        elif lines:
            answers = with_answer(answers, Answer(label, _joined(text, lines), place))
        elif empty_deletes and (deletion := emptied(label, place.document.name)):
            answers = with_answer(answers, deletion)
    PseudoError.raise_any(mistakes)
    return answers


def _label(found: re.Match[str]) -> str:
    if found["line"]:
        return f"{int(found['line'])}行目" + (f"の{found['side']}" if found["side"] else "")
    return found["label"]


def _continues_answer(opening: re.Match[str]) -> bool:
    """An indented `i ← i ＋ 1` is code, although `i` could be a label."""
    if not opening["indent"] or opening["sign"] or not (opening["label"] or "あ").isascii():
        return False
    if opening["open"]:
        return opening["open"].startswith("(")
    return bool(_CONTINUES_CODE.match(opening.string, opening.end()))


def _joined(text: Text, lines: list[tuple[int, int]]) -> Text:
    pieces = list(text.pieces_between(*lines[0]))
    for first, last in lines[1:]:
        following = list(text.pieces_between(first, last))
        pieces += [following[0].cut(0, 0)._replace(text="\n"), *following]
    return Text(pieces)
