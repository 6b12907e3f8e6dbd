"""Move a syntax error into the answer that caused it.

An unfinished answer is noticed only at the listing's next word, and a bracket left open only at the end of the line.
"""

import re
from itertools import groupby

from ..diagnostics import Diagnostic
from .scan import Scan, fold
from .text import Piece, Span, Text

_ABOUT_BLOCKS = ("syntax.missing-end", "syntax.mismatched-end", "syntax.stray-word", "syntax.after-else")
_PARTNERS = {"(": ")", "[": "]", "{": "}"}


def blame_answer(mistake: Diagnostic, text: Text) -> Diagnostic:
    """`mistake` was found in `text`. It comes back unchanged unless an answer on its line explains it."""
    place = mistake.place
    if mistake.code in _ABOUT_BLOCKS and any(map(_is_secret_block_word, text.pieces)):
        return Diagnostic("fill.blocks-with-key", place)  # the usual message would name the key's word
    if place is None or place.host or mistake.kind != "syntax":
        return mistake
    answers = [each for each in _answers(text) if (each.home.document, each.home.row) == (place.document, place.row)]
    for answer in answers:
        if unmatched := _unmatched_bracket(answer):
            return unmatched
    for answer in answers:
        is_next = answer.home.end <= place.start and not place.document.text[answer.home.end : place.start].strip()
        if is_next and mistake.code in ("syntax.unknown-words", "syntax.missing-value"):
            return Diagnostic("fill.does-not-fit", answer.place, label=answer.home.blank, following=place.text[:20])
    return mistake


def _is_secret_block_word(piece: Piece) -> bool:
    return piece.is_hidden and bool(re.search(r"\b(end ?)?(if|while|for|do|else|elseif)\b", fold(piece.text), re.ASCII))


def _answers(text: Text) -> list[Span]:
    """Those that may be shown, without the spaces put around them."""
    spans, end = [], 0
    for (host, label, is_hidden), pieces in groupby(
        text.pieces, lambda piece: (piece.origin.host, piece.origin.blank, piece.is_hidden)
    ):
        typed = "".join(piece.text for piece in pieces)
        start, end = end, end + len(typed)
        if host and label and not is_hidden and typed.strip():
            spans.append(text.span(end - len(typed.lstrip()), start + len(typed.rstrip())))
    return spans


def _unmatched_bracket(answer: Span) -> Diagnostic | None:
    code = Scan(answer.text.string[answer.start : answer.end]).code
    opened: list[int] = []

    def at(offset: int, name: str, **facts: str) -> Diagnostic:
        place = answer.text.span(answer.start + offset, answer.start + offset + 1).place
        return Diagnostic(name, place, text=code[offset], **facts)

    for offset, char in enumerate(code):
        if char in _PARTNERS:
            opened.append(offset)
        elif char in _PARTNERS.values():
            if not opened:
                return at(offset, "syntax.extra-bracket")
            if char != _PARTNERS[code[opened[-1]]]:
                break
            opened.pop()
    return at(opened[-1], "syntax.unclosed-bracket", closing=_PARTNERS[code[opened[-1]]]) if opened else None
