"""Mark a class: read a sheet of answers, judge each distinct answer once, and write the marks."""

from .columns import Hints, find_layout
from .marking import Marks, Paper, mark_class
from .points import read_points
from .questions import Question, read_questions
from .sheets import read_tables, sheet_bytes
from .statistics import reviews, tallies
from .writing import check_destination, write_marks

__all__ = [
    "Hints",
    "Marks",
    "Paper",
    "Question",
    "check_destination",
    "find_layout",
    "mark_class",
    "read_points",
    "read_questions",
    "read_tables",
    "reviews",
    "sheet_bytes",
    "tallies",
    "write_marks",
]
