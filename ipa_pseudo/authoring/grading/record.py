"""A workbook's hidden page: what its rows stand for, and what was in its cells before a teacher typed anything."""

from __future__ import annotations

import json
import re
import zlib
from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .decisions import Correction, Ruling
from .marking import Marks
from .spreadsheet import MAX_CELL_LENGTH, Formula, Page, fitted

RECORD = "ipa-run の記録"

_HEADING = "採点し直すときに使います。書き換えないでください。（形式 1）"
_MAX_BYTES = 1 << 28
_REFERENCE = re.compile(r"\$?[A-Z]{1,3}\$?\d+|\$[A-Z]+")
_RESPELLED = re.compile(r"(?:_?x[0-9A-F]{4}_)|[\s'_]")  # what programs escape, quote and trim, each in its own way


class Record(NamedTuple):
    rulings: Sequence[Ruling]
    """In the order of the numbers that their rows have."""
    corrections: Sequence[tuple[str, Correction]]
    """Each after the title that its row gives the item."""
    scores: Mapping[str, float]
    bases: Mapping[str, str]
    written: Mapping[str, Sequence[Sequence[int]]]
    """By page, the fingerprints of each row's cells, but for those to fill in."""
    keys: Mapping[str, str]
    """Each item's key, by its title."""
    papers: Sequence[int]
    """As `paper_fingerprints` gives them."""

    def is_continued_by(self, marks: Marks) -> bool:
        """Whether the same papers are being marked for the same points, with late ones perhaps."""
        return set(self.papers) <= set(paper_fingerprints(marks))

    def page(self) -> Page:
        text = b64encode(zlib.compress(json.dumps(self).encode())).decode()
        parts = [text[at : at + MAX_CELL_LENGTH] for at in range(0, len(text), MAX_CELL_LENGTH)]
        return Page(RECORD, [[each] for each in (_HEADING, *parts)], is_hidden=True)

    @classmethod
    def of(cls, cells: Sequence[str]) -> Record | None:
        """None if the page is not as `page` made it."""
        try:
            text = zlib.decompressobj().decompress(b64decode("".join(cells[1:])), _MAX_BYTES)
            rulings, corrections, *rest = json.loads(text)
            titled = [(title, Correction(*each)) for title, each in corrections]
            return cls([Ruling(*each) for each in rulings], titled, *rest) if cells[0] == _HEADING else None
        except (ValueError, TypeError, zlib.error):
            return None


def paper_fingerprints(marks: Marks) -> list[int]:
    points = sorted(f"{marks.key(item)} {each.normalize()}" for item, each in marks.points.items())
    return [fingerprint([*points, *(cell.text for cell in row.cells if cell.text)]) for row in marks.layout.rows]


def fingerprint(content: object) -> int:
    """The same after any spreadsheet program has sorted the rows and saved them."""
    if isinstance(content, int | float):
        text = f"{content:.10g}"
    else:
        text = content.text if isinstance(content, Formula) else fitted(str(content))
    return zlib.crc32(_RESPELLED.sub("", _REFERENCE.sub("", text) if text.startswith("=") else text).encode())


def fingerprints(page: Page) -> list[list[int]]:
    kept = [heading not in page.entries for heading in page.lines[0]]
    return [
        [fingerprint(content) for content, is_kept in zip(line, kept, strict=False) if is_kept and content != ""]
        for line in page.lines
    ]
