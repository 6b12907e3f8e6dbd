"""A blank may leave its line unreadable, as in `if (x が 2 [ a ])`. The line's first word still says how it nests."""

from collections.abc import Iterator

from ...diagnostics import PseudoError
from ...engine import Program
from ...source import Span
from ...syntax import nodes as n
from ...syntax import written as w
from ...syntax.slips import stand_in
from .words import Wording


def drawable(program: Program) -> Program:
    """Raises for every mistake but one on each such line."""
    if not program.module.mistakes:
        return program
    wording = Wording(program.listing)
    # The parser gives up at the end of the line, and would take the rest of a wrapped clause for another mistake.
    if wraps := {wrap for clause in _spoilt_by_blanks(program, wording) for wrap in wording.wraps_after(clause)}:
        *given, listing = program.texts
        program = Program(listing.replace((start, end, " ") for start, end in wraps), given, is_partial=True)
        wording = Wording(program.listing)
    mistakes = list(program.module.mistakes)
    for clause in _spoilt_by_blanks(program, wording):
        home = clause.home
        own = (each for each in mistakes if (at := each.place) and home.start <= (at.host or at).start <= home.end)
        if first := next(own, None):
            mistakes.remove(first)
    PseudoError.raise_any(mistakes)
    return program


def _spoilt_by_blanks(program: Program, wording: Wording) -> Iterator[Span]:
    module = program.module
    for node in n.walk(*module.classes, *module.functions, *module.body):
        clause = node.closing if isinstance(node, n.DoWhile) else node.span
        is_unread = isinstance(node, w.Unreadable) or (
            isinstance(node, n.Branch | n.While | n.DoWhile) and node.condition.span == clause
        )
        if is_unread and wording.has_blank(clause) and stand_in(wording.code(clause), clause).word != "?":
            yield clause
