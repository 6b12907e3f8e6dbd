"""The language as one piece: parse a program, and run it. The terminal, the judge and the browser all come here."""

from ..compiler import Point, Probe, Sensor
from ..runtime import DEFAULT_MAX_STEPS, Interrupted
from .counts import LineCount, LineCounter, count_lines
from .linking import SEARCH_TREE, Nodes
from .program import DIVISIONS, Division, Program, evaluate
from .runs import Inputs, Outcome
from .steps import Step, StepCounter, StepKind

__all__ = [
    "DEFAULT_MAX_STEPS",
    "DIVISIONS",
    "SEARCH_TREE",
    "Division",
    "Inputs",
    "Interrupted",
    "LineCount",
    "LineCounter",
    "Nodes",
    "Outcome",
    "Point",
    "Probe",
    "Program",
    "Sensor",
    "Step",
    "StepCounter",
    "StepKind",
    "count_lines",
    "evaluate",
]
