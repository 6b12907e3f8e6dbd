"""Write a block as SVG. It has no style sheet and no ids, so any number can stand in a page with a strict policy."""

import re
from collections.abc import Iterable, Iterator
from html import escape

from .layout import Block, Line, Placed
from .lettering import BLANK_MARGIN, FONT_SIZE, LINE_HEIGHT, Words, text_width, width_of
from .symbols import BAR, CORNER, Kind

_MARGIN = 16
_INK = "#1a1a1a"
_STROKE = f'stroke="{_INK}" stroke-width="1.2"'
_FONTS = "Menlo, Consolas, 'DejaVu Sans Mono', 'Hiragino Sans', 'Yu Gothic', Meiryo, 'Noto Sans CJK JP', monospace"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def to_svg(block: Block, title: str) -> str:
    x, y = -block.left - _MARGIN, -_MARGIN
    width, height = block.left + block.right + 2 * _MARGIN, block.height + 2 * _MARGIN
    size = f'width="{width}" height="{height}"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" lang="ja" {size} viewBox="{x} {y} {width} {height}"'
        f' font-family="{_FONTS}" font-size="{FONT_SIZE}" fill="{_INK}">',
        f"<title>{_escaped(title)}</title>",
        f'<rect class="paper" x="{x}" y="{y}" {size} fill="#fff"/>',
        *map(_line, block.lines),
        *map(_shape, block.symbols),
        *(_text(*label) for label in block.labels),
        "</svg>\n",
    ]
    return "\n".join(parts)


def _escaped(text: str) -> str:
    return escape(_NOT_IN_XML.sub("\ufffd", text))


def _points(points: Iterable[tuple[int, int]]) -> str:
    return " ".join(f"{x},{y}" for x, y in points)


def _line(line: Line) -> str:
    drawn = f'<polyline class="flow" points="{_points(line.points)}" fill="none" {_STROKE}/>'
    if not line.has_arrow:
        return drawn
    (from_x, from_y), (x, y) = line.points[-2:]
    dx, dy = (x > from_x) - (x < from_x), (y > from_y) - (y < from_y)
    head = [(x, y), (x - 8 * dx - 3 * dy, y - 8 * dy - 3 * dx), (x - 8 * dx + 3 * dy, y - 8 * dy + 3 * dx)]
    return f'{drawn}<polygon class="arrow" points="{_points(head)}"/>'


def _shape(placed: Placed) -> str:
    symbol, x, y = placed
    place = f' data-line="{symbol.place.line}" data-row="{symbol.place.row}"' if symbol.place else ""
    first = y - (len(symbol.lines) - 1) * LINE_HEIGHT // 2
    words = (part for row, line in enumerate(symbol.lines) for part in _words(line, x, first + row * LINE_HEIGHT))
    return f'<g class="shape" data-kind="{symbol.kind}"{place}>{_outline(placed)}{"".join(words)}</g>'


def _outline(placed: Placed) -> str:
    symbol, x, y = placed
    across, down = symbol.half_width, symbol.half_height
    left, right, top, bottom = x - across, x + across, y - down, y + down
    paint = f'class="outline" fill="#fff" {_STROKE}'
    match symbol.kind:
        case Kind.DECISION:
            corners = [(x, top), (right, y), (x, bottom), (left, y)]
        case Kind.DATA:
            corners = [(left + CORNER, top), (right, top), (right - CORNER, bottom), (left, bottom)]
        case Kind.LOOP_START | Kind.LOOP_END:
            cut, whole, inward = (top, bottom, CORNER) if symbol.kind is Kind.LOOP_START else (bottom, top, -CORNER)
            corners = [(left, cut + inward), (left + CORNER, cut), (right - CORNER, cut), (right, cut + inward)]
            corners += [(right, whole), (left, whole)]
        case _:
            radius = down if symbol.kind in (Kind.TERMINAL, Kind.CONNECTOR) else 0
            box = f'<rect {paint} x="{left}" y="{top}" width="{2 * across}" height="{2 * down}" rx="{radius}"/>'
            bars = f'<path d="M{left + BAR} {top}V{bottom}M{right - BAR} {top}V{bottom}" {_STROKE}/>'
            return box + bars if symbol.kind is Kind.PREDEFINED else box
    return f'<polygon {paint} points="{_points(corners)}"/>'


def _words(line: Words, centre: int, y: int) -> Iterator[str]:
    x = centre - width_of(line) // 2
    for run in line:
        if run.is_blank:
            size = f'width="{run.width - 2 * BLANK_MARGIN}" height="{LINE_HEIGHT - 2}"'
            corner = f'x="{x + BLANK_MARGIN}" y="{y - LINE_HEIGHT // 2 + 1}"'
            yield f'<rect class="blank" {corner} {size} fill="#fff" {_STROKE}/>'
        yield _text(run.text, x + (run.width - text_width(run.text)) // 2, y)
        x += run.width


def _text(text: str, x: int, middle: int) -> str:
    fit = f'textLength="{text_width(text)}" lengthAdjust="spacingAndGlyphs"'
    spaces = ' xml:space="preserve"' if "  " in text else ""
    return f'<text x="{x}" y="{middle + 5}" {fit}{spaces}>{_escaped(text)}</text>'
