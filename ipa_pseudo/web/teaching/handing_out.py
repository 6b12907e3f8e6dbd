"""A whole quiz on its way to a class or to a file, and back from the file."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from ...authoring.composing.bundle import Files, opened, zipped
from ...authoring.quiz import RECORD_SUFFIX, Quiz, make_quiz
from ...authoring.versions import UNVARIED, WAYS
from ...diagnostics import Diagnostic, PseudoError
from ...problem import Problem
from ...problem.saving import embedded, problem_file
from ..replies import Object, Reply
from ..requests import Json, Request
from .drafts import Draft, base64_of

_UNTITLED = "小テスト"
_NAME_LENGTH = 60


class RecordReply(Reply):
    record: str


class ExportReply(RecordReply):
    files: list[Object]
    labels: list[str]
    ways: list[str]
    """How the problems differ between the versions."""
    remarks: list[str]


class LinkReply(Reply):
    texts: dict[str, str]
    has_figures: bool


class FilesReply(Reply):
    file: Object


class OpenReply(Reply):
    quiz: Object


def _record(request: Request) -> RecordReply:
    return RecordReply(record=_record_of(_quiz(*_contents(request), versions=1)), errors=[])


def _export(request: Request) -> ExportReply:
    from ...authoring.export.files import export_files  # here, so that writing a problem does without its libraries

    title, drafts = _contents(request)
    quiz = _quiz(title, drafts, request.get("versions", 1), shuffle_only=request.get("shuffle_only", False))
    name = _file_name(title) + request.get("suffix", "")
    made = export_files(quiz, name, with_flowcharts=request.get("flowcharts", False))
    return ExportReply(
        record=_record_of(quiz),
        files=[_file(name, content) for name, content in made.files.items() if not name.endswith(RECORD_SUFFIX)],
        labels=[each.label for each in quiz.versions],
        ways=[f"問{number}: {WAYS[way]}" for number, way in enumerate(quiz.ways, 1) if way not in UNVARIED],
        remarks=[*(_remark(each, quiz) for each in made.warnings), *(each.message for each in made.cautions)],
        errors=[],
    )


def _remark(warning: Diagnostic, quiz: Quiz) -> str:
    """The teacher knows a problem by its title, and has never seen the name of its files."""
    titles = {problem.name: problem.title for problem in quiz.problems}
    if title := titles.get(str(warning.facts.get("name"))):
        warning = Diagnostic(warning.code, **{**warning.facts, "name": title})
    return f"{warning.title}。{warning.cause}"


def _record_of(quiz: Quiz) -> str:
    """Without the figures: marking has no use for them, and the browser has little room."""
    bare = [each._replace(problems=[one._replace(figures={}) for one in each.problems]) for each in quiz.versions]
    return base64_of(quiz._replace(versions=bare).to_bytes())


def _link(request: Request) -> LinkReply:
    draft = Draft.read(request.get("draft", Json()))
    problem = embedded(draft.problem())
    texts = {"listing": problem.listing.document.text, "problem_file": problem_file(problem.spec), "prose": "markdown"}
    return LinkReply(texts=texts, has_figures=bool(draft.figures), errors=[])


def _save(request: Request) -> FilesReply:
    """A problem that is not finished has no files yet, and is in the note alone."""
    title, drafts = _contents(request)
    handouts = _handouts(Request(request.get("quiz", Json())))
    note = {"title": title, "problems": [each.to_json() for each in drafts], "handouts": handouts}
    content = zipped([files for draft in drafts if (files := _files(draft))], note)
    return FilesReply(file=_file(f"{_file_name(title)}.zip", content), errors=[])


def _open(request: Request) -> OpenReply:
    chosen = Request(request.get("files", Json()))
    found, noted = opened({name: chosen.file(name) for name in request.texts("files")})
    note = Request(noted)
    problems = [each.to_json() for each in _reopened(_drafts(note), found)]
    return OpenReply(
        quiz={"title": note.get("title", ""), "problems": problems, "handouts": _handouts(note)}, errors=[]
    )


def _reopened(noted: Sequence[Draft], found: Sequence[Files]) -> Iterator[Draft]:
    """The note has the form as it was typed, but files that were edited since have the last word."""
    others = list(found)
    for draft in noted:
        files = next((each for each in others if each.name == draft.name), None)
        if files:
            others.remove(files)
        own = _files(draft)
        if not files or (own and (own.listing, own.problem_file) == (files.listing, files.problem_file)):
            yield draft._replace(figures={**draft.figures, **(files.figures if files else {})})
        else:
            yield Draft.adopting(files)._replace(points=draft.points)
    yield from map(Draft.adopting, others)


def _contents(request: Request) -> tuple[str, list[Draft]]:
    quiz = Request(request.get("quiz", Json()))
    return quiz.get("title", "").strip(), _drafts(quiz)


def _drafts(quiz: Request) -> list[Draft]:
    return [Draft.read(each) for each in quiz.get("problems", list[Any]())]


def _handouts(quiz: Request) -> list[Object]:
    empty = {"at": 0, "name": "", "versions": 1, "record": ""}
    handouts = map(Request, quiz.get("handouts", list[Any]()))
    return [{name: each.get(name, default) for name, default in empty.items()} for each in handouts]


def _quiz(title: str, drafts: Sequence[Draft], versions: int, *, shuffle_only: bool = False) -> Quiz:
    if not drafts:
        raise PseudoError.of("teach.empty-quiz")
    problems = [_finished(*each) for each in enumerate(drafts, 1)]
    quiz = make_quiz(problems, title, versions=versions, shuffle_only=shuffle_only)
    points = {(at, item): drafts[at].points.get(item, usual) for (at, item), usual in quiz.points.items()}
    return quiz._replace(points=points, shows_points=True)


def _finished(number: int, draft: Draft) -> Problem:
    try:
        return draft.problem()
    except PseudoError as error:
        raise PseudoError.of("teach.unfinished", number=number, reason=f"{error.diagnostics[0].title}。") from None


def _files(draft: Draft) -> Files | None:
    with suppress(PseudoError):
        return draft.files()
    return None


def _file_name(title: str) -> str:
    return re.sub(r'[\x00-\x1f<>:"|?*\\/.]', "_", title)[:_NAME_LENGTH].strip() or _UNTITLED


def _file(name: str, content: bytes) -> Object:
    return {"name": name, "content": base64_of(content)}


OPERATIONS: dict[str, Callable[[Request], Reply]] = {
    "teach-record": _record,
    "teach-export": _export,
    "teach-link": _link,
    "teach-files": _save,
    "teach-open": _open,
}
