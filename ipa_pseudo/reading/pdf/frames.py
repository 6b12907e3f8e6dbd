"""Find the blanks, fractions and tables that a page's rules form, and put their text among its lines."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from ...source import Scan, fold
from ...source.blanks import LABEL
from ..code import has_code_shape
from .columns import one_column
from .lines import Line, lines_of, run_on
from .page import Box, Glyph, Page

_NEAR = 2.0  # points. Rules that come this close meet
_MOST_LINES_IN_CELL = 8  # more, and the rules frame a listing or lay out the page
_LONGEST_ROW_LABEL = 12
_ACTION = re.compile(r".*(?:する|す|える)$|\w+(?:\.\w+)?\(.*\)$")


class _Rule(NamedTuple):
    at: float
    start: float
    end: float

    def reaches(self, position: float) -> bool:
        return self.start - _NEAR <= position <= self.end + _NEAR


class _Grid(NamedTuple):
    """Rules that touch each other."""

    level: list[_Rule]
    upright: list[_Rule]

    def rows(self) -> list[list[Box]]:
        left, right = min(rule.start for rule in self.level), max(rule.end for rule in self.level)
        rows = []
        for top, bottom in pairwise(_distinct(rule.at for rule in self.level)):
            walls = [rule.at for rule in self.upright if rule.reaches((top + bottom) / 2)]
            rows.append([Box(start, top, end, bottom) for start, end in pairwise(_distinct([left, *walls, right]))])
        return [row for row in rows if row]

    def is_closed(self) -> bool:
        return len(_distinct(rule.at for rule in self.upright)) > 1


class _Sheet:
    """The characters and insets that no box or table has taken yet."""

    def __init__(self, glyphs: Sequence[Glyph]) -> None:
        self._size = median(glyph.size for glyph in glyphs)
        self._glyphs = sorted(glyphs, key=lambda glyph: glyph.y)
        self._heights = [glyph.y for glyph in self._glyphs]
        self._taken: set[Glyph] = set()
        self._insets: list[Glyph] = []

    def _inside(self, box: Box) -> list[Glyph]:
        band = self._glyphs[bisect_left(self._heights, box.top) : bisect_right(self._heights, box.bottom)]
        return [glyph for glyph in band if box.holds(glyph) and glyph not in self._taken]

    def take_blank(self, box: Box) -> bool:
        """A box is a blank if it has room for an answer, and holds a label or nothing."""
        if not (0.8 * self._size < box.height < 6 * self._size and box.width > max(1.5 * self._size, 0.8 * box.height)):
            return False
        glyphs = self._inside(box)
        label = fold("".join(line.text for line in lines_of(glyphs))).strip(" ()")
        if (label and not re.fullmatch(LABEL, label)) or any(map(box.holds, self._insets)):
            return False
        self._taken.update(glyphs)
        baseline = (box.top + box.bottom) / 2 + 0.35 * self._size
        self._insets.append(Glyph(box.left, box.right, baseline, self._size, f"[ {label or ' '} ]"))
        return True

    def take_fraction(self, bar: _Rule) -> None:
        """Unlike an underline, a bar has something centred on each side, and is hardly longer than that."""
        em = self._size
        left, right = bar.start - 0.3 * em, bar.end + 0.3 * em
        halves = [self._inside(Box(left, top, right, top + 1.2 * em)) for top in (bar.at - 1.2 * em, bar.at)]
        terms = [line for half in halves for line in lines_of(half)[:2]]
        beside = self._inside(Box(left - em, bar.at - 1.2 * em, right + em, bar.at - 0.3 * em))
        if (
            len(terms) == 2
            and terms[0].baseline < bar.at + _NEAR < terms[1].baseline < terms[0].baseline + 2 * em
            and all(abs(term.left - bar.start - (bar.end - term.right)) < 0.4 * em for term in terms)
            and min(term.left for term in terms) < bar.start + em
            and all(glyph in halves[0] or glyph.text.isspace() for glyph in beside)
            and not any(has_code_shape(term.text) for term in terms)
        ):
            self._taken.update(*halves)
            text = " ÷ ".join(term.text if term.text.isalnum() else f"({term.text})" for term in terms)
            self._insets.append(Glyph(bar.start, bar.end, bar.at + 0.35 * em, em, f"({text})"))

    def _with_labels(self, rows: Sequence[Sequence[Box]]) -> Sequence[Sequence[Box]]:
        """The rows' labels may stand outside the rules."""
        margins = [row[0]._replace(left=0, right=row[0].left) for row in rows]
        labels = [line for margin in margins for line in lines_of(self._inside(margin))]
        if labels and all(len(line.text) <= _LONGEST_ROW_LABEL and " " not in line.text for line in labels):
            left = min(line.left for line in labels)
            return [[margin._replace(left=left), *row] for margin, row in zip(margins, rows, strict=True)]
        return rows

    def take_table(self, rows: Sequence[Sequence[Box]]) -> list[Line]:
        rows = self._with_labels(rows)
        cells = [[lines_of(self._inside(box), filter(box.holds, self._insets)) for box in row] for row in rows]
        if any(len(cell) > _MOST_LINES_IN_CELL for row in cells for cell in row):
            return []
        lines = []
        for boxes, row in zip(rows, cells, strict=True):
            band = boxes[0]._replace(right=boxes[-1].right)
            self._taken.update(self._inside(band))
            self._insets = [inset for inset in self._insets if not band.holds(inset)]
            if any(row):
                text = "\t".join(map(_cell_text, row)).rstrip("\t")
                baseline = (band.top + band.bottom) / 2 + 0.35 * self._size
                lines.append(Line(baseline, band.left, band.right, self._size, text, is_table_row=True))
        return lines

    def rest(self) -> list[Line]:
        return lines_of((glyph for glyph in self._glyphs if glyph not in self._taken), self._insets)


