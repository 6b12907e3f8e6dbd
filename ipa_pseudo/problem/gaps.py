"""Find at once all that a pasted listing lacks, and draft the problem file that would supply it.

Each stage of the engine stops at its own mistakes: blanks hide unreadable lines, which hide unknown names.
So blanks are filled with a stand-in, and unreadable lines are set aside, until the names can be checked.
"""

import json
import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ..diagnostics import Diagnostic, PseudoError
from ..engine import syntax_errors
from ..source import Answer, Fills, Scan, Text, find_blanks, is_line_edit
from .problem import Problem

_UNFILLED = "fill.unfilled"
_PROSE = "syntax.unknown-words"
_VARIABLE = "name.unknown-variable"
_FUNCTION = "name.unknown-function"
_GAP_CODES = (_UNFILLED, _PROSE, _VARIABLE, _FUNCTION)

_ROUNDS = 4  # setting a line aside can expose the rest of a wrapped statement
_BLOCK_OPENING = re.compile(r"(else *if|if|while)\b|for\b(?: *\(? *(\w+?) *[をに])?")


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
    sentence = f"「{_words(problem, gap)}」を擬似言語として読めません。" if gap.code == _PROSE else gap.cause
    return problem.listing.document.line_number(_row(gap) or 0), sentence


def _is_gap(diagnostic: Diagnostic, problem: Problem) -> bool:
    """An unreadable answer, or an unknown name in an argument, is a slip and not something missing."""
    place = diagnostic.place
    if place is None or diagnostic.code not in _GAP_CODES:
        return False
    home = place if diagnostic.code == _PROSE else place.host or place
    return home.document is problem.listing.document


def _identity(gap: Diagnostic) -> object:
    if gap.code == _PROSE:
        return _row(gap)
    return gap.code, gap.facts["label" if gap.code == _UNFILLED else "name"]


def _row(diagnostic: Diagnostic) -> int | None:
    place = diagnostic.place
    return place and (place.host or place).row


def _later_gaps(problem: Problem, fills: Fills, known: Collection[str]) -> list[Diagnostic]:
    gaps: list[Diagnostic] = []
    rows_with_blanks = {b.span.home.row for b in find_blanks(problem.listing) if b.label not in fills}
    set_aside = ""  # a name in one of these lines may well be given its value there
    try:
        for attempt in range(_ROUNDS):
            stand_ins = _with_stand_ins(problem, fills)
            unreadable = syntax_errors(problem.filled(stand_ins)[0])
            if not unreadable:
                names = problem.program(stand_ins).unknown_names()
                mentioned = {*known, *re.findall("[A-Za-z_][A-Za-z0-9_]*", set_aside)}
                return gaps + [name for name in names if name.facts["name"] not in mentioned]
            if attempt == 0:
                gaps = [line for line in unreadable if _is_gap(line, problem) and _row(line) not in rows_with_blanks]
            listing, removed = _without_rows(problem.listing, {_row(line) for line in unreadable})
            problem, set_aside = problem._replace(listing=listing), f"{set_aside} {removed}"
    except PseudoError:
        pass  # a mistake of another sort, which will be reported once these gaps are filled
    return gaps


def _with_stand_ins(problem: Problem, fills: Fills) -> Fills:
    labels = {blank.label for text in (problem.listing, *problem.spec.given) for blank in find_blanks(text, fills)}
    edits = {label: answer for label, answer in fills.items() if is_line_edit(label)}
    return {label: fills.get(label) or Answer.typed(label, "0") for label in labels} | edits


def _without_rows(listing: Text, rows: Collection[int | None]) -> tuple[Text, str]:
    """The listing with those rows made harmless but its blocks intact, and the code that was taken out."""
    changes: list[tuple[int, int, str]] = []
    code = Scan(listing.string).code
    end = -1
    for row, line in enumerate(code.split("\n")):
        end += 1 + len(line)
        if row in rows:
            changes.append((end - len(line.lstrip()), end - len(line) + len(line.rstrip()), _harmless(line.strip())))
    return listing.replace(changes), " ".join(code[start:end] for start, end, _ in changes)


def _harmless(line: str) -> str:
    opening = _BLOCK_OPENING.match(line)
    if opening is None:
        return "print(0)"
    return f"{opening[1]} (true)" if opening[1] else f"for ({opening[2] or 'i'} を 1 から 1 まで 1 ずつ増やす)"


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
    if phrases := dict.fromkeys(_words(problem, gap) for gap in gaps if gap.code == _PROSE):
        yield from ("", "# 文章で書かれた処理と、それに当たる擬似言語", "[phrases]")
        for words in phrases:
            yield f"{json.dumps(words, ensure_ascii=False)} = '…'"


def _words(problem: Problem, gap: Diagnostic) -> str:
    """The gap's whole line, without its comment."""
    line = problem.listing.string.split("\n")[_row(gap) or 0]
    comments = Scan(line).comments
    return line[: comments[-1].start if comments and comments[-1].end >= len(line.rstrip()) else None].strip()
