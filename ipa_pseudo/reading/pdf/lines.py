"""Make lines of text out of characters that have only their places."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from ...source import fold
from .page import Glyph

_RUBY = re.compile(r"[ぁ-ゖァ-ヺー\s]+")
_RAISED = str.maketrans("0123456789)", "⁰¹²³⁴⁵⁶⁷⁸⁹⁾")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Line(NamedTuple):
    baseline: float
    left: float
    right: float
    size: float
    text: str
    glyphs: Sequence[Glyph] = ()
    is_table_row: bool = False


@dataclass
class _Row:
    baseline: float
    size: float
    glyphs: list[Glyph]

    def takes(self, other: "_Row") -> bool:
        """Smaller characters may stand further off the baseline: they are exponents and subscripts."""
        drop = (other.baseline - self.baseline) / self.size
        return -0.6 < drop < 0.45 if other.size < 0.85 * self.size else abs(drop) < 0.45

    def has_as_ruby(self, other: "_Row") -> bool:
        return (
            other.size < 0.7 * self.size
            and 0.6 <= (self.baseline - other.baseline) / self.size < 1.4
            and all(_RUBY.fullmatch(glyph.text) for glyph in other.glyphs)
        )


def lines_of(glyphs: Iterable[Glyph], insets: Iterable[Glyph] = ()) -> list[Line]:
    """From the top down. An inset, which is a blank or a fraction, joins the line that is nearest to its middle."""
    rows = _rows(glyphs)
    for inset in insets:
        nearest = min(rows, key=lambda row: abs(row.baseline - inset.baseline), default=None)
        if nearest and abs(nearest.baseline - inset.baseline) < 0.7 * nearest.size:
            nearest.glyphs.append(inset._replace(baseline=nearest.baseline, size=nearest.size))
        else:
            rows.append(_Row(inset.baseline, inset.size, [inset]))
    return sorted(map(_line, rows))


def run_on(text: str, rest: str) -> str:
    """Undo a line break. Japanese wraps anywhere, and anything else at a space."""
    is_japanese = any(unicodedata.east_asian_width(char) == "W" for char in (text[-1], rest[0]))
    return text + " " * (not is_japanese) + rest


def _rows(glyphs: Iterable[Glyph]) -> list[_Row]:
    level: defaultdict[tuple[int, float], list[Glyph]] = defaultdict(list)
    for glyph in glyphs:
        level[round(glyph.baseline), round(glyph.size, 1)].append(glyph)
    pieces = [_Row(each[0].baseline, each[0].size, each) for each in level.values()]
    rows: list[_Row] = []
    for piece in sorted(pieces, key=lambda piece: (-_ink(piece), -round(piece.size), -len(piece.glyphs))):
        hosts = [row for row in rows if row.takes(piece)]
        if hosts:
            min(hosts, key=lambda row: abs(row.baseline - piece.baseline)).glyphs += piece.glyphs
        elif _ink(piece) and not any(row.has_as_ruby(piece) for row in rows):
            rows.append(piece)
    return rows


def _ink(row: _Row) -> bool:
    return not all(glyph.text.isspace() for glyph in row.glyphs)


def _line(row: _Row) -> Line:
    glyphs = _visible(sorted(row.glyphs, key=lambda glyph: glyph.left))
    text, previous = "", None
    for shift, group in groupby(glyphs, lambda glyph: _shift(glyph, row)):
        run = list(group)
        spelled = "".join(_gap(a, b) + b.text for a, b in zip([previous, *run], run, strict=False))
        text += _as_script(spelled, shift, text) if shift and text else spelled
        previous = run[-1]
    return Line(row.baseline, glyphs[0].left, glyphs[-1].right, row.size, _with_room_for_blanks(text), glyphs)


def _visible(glyphs: Sequence[Glyph]) -> list[Glyph]:
    """Without spaces at the ends or under something else, and without the second stroke of imitated bold."""
    kept: list[Glyph] = []
    for glyph in glyphs:
        if glyph.text.isspace():
            if not kept or glyph.x < kept[-1].right:
                continue
        elif kept and kept[-1].text == glyph.text and glyph.left - kept[-1].left < 0.1 * glyph.size:
            continue
        while kept and kept[-1].text.isspace() and glyph.left < kept[-1].x:
            kept.pop()
        kept.append(glyph)
    while kept[-1].text.isspace():
        kept.pop()
    return kept


def _shift(glyph: Glyph, row: _Row) -> int:
    """1 for an exponent, and -1 for a subscript."""
    rise = (row.baseline - glyph.baseline) / row.size
    return 0 if glyph.size >= 0.85 * row.size else 1 if rise > 0.2 else -1 if rise < -0.05 else 0


def _as_script(spelled: str, shift: int, before: str) -> str:
    script = fold(spelled).strip()
    if not script or not script.isascii():  # a remark in small type
        return spelled
    after = spelled[len(spelled.rstrip()) :]
    if shift < 0:  # `a₁` is the name a1, but `101₂` is not 1012
        return (script if before[-1].isalpha() else script.translate(_LOWERED)) + after
    if re.fullmatch(r"[0-9]+\)?", script):
        return script.translate(_RAISED) + after
    return (f"^{script}" if script.isalnum() else f"^({script})") + after


def _gap(before: Glyph | None, glyph: Glyph) -> str:
    """Beside a Japanese character, typesetters add up to a third of an em that nobody typed."""
    if before is None:
        return ""
    ems = (glyph.left - before.right) / max(glyph.size, before.size)
    if ems < 0.15:
        return ""
    if ems > 0.85:
        return " " * min(round(2 * ems), 80)
    wide = sum(unicodedata.east_asian_width(char) in "WF" for char in (before.text[-1], glyph.text[0]))
    is_spaced = before.text.isspace() or glyph.text.isspace()
    return " " * (ems > (0.45 if is_spaced else (0.15, 0.36, 0.45)[wide]))


def _with_room_for_blanks(text: str) -> str:
    """Straight after a name, a box would be an index."""
    return re.sub(r"(?<=\w)(?=\[ (?:\w{1,2}| ) \])", " ", text)
