"""Build the LALR tables, or load them from a cache that only this user can write."""

import os
import re
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from lark import Lark, Token
from lark.lexer import Lexer


class _FedByHand(Lexer):
    """lark insists on a lexer. Ours needs the parser's state and the declared names, so it feeds the tokens itself."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, lexer_state: Any, parser_state: Any = None) -> Iterator[Token]:
        return iter(())


def build(cache_file: Path | None = None) -> Lark:
    """Strict, because lark would otherwise settle a shift/reduce conflict without a word."""
    return Lark(
        Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8"),
        parser="lalr",
        lexer=_FedByHand,
        strict=True,
        propagate_positions=True,
        cache=str(cache_file) if cache_file else False,
    )


@cache
def grammar() -> Lark:
    try:
        return build(_private_cache_file())
    except (OSError, RuntimeError):  # a read-only or missing home folder
        return build()


@cache
def terminal(name: str) -> tuple[re.Pattern[str], int]:
    """A terminal's pattern and priority, compiled on first use."""
    definition = grammar().get_terminal(name)
    return re.compile(definition.pattern.to_regexp(), re.IGNORECASE), definition.priority


def _private_cache_file() -> Path | None:
    """The cache is a pickle, so a folder that anyone else can write to is never used."""
    base = os.environ.get("LOCALAPPDATA" if sys.platform == "win32" else "XDG_CACHE_HOME")
    folder = (Path(base) if base else Path.home() / ".cache") / "ipa-run"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if sys.platform != "win32":
        status = folder.lstat()
        if status.st_uid != os.getuid() or status.st_mode & 0o077:
            return None
    return folder / f"grammar-{sys.implementation.cache_tag}.pickle"
