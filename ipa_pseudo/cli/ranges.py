"""`--topic` and `--level`, which narrow the problems of `list` and `drill`."""

import unicodedata
from argparse import Namespace
from collections.abc import Mapping

from .parser import Parser

LEVELS = ("ITパスポート", "基本情報", "応用情報")
HEADINGS = {"topic": "分野", "level": "水準"}


def add_range(parser: Parser) -> None:
    add = parser.add_argument
    add("--topic", default="", metavar="WORD", help="分野にこの語を含む問題だけ")
    add("--level", default="", metavar="WORD", help=f"水準にこの語を含む問題だけ\n（{'、'.join(LEVELS)}）")


def is_within(options: Namespace, facts: Mapping[str, str]) -> bool:
    return all(_plain(getattr(options, field)) in _plain(facts[field]) for field in HEADINGS)


def in_words(options: Namespace) -> str:
    return "、".join(
        f"{heading}に「{word}」" for field, heading in HEADINGS.items() if (word := getattr(options, field))
    )


def _plain(text: str) -> str:
    """So that `it` and `ＩＴ` find ITパスポート."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())
