"""Fresh questions about a run of a problem's program."""

from ..varying import ASKS, Ask, fresh_question, fresh_questions

__all__ = ["ASKS", "Ask", "fresh_question", "fresh_questions"]
