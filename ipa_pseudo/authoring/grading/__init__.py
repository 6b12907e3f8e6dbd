"""Mark a class: read a sheet of answers, judge each distinct answer once, and write the marks."""

from .columns import Hints
from .decisions import Correction, Decisions, Ruling
from .marker import Marker
from .marking import Marks, Paper
from .roster import read_roster
from .sheets import read_tables, sheet_bytes
from .statistics import reviews, tallies
from .writing import Outputs

__all__ = [
    "Correction",
    "Decisions",
    "Hints",
    "Marker",
    "Marks",
    "Outputs",
    "Paper",
    "Ruling",
    "read_roster",
    "read_tables",
    "reviews",
    "sheet_bytes",
    "tallies",
]
