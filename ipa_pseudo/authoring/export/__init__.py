"""A worksheet to print, and its key. Each is one HTML page that needs no other file."""

from .pages import key_page, worksheet_page
from .question import Question, question_of
from .solution import Solution, solution_of

__all__ = ["Question", "Solution", "key_page", "question_of", "solution_of", "worksheet_page"]
