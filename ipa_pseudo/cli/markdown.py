"""Markdown for Japanese prose. rich breaks lines at spaces, which leaves `M 行 N` alone on a line."""

import re
from collections.abc import Iterator
from typing import ClassVar

from rich import markdown
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult

# A Latin word or one other character, with the brackets and stops that must stay on its line.
_UNBREAKABLE = re.compile(r"[（「『]*(?:[!-~]+|.)[、。，．）」』ー？！]* *", re.DOTALL)
_JOINED_LINES = re.compile(r"(?<=[、。，．]) ")


class _Paragraph(markdown.Paragraph):
    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for line in self.text.split():
            for space in reversed(list(_JOINED_LINES.finditer(line.plain))):
                line = line[: space.start()] + line[space.end() :]
            for part in line.divide(_breaks(line.plain, options.max_width)):
                part.rstrip()
                yield part


def _breaks(text: str, width: int) -> Iterator[int]:
    used = 0
    for piece in _UNBREAKABLE.finditer(text):
        if used and used + cell_len(piece[0].rstrip()) > width:
            yield piece.start()
            used = 0
        used += cell_len(piece[0])


class Markdown(markdown.Markdown):
    elements: ClassVar = {**markdown.Markdown.elements, "paragraph_open": _Paragraph}
