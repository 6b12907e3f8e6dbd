"""Put the gaps in order, check each reply, and draft a problem file for those who would rather write one."""

from collections.abc import Sequence

from ...diagnostics import Diagnostic, Document, Place, PseudoError
from ...problem import Problem
from ...problem.gaps import FIELD, FUNCTION, METHOD, PROSE, TYPE, VARIABLE
from ...problem.saving import spec_data
from ...problem.writing import toml_file
from ...source import Text, clean, find_blanks
from .data import data_needs
from .gap import Gap, Need
from .helpers import helper_needs
from .prose import prose_needs
from .runs import first_index_need, run_needs, with_calls
from .structures import structure_needs
from .survey import Survey, name_of

_MAX_REPLY = 100_000


def next_gaps(problem: Problem) -> list[Gap]:
    """In the order to ask. A reply may bring more to light. None are given for a listing that has a slip."""
    try:
        return [need.gap for need in _needs(Survey(problem))]
    except PseudoError:
        return []


def _needs(survey: Survey) -> list[Need]:
    if survey.slips:
        return []
    needs = [*structure_needs(survey), *prose_needs(survey), *helper_needs(survey), *data_needs(survey)]
    # Tables and stock helpers are written for one first index.
    if any(need.gap.kind != "constant" for need in needs) and survey.dimensions and not survey.states_first_index:
        return [first_index_need(survey), *needs]
    return needs or run_needs(survey)


def supply(problem: Problem, gap_id: str, reply: str) -> Problem:
    """An empty reply means the gap's default. Raises PseudoError for one that cannot be read or leaves the gap open."""
    before = Survey(problem)
    need = next((need for need in _needs(before) if need.gap.id == gap_id), None)
    if need is None:
        raise PseudoError.of("gaps.no-such-gap")
    if len(reply) > _MAX_REPLY:
        raise PseudoError.of("gaps.long-reply", limit=_MAX_REPLY)
    reply = clean(reply) if clean(reply).strip() else need.gap.default or ""
    if not reply:
        raise PseudoError.of("gaps.empty")
    if need.gap.kind != "prose" and (blanks := find_blanks(Text.typed("入力", reply))):
        raise PseudoError.of("gaps.blank-in-reply", blanks[0].span.place)
    after = Survey(need.meet(reply))
    PseudoError.raise_any(_in_reply(mistake, reply) for mistake in _new_mistakes(before, after, need.gap, reply))
    if after.missing and any(each.gap.id == gap_id for each in _needs(after)):
        raise PseudoError.of("gaps.still-missing", question=need.gap.question)
    return after.problem


def _new_mistakes(before: Survey, after: Survey, gap: Gap, reply: str) -> list[Diagnostic]:
    """A helper or a line may use a table or a function that is asked for next, but not a misspelt name."""
    if after.slips:
        return after.slips
    old = {(error.code, error.facts.get("name")) for error in before.program.resolution.errors}

    def is_next_gap(error: Diagnostic) -> bool:
        if error.code in PROSE:
            return error in after.missing
        if error.code not in (VARIABLE, FUNCTION, FIELD, METHOD, TYPE):
            return False
        if any(offer.reply == reply for offer in gap.offers):
            return True
        is_code = gap.kind in ("function", "prose")
        return name_of(error) in before.printed_names or (is_code and not error.facts.get("nearby"))

    errors = after.program.resolution.errors
    return [error for error in errors if (error.code, error.facts.get("name")) not in old and not is_next_gap(error)]


def _in_reply(mistake: Diagnostic, reply: str) -> Diagnostic:
    """Pointing at what was typed, and not into a problem file that the user has never seen."""
    place = mistake.place
    if place and not place.document.is_listing:
        start = reply.find(place.text) if place.text else -1
        mistake.place = Place(Document("入力", reply), start, start + len(place.text)) if start >= 0 else None
        mistake.is_for_candidate = True
    return mistake


def draft(problem: Problem, gaps: Sequence[Gap]) -> str:
    """The problem's file, with a place for each of the gaps."""
    data, spec = dict(spec_data(problem.spec)), problem.spec
    given = [text.string.rstrip("\n") for text in spec.given]
    phrases = {phrase.words: phrase.code.string for phrase in spec.phrases}
    for gap in gaps:
        match gap.kind:
            case "first-index":
                data["index_base"] = 1
            case "division":
                data["division"] = "…"
            case "call":
                data |= with_calls(problem, [gap.draft])
            case "prose":
                phrases[gap.draft] = "…"
            case _:
                given.append(gap.draft)
    if not problem.question.can_be_judged and problem.blank_labels:
        data["key"] = "".join(f"{label} = …\n" for label in problem.blank_labels)
    return toml_file({**data, "given": "\n".join([*given, ""]) or None, "phrases": phrases or None})
