"""Cut a chart that is taller than a page between its symbols. A line that is cut gets one number at both ends."""

from itertools import count, pairwise

from .layout import Block, Line
from .lettering import LINE_HEIGHT, text_width

_CIRCLED = "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"
_CLEARANCE = 6  # keeps a cut away from what it passes, and leaves an arrow its head


def pages(block: Block, height: int) -> list[Block]:
    """Each at most about `height` tall, unless one symbol is taller."""
    cuts = _cuts(block, height)
    pieces = [_between(block, top, bottom) for top, bottom in pairwise([0, *cuts, block.height + 1])]
    numbers = count()
    for cut, (above, below) in zip(cuts, pairwise(pieces), strict=True):
        for x, number in zip(_crossings(block, cut), numbers, strict=False):
            mark = _CIRCLED[number % len(_CIRCLED)]
            left = x - text_width(mark) // 2
            above.label(mark, left, max(y for line in above.lines for _, y in line.points) + LINE_HEIGHT // 2)
            below.label(mark, left, -LINE_HEIGHT // 2 + 1)
    return pieces


def _cuts(block: Block, height: int) -> list[int]:
    """In the lower third of each page, where the fewest lines cross."""
    taken = [(y - symbol.half_height, y + symbol.half_height) for symbol, _, y in block.symbols]
    taken += [(label.y - LINE_HEIGHT // 4, label.y + LINE_HEIGHT // 4) for label in block.labels]
    taken += [(y, y) for line in block.lines for _, y in line.points]
    levels = sorted({bottom + _CLEARANCE + 1 for _, bottom in taken})
    free = [y for y in levels if y < block.height and not any(top - _CLEARANCE < y <= end for top, end in taken)]
    cuts = [0]
    while block.height - cuts[-1] > height and (later := [y for y in free if y > cuts[-1]]):
        fitting = [y for y in later if y - cuts[-1] <= height] or later[:1]
        low = [y for y in fitting if y - cuts[-1] > 2 * height // 3] or fitting[-1:]
        cuts.append(min(low, key=lambda y: (len(_crossings(block, y)), -y)))
    return cuts[1:]


def _crossings(block: Block, level: int) -> list[int]:
    segments = (segment for line in block.lines for segment in pairwise(line.points))
    return sorted({x for (x, a), (_, b) in segments if min(a, b) < level < max(a, b)})


def _between(block: Block, top: int, bottom: int) -> Block:
    part = Block(block.left, block.right, bottom)
    part.symbols = [each for each in block.symbols if top <= each.y < bottom]
    part.labels = [each for each in block.labels if top <= each.y < bottom]
    for line in block.lines:
        for ends in pairwise(line.points):
            if any(y >= top for _, y in ends) and any(y < bottom for _, y in ends):
                clipped = [(x, min(max(y, top), bottom)) for x, y in ends]
                part.lines.append(Line(clipped, line.has_arrow and clipped[-1] == line.points[-1]))
    moved = Block()
    moved.put(part, 0, -top)
    return moved
