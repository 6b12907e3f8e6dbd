"""From text to a tree that says what was written. It looks up no name or type, and nothing of lark's leaves it."""

from .parser import Vocabulary, clauses_in, parse, parse_expression, vocabulary_of
from .written import Module

__all__ = ["Module", "Vocabulary", "clauses_in", "parse", "parse_expression", "vocabulary_of"]
