"""The columns that a sheet was read by, and those that the teacher chose instead."""

from collections.abc import Sequence

from ...authoring.grading import Hints
from ...authoring.grading.columns import Layout
from ...authoring.grading.header import Header, letter
from ...authoring.grading.headings import plain
from ...authoring.grading.questions import Question, item_key, item_title
from ...authoring.grading.sheets import Row, Table
from ...authoring.quiz import Quiz
from ..replies import Object
from ..requests import Request

_ID, _VERSION = "id", "version"  # an item's key has a colon
_TOP_ROWS = 50
_SHOWN_CHARACTERS = 40


def hints_of(request: Request) -> Hints:
    chosen = {key: column for key, column in request.texts("columns").items() if column}
    id_column, version_column = chosen.pop(_ID, None), chosen.pop(_VERSION, None)
    return Hints(id_column, list(chosen.items()), version_column)


def columns_json(
    quiz: Quiz, questions: Sequence[Question], worksheets: Sequence[str], tables: Sequence[Table], read: Layout | None
) -> Object:
    header = read.header if read else _widest_row(tables)
    names = _names(header)
    found: dict[str, int | None] = {}
    titles = {_ID: "学生を見分ける列"} | ({_VERSION: "版の列"} if quiz.labels else {})
    items = list(quiz.points)
    if read:
        answers = {(at, label): column for at, own in enumerate(read.answers) for label, column in own.items()}
        items += answers
        found = {_ID: read.identity.id, _VERSION: next(iter(read.versions), None)}
        found |= {item_key(questions, item): column for item, column in answers.items()}
    for item in sorted(items, key=lambda item: item[0]):
        titles[item_key(questions, item)] = f"{item_title(questions, item)} の列"
    return {
        "worksheets": worksheets,
        "worksheet": (read and read.worksheet) or "",
        "headings": [
            {"name": name, "text": f"{letter(column)}列 {_shortened(text)}"}
            for column, (name, text) in enumerate(zip(names, header.texts, strict=True))
        ],
        "targets": [
            {"key": key, "title": title, "column": "" if (column := found.get(key)) is None else names[column]}
            for key, title in titles.items()
        ],
    }


def _widest_row(tables: Sequence[Table]) -> Header:
    """The likeliest header of a sheet whose headings say nothing."""
    rows = (row for table in tables for row in table.rows[:_TOP_ROWS])
    return Header.of(max(rows, key=lambda row: sum(bool(cell.text) for cell in row.cells), default=Row(1, [])))


def _names(header: Header) -> list[str]:
    """As `Hints` takes them. A heading also shows which row is the header, and `A` alone could be a heading."""
    texts = [plain(text).casefold() for text in header.texts]
    return [
        header.texts[column] if text and texts.count(text) == 1 else f"{letter(column)}列"
        for column, text in enumerate(texts)
    ]


def _shortened(text: str) -> str:
    return text[:_SHOWN_CHARACTERS] + "…" * (len(text) > _SHOWN_CHARACTERS)
