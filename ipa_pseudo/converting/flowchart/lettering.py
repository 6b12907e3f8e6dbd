"""Break words into lines of known width.

The viewer's font is unknown, so no width is measured. Each is decided here, and the SVG holds the text to it.
"""

import re
from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple
from unicodedata import combining, east_asian_width

FONT_SIZE = 14
LINE_HEIGHT = 22
BLANK_MARGIN = 5
LONGEST_LINE = 270

_NARROW = 0.58 * FONT_SIZE
_BLANK_PADDING = 22
_UNBROKEN = re.compile(
    r"""
    [(\[{（［｛「"“]* (?:\w{1,12}:\ )?  # opening brackets and a type keep to what follows
    (?: [A-Za-z0-9_]+ (?:\.[A-Za-z0-9_]{1,10}\b|\[[^\[\]]{0,10}\]){0,2} (?:\[|\(\))?  # with short members and indexes
      | [ァ-ヺー]+ | [一-鿿々]+[ぁ-ゖ]* | [ぁ-ゖ]+ | . )
    [\u0300-\u036f\u3099\u309a)\]}）］｝」"”,，、。:：]* \ *  # what may not start a line
    """,
    re.DOTALL | re.VERBOSE,
)


class Run(NamedTuple):
    """A stretch of words, or the label of a blank."""

    text: str
    is_blank: bool = False

    @property
    def width(self) -> int:
        return text_width(self.text) + 2 * (_BLANK_PADDING + BLANK_MARGIN) * self.is_blank


Words = Sequence[Run]


def text_width(text: str) -> int:
    spacing = (char for char in text if not combining(char))
    return ceil(
        sum(_NARROW if east_asian_width(char) in ("Na", "H") or "α" <= char <= "ω" else FONT_SIZE for char in spacing)
    )


def width_of(line: Words) -> int:
    return sum(run.width for run in line)


def joined(parts: Words) -> Words:
    """With one run for all that stands between two blanks."""
    runs: list[Run] = []
    for part in parts:
        if runs and not (part.is_blank or runs[-1].is_blank):
            runs[-1] = Run(runs[-1].text + part.text)
        else:
            runs.append(part)
    return runs


def wrapped(words: Words, limit: int) -> list[Words]:
    """As few lines as fit the limit, and as even as they can be. A long name may pass a limit below the longest."""
    parts = list(_parts(words))
    lines = _filled(parts, limit)
    narrower = range(width_of(words) // len(lines), limit, FONT_SIZE) if len(lines) > 1 else ()
    even = next((each for width in narrower if len(each := _filled(parts, width)) == len(lines)), lines)
    return [_trimmed(line) for line in even]


def _parts(words: Words) -> Iterator[Run]:
    for run in words:
        if run.is_blank:
            yield run
            continue
        for part in _UNBROKEN.findall(run.text):
            yield from map(Run, part if text_width(part) > LONGEST_LINE else [part])


def _filled(parts: Words, limit: int) -> list[list[Run]]:
    lines: list[list[Run]] = [[]]
    used = 0
    for part in parts:
        if used and used + part._replace(text=part.text.rstrip(" ")).width > limit:
            lines.append([])
            used = 0
        lines[-1].append(part)
        used += part.width
    return lines


def _trimmed(line: Words) -> Words:
    """A blank's margin takes the place of the spaces beside it."""
    return [run._replace(text=text) for run in joined(line) if (text := run.text.strip(" "))]
