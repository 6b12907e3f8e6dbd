"""Compare an answer with the key by running both, and explain the difference."""

from .divergence import Divergence
from .judge import Judge
from .knowledge import Knowledge
from .spelling import spelling
from .trials import Trial, UnsoundProblem
from .verdict import Caution, Contrast, Counterexample, Mark, Verdict

__all__ = [
    "Caution",
    "Contrast",
    "Counterexample",
    "Divergence",
    "Judge",
    "Knowledge",
    "Mark",
    "Trial",
    "UnsoundProblem",
    "Verdict",
    "spelling",
]
