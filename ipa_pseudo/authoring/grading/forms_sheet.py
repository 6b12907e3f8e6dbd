"""The responses to an exported Google Form. Each version has its own columns, and their headings carry tags."""

import re
from collections.abc import Mapping, Sequence

from ...diagnostics import PseudoError
from ..allotting import items_on_paper
from ..tags import TAG, field_name, tag_name, tags_in
from .header import Header
from .headings import is_about_version, is_beside_an_answer
from .questions import Question
from .sheets import Row
from .tagged import Gathered, Reply, check_tags, gathered, missing
from .versions import version_named

_Columns = Mapping[str, Mapping[str, int]]
"""One question's, by version and item."""

_HEADING = re.compile(rf"問\d+\s+\S+\s+{TAG.pattern}")
_SEVERAL_VERSIONS = "二つ以上の版に解答していて、どれを採点するのか決まりません"


def is_forms_header(row: Row) -> bool:
    return any(_HEADING.fullmatch(cell.text) for cell in row.cells)


def gather_forms(sheet: Sequence[Row], questions: Sequence[Question], labels: Sequence[str]) -> Gathered:
    header = Header.of(sheet[0])
    tags = {column: found[0] for column, text in enumerate(header.texts) if (found := tags_in(text))}
    check_tags(tags.values(), questions, labels)
    places: dict[tuple[str, str, str], list[int]] = {}
    for column, tag in tags.items():
        words = TAG.split(header.texts[column])[0].split()
        if words and not is_beside_an_answer(header.texts[column]):
            places.setdefault((*tag, words[-1]), []).append(column)

    def column_of(question: Question, version: str, item: str) -> int:
        found = places.get((tag_name(question.name), version, field_name(item)))
        if not found:
            raise missing(question, tags.values())
        if len(found) > 1:
            raise PseudoError.of("service.two-columns", columns=header.describe(*found))
        return found[0]

    columns = [
        {
            version: {item: column_of(question, version, item) for item in items_on_paper(question.problem)}
            for version in labels or [""]
        }
        for question in questions
    ]
    chosen = [column for column, text in enumerate(header.texts) if is_about_version(text)]

    def version_in(row: Row) -> str:
        typed = row.at(min(chosen, default=None)).text
        return typed if (at := version_named(typed, labels)) is None else labels[at]

    replies = [_replies(row, version_in(row), questions, columns) for row in sheet[1:]]
    return gathered(sheet, {*tags, *chosen}, questions, replies)


def _replies(row: Row, chosen: str, questions: Sequence[Question], columns: Sequence[_Columns]) -> list[Reply]:
    """Where the answers stand says which version was answered. Somebody who went back may have answered two."""
    answered = {
        version for own in columns for version, items in own.items() if any(row.at(at).text for at in items.values())
    }
    if len(answered) > 1 and chosen not in answered:
        return [
            Reply.held(question, "", _every_answer(row, own), _SEVERAL_VERSIONS)
            for question, own in zip(questions, columns, strict=True)
        ]
    version = answered.pop() if len(answered) == 1 else chosen
    return [Reply(version, {item: row.at(at) for item, at in own.get(version, {}).items()}) for own in columns]


def _every_answer(row: Row, columns: _Columns) -> str:
    cells = ((version, row.at(at)) for version, items in columns.items() for at in items.values())
    return "\n".join(f"{version}版: {cell.text}" for version, cell in cells if cell.text)
