"""Mark a class. Every operation's name begins with `teach-mark`, which the page sends to no other device."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, NotRequired

from ...authoring.grading import Marker, Marks
from ...authoring.grading.empty_sheet import empty_sheet
from ...authoring.grading.reading_back import read_decisions
from ...authoring.grading.results import as_csv
from ...authoring.grading.roster import Roster, read_roster
from ...authoring.grading.sheets import Table, read_tables
from ...authoring.grading.slips import slips_page
from ...authoring.grading.workbook import workbook
from ...authoring.quiz import Quiz
from ...diagnostics import PseudoError
from ..replies import Object, Reply
from ..requests import Json, Request
from .drafts import base64_of
from .marking_columns import columns_json, hints_of
from .marking_decisions import decisions_json, decisions_of, merged, to_keep
from .marking_replies import marks_json, messages

_RESULTS: Mapping[str, Callable[[Marks], bytes]] = {
    "xlsx": workbook,
    "csv": as_csv,
    "slips": lambda marks: slips_page(marks).encode(errors="replace"),
}


class MarkReply(Reply):
    """With `columns` alone if the sheet cannot be marked, so that the teacher can choose them."""

    columns: Object
    marks: NotRequired[Object]
    decisions: NotRequired[Object]


class DecisionsReply(Reply):
    decisions: Object | None


class FileReply(Reply):
    file: str


class _Recorded(NamedTuple):
    quiz: Quiz
    marker: Marker


# The page marks again after each ruling, which must neither judge an answer nor read the sheet twice.
@lru_cache(maxsize=2)
def _recorded(record: bytes) -> _Recorded:
    quiz = Quiz.from_bytes(record)
    return _Recorded(quiz, Marker(quiz))


_read_tables = lru_cache(maxsize=1)(read_tables)
_read_roster = lru_cache(maxsize=1)(read_roster)


def _upload(request: Request, field: str) -> tuple[str, bytes]:
    upload = Request(request.get(field, Json()))
    return upload.get("name", ""), upload.file("data")


def _roster(request: Request) -> Roster | None:
    return _read_roster(*_upload(request, "roster")) if "roster" in request else None


def _tables(request: Request) -> tuple[list[str], Sequence[Table]]:
    """The names of the worksheets, and the tables that the answers may be in."""
    tables = _read_tables(*_upload(request, "sheet"))
    chosen = [table for table in tables if table.worksheet == request.get("worksheet", "")]
    return [table.worksheet for table in tables if table.worksheet], chosen or tables


def _marks(request: Request) -> Marks:
    marker = _recorded(request.file("record")).marker
    return marker.grade(_tables(request)[1], hints_of(request), decisions_of(request), _roster(request))


def _mark(request: Request) -> MarkReply:
    quiz, marker = _recorded(request.file("record"))
    worksheets, tables = _tables(request)
    try:
        marks = _marks(request)
    except PseudoError as error:
        columns = columns_json(quiz, marker.questions, worksheets, tables, None)
        return MarkReply(columns=columns, errors=messages(error.diagnostics, marker.questions))
    columns = columns_json(quiz, marker.questions, worksheets, tables, marks.layout)
    return MarkReply(columns=columns, marks=marks_json(marks), decisions=decisions_json(to_keep(marks)), errors=[])


def _results(request: Request) -> FileReply:
    write = _RESULTS.get(request.get("kind", ""))
    if write is None:
        raise PseudoError.of("web.bad-request", field="kind")
    return FileReply(file=base64_of(write(_marks(request))), errors=[])


def _decisions(request: Request) -> DecisionsReply:
    """Those of the request with those of a workbook of marks. None for any other file."""
    name, data = _upload(request, "sheet")
    typed = read_decisions(name, data)
    if typed is None:
        return DecisionsReply(decisions=None, errors=[])
    marker = _recorded(request.file("record")).marker
    if typed.bases.items().isdisjoint(marker.bases.items()):
        raise PseudoError.of("web.other-quiz", name=name)
    return DecisionsReply(decisions=decisions_json(merged(decisions_of(request), typed, marker.questions)), errors=[])


def _check_roster(request: Request) -> Reply:
    _roster(request)
    return Reply(errors=[])


def _blank(request: Request) -> FileReply:
    quiz = _recorded(request.file("record")).quiz
    return FileReply(file=base64_of(empty_sheet(quiz, _roster(request) or ())), errors=[])


OPERATIONS: dict[str, Callable[[Request], Reply]] = {
    "teach-mark": _mark,
    "teach-mark-results": _results,
    "teach-mark-decisions": _decisions,
    "teach-mark-roster": _check_roster,
    "teach-mark-blank": _blank,
}
