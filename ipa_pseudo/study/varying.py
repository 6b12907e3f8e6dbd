"""A fresh question about a run of a problem's program."""

from ..varying import ASKS, Ask, fresh_question

__all__ = ["ASKS", "Ask", "fresh_question"]
