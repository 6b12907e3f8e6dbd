"""Write one problem of a quiz: its preview, whether it is sound, and what can be filled in for the teacher."""

from collections.abc import Callable
from contextlib import suppress

from ...authoring.allotting import items_on_paper
from ...authoring.composing.bundle import Files
from ...authoring.composing.form import BLANKS, Form, FormError, conventions, unmarked
from ...authoring.composing.review import Finding, drafted, review, reworded, with_suggestions
from ...authoring.markup import markdown_html
from ...diagnostics import PseudoError
from ...problem import VALUE, Problem, texts_of
from ...problem.saving import make_problem
from ..colours import Stretch, coloured_rows
from ..entry import entry
from ..replies import Object, Reply, diagnostic, diagnostics
from ..requests import Json, Request
from . import handing_out
from .drafts import Draft, form_json


class PreviewReply(Reply, total=False):
    """With as much as an unfinished form allows."""

    colours: list[list[Stretch]]
    mistakes: list[Object]
    problem: Object
    parts: dict[str, str]
    """What a choice has a text for: each blank with its answer, or the one value."""
    right: str | None


class VerifyReply(Reply):
    is_sound: bool
    findings: list[Object]
    facts: list[tuple[str, str]]
    items: list[str]


class ChangesReply(Reply):
    changes: Object


class AdoptReply(Reply):
    draft: Object


def _preview(request: Request) -> PreviewReply:
    draft, reply = _draft(request), PreviewReply(errors=[])
    with suppress(PseudoError):  # `teach-verify` tells of each mistake
        if form := draft.form:
            typed = make_problem(draft.name, unmarked(form.program, keeps_columns=True), **conventions(form))
            reply["colours"], reply["mistakes"] = coloured_rows(typed), _mistakes(typed)
    with suppress(PseudoError):
        if form:
            bare = draft._replace(form=form._replace(choices=(), examples="", ranges=())).problem()
            reply["parts"] = texts_of(bare.spec.key) if form.ask == BLANKS else {VALUE: ""}
        problem = draft.problem()
        reply["problem"] = entry(problem, lambda paper: markdown_html(paper.statement, paper.labels, paper.figures))
        reply["right"] = problem.question.answer
    return reply


def _verify(request: Request) -> VerifyReply:
    draft = _draft(request)
    try:
        problem = draft.problem()
        found = review(problem, draft.form)
    except PseudoError as error:
        field = error.field if isinstance(error, FormError) else ""
        findings = [_finding(reworded(each, field), draft.form) for each in error.diagnostics]
        return VerifyReply(is_sound=False, findings=findings, facts=[], items=[], errors=[])
    findings = [_finding(each, draft.form) for each in found.findings]
    items = items_on_paper(problem)
    return VerifyReply(is_sound=found.is_sound, findings=findings, facts=list(found.facts), items=items, errors=[])


def _draft_ranges(request: Request) -> ChangesReply:
    draft, form = _with_form(request)
    ranged = drafted(draft._replace(form=form._replace(choices=())).problem(), form)
    if not ranged:
        raise PseudoError.of("teach.no-draft")
    return ChangesReply(changes=_changes(form, ranged), errors=[])


def _suggest(request: Request) -> ChangesReply:
    draft, form = _with_form(request)
    return ChangesReply(changes=_changes(form, with_suggestions(draft.problem(), form)), errors=[])


def _adopt(request: Request) -> AdoptReply:
    files = Files(request.get("name", "") or "mondai", request.get("listing", ""), request.get("problem_file", ""), {})
    return AdoptReply(draft=Draft.adopting(files).to_json(), errors=[])


def _draft(request: Request) -> Draft:
    return Draft.read(request.get("draft", Json()))


def _with_form(request: Request) -> tuple[Draft, Form]:
    draft = _draft(request)
    if not draft.form:
        raise PseudoError.of("web.bad-request", field="form")
    return draft, draft.form


def _mistakes(problem: Problem) -> list[Object]:
    try:
        problem.program({})
    except PseudoError as error:
        return diagnostics(error.diagnostics)
    return []


def _finding(finding: Finding, form: Form | None) -> Object:
    remedies = [{"label": each.label, "changes": _changes(form, each.form)} for each in finding.remedies if form]
    return {
        "is_fault": finding.is_fault,
        "title": finding.diagnostic.title,
        "text": finding.diagnostic.cause + finding.advice,
        "line": diagnostic(finding.diagnostic)["listing_line"],
        "field": finding.field,
        "remedies": remedies,
    }


def _changes(before: Form, after: Form) -> Object:
    """Only these are applied, so that what the teacher has typed elsewhere in the meantime stays."""
    old = form_json(before)
    return {name: value for name, value in form_json(after).items() if value != old[name]}


OPERATIONS: dict[str, Callable[[Request], Reply]] = {
    "teach-preview": _preview,
    "teach-verify": _verify,
    "teach-draft": _draft_ranges,
    "teach-suggest": _suggest,
    "teach-adopt": _adopt,
    **handing_out.OPERATIONS,
}
