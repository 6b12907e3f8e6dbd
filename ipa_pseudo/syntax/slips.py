"""Say why a line cannot be read, naming the usual slips."""

import re
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from ..diagnostics import Diagnostic, nearby, suggestion
from ..source import Span
from . import nodes as n
from .clauses import Clause
from .lexer import BLOCK_WORDS, Lexer
from .written import Unreadable

_PARTNERS = {"(": ")", "[": "]", "{": "}"}
_FIRST_WORD = re.compile("[A-Za-z]*")

# Searched for anywhere in the clause.
_FOREIGN = (
    (
        "syntax.common-test",
        "^[|│｜⎿└ ]*(もし.*ならば|そうでなく|そうでなければ)|(増やし|減らし)ながら(繰り返す)? ?:|の間繰り返す ?:",
    ),
    ("syntax.drawn-notation", "^[|│ ]*[▲▼■]|^[|│ ]*・"),
    ("syntax.elsif", "^(elsif|elif)(?![a-z])"),
    ("syntax.right-arrow", "→|⇒"),
    ("syntax.compound-assignment", r"[-+*/]=|\+\+ ?$|-- ?$"),
    ("syntax.c-style-for", r"^for ?\([^)]*;"),
    ("syntax.assignment-in-condition", "^(if|else ?if|while)(?![a-z])[^←)]*←"),
    ("syntax.colon-or-brace", r"^(if|else|while|for|do|function)\b.*[:{]$|^\}"),
)
# Matched where the parser stopped, and at the token before.
_AT_THE_SPOT = (
    ("syntax.middle-dot", "[・·]"),
    ("syntax.percent", "%"),
    ("syntax.bit-sign", "[&|]"),
    ("syntax.bare-circled-number", "[①-⑳]"),
)


class Stuck(NamedTuple):
    """A clause that began at `start`, and that the parser could not continue at `position`."""

    lexer: Lexer
    start: int
    position: int
    last_token: int
    open_brackets: Sequence[int]
    accepts_arrow: bool
    accepts_operator: bool
    open_phrase: int | None


def explain(stuck: Stuck) -> Diagnostic:
    lexer, start, position = stuck.lexer, stuck.start, stuck.position
    string = lexer.string
    line_end = string.find("\n", position) if "\n" in string[position : position + 2000] else len(string)
    clause, rest = string[start:line_end][:2000].rstrip(), string[position:line_end][:2000].strip()

    def at(first: int, last: int, code: str, **facts: object) -> Diagnostic:
        span = lexer.span(first, last)
        return Diagnostic(code, span.place, text=span.shown[:40], **facts)

    for code, pattern in _FOREIGN:
        if found := re.search(pattern, clause):
            return at(start + found.start(), start + found.end(), code)
    for (code, pattern), spot in product(_AT_THE_SPOT, (position, stuck.last_token)):
        if re.compile(pattern).match(string, spot):
            return at(spot, spot + 1, code)
    if equals := re.match(r"(?:[^=←]*:[^=←:]*?|[\w.\[\] ]*?)(:?=)(?!=)", clause):
        is_assignment = stuck.accepts_arrow or not re.match(r"(if|else ?if|while|for|return)(?![a-z])", clause)
        if is_assignment:
            return at(start + equals.start(1), start + equals.end(1), "syntax.equals-for-arrow")
    if stuck.accepts_operator and re.match(r"[xX](?![A-Za-z_]) ?[\w(]", rest):
        return at(position, position + 1, "syntax.x-for-times")
    if stuck.open_phrase is not None and stuck.open_phrase < position:
        end = len(string[: position + len(re.split(r"[^\w]", rest)[0])].rstrip())
        return at(stuck.open_phrase, end, "syntax.unknown-words", nearby="")
    for opening in stuck.open_brackets[-1:]:
        closing = _PARTNERS[string[opening]]
        if rest[:1] in ("", *";。)]}") and rest[:1] != closing and stuck.accepts_operator:
            return at(opening, opening + 1, "syntax.unclosed-bracket", closing=closing)
    if not rest:
        return at(max(stuck.last_token, start), len(string[:position].rstrip()), "syntax.unfinished")
    if rest[0] in ")]}":
        return at(position, position + 1, "syntax.missing-value" if stuck.open_brackets else "syntax.extra-bracket")
    if stuck.accepts_operator and re.match("[0-9)][A-Za-z(]", string[position - 1 : position + 1]):
        return at(position, position + 1, "syntax.missing-times")
    word = _first_word(clause)
    words = re.match(r"[^(){}\[\],]+|.", rest)
    keywords = "" if word in BLOCK_WORDS or len(word) < 3 else suggestion(word, (*BLOCK_WORDS, "return"))
    first = max(lexer.word_start(position), start)
    return at(first, position + len(words[0].rstrip() if words else rest), "syntax.unknown-words", nearby=keywords)


def stand_in(line: str, span: Span) -> Clause:
    """What an unreadable line does to the nesting, so that one mistake does not make the others up."""
    word = _first_word(re.sub("^(else if|elsif|elif)", "elseif", line))
    anything = n.Unknown(span)
    if word in ("if", "elseif"):
        return Clause(word, span, n.Branch(span, anything, ()))
    if word in ("while", "for") and not line.startswith(("for文", "while文", "forループ", "whileループ")):
        return Clause(word, span, n.While(span, anything, ()))
    is_structure = (word in ("do", "end", *BLOCK_WORDS) and word not in ("while", "for")) or line.startswith(
        ("○", "手続", "class", "もし", "▲", "■", "}")
    )
    if is_structure or (len(word) > 2 and nearby(word, BLOCK_WORDS)):
        return Clause("?", span, Unreadable(span))
    return Clause("", span, Unreadable(span))


def _first_word(line: str) -> str:
    found = _FIRST_WORD.match(line)
    return found[0] if found else ""
