"""Sort the parser's own tokens into the few kinds that a listing is coloured by."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from ..source import Scan, Span, Text
from .lexer import Lexer
from .parser import Vocabulary, with_blanks
from .reader import Reader
from .remarks import take_markers

Colour = Literal["keyword", "type", "function", "literal", "wording", "comment"]

_TERMINALS: dict[Colour, str] = {
    "keyword": "_IF _THEN _ELSEIF _ELSE _WHILE _DO _FOR END TO _STEP _IN _RETURN BREAK"
    " _CIRCLE FUNCTION _PROCEDURE _CLASS _GLOBAL _NEW _CALL",
    "type": "TYPE RESULT_TYPE",
    "function": "UNMARKED_NAME",
    "literal": "NUMBER GROUPED_NUMBER CONSTANT",
}
COLOURS = {terminal: colour for colour, terminals in _TERMINALS.items() for terminal in terminals.split()}


class Coloured(NamedTuple):
    span: Span
    colour: Colour


def colours_in(text: Text, vocabulary: Vocabulary, blanks: Sequence[Span] = ()) -> Iterator[Coloured]:
    """Variables and signs have no colour, nor has the rest of a line from where it cannot be read."""
    scan = Scan(text.string)
    lexer = Lexer(text, with_blanks(take_markers(text, scan)[0], blanks), vocabulary)
    reader = Reader(lexer)
    for _ in reader.clauses():
        pass
    for start, (end, _, terminal, _) in reader.tokens:
        if terminal == "NAME":
            colour: Colour | None = "function" if lexer.string.startswith("(", end) else None
        else:
            colour = COLOURS.get(terminal) or ("wording" if any(map(str.isalpha, lexer.string[start:end])) else None)
        if colour:
            yield Coloured(lexer.span(start, end), colour)
    yield from (Coloured(text.span(*region), "literal") for region in scan.strings)
    yield from (Coloured(text.span(*region), "comment") for region in scan.comments)
