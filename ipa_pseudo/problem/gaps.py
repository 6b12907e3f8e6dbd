"""Find at once all that a pasted listing lacks, and draft the problem file that would supply it.

A run stops at its first sort of mistake: blanks hide unreadable lines, which hide unknown names. A partial program
keeps both in its tree, so the names around them can be checked.
"""

import json
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ..diagnostics import Diagnostic, PseudoError
from ..engine import Program
from ..source import Fills, Scan, find_blanks
from ..syntax.remarks import take_markers
from .problem import Problem

_UNFILLED = "fill.unfilled"
PROSE = ("syntax.unknown-words", "syntax.prose")
VARIABLE = "name.unknown-variable"
FUNCTION = "name.unknown-function"
FIELD, METHOD, TYPE = "name.unknown-field", "name.unknown-method", "name.unknown-type"
_GAP_CODES = (_UNFILLED, *PROSE, VARIABLE, FUNCTION)


class Gaps(NamedTuple):
    """Each diagnostic is about something that a problem file can supply."""

    diagnostics: list[Diagnostic]
    skeleton: str
    summary: list[tuple[int, str]]
    """For each, the line of the listing and one sentence."""


def find_gaps(problem: Problem, fills: Fills, error: PseudoError, known: Collection[str] = ()) -> Gaps | None:
    """`error` is why the listing did not start; None if it is of another sort. `known` names are set elsewhere."""
    if not all(_is_gap(diagnostic, problem) for diagnostic in error.diagnostics):
        return None
    found = {_identity(gap): gap for gap in (*_later_gaps(problem, fills, known), *error.diagnostics)}
    gaps = sorted(found.values(), key=lambda gap: _GAP_CODES.index(gap.code))
    is_only_misspelling = all(gap.facts.get("nearby") for gap in gaps)
    if is_only_misspelling:
        return None
    return Gaps(gaps, "\n".join(_skeleton(problem, gaps)), [_summary(problem, gap) for gap in gaps])


def _summary(problem: Problem, gap: Diagnostic) -> tuple[int, str]:
    sentence = f"「{words_of(problem, gap)}」を擬似言語として読めません。" if gap.code in PROSE else gap.cause
    return problem.listing.document.line_number(_row(gap) or 0), sentence


def _is_gap(diagnostic: Diagnostic, problem: Problem) -> bool:
    """An unreadable answer, or an unknown name in an argument, is a slip and not something missing."""
    place = diagnostic.place
    if place is None or diagnostic.code not in _GAP_CODES:
        return False
    home = place if diagnostic.code in PROSE else place.host or place
    return home.document is problem.listing.document


def _identity(gap: Diagnostic) -> object:
    if gap.code in PROSE:
        return _row(gap)
    return gap.code, gap.facts["label" if gap.code == _UNFILLED else "name"]


def _row(diagnostic: Diagnostic) -> int | None:
    place = diagnostic.place
    return place and (place.host or place).row


def _later_gaps(problem: Problem, fills: Fills, known: Collection[str]) -> list[Diagnostic]:
    try:
        program = problem.program(fills, is_partial=True)
    except PseudoError:
        return []  # a mistake of another sort, which will be reported once these gaps are filled
    return [gap for gap in missing_parts(problem, program, known) if _is_gap(gap, problem)]


def missing_parts(problem: Problem, program: Program, known: Collection[str] = ()) -> list[Diagnostic]:
    """The listing's lines of prose, and the names that nothing defines. `program` may be partial."""
    # A blank may stand for any words, so its line is not known to be prose.
    rows_with_blanks = {blank.span.home.row for blank in find_blanks(program.listing)}
    lines = [mistake for mistake in program.mistakes if _row(mistake) not in rows_with_blanks]
    names = [error for error in program.resolution.errors if error.facts.get("name") not in known]
    return [
        part
        for part in (*lines, *names)
        if part.code in (VARIABLE, FUNCTION, FIELD, METHOD, TYPE) or (part.code in PROSE and _is_gap(part, problem))
    ]


def _skeleton(problem: Problem, gaps: Sequence[Diagnostic]) -> Iterator[str]:
    def facts(code: str, fact: str) -> list[object]:
        return [gap.facts[fact] for gap in gaps if gap.code == code]

    yield "format = 1"
    given = [f"大域: {name} ← …" for name in facts(VARIABLE, "name")]
    given += [f"function {name}( … )\n  …\nendfunction" for name in facts(FUNCTION, "name")]
    if given:
        yield from ("", "# 問題文や表にある定数、配列、関数", "given = '''", *given, "'''")
    if labels := facts(_UNFILLED, "label"):
        yield from ("", "# 空欄の正解", "key = '''", *(f"{label} = …" for label in labels), "'''")
    if phrases := dict.fromkeys(words_of(problem, gap) for gap in gaps if gap.code in PROSE):
        yield from ("", "# 文章で書かれた処理と、それに当たる擬似言語", "[phrases]")
        for words in phrases:
            yield f"{json.dumps(words, ensure_ascii=False)} = '…'"


def words_of(problem: Problem, gap: Diagnostic) -> str:
    """The gap's whole line, without its comment or marker."""
    listing = problem.listing
    code, _ = take_markers(listing, Scan(listing.string))
    line, bare = (text.split("\n")[_row(gap) or 0] for text in (listing.string, code))
    return line[len(bare) - len(bare.lstrip()) : len(bare.rstrip())]
