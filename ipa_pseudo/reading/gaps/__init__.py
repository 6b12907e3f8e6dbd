"""Ask for what a question's text leaves out, and put each reply into the problem.

Nothing is remembered between questions: the gaps are found afresh in the problem as it stands, and a reply becomes
ordinary keys of its problem file. So the terminal and the page ask alike, and either may stop at any point.
"""

from .asking import draft, next_gaps, supply
from .gap import Gap, Offer

__all__ = ["Gap", "Offer", "draft", "next_gaps", "supply"]
