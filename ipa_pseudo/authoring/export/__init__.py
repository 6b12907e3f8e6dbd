"""A worksheet to print, and its key. Each is one HTML page that needs no other file."""

from .pages import key_page, worksheet_page
from .solution import Solution, solution_of

__all__ = ["Solution", "key_page", "solution_of", "worksheet_page"]
