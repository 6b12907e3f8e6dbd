"""Tell a whole question from a listing, without loading the reader of questions for what is plainly a listing."""

import re

from ..diagnostics import PseudoError
from ..problem import Problem
from ..source import Scan, find_blanks

# A sentence, a heading of choices or a first label. Most listings have none, and so are not parsed twice.
_MAY_BE_PROSE = re.compile(r"[。?]|か\.?$|選べ|答群|選択肢|^\W*[アA①]\b", re.MULTILINE)
_NEVER_CODE = re.compile("解答群の中から|^解答群$", re.MULTILINE)


def is_pdf(data: bytes) -> bool:
    return data[:1024].lstrip().startswith(b"%PDF-")


def is_whole_question(problem: Problem) -> bool:
    """It takes choices or a request to make one: a listing with a slip or a line of prose must get its error."""
    code = "" if problem.has_problem_file else Scan(problem.listing.string).code
    if not _MAY_BE_PROSE.search(code) or (not _NEVER_CODE.search(code) and _parses(problem)):
        return False
    from .questions import questions_in

    return any(each.is_program and each.asks_something for each in questions_in(problem.listing.document.text))


def _parses(problem: Problem) -> bool:
    """A blank may stand for any words, so a line that has one counts against the listing only as a sentence."""
    try:
        mistakes = problem.program({}, is_partial=True).mistakes
    except PseudoError:
        return False
    lines = Scan(problem.listing.string).code.split("\n")
    rows_with_blanks = {blank.span.home.row for blank in find_blanks(problem.listing)}
    rows_with_blanks -= {row for row, line in enumerate(lines) if line.rstrip().endswith("。")}
    return all(mistake.place and mistake.place.row in rows_with_blanks for mistake in mistakes)
