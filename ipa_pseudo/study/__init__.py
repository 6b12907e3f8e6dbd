"""The use cases: run, trace, step, judge, list the gaps. The terminal, the page and the Python API only translate.

`tracing` and `judging` are imported by name, so that a plain run does not load them.
"""

from .requests import Answers, RunRequest, typed_answers
from .running import MissingParts, Run, Runner
from .solver import SolverCheck, Solvers, check_with_solver

__all__ = [
    "Answers",
    "MissingParts",
    "Run",
    "RunRequest",
    "Runner",
    "SolverCheck",
    "Solvers",
    "check_with_solver",
    "typed_answers",
]
