"""Follow a page's drawing operators, to learn where each character and rule lands.

pypdf decrypts, parses and decodes. Its own text extraction gives the place of a run of text only, and a blank may
be drawn in the middle of one.
"""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import pairwise
from math import hypot
from typing import Any, NamedTuple

from pypdf import PageObject, PdfReader
from pypdf.errors import LimitReachedError
from pypdf.generic import ContentStream

from .fonts import Typeface
from .page import Box, Glyph, Page

_MOST_CONTENT = 32 << 20  # bytes of operators in a document, unpacked. A page of IPA's has about 0.1 MB
_FORM_COST = 2000  # bytes charged for each use of a form, since forms that use forms multiply
_MOST_MARKS = 20_000  # characters on a page, and likewise rules
_THIN = 2.5  # points. A filled shape that is thinner is a rule

Point = tuple[float, float]


class Matrix(NamedTuple):
    a: float = 1
    b: float = 0
    c: float = 0
    d: float = 1
    e: float = 0
    f: float = 0

    def at(self, x: float, y: float) -> Point:
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    def then(self, outer: "Matrix") -> "Matrix":
        a, b, c, d, e, f = self
        p, q, r, s, _, _ = outer
        return Matrix(a * p + b * r, a * q + b * s, c * p + d * r, c * q + d * s, *outer.at(e, f))


@dataclass
class _State:
    """What `q` saves."""

    matrix: Matrix
    typeface: Typeface | None = None
    size: float = 0
    character_spacing: float = 0
    word_spacing: float = 0
    stretch: float = 100
    leading: float = 0
    rise: float = 0
    strokes_white: bool = False
    fills_white: bool = False


_TEXT_SETTINGS = {b"Tc": "character_spacing", b"Tw": "word_spacing", b"Tz": "stretch", b"TL": "leading", b"Ts": "rise"}
_STROKES = {b"S", b"s", b"B", b"B*", b"b", b"b*"}
_FILLS = {b"f", b"F", b"f*"}
_COLOURS = {b"g", b"rg", b"k", b"sc", b"scn", b"G", b"RG", b"K", b"SC", b"SCN"}


