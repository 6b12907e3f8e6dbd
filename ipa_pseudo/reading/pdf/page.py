"""What is drawn on a page. Lengths are in points, from the top left corner as the page is shown."""

from math import isfinite
from typing import NamedTuple

UNKNOWN = "\ufffd"  # the text of a glyph whose font does not say which character it is


class Glyph(NamedTuple):
    left: float
    right: float
    baseline: float
    size: float
    text: str

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return self.baseline - 0.35 * self.size


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def holds(self, glyph: Glyph) -> bool:
        return self.top <= glyph.y < self.bottom and self.left <= glyph.x < self.right

    def touches(self, other: "Box") -> bool:
        is_across = other.left <= self.right and self.left <= other.right
        return is_across and other.top <= self.bottom and self.top <= other.bottom and isfinite(sum(other))

    def sides(self) -> list["Box"]:
        left, top, right, bottom = self
        return [
            self._replace(bottom=top),
            self._replace(top=bottom),
            self._replace(right=left),
            self._replace(left=right),
        ]


class Page(NamedTuple):
    height: float
    glyphs: list[Glyph]
    rules: list[Box]  # upright or level, and thin
    outlines: list[Box]  # rectangles drawn in one go
    pictures: list[Box]
