"""Put choices of several lines one under another, where the page has them side by side."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import inf

from .lines import Line, lines_of

_LABEL = re.compile("[ア-ト]")


def one_column(lines: Sequence[Line]) -> Iterator[Line]:
    """Read across, the second lines of two choices would both seem to belong to the last."""
    start = 0
    while start < len(lines):
        first, end = lines[start], start + 1
        labels = _label_places(first)
        while labels[1:] and end < len(lines) and _continues(lines[end], lines[end - 1], first):
            end += 1
        if end == start + 1:
            yield first
        else:
            glyphs = [glyph for line in lines[start:end] for glyph in line.glyphs]
            for left, right in pairwise([*labels, inf]):
                column = lines_of(glyph for glyph in glyphs if left <= glyph.x < right)
                yield from (line._replace(left=line.left - left + first.left) for line in column)
        start = end


def _label_places(line: Line) -> list[float]:
    ink = [glyph for glyph in line.glyphs if not glyph.text.isspace()]
    gaps = [inf, *((b.left - a.right) / line.size for a, b in pairwise(ink))]
    places = [
        glyph.left
        for glyph, (before, after) in zip(ink, pairwise(gaps), strict=False)
        if _LABEL.fullmatch(glyph.text) and before > 0.9 and after > 0.4
    ]
    return places if places[:1] == [line.left] else []


def _continues(line: Line, above: Line, first: Line) -> bool:
    is_close = line.baseline - above.baseline < 2.2 * line.size
    return is_close and not line.is_table_row and line.left > first.left + first.size and not _label_places(line)
