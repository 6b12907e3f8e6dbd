"""A quiz as a worksheet to print with its key, or as a file for Moodle or Google Forms."""

from .files import Exported, export_files
from .pages import key_page, worksheet_page
from .solution import Solution, solution_of

__all__ = ["Exported", "Solution", "export_files", "key_page", "solution_of", "worksheet_page"]
