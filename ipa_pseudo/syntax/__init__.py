"""From text to a typed tree. lark's trees never leave this package."""

from .parser import Vocabulary, parse, parse_expression

__all__ = ["Vocabulary", "parse", "parse_expression"]
