"""Find all that would stop a program from starting, while it is still being written."""

from typing import NamedTuple

from ..diagnostics import Diagnostic, PseudoError
from ..engine import Program
from ..source import find_blanks
from .requests import RunRequest, fills_of
from .running import Runner


class Proof(NamedTuple):
    program: Program | None
    """Partial if the listing has empty blanks or unreadable lines. None if the answers cannot even be put in."""
    mistakes: list[Diagnostic]


def proofread(request: RunRequest) -> Proof:
    """A run stops at empty blanks. This looks past them."""
    try:
        program = Runner(request).program
    except PseudoError as error:
        return _partial(request, list(error.diagnostics))
    return Proof(program, _unresolved(program, request))


def _partial(request: RunRequest, found: list[Diagnostic]) -> Proof:
    problem = request.problem
    try:
        program = problem.program(problem.completed(fills_of(request.answers)).fills, is_partial=True)
    except PseudoError:
        return Proof(None, found)
    # A blank may stand for any words, so its line is not known to be wrong.
    open_rows = {blank.span.home.row for blank in find_blanks(program.listing)}
    unreadable = [
        mistake
        for mistake in program.mistakes
        if mistake.code == "syntax.missing-end" or _row(mistake) not in open_rows
    ]
    # An unreadable declaration would make every use of its names a mistake.
    more = unreadable or _unresolved(program, request)
    return Proof(program, list({(each.code, each.place): each for each in (*found, *more)}.values()))


def _unresolved(program: Program, request: RunRequest) -> list[Diagnostic]:
    try:
        program.resolution_with(request.inputs)
    except PseudoError as error:
        return list(error.diagnostics)
    return []


def _row(mistake: Diagnostic) -> int | None:
    home = mistake.place and (mistake.place.host or mistake.place)
    return home.row if home and home.document.is_listing else None
