"""A response sheet of an exported quiz, where one question's answers may lie in several columns.

They are gathered into new columns at the right, so that every other column keeps its letter.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from ...diagnostics import PseudoError
from ..allotting import items_on_paper
from ..tags import Tag, field_name, tag_name
from .cells import Cell
from .questions import Question
from .sheets import Row


class Reply(NamedTuple):
    """What one row holds for one question."""

    version: str
    cells: Mapping[str, Cell]
    """By item. One that is left out is unanswered."""

    @classmethod
    def held(cls, question: Question, version: str, text: str, reason: str) -> "Reply":
        return cls(version, dict.fromkeys(items_on_paper(question.problem), Cell(text, reason)))


class Gathered(NamedTuple):
    rows: list[Row]
    """The first is the header."""
    answers: list[dict[str, int]]
    versions: list[int]


def check_tags(tags: Collection[Tag], questions: Sequence[Question], labels: Sequence[str]) -> None:
    """Raises if the sheet has other versions than the quiz."""
    names = {tag_name(question.name) for question in questions}
    versions = {tag.version for tag in tags if tag.name in names}
    if not labels and any(versions):
        raise PseudoError.of("service.no-record")
    if labels and not versions <= set(labels):
        raise PseudoError.of("service.other-export", labels="、".join(labels))


def missing(question: Question, tags: Iterable[Tag]) -> PseudoError:
    names = "、".join(sorted({tag.name for tag in tags}))
    return PseudoError.of("service.missing-question", name=question.name, names=names)


def gathered(
    sheet: Sequence[Row], sources: Collection[int], questions: Sequence[Question], replies: Sequence[Sequence[Reply]]
) -> Gathered:
    """`replies` are by row and question. The `sources` are emptied, or they would be taken for a student's details."""
    header, *rows = sheet
    width = len(header.cells)
    headings: list[Cell] = []
    answers, versions = [], []
    for question in questions:
        items = items_on_paper(question.problem)
        versions.append(width + len(headings))
        answers.append({item: versions[-1] + at for at, item in enumerate(items, 1)})
        headings += [Cell(f"{question.name} {name}") for name in ("版", *map(field_name, items))]

    def widened(row: Row, added: Sequence[Cell]) -> Row:
        kept = [Cell() if column in sources else row.at(column) for column in range(width)]
        return Row(row.number, [*kept, *added, *row.cells[width:]])

    def cells_of(own: Sequence[Reply]) -> Iterable[Cell]:
        for reply, columns in zip(own, answers, strict=True):
            yield Cell(reply.version)
            yield from (reply.cells.get(item, Cell()) for item in columns)

    body = [widened(row, list(cells_of(own))) for row, own in zip(rows, replies, strict=True)]
    return Gathered([widened(header, headings), *body], answers, versions)
