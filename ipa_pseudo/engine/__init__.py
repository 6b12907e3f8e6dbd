"""The language as one piece: parse a program, and run it. The terminal, the judge and the browser all come here."""

from ..compiler import Point, Probe, Sensor
from ..runtime import DEFAULT_MAX_STEPS, Interrupted
from .counts import LineCount, LineCounter, count_lines
from .program import DIVISIONS, Division, Program, evaluate
from .runs import Inputs, Outcome
from .steps import Step, StepCounter, StepKind

__all__ = [
    "DEFAULT_MAX_STEPS",
    "DIVISIONS",
    "Division",
    "Inputs",
    "Interrupted",
    "LineCount",
    "LineCounter",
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