class Painter:
    """Paints the pages of one document, which share its fonts and its allowance of work."""

    def __init__(self, reader: PdfReader) -> None:
        self._reader = reader
        self._typefaces: dict[int, Typeface] = {}
        self._allowance = _MOST_CONTENT

    def paint(self, page: PageObject) -> Page:
        turn = Matrix(d=-1)
        for _ in range(page.rotation // 90 % 4):
            turn = turn.then(Matrix(0, 1, -1, 0))
        left, bottom, right, top = map(float, page.cropbox)
        sheet = _bounds([turn.at(left, bottom), turn.at(right, top)])
        drawn = Page(sheet.height, [], [], [], [])
        if page.get("/Contents") is not None:
            state = _State(turn.then(Matrix(e=-sheet.left, f=-sheet.top)))
            _Pen(self, drawn, _entry(page, "/Resources"), state).follow(page["/Contents"])
        if len(drawn.rules) + 4 * len(drawn.outlines) > _MOST_MARKS:
            raise LimitReachedError
        shown = Box(0, 0, sheet.width, sheet.height)
        return drawn._replace(
            glyphs=list(filter(shown.holds, drawn.glyphs)),
            rules=list(filter(shown.touches, drawn.rules)),
            outlines=list(filter(shown.touches, drawn.outlines)),
        )

    def operations(self, stream: Any) -> list[tuple[Any, bytes]]:
        content = ContentStream(stream, self._reader, "bytes")
        self._allowance -= len(content.get_data()) + _FORM_COST
        if self._allowance < 0:
            raise LimitReachedError
        return content.operations

    def typeface(self, resource: Any) -> Typeface:
        if id(resource) not in self._typefaces:  # the reader keeps each object that it has read
            self._typefaces[id(resource)] = Typeface(resource)
        return self._typefaces[id(resource)]


class _Pen:
    """Follows one stream: a page's own, or that of a form on it."""

    def __init__(self, painter: Painter, page: Page, resources: Any, state: _State) -> None:
        self._painter, self._page, self._resources, self._state = painter, page, resources, state
        self._saved: list[_State] = []
        self._line = Matrix()
        self._advance = 0.0  # along the line
        self._path: list[list[Point]] = []
        self._spans: list[tuple[int, Any]] = []  # each open span's first glyph, and the text that it stands for

    def follow(self, stream: Any) -> None:
        for operands, operator in self._painter.operations(stream):
            if handle := _HANDLERS.get(operator):
                handle(self, operator, operands)

    def _change_state(self, operator: bytes, operands: Any) -> None:
        state = self._state
        if operator == b"q":
            self._saved.append(copy(state))
        elif operator == b"Q":
            self._state = self._saved.pop() if self._saved else state
        elif operator == b"cm":
            state.matrix = Matrix(*map(float, operands)).then(state.matrix)
        elif operator == b"Tf":
            state.typeface = self._painter.typeface(self._resources["/Font"][operands[0]])
            state.size = float(operands[1])
        elif operator in _TEXT_SETTINGS:
            setattr(state, _TEXT_SETTINGS[operator], float(operands[0]))
        else:
            is_white = operands in ([1, 1, 1], [0, 0, 0, 0]) or (operands == [1] and operator in b"gG")
            setattr(state, "strokes_white" if operator.isupper() else "fills_white", is_white)

    # ---- Text

    def _start_line(self, operator: bytes, operands: Any) -> None:
        self._advance = 0
        if operator in (b"BT", b"Tm"):
            self._line = Matrix(*map(float, operands))
            return
        x, y = map(float, operands or (0, -self._state.leading))
        self._line = Matrix(e=x, f=y).then(self._line)
        if operator == b"TD":
            self._state.leading = -y

    def _show(self, operator: bytes, operands: Any) -> None:
        state = self._state
        if operator == b'"':
            state.word_spacing, state.character_spacing = map(float, operands[:2])
        if operator in (b"'", b'"'):
            self._start_line(b"T*", ())
        if state.typeface is None:
            raise ValueError("text with no font")
        matrix, stretch = self._line.then(state.matrix), state.stretch / 100
        x, baseline = matrix.at(0, state.rise)
        size = abs(state.size * matrix.d)
        # Slanting text is a watermark or part of a figure.
        is_level = matrix.a * state.size > 0 and abs(matrix.b) < 0.05 * hypot(matrix.a, matrix.b) and 1 < size < 200
        for piece in operands[0] if operator == b"TJ" else operands[-1:]:
            if not isinstance(piece, bytes):
                self._advance -= float(piece) / 1000 * state.size * stretch
                continue
            for text, width, takes_word_spacing in state.typeface.characters(piece):
                left = x + self._advance * matrix.a
                spacing = state.character_spacing + state.word_spacing * takes_word_spacing
                if is_level and text:
                    # Slight spacing belongs to the letter. Wide spacing is how some writers reach the next column.
                    extent = width * state.size + (spacing if abs(spacing) < 0.2 * abs(state.size) else 0)
                    self._page.glyphs.append(Glyph(left, left + extent * stretch * matrix.a, baseline, size, text))
                self._advance += (width * state.size + spacing) * stretch
                if len(self._page.glyphs) > _MOST_MARKS:
                    raise LimitReachedError

    def _mark(self, operator: bytes, operands: Any) -> None:
        """A browser says in a span what a glyph means when the font's map has it as another character."""
        glyphs = self._page.glyphs
        if operator != b"EMC":
            self._spans.append(
                (len(glyphs), operands[-1].get("/ActualText") if isinstance(operands[-1], dict) else None)
            )
        elif self._spans:
            start, meant = self._spans.pop()
            if isinstance(meant, bytes) and meant.startswith(b"\xfe\xff") and 0 < len(glyphs) - start <= 2:
                glyphs[start:] = [
                    glyphs[start]._replace(right=glyphs[-1].right, text=meant.decode("utf-16", "replace"))
                ]

    # ---- Drawing

    def _extend_path(self, operator: bytes, operands: Any) -> None:
        at = self._state.matrix.at
        if operator == b"re":
            x, y, width, height = map(float, operands)
            self._path.append([at(x, y), at(x + width, y), at(x + width, y + height), at(x, y + height), at(x, y)])
        elif operator == b"m":
            self._path.append([at(*map(float, operands))])
        elif self._path:  # of a curve, only where it ends
            self._path[-1].append(self._path[-1][0] if operator == b"h" else at(*map(float, operands[-2:])))

    def _paint_path(self, operator: bytes, _: Any) -> None:
        if operator in (b"s", b"b", b"b*"):
            self._extend_path(b"h", ())
        path, self._path = self._path, []
        if operator in _STROKES and not self._state.strokes_white:
            for points in path:
                if _is_rectangle(points):
                    self._page.outlines.append(_bounds(points))
                else:
                    self._page.rules.extend(_straight_pieces(points))
        elif operator != b"n" and operator not in (b"S", b"s") and not self._state.fills_white:
            shapes = [_bounds(points) for points in path]
            if len(path) == 2 and all(map(_is_rectangle, path)) and _is_border(*shapes):
                self._page.outlines.append(shapes[0])
            else:
                self._page.rules.extend(shape for shape in shapes if min(shape.width, shape.height) < _THIN)

    def _place(self, operator: bytes, operands: Any) -> None:
        state = self._state
        placed = self._resources["/XObject"][operands[0]] if operator == b"Do" else {}
        if placed.get("/Subtype") == "/Form":
            inner = copy(state)
            inner.matrix = Matrix(*map(float, _entry(placed, "/Matrix"))).then(state.matrix)
            _Pen(self._painter, self._page, _entry(placed, "/Resources") or self._resources, inner).follow(placed)
        else:
            self._page.pictures.append(_bounds([state.matrix.at(0, 0), state.matrix.at(1, 1)]))


_HANDLERS = {
    operator: handle
    for handle, operators in (
        (_Pen._change_state, (b"q", b"Q", b"cm", b"Tf", *_TEXT_SETTINGS, *_COLOURS)),
        (_Pen._start_line, (b"BT", b"Tm", b"Td", b"TD", b"T*")),
        (_Pen._show, (b"Tj", b"TJ", b"'", b'"')),
        (_Pen._mark, (b"BMC", b"BDC", b"EMC")),
        (_Pen._extend_path, (b"m", b"l", b"c", b"v", b"y", b"h", b"re")),
        (_Pen._paint_path, (b"n", *_STROKES, *_FILLS)),
        (_Pen._place, (b"Do", b"INLINE IMAGE")),
    )
    for operator in operators
}


def _entry(dictionary: Any, key: str) -> Any:
    """Unlike `get`, follows a reference."""
    return dictionary[key] if key in dictionary else {}  # noqa: SIM401


def _bounds(points: Sequence[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs), max(ys))


def _straight_pieces(points: Sequence[Point]) -> Iterator[Box]:
    return (piece for piece in map(_bounds, pairwise(points)) if min(piece.width, piece.height) < 0.5)


def _is_rectangle(points: Sequence[Point]) -> bool:
    """Its corners may be rounded."""
    box = _bounds(points)
    straight = sum(piece.width + piece.height for piece in _straight_pieces(points))
    perimeter = 2 * (box.width + box.height)
    is_closed = _bounds([points[0], points[-1]]).width + _bounds([points[0], points[-1]]).height < 1
    return is_closed and min(box.width, box.height) >= _THIN and 0.7 * perimeter < straight < 1.05 * perimeter


def _is_border(outer: Box, inner: Box) -> bool:
    return all(abs(a - b) < _THIN for a, b in zip(outer, inner, strict=True))
