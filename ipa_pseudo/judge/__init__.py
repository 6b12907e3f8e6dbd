"""Compare an answer with the key by running both, and explain the difference."""

from .choices import choice_labels, judge_choice
from .divergence import Divergence
from .judge import Judge, spelling
from .trials import Trial, UnsoundProblem
from .verdict import LINE_EDITS, Counterexample, Mark, Verdict

__all__ = [
    "LINE_EDITS",
    "Counterexample",
    "Divergence",
    "Judge",
    "Mark",
    "Trial",
    "UnsoundProblem",
    "Verdict",
    "choice_labels",
    "judge_choice",
    "spelling",
]
