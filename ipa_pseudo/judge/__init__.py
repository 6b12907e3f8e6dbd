"""Compare an answer with the key by running both, and explain the difference."""

from .divergence import Divergence
from .judge import Judge
from .spelling import spelling
from .trials import Trial, UnsoundProblem
from .verdict import Caution, Counterexample, Mark, Verdict

__all__ = [
    "Caution",
    "Counterexample",
    "Divergence",
    "Judge",
    "Mark",
    "Trial",
    "UnsoundProblem",
    "Verdict",
    "spelling",
]
