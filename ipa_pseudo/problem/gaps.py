"""Find at once all that a pasted listing lacks, and draft the problem file that would supply it.

A run stops at its first sort of mistake: blanks hide unreadable lines, which hide unknown names. A partial program
keeps both in its tree, so the names around them can be checked.
"""

import json
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ..diagnostics import Diagnostic, PseudoError
from ..source import Fills, Scan, find_blanks
from .problem import Problem

_UNFILLED = "fill.unfilled"
_PROSE = ("syntax.unknown-words", "syntax.prose")
_VARIABLE = "name.unknown-variable"
_FUNCTION = "name.unknown-function"
_GAP_CODES = (_UNFILLED, *_PROSE, _VARIABLE, _FUNCTION)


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
    sentence = f"「{_words(problem, gap)}」を擬似言語として読めません。" if gap.code in _PROSE else gap.cause
    return problem.listing.document.line_number(_row(gap) or 0), sentence


def _is_gap(diagnostic: Diagnostic, problem: Problem) -> bool:
    """An unreadable answer, or an unknown name in an argument, is a slip and not something missing."""
    place = diagnostic.place
    if place is None or diagnostic.code not in _GAP_CODES:
        return False
    home = place if diagnostic.code in _PROSE else place.host or place
    return home.document is problem.listing.document


def _identity(gap: Diagnostic) -> object:
    if gap.code in _PROSE:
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
    # A blank may stand for any words, so its line is not known to be prose.
    rows_with_blanks = {blank.span.home.row for blank in find_blanks(program.listing)}
    lines = [mistake for mistake in program.mistakes if _row(mistake) not in rows_with_blanks]
    names = [error for error in program.resolution.errors if error.facts.get("name") not in known]
    return [gap for gap in (*lines, *names) if _is_gap(gap, problem)]


def _skeleton(problem: Problem, gaps: Sequence[Diagnostic]) -> Iterator[str]:
    def facts(code: str, fact: str) -> list[object]:
        return [gap.facts[fact] for gap in gaps if gap.code == code]

    yield "format = 1"
    given = [f"大域: {name} ← …" for name in facts(_VARIABLE, "name")]
    given += [f"function {name}( … )\n  …\nendfunction" for name in facts(_FUNCTION, "name")]
    if given:
        yield from ("", "# 問題文や表にある定数、配列、関数", "given = '''", *given, "'''")
    if labels := facts(_UNFILLED, "label"):
        yield from ("", "# 空欄の正解", "key = '''", *(f"{label} = …" for label in labels), "'''")
    if phrases := dict.fromkeys(_words(problem, gap) for gap in gaps if gap.code in _PROSE):
        yield from ("", "# 文章で書かれた処理と、それに当たる擬似言語", "[phrases]")
        for words in phrases:
            yield f"{json.dumps(words, ensure_ascii=False)} = '…'"


def _words(problem: Problem, gap: Diagnostic) -> str:
    """The gap's whole line, without its comment."""
    line = problem.listing.string.split("\n")[_row(gap) or 0]
    comments = Scan(line).comments
    return line[: comments[-1].start if comments and comments[-1].end >= len(line.rstrip()) else None].strip()
