"""Turn one row's cells into what the judge takes: a choice, or a text for each blank."""

import re
from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple

from ...diagnostics import PseudoError
from ...judge import spelling
from ...judge.values import UNITS
from ...problem import LINE_EDITS, item_of
from ...problem.claims import Claim
from ...source import Scan, Text, fold, parse_fills
from .cells import Cell
from .headings import plain
from .questions import WHOLE, Question

_CHOICE = re.compile(r"[(\[【]?(\w{1,2}?)(?:[)\]】:.、。 ]+(.*))?")
_QUANTITY = re.compile(rf"(-?[0-9]+(?:\.[0-9]+)?) ?((?:(?:{'|'.join(UNITS)})目?)?)")


class Response(NamedTuple):
    """`unread` gives, by item, why a cell could not be used. Such a cell is not among the `fills`."""

    choice: str | None
    """Its label; or the value, where one is asked for or no choice states it."""
    fills: Mapping[str, str]
    unread: Mapping[str, str]


class _Unreadable(Exception):
    """Its argument is the reason, for the teacher."""


def items_of(question: Question, columns: Mapping[str, int]) -> list[str]:
    """What points are given for. A choice is right or wrong as a whole."""
    if WHOLE in columns:
        return [WHOLE] if question.is_whole else list(question.labels)
    return [label for label in question.labels if label in map(item_of, columns)]


def read_response(question: Question, cells: Mapping[str, Cell]) -> Response:
    choice = None
    fills: dict[str, str] = {}
    unread: dict[str, str] = {}
    for label, cell in cells.items():
        try:
            if cell.damage:
                raise _Unreadable(cell.damage)
            if cell.text and question.judge.values:
                choice = cell.text
            elif cell.text and label == WHOLE and question.choices:
                choice = _choice(question, cell.text)
            elif cell.text:
                fills |= _fills(question, label, cell.text)
        except _Unreadable as reason:
            unread |= dict.fromkeys(items_of(question, {label: 0}), str(reason))
    return Response(choice, {label: text for label, text in fills.items() if item_of(label) not in unread}, unread)


def _fills(question: Question, label: str, text: str) -> dict[str, str]:
    if label == WHOLE and len(question.labels) == 1:
        label = question.labels[0]
    if label in (WHOLE, LINE_EDITS):
        try:
            answers = parse_fills(Text.typed(label, text), empty_deletes=True)
        except PseudoError as error:
            raise _Unreadable(error.diagnostics[0].title) from None
        if strays := [each for each in answers if not question.asks(each)]:
            raise _Unreadable(f"「{strays[0]}」という空欄はありません")
        return {each: answer.text.string for each, answer in answers.items()}
    found = _CHOICE.fullmatch(plain(text))
    if found and found[1] in question.choices and _cannot_be_code(found[1], question):
        chosen = question.choices[_choice(question, text)].fills
        if label not in chosen:
            raise _Unreadable("この空欄の選択肢ではありません")
        return {label: chosen[label].text.string}
    key = question.problem.spec.key.get(label)
    if Scan(text).strings == [(0, len(text))] and key and not Scan(key.text.string).strings:
        raise _Unreadable("解答全体が引用符で囲まれていて、文字列なのか引用なのか分かりません")
    # `ウ: i+1` under the heading ウ. With a Latin label, `a = b` could be the answer itself.
    own_label = None if label.isascii() else re.match(rf"(?:空欄)?{label} *[:=] *(?=\S)", fold(text))
    return {label: text[own_label.end() :] if own_label else text}


def _cannot_be_code(label: str, question: Question) -> bool:
    listing = fold(question.problem.listing.string)
    return not label.isascii() or (label.isalpha() and not re.search(rf"\b{label}\b", listing, re.ASCII))


def _quantities(question: Question) -> dict[str, re.Match[str]]:
    """Each choice's number and unit. Empty unless every choice states a number as a run's result."""
    results = {label: each for label, each in question.choices.items() if isinstance(each, Claim) and not each.is_input}
    stated = {label: found for label, each in results.items() if (found := _QUANTITY.fullmatch(plain(each.text)))}
    return stated if len(stated) == len(question.choices) else {}


def _numbered(question: Question, text: str) -> list[str]:
    typed = _QUANTITY.fullmatch(plain(text))
    return [
        label
        for label, each in _quantities(question).items()
        if typed and Decimal(each[1]) == Decimal(typed[1]) and typed[2] in ("", each[2])
    ]


def _is_another_number(question: Question, text: str) -> bool:
    """One that no choice states. A small one may mean a choice's place instead."""
    typed, stated = _QUANTITY.fullmatch(plain(text)), _quantities(question)
    if not (typed and stated):
        return False
    is_place = not typed[2] and 1 <= Decimal(typed[1]) <= len(stated)
    return not is_place and all(Decimal(each[1]) != Decimal(typed[1]) for each in stated.values())


def _choice(question: Question, text: str) -> str:
    """From `ウ`, `う`, `ウ: its text`, its text alone, or the number that it states."""

    def worded(words: str) -> list[str]:
        return [label for label, choice in question.choices.items() if spelling(choice.text) == spelling(words)]

    found = _CHOICE.fullmatch(plain(text))
    if found and found[1] in question.choices:
        rest = found[2] or ""
        if all(part in question.choices for part in re.split("[ ,、]+", rest)) and not rest.isascii():
            raise _Unreadable("選択肢が二つ以上書かれています")
        if (others := worded(rest)) and found[1] not in others:
            raise _Unreadable("選択肢の記号と内容が食い違っています")
        return found[1]
    if len(matches := worded(text) or _numbered(question, text)) == 1:
        return matches[0]
    if re.fullmatch("[あ-ん]", text):
        with suppress(PseudoError):
            return question.problem.choice_label(text)
    if _is_another_number(question, text):
        return text
    raise _Unreadable(f"選択肢（{'、'.join(question.choices)}）のどれなのか分かりません")
