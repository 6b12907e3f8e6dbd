"""Fresh questions about a run, made from any problem that runs."""

from .maker import ASKS, Ask, fresh_question

__all__ = ["ASKS", "Ask", "fresh_question"]
