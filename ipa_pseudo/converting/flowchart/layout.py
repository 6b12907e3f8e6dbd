"""Give every symbol and line its position.

Each part of a flow becomes a `Block`, which is entered at (0, 0) and left at (0, height). Blocks are only ever put
below or beside one another, and lines run in the lanes between them, so nothing can overlap or cross.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from .flow import Choice, Flow, Repetition, Step, Stop
from .lettering import LINE_HEIGHT, text_width
from .symbols import Symbol

_GAP = 20
_LABELLED_GAP = 28  # leaves room for Yes or No

Point = tuple[int, int]


class Placed(NamedTuple):
    """`x` and `y` are the centre."""

    symbol: Symbol
    x: int
    y: int


class Label(NamedTuple):
    """`x` is the left edge, and `y` the middle."""

    text: str
    x: int
    y: int


class Line(NamedTuple):
    points: list[Point]
    has_arrow: bool


@dataclass
class Block:
    left: int = 0  # how far it reaches from its axis
    right: int = 0
    height: int = 0
    goes_on: bool = True
    symbols: list[Placed] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)

    def put(self, other: "Block", x: int, y: int) -> int:
        """Returns the level at which the other ends."""
        self.symbols += (each._replace(x=each.x + x, y=each.y + y) for each in other.symbols)
        self.labels += (each._replace(x=each.x + x, y=each.y + y) for each in other.labels)
        self.lines += (Line([(a + x, b + y) for a, b in each.points], each.has_arrow) for each in other.lines)
        self._reach(x - other.left, y)
        self._reach(x + other.right, y + other.height)
        return y + other.height

    def line(self, *points: Point, has_arrow: bool = True) -> None:
        self.lines.append(Line(list(points), has_arrow))
        for point in points:
            self._reach(*point)

    def label(self, text: str, x: int, y: int) -> None:
        self.labels.append(Label(text, x, y))
        self._reach(x, y)
        self._reach(x + text_width(text), y + LINE_HEIGHT // 2)

    def _reach(self, x: int, y: int) -> None:
        self.left, self.right, self.height = max(self.left, -x), max(self.right, x), max(self.height, y)


def laid_out(flow: Flow) -> Block:
    block = Block()
    for position, step in enumerate(flow):
        top = block.height + _GAP if position else 0
        if position and block.goes_on:
            block.line((0, block.height), (0, top))
        part = _step(step)
        block.put(part, 0, top)
        block.goes_on = part.goes_on
    return block


def _step(step: Step) -> Block:
    match step:
        case Stop():
            block = _alone(step.symbol)
            block.goes_on = False
            return block
        case Choice():
            return _fork(step) if len(step.branches) == 1 else _ladder(step)
        case Repetition():
            return _loop(step)
    return _alone(step)


def _alone(symbol: Symbol) -> Block:
    across, down = symbol.half_width, symbol.half_height
    block = Block(across, across, 2 * down, symbols=[Placed(symbol, 0, down)])
    if symbol.marker:
        pointer = f"{symbol.marker}→"
        block.label(pointer, -across - text_width(pointer) - 4, down)
    return block


def _loop(loop: Repetition) -> Block:
    block = laid_out([loop.start, *loop.body, loop.end])
    if loop.landing:
        top, radius = block.height + _GAP // 2, loop.landing.half_width
        bottom = block.put(_alone(loop.landing), 2 * _GAP + radius, top)
        block.line((0, top - _GAP // 2), (0, bottom), has_arrow=False)
        block.line((2 * _GAP, top + radius), (0, top + radius))
    return block


def _fork(choice: Choice) -> Block:
    """Yes goes down, and No to the right."""
    ((decision, body),) = choice.branches
    block, yes, no = _alone(decision), laid_out(body), laid_out(choice.otherwise)
    corner, top = (decision.half_width, decision.half_height), block.height + _LABELLED_GAP
    lane = max(yes.right + _GAP + no.left, decision.half_width + 2 * _GAP)
    _answers(block, decision, 0, down="Yes", right="No")
    block.line((0, 2 * decision.half_height), (0, top), has_arrow=bool(body))
    block.line(corner, (lane, corner[1]), (lane, top), has_arrow=bool(choice.otherwise))
    yes_end, no_end = block.put(yes, 0, top), block.put(no, lane, top)
    block.goes_on = yes.goes_on or no.goes_on
    join = block.height + _GAP
    if yes.goes_on:
        block.line((0, yes_end), (0, join), has_arrow=False)
    if no.goes_on:
        block.line((lane, no_end), (lane, join), (0, join), has_arrow=yes.goes_on)
    return block


def _ladder(choice: Choice) -> Block:
    """No goes down to the next test, and each Yes to the right, so that a long chain is no wider than a short one."""
    block = Block()
    bodies = [laid_out(branch.body) for branch in choice.branches]
    axis = max(
        max(branch.decision.half_width + 2 * _GAP + _GAP // 2, body.left + 2 * _GAP)
        for branch, body in zip(choice.branches, bodies, strict=True)
    )
    exits: list[Point] = []
    top = 0
    for (decision, steps), body in zip(choice.branches, bodies, strict=True):
        bottom = block.put(_alone(decision), 0, top)
        middle = top + decision.half_height
        _answers(block, decision, top, down="No", right="Yes")
        block.line((decision.half_width, middle), (axis, middle), (axis, bottom + _GAP // 2), has_arrow=bool(steps))
        end = block.put(body, axis, bottom + _GAP // 2)
        if body.goes_on:
            exits.append((axis, end))
        top = end + (2 * _GAP if body.goes_on else _GAP)
        is_last = body is bodies[-1]
        block.line((0, bottom), (0, top), has_arrow=not is_last or bool(choice.otherwise))
    otherwise = laid_out(choice.otherwise)
    end = block.put(otherwise, 0, top)
    lane, join = block.right + _GAP, end + _GAP
    if otherwise.goes_on:
        block.line((0, end), (0, join), has_arrow=False)
    for position, (x, y) in enumerate(exits):
        onward = [] if position else [(lane, join), (0, join)]
        block.line((x, y), (x, y + _GAP), (lane, y + _GAP), *onward, has_arrow=bool(position) or otherwise.goes_on)
    block.goes_on = otherwise.goes_on or bool(exits)
    return block


def _answers(block: Block, decision: Symbol, top: int, *, down: str, right: str) -> None:
    block.label(down, 7, top + 2 * decision.half_height + LINE_HEIGHT // 2)
    block.label(right, decision.half_width + 4, top + decision.half_height - LINE_HEIGHT // 2)
