"""Make a fresh question, and choose a drill's next one."""

from hashlib import sha256
from typing import Any

from ...diagnostics import PseudoError
from ...problem.saving import problem_file
from ...study.attempts import KINDS, Entry
from ...study.drilling import Subject, next_question
from ...study.judging import Examiner
from ..entry import entry
from ..replies import Object, Reply
from ..requests import Request


class FreshReply(Reply):
    problem: Object
    texts: dict[str, str]
    """The fields that stand for the question in later requests."""


class DrillReply(Reply):
    next: Object | None


def formatted_html(text: str) -> str:
    """A fresh question's prose is Markdown, unlike a pasted one's."""
    from ...authoring.markup import markdown_html  # here, so that the page starts without its library

    return markdown_html(text)


def fresh(request: Request, examiner: Examiner) -> FreshReply:
    from ...study.varying import fresh_question  # here, so that the page starts without it

    question = fresh_question(examiner.known.keyed, request.get("seed", 1))
    texts = {"listing": question.listing.document.text, "problem_file": problem_file(question.spec)}
    shown = entry(question, lambda paper: formatted_html(paper.statement))
    version = sha256("\0".join(texts.values()).encode(errors="replace")).hexdigest()[:12]
    return FreshReply(problem=shown | {"key_version": version}, texts=texts | {"prose": "markdown"}, errors=[])


def drill(request: Request, _examiner: Examiner) -> DrillReply:
    subjects = [_subject(Request(each)) for each in request.get("subjects", list[Any]())]
    pick = next_question(subjects, _names(request, "recent"), request.get("seed", 1))
    return DrillReply(next=pick._asdict() if pick else None, errors=[])


def _subject(fields: Request) -> Subject:
    return Subject(
        name=fields.get("name", ""),
        is_wanted=fields.get("is_wanted", True),
        has_blanks=fields.get("has_blanks", True),
        can_be_judged=fields.get("can_be_judged", True),
        can_be_varied=fields.get("can_be_varied", True),
        shows_answers_of=_names(fields, "shows_answers_of"),
        entries=_entries(fields, "entries"),
        fresh_entries=_entries(fields, "fresh_entries"),
    )


def _names(fields: Request, field: str) -> list[str]:
    names = fields.get(field, list[Any]())
    if not all(isinstance(name, str) for name in names):
        raise PseudoError.of("web.bad-request", field=field)
    return names


def _entries(fields: Request, field: str) -> list[Entry]:
    """The page logs other things too, such as an answer that was imported."""
    logged = map(Request, fields.get(field, list[Any]()))
    return [Entry(kind, each.get("at", 0)) for each in logged for kind in KINDS if each.get("kind", "") == kind]


OPERATIONS = {"fresh": fresh, "drill": drill}
