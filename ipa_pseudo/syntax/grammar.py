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

_SOURCES = ("grammar.lark", "grammar.py", "initials.py")  # all that decides what the cache holds


class _FedByHand(Lexer):
    """lark insists on a lexer. Ours needs the parser's state and the declared names, so it feeds the tokens itself."""

    __future_interface__ = 2  # or lark wraps it in a local class, which cannot be pickled

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, lexer_state: Any, parser_state: Any = None) -> Iterator[Token]:
        return iter(())


class _Terminal(NamedTuple):
    pattern: str
    priority: int
    initials: frozenset[str] | None


class _Tables(NamedTuple):
    parser: ParsingFrontend
    terminals: dict[str, _Terminal]


def build() -> Lark:
    """Strict, because lark would otherwise settle a shift/reduce conflict without a word."""
    return Lark(
        Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8"),
        parser="lalr",
        lexer=_FedByHand,
        strict=True,
        propagate_positions=True,
    )


def grammar() -> ParsingFrontend:
    return _tables().parser


@cache
def terminal(name: str) -> tuple[re.Pattern[str], int]:
    """A terminal's pattern and priority, compiled on first use."""
    definition = _tables().terminals[name]
    return re.compile(definition.pattern, re.IGNORECASE), definition.priority


@cache
def terminals_starting_with(char: str) -> frozenset[str]:
    terminals = _tables().terminals
    if not has_plain_case(char):
        return frozenset(terminals)
    return frozenset(name for name, each in terminals.items() if each.initials is None or char.lower() in each.initials)


@cache
def _tables() -> _Tables:
    sources = b"".join(Path(__file__).with_name(name).read_bytes() for name in _SOURCES)
    return cached(sha256(sources + f"{__version__} {sys.version}".encode()).digest(), _build_tables)


def _build_tables() -> _Tables:
    lark = build()
    terminals = {}
    for definition in lark.terminals:
        pattern = definition.pattern.to_regexp()
        terminals[definition.name] = _Terminal(pattern, definition.priority, initials(pattern))
    return _Tables(lark.parser, terminals)
