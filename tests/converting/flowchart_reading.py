"""Read a flowchart as a person would, from the SVG alone: what touches what, and where each line leads."""

import math
from functools import cache
from itertools import combinations, pairwise, product
from typing import NamedTuple
from xml.etree import ElementTree

ASCENT, DESCENT = 14, 4  # more than the ink of any font at 14 px


class Shape(NamedTuple):
    kind: str
    row: int | None
    outline: tuple
    contents: tuple  # the boxes of its blanks, and of its other words
    words: str


def named(parent, tag):
    return parent.findall(f"{{http://www.w3.org/2000/svg}}{tag}")


def numbers(element, *names):
    return [float(element.get(name, 0)) for name in names]


def points(element):
    return tuple(tuple(map(float, pair.split(","))) for pair in element.get("points").split())


def box(x, y, width, height):
    return (x, y), (x + width, y), (x + width, y + height), (x, y + height)


def outline(element):
    if element.get("points"):
        return points(element)
    x, y, width, height, radius = numbers(element, "x", "y", "width", "height", "rx")
    if not radius:
        return box(x, y, width, height)
    centres = box(x + radius, y + radius, width - 2 * radius, height - 2 * radius)
    arcs = (
        (centre, math.radians(180 + 90 * at + turn)) for at, centre in enumerate(centres) for turn in range(0, 91, 15)
    )
    return tuple((round(a + radius * math.cos(t), 3), round(b + radius * math.sin(t), 3)) for (a, b), t in arcs)


def text_box(text):
    x, y, width = numbers(text, "x", "y", "textLength")
    return box(x, y - ASCENT, width, ASCENT + DESCENT)


@cache
def edges(polygon):
    return [(a, b) for a, b in pairwise((*polygon, polygon[0])) if a != b]


@cache
def bounds(polygon):
    xs, ys = zip(*polygon, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def depth(point, polygon):
    """How far inside a convex polygon. It is 0 on the edge, and negative outside."""
    x, y = point
    sign = math.copysign(1, sum(a[0] * b[1] - a[1] * b[0] for a, b in edges(polygon)))
    return min(
        sign * ((b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0])) / math.dist(a, b) for a, b in edges(polygon)
    )


def holds(outer, inner):
    return all(depth(point, outer) >= 0 for point in inner)


def meet(one, other):
    """Whether the bounding boxes share a point."""
    (a, b, c, d), (e, f, g, h) = bounds(one), bounds(other)
    return a <= g and e <= c and b <= h and f <= d


def overlap(one, other):
    """Of two convex polygons or segments. To touch is not to overlap."""
    if not meet(one, other):
        return False
    for a, b in (*edges(one), *edges(other)):
        first, second = (
            [(x * (b[1] - a[1]) - y * (b[0] - a[0])) / math.dist(a, b) for x, y in each] for each in (one, other)
        )
        if max(first) <= min(second) + 0.01 or max(second) <= min(first) + 0.01:
            return False
    return True


def shape_of(group):
    blanks = [outline(each) for each in named(group, "rect") if each.get("class") == "blank"]
    texts = [(each.text, text_box(each)) for each in named(group, "text")]
    labels = {place for _, place in texts if any(holds(blank, place) for blank in blanks)}
    contents = (*blanks, *(place for _, place in texts if place not in labels))
    words = " ".join(f"[{text}]" if place in labels else text for text, place in texts)
    row = group.get("data-row")
    return Shape(group.get("data-kind"), row and int(row), outline(group[0]), contents, words)


class Drawing:
    def __init__(self, svg):
        root = ElementTree.fromstring(svg)
        self.paper = box(*map(float, root.get("viewBox").split()))
        self.shapes = [shape_of(group) for group in named(root, "g")]
        self.lines = [points(each) for each in named(root, "polyline")]
        self.labels = [(each.text, text_box(each)) for each in named(root, "text")]

    def faults(self):
        solids = [shape.outline for shape in self.shapes] + [place for _, place in self.labels]
        segments = [segment for line in self.lines for segment in pairwise(line)]
        found = {
            "off the paper": not all(holds(self.paper, each) for each in (*solids, *self.lines)),
            "overlap": any(overlap(*pair) for pair in combinations(solids, 2)),
            "line through a shape": any(overlap(*pair) for pair in product(segments, solids)),
            "lines cross": any(self._cross(*pair) for pair in combinations(self.lines, 2)),
            "clipped text": not all(holds(each.outline, part) for each in self.shapes for part in each.contents),
            "text on text": any(overlap(*pair) for each in self.shapes for pair in combinations(each.contents, 2)),
            "loose end": not all(map(self._destination, self.lines)),
            "wrong exits": not all(map(self._has_its_exits, self.shapes)),
        }
        return {name for name, is_found in found.items() if is_found}

    @staticmethod
    def _cross(one, other):
        """Two lines may meet only where one of them ends."""
        for first, second in product(pairwise(one), pairwise(other)) if meet(one, other) else ():
            if meet(first, second):
                (a, b, c, d), (e, f, g, h) = bounds(first), bounds(second)
                shared = {(max(a, e), max(b, f)), (min(c, g), min(d, h))}
                if len(shared) > 1 or not shared & {one[-1], other[-1]}:
                    return True
        return False

    def _has_its_exits(self, shape):
        answers = sorted(answer for answer, _ in self._exits(shape))
        if shape.kind == "decision":
            return answers == ["No", "Yes"]
        return answers == [""] or (not answers and shape.kind in ("terminal", "connector"))

    def _exits(self, shape):
        for line in self.lines:
            if self._touches(line[0], shape):
                yield self._answer(line[0]) if shape.kind == "decision" else "", line

    def _answer(self, start):
        answers = [(min(math.dist(start, corner) for corner in place), text) for text, place in self.labels]
        return next((text for distance, text in sorted(answers) if distance < 10 and text in ("Yes", "No")), "")

    @staticmethod
    def _touches(point, shape):
        return meet((point,), shape.outline) and abs(depth(point, shape.outline)) < 0.1

    def _destination(self, line):
        end = line[-1]
        if shape := next((each for each in self.shapes if self._touches(end, each)), None):
            return shape
        onward = (each for each in self.lines if each[-1] != end and any(meet((end,), part) for part in pairwise(each)))
        return next(map(self._destination, onward), None)

    def after(self, shape, answer=""):
        """The next shape along the line, or None. Connectors are followed."""
        if shape.kind == "connector" and not any(self._exits(shape)):
            (shape,) = (
                each
                for each in self.shapes
                if (each.kind, each.words) == (shape.kind, shape.words) and any(self._exits(each))
            )
        line = dict(self._exits(shape)).get(answer)
        following = line and self._destination(line)
        return self.after(following) if following and following.kind == "connector" else following

    def other_limit(self, limit):
        (other,) = (
            each
            for each in self.shapes
            if {each.kind, limit.kind} == {"loop_start", "loop_end"} and each.words.split()[0] == limit.words.split()[0]
        )
        return other
