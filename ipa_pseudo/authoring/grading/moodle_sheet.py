"""Moodle's response sheet. Its headings only number the questions, and each attempt may draw other ones.

So each cell is placed by its tag: that of the question's text if the sheet has it, or else that of the response.
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...diagnostics import PseudoError
from ...source import fold
from ..allotting import items_on_paper
from ..tags import TAG, Tag, field_name, tag_name, tags_in
from .cells import Cell
from .headings import plain
from .questions import WHOLE, Question
from .sheets import Row
from .tagged import Gathered, Reply, check_tags, gathered, missing

_NUMBERED = re.compile(
    r"(?:(?P<text>問題|question)|(?P<response>[解回]答|response)|正解|right answer) ?(?P<n>\d+)", re.I
)
_GRADE = re.compile(r"(?:評点|grade) ?/ ?\d", re.IGNORECASE)
_UNANSWERED = "-"
_OTHER = Tag("", "")  # of a question that the teacher added in Moodle

_NOT_DRAWN = "この問題は、この受験では出題されていません"
_DRAWN_TWICE = "この問題への解答が、一つの受験に二つ以上あります"
_UNPLACED = "どの問題への解答なのか分かりません。「問題テキスト」を含めてダウンロードすると分かります"
_NO_FIELDS = "解答欄に初めからあった見出しが書き換えられていて、どの空欄への解答なのか分かりません"


class _Slot(NamedTuple):
    """One question of one attempt."""

    tag: Tag | None
    response: Cell


def is_moodle_header(row: Row, sheet: Sequence[Row]) -> bool:
    return bool(_numbered(row, "response")) and (
        any(_GRADE.match(plain(cell.shown)) for cell in row.cells) or has_tags(sheet)
    )


def has_tags(rows: Sequence[Row]) -> bool:
    return any(TAG.search(cell.text) for row in rows for cell in row.cells)


def gather_moodle(sheet: Sequence[Row], questions: Sequence[Question], labels: Sequence[str]) -> Gathered:
    header, *rows = sheet
    texts = _numbered(header, "text") if has_tags(rows) else {}
    responses = _numbered(header, "response")
    attempts = [[_slot(row.at(texts.get(n)), row.at(at)) for n, at in responses.items()] for row in rows]
    tags = {slot.tag for slots in attempts for slot in slots if slot.tag and slot.tag != _OTHER}
    check_tags(tags, questions, labels)
    names = _names_by_column(attempts)
    unplaced = [each for each in questions if tag_name(each.name) not in {tag.name for tag in tags}]
    if unplaced and texts:
        raise missing(unplaced[0], tags)
    if unplaced:
        # A number has no room for a tag. The one column that is left over must be that of the one question left over.
        could_be_untagged = unplaced[0].judge.values or not tags
        if labels or len(unplaced) > 1 or names.count(None) != 1 or not could_be_untagged:
            raise PseudoError.of("service.needs-question-text", names="、".join(each.name for each in unplaced))
        names[names.index(None)] = tag_name(unplaced[0].name)
    for slots in attempts:
        for at, name in enumerate(names):
            if name and not slots[at].tag:
                slots[at] = slots[at]._replace(tag=Tag(name, ""))
    replies = [[_reply(question, slots) for question in questions] for slots in attempts]
    return gathered(sheet, _numbered_columns(header), questions, replies)


def _numbered_columns(header: Row) -> dict[int, re.Match[str]]:
    return {at: found for at, cell in enumerate(header.cells) if (found := _NUMBERED.fullmatch(plain(cell.shown)))}


def _numbered(header: Row, kind: str) -> dict[str, int]:
    """The columns of one kind, by the question's number."""
    return {found["n"]: at for at, found in _numbered_columns(header).items() if found[kind]}


def _slot(text: Cell, response: Cell) -> _Slot:
    response = Cell() if response.text == _UNANSWERED else response
    if text.text not in ("", _UNANSWERED):
        return _Slot(next(iter(tags_in(text.text)), _OTHER), response)
    tags = set(tags_in(response.text))
    return _Slot(tags.pop() if len(tags) == 1 else None, response)


def _names_by_column(attempts: Sequence[Sequence[_Slot]]) -> list[str | None]:
    """None for a column without tags. Empty unless every question keeps to a column of its own."""
    found = [{slot.tag.name for slot in column if slot.tag} for column in zip(*attempts, strict=True)]
    every = [name for names in found for name in names]
    is_fixed = len(set(every)) == len(every) and all(len(names) < 2 for names in found)
    return [min(names, default=None) for names in found] if is_fixed else []


def _reply(question: Question, slots: Sequence[_Slot]) -> Reply:
    own = [(tag.version, response) for tag, response in slots if tag and tag.name == tag_name(question.name)]
    if len(own) > 1:
        return Reply.held(question, own[0][0], "\n".join(response.text for _, response in own), _DRAWN_TWICE)
    if own:
        version, response = own[0]
        cells = _cells(question, response)
        return Reply.held(question, version, response.text, _NO_FIELDS) if cells is None else Reply(version, cells)
    untagged = [response.text for tag, response in slots if not tag]
    if any(untagged):
        return Reply.held(question, "", "\n".join(filter(None, untagged)), _UNPLACED)
    return Reply("", {}) if untagged else Reply.held(question, "", "", _NOT_DRAWN)


def _cells(question: Question, response: Cell) -> Mapping[str, Cell] | None:
    """Takes an essay apart at the fields' names, wherever the line breaks have gone. None if that cannot be done."""
    items = items_on_paper(question.problem)
    text = TAG.sub("", response.text).strip()
    if response.damage or not text:
        return dict.fromkeys(items, response._replace(text=text))
    if question.choices:
        return {WHOLE: Cell(text)}
    fields = {field_name(item): item for item in items}
    marks = list(re.finditer(f"({'|'.join(map(re.escape, fields))}) ?:", fold(text)))
    if not marks and len(items) == 1:
        return {items[0]: Cell(text)}
    if sorted(mark[1] for mark in marks) != sorted(fields) or marks[0].start():
        return None
    ends = [*(mark.start() for mark in marks[1:]), len(text)]
    return {fields[mark[1]]: Cell(text[mark.end() : end].strip()) for mark, end in zip(marks, ends, strict=True)}
