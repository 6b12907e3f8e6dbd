"""The LALR tables and the terminals, built from `grammar.lark` once and then loaded from the cache."""

import re
import sys
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from hashlib import sha256
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from lark import Lark, Token, __version__
from lark.lexer import Lexer
from lark.parsers.lalr_analysis import Shift

from .cache import cached
from .initials import has_plain_case, initials
from .wordings import FAMILIES

_SOURCES = ("grammar.lark", "grammar.py", "initials.py")  # with the wordings, all that the cache rests on


class _FedByHand(Lexer):
    """lark insists on a lexer. Ours needs the parser's state and the declared names, so it feeds the tokens itself."""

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
    seconds: frozenset[str] | None


class Rule(NamedTuple):
    """One alternative of the grammar. With no `method`, it is a repetition, whose parts go to the rule that holds it.

    `layout` says where on the stack each part is, from the top, and whether it is a repetition. 0 is an absent option.
    """

    symbol: str
    size: int
    method: str | None
    layout: tuple[tuple[int, bool], ...]
    passes_single: bool  # `?rule`: a lone part stands for the whole


class Tables(NamedTuple):
    """By state: the rule that a terminal completes or the state that it leads to, and the state after each symbol."""

    actions: dict[int, dict[str, Rule | int]]
    jumps: dict[int, dict[str, int]]
    start: int
    end: int
    terminals: list[Terminal]


def build() -> Lark:
    """Strict, because lark would otherwise settle a shift/reduce conflict without a word."""
    return Lark(
        Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8") + f"%declare {' '.join(FAMILIES)}\n",
        parser="lalr",
        lexer=_FedByHand,
        strict=True,
    )


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """On first use, since a run needs few of them. Ignoring case is slow, and most have no letter with a case."""
    return re.compile(pattern, re.IGNORECASE if pattern.lower() != pattern.upper() else 0)


@cache
def terminals_starting_with(char: str) -> list[Terminal]:
    return _allowing(char, attrgetter("initials"), tables().terminals)


@lru_cache(maxsize=4096)
def terminals_opening_with(pair: str) -> list[Terminal]:
    return _allowing(pair[1:], attrgetter("seconds"), terminals_starting_with(pair[:1]))


def _allowing(
    char: str, listed_by: Callable[[Terminal], frozenset[str] | None], terminals: list[Terminal]
) -> list[Terminal]:
    if not has_plain_case(char):
        return terminals
    lower = char.lower()
    return [each for each in terminals if (listed := listed_by(each)) is None or lower in listed]


@cache
def tables() -> Tables:
    rows = [(name, at, row.pattern, row.priority) for name in FAMILIES for at, row in enumerate(FAMILIES[name])]
    sources = b"".join(Path(__file__).with_name(name).read_bytes() for name in _SOURCES)

    return cached(sha256(sources + f"{rows} {__version__} {sys.version}".encode()).digest(), lambda: _tables(rows))


def _tables(rows: list[tuple[str, int, str, int]]) -> Tables:
    lark = build()
    table = lark.parse_interactive("").parser_state.parse_conf.parse_table
    rules = {rule: _rule(rule) for rule in lark.rules}
    symbols = {rule.symbol for rule in rules.values()}
    actions, jumps = {}, {}
    for state, row in table.states.items():
        actions[state] = {
            sys.intern(str(name)): to if kind is Shift else rules[to]
            for name, (kind, to) in row.items()
            if name not in symbols
        }
        jumps[state] = {sys.intern(str(name)): to for name, (_, to) in row.items() if name in symbols}
    own = [(str(each.name), None, each.pattern.to_regexp(), each.priority) for each in lark.terminals]
    terminals = [Terminal(*each, initials(each[2]), initials(each[2], 1)) for each in (*own, *rows)]
    return Tables(actions, jumps, table.start_states["start"], table.end_states["start"], terminals)


def _rule(rule: Any) -> Rule:
    symbol, size = str(rule.origin.name), len(rule.expansion)
    assert size, "a rule that matches nothing would have no span"
    written = enumerate(rule.expansion, -size)
    layout = []
    for is_absent in rule.options.empty_indices or [False] * size:
        at, part = (0, None) if is_absent else next(written)
        if part is None or not (part.is_term and part.filter_out):
            layout.append((at, part is not None and part.name.startswith("_")))
    method = None if symbol.startswith("_") else str(rule.alias or symbol)
    return Rule(symbol, size, method, tuple(layout), rule.options.expand1 and not rule.alias)
