"""Markdown for Japanese prose. rich breaks lines at spaces, which leaves `M 行 N` alone on a line."""

import re
from collections.abc import Iterator
from typing import Any, ClassVar

from rich import markdown
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.table import Table

# A Latin word or one other character, with the brackets and stops that must stay on its line.
_UNBREAKABLE = re.compile(r"[（「『]*(?:[!-~]+|.)[、。，．）」』ー？！]* *", re.DOTALL)
# A line end is a space only beside a Latin word, and never after a stop.
_JOINED_LINES = re.compile(r"[、。，．]\n.|[^ -~]\n[^ -~]")


class _Paragraph(markdown.Paragraph):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for line in self.text.split():
            for part in line.divide(_breaks(line.plain, options.max_width)):
                part.rstrip()
                yield part


class _Table(markdown.TableElement):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for table in super().__rich_console__(console, options):
            assert isinstance(table, Table)
            for column in table.columns:
                column.overflow = "fold"  # Japanese has no spaces to wrap at, and rich would cut it short
            yield table


def _breaks(text: str, width: int) -> Iterator[int]:
    used = 0
    for piece in _UNBREAKABLE.finditer(text):
        if used and used + cell_len(piece[0].rstrip()) > width:
            yield piece.start()
            used = 0
        used += cell_len(piece[0])


class Markdown(markdown.Markdown):
    elements: ClassVar = {**markdown.Markdown.elements, "paragraph_open": _Paragraph, "table_open": _Table}

    def __init__(self, markup: str, **options: Any) -> None:
        super().__init__(markup, **options)
        for tokens in (each.children for each in self.parsed if each.children):
            for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
                around = f"{before.content[-1:] or ' '}\n{after.content[:1] or ' '}"
                if token.type == "softbreak" and _JOINED_LINES.fullmatch(around):
                    token.type, token.content = "text", ""
