"""A problem: its three files, its cases and its reference solver."""

from .cases import Case, Difference, describe_inputs, run_case, unmet_expectations
from .claims import Claim
from .drawing import Boards, Drawing, Picture, Towers, read_picture
from .files import find_listing, find_listings, load_problem, shipped_problems
from .gaps import Gaps, find_gaps
from .lines import Line, printed_words, shown_lines
from .problem import Filling, Problem, generated_inputs
from .question import (
    LINE_EDITS,
    VALUE,
    Blanks,
    Choice,
    Choices,
    Claims,
    LineEdits,
    Question,
    Written,
    item_of,
    texts_of,
)
from .reference import Solver, load_solver
from .spec import Spec

__all__ = [
    "LINE_EDITS",
    "VALUE",
    "Blanks",
    "Boards",
    "Case",
    "Choice",
    "Choices",
    "Claim",
    "Claims",
    "Difference",
    "Drawing",
    "Filling",
    "Gaps",
    "Line",
    "LineEdits",
    "Picture",
    "Problem",
    "Question",
    "Solver",
    "Spec",
    "Towers",
    "Written",
    "describe_inputs",
    "find_gaps",
    "find_listing",
    "find_listings",
    "generated_inputs",
    "item_of",
    "load_problem",
    "load_solver",
    "printed_words",
    "read_picture",
    "run_case",
    "shipped_problems",
    "shown_lines",
    "texts_of",
    "unmet_expectations",
]
