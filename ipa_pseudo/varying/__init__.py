"""Fresh questions about a run, made from any problem that runs.

`sheet` is the program with its key filled in. `starts` draws inputs, and `runs` keeps those worth tracing by hand.
`topics` are what can be asked of a run, `misreadings` the slips made in tracing it, and `choices` what they lead to.
`statement` and `explanation` word the question, and `maker` puts it together.
The versions of a quiz come from `retelling`, which asks one question on other inputs, and from `shuffling`.
"""

from .choices import Offer, choices_for
from .maker import fresh_question, fresh_questions, question_on
from .topics import ASKS, Ask

__all__ = ["ASKS", "Ask", "Offer", "choices_for", "fresh_question", "fresh_questions", "question_on"]