def lines_of_page(page: Page) -> list[Line]:
    if not page.glyphs:
        return []
    sheet, rules = _Sheet(page.glyphs), list(page.rules)
    # Blanks on neighbouring lines may overlap, so those drawn in one go are taken before rules are joined up.
    corners = {(round(box.top), round(x)) for box in page.outlines for x in (box.left - 1, box.left, box.left + 1)}
    ends = {(round(box.top), round(x)) for box in page.outlines for x in (box.right - 1, box.right, box.right + 1)}
    for box in page.outlines:
        is_cell = (round(box.top), round(box.right)) in corners or (round(box.top), round(box.left)) in ends
        if is_cell or not sheet.take_blank(box):
            rules += box.sides()
    tables = []
    for grid in _grids(rules):
        rows = grid.rows()
        if not grid.upright:
            sheet.take_fraction(grid.level[0])
        elif any(row[1:] for row in rows):
            tables.append(rows)
        elif grid.is_closed():
            for (box,) in rows:
                sheet.take_blank(box)
    in_tables = [line for rows in sorted(tables, key=_height) for line in sheet.take_table(rows)]
    return list(one_column(sorted([*in_tables, *sheet.rest()])))


def _height(rows: Sequence[Sequence[Box]]) -> float:
    return rows[-1][0].bottom - rows[0][0].top


def _grids(pieces: Sequence[Box]) -> Iterator[_Grid]:
    level = _joined(_Rule((b.top + b.bottom) / 2, b.left, b.right) for b in pieces if b.width >= b.height)
    upright = _joined(_Rule((b.left + b.right) / 2, b.top, b.bottom) for b in pieces if b.width <= b.height)
    while level:
        grid = _Grid([level.pop()], [])
        for rule in grid.level:  # which grows
            for wall in _take_crossing(upright, rule):
                grid.upright.append(wall)
                grid.level.extend(_take_crossing(level, wall))
        yield grid


def _take_crossing(rules: list[_Rule], other: _Rule) -> list[_Rule]:
    first, last = bisect_left(rules, (other.start - _NEAR,)), bisect_left(rules, (other.end + _NEAR,))
    near = rules[first:last]
    rules[first:last] = [rule for rule in near if not rule.reaches(other.at)]
    return [rule for rule in near if rule.reaches(other.at)]


def _joined(pieces: Iterable[_Rule]) -> list[_Rule]:
    """In order. A word processor draws a table's rule cell by cell."""
    ordered = sorted(pieces)
    tracks = _distinct((piece.at for piece in ordered), within=1.0)
    rules: list[_Rule] = []
    for piece in sorted(piece._replace(at=tracks[bisect_right(tracks, piece.at) - 1]) for piece in ordered):
        if rules and rules[-1].at == piece.at and rules[-1].reaches(piece.start):
            rules[-1] = rules[-1]._replace(end=max(rules[-1].end, piece.end))
        else:
            rules.append(piece)
    return [rule for rule in rules if rule.end - rule.start > 2 * _NEAR]


def _distinct(positions: Iterable[float], within: float = 2 * _NEAR) -> list[float]:
    """A double rule is one."""
    kept: list[float] = []
    for position in sorted(positions):
        if not kept or position - kept[-1] > within:
            kept.append(position)
    return kept


def _cell_text(lines: Sequence[Line]) -> str:
    """A line of a cell continues the one above, unless each is a statement."""
    statements: list[str] = []
    for line in lines:
        if not statements:
            statements.append(line.text)
        elif _is_statement(statements[-1]) and _is_statement(line.text) and len(line.text) > 3:
            indent = max(round(2 * (line.left - lines[0].left) / line.size), 0)
            statements.append(" " * indent + line.text)
        else:
            statements[-1] = run_on(statements[-1], line.text)
    return "\n  ".join(statements)


def _is_statement(text: str) -> bool:
    code = Scan(text).code.strip()
    return code.count("(") == code.count(")") and (has_code_shape(text) or bool(_ACTION.match(code)))
