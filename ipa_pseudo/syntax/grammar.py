"""The LALR parser and its terminals, built from `grammar.lark` once and then loaded from the cache."""

import re
import sys
from collections.abc import Iterator
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from lark import Lark, Token, __version__
from lark.lexer import Lexer
from lark.parser_frontends import ParsingFrontend

from .cache import cached
from .initials import has_plain_case, initials
from .wordings import FAMILIES

_SOURCES = ("grammar.lark", "grammar.py", "initials.py")  # with the wordings, all that the cache rests on


class _FedByHand(Lexer):
    """lark insists on a lexer. Ours needs the parser's state and the declared names, so it feeds the tokens itself."""

    __future_interface__ = 2  # or lark wraps it in a local class, which cannot be pickled

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, lexer_state: Any, parser_state: Any = None) -> Iterator[Token]:
        return iter(())


class Terminal(NamedTuple):
    """A terminal of the grammar or, with `row`, one of a family's wordings."""

    name: str
    row: int | None
    pattern: str
    priority: int
    initials: frozenset[str] | None


class _Tables(NamedTuple):
    parser: ParsingFrontend
    terminals: list[Terminal]


def build() -> Lark:
    """Strict, because lark would otherwise settle a shift/reduce conflict without a word."""
    return Lark(
        Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8") + f"%declare {' '.join(FAMILIES)}\n",
        parser="lalr",
        lexer=_FedByHand,
        strict=True,
        propagate_positions=True,
    )


def grammar() -> ParsingFrontend:
    return _tables().parser


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """On first use, since a run needs few of them."""
    return re.compile(pattern, re.IGNORECASE)


@cache
def terminals_starting_with(char: str) -> list[Terminal]:
    is_known = has_plain_case(char)
    return [each for each in _tables().terminals if not is_known or not each.initials or char.lower() in each.initials]


@cache
def _tables() -> _Tables:
    rows = [(name, at, row.pattern, row.priority) for name in FAMILIES for at, row in enumerate(FAMILIES[name])]
    sources = b"".join(Path(__file__).with_name(name).read_bytes() for name in _SOURCES)

    def make() -> _Tables:
        lark = build()
        own = [(each.name, None, each.pattern.to_regexp(), each.priority) for each in lark.terminals]
        return _Tables(lark.parser, [Terminal(*each, initials(each[2])) for each in (*own, *rows)])

    return cached(sha256(sources + f"{rows} {__version__} {sys.version}".encode()).digest(), make)
