"""Compare an answer with the key by running both, and explain the difference."""

from .divergence import Divergence
from .judge import Judge, spelling
from .trials import Trial, UnsoundProblem
from .verdict import Counterexample, Mark, Verdict

__all__ = [
    "Counterexample",
    "Divergence",
    "Judge",
    "Mark",
    "Trial",
    "UnsoundProblem",
    "Verdict",
    "spelling",
]
