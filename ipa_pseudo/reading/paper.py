"""Find the questions in a text that holds several."""

import re
from typing import NamedTuple

from ..source import fold

_HEADING = re.compile(
    r"^[ #*【\[■●]*(?:問題? *|第 *|Q\.? *)([0-9]{1,3})(?![0-9])問?(?! *(?:[~〜/,はのをにと-]|から|解答欄))[ 】\].:*]*",
    re.MULTILINE,
)
_LEAST_LENGTH = 40  # characters, which a line of a table of contents does not reach


class Section(NamedTuple):
    number: int | None
    text: str


def sections_of(text: str) -> list[Section]:
    """The longest series of headings whose numbers count up. With no such series, the text is one question."""
    headings = list(_HEADING.finditer(fold(text)))
    ends = [*(heading.start() for heading in headings[1:]), len(text)]
    series: dict[int, list[re.Match[str]]] = {}
    for heading, end in zip(headings, ends, strict=False):
        number = int(heading[1])
        earlier = max((each for last, each in series.items() if last < number), key=len, default=[])
        if end - heading.end() >= _LEAST_LENGTH and len(earlier) >= len(series.get(number, ())) - 1:
            series[number] = [*earlier, heading]
    found = max(series.values(), key=len, default=[])
    if len(found) < 2:
        return [Section(int(found[0][1]) if found else None, text)]
    ends = [*(heading.start() for heading in found[1:]), len(text)]
    return [Section(int(heading[1]), text[heading.start() : end]) for heading, end in zip(found, ends, strict=True)]
