"""From bytes to the text that is parsed, with a map back to what each person typed."""

from .blame import blame_answer
from .blanks import Blank, find_blanks
from .decode import MAX_FILE_BYTES, clean, decode, read_file
from .fills import Answer, Fills, emptied, hide, is_deletion, is_line_edit, parse_fills, parse_label, with_answer
from .listing import read_listing
from .scan import Scan, fold
from .substitute import Phrase, substitute, unused_phrases
from .text import Span, Text

__all__ = [
    "MAX_FILE_BYTES",
    "Answer",
    "Blank",
    "Fills",
    "Phrase",
    "Scan",
    "Span",
    "Text",
    "blame_answer",
    "clean",
    "decode",
    "emptied",
    "find_blanks",
    "fold",
    "hide",
    "is_deletion",
    "is_line_edit",
    "parse_fills",
    "parse_label",
    "read_file",
    "read_listing",
    "substitute",
    "unused_phrases",
    "with_answer",
]
