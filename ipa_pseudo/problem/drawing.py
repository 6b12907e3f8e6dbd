"""Read a program's output as the picture that its problem file declares. Showing it is left to the caller."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..diagnostics import Diagnostic
from ..engine import Inputs, Program
from ..runtime import Value, brief
from ..source import Text, fold
from .table import Table

EMPTY_TOWER = "-"
_MAX_SIDE = 20
_MAX_DISKS = 64
_TOWERS = 3


class Drawing(NamedTuple):
    kind: str
    rows: Text | None
    """For boards, an expression for the rows of each. Without it, all the output is one board."""
    variables: Sequence[str]
    """Where the picture is held while the program runs."""

    def state(self, values: Mapping[str, Value]) -> "Picture | None":
        """The picture at one step of a run. None while the variables do not hold one."""
        arrays = [values.get(name) for name in self.variables]
        if not arrays or not all(isinstance(array, list) for array in arrays) or self.is_too_large(values):
            return None
        return _board_now(*arrays[:1]) if self.kind == "boards" else _towers_now(*arrays[:2])

    def extent(self, values: Mapping[str, Value]) -> int:
        """A board's longer side, or how many disks there is room for."""
        array = values.get(self.variables[0])
        if not isinstance(array, list):
            return 0
        widths = [len(row) for row in array if isinstance(row, list)]
        return max([len(array), *widths]) if self.kind == "boards" else max(widths, default=len(array))

    def is_too_large(self, values: Mapping[str, Value]) -> bool:
        return self.extent(values) > (_MAX_SIDE if self.kind == "boards" else _MAX_DISKS)


class Boards(NamedTuple):
    boards: list[list[list[str]]]


class Towers(NamedTuple):
    towers: list[list[int]]
    """The sizes of each tower's disks, bottom to top."""

    @property
    def has_copies(self) -> bool:
        """As in the middle of a move, when a disk is on its new tower and has not yet left the old one."""
        disks = [disk for tower in self.towers for disk in tower]
        return len(set(disks)) < len(disks)


Picture = Boards | Towers


def read_drawing(table: Table) -> Drawing | None:
    kind, rows = table.one_of("kind", ["boards", "towers"]), table.text("rows")
    if list(table) and "kind" not in table:
        table.mistakes.append(Diagnostic("problem.missing-key", table.place, key="kind"))
    variables = [fold(name.string).strip() for name in table.texts("variables")]
    return Drawing(kind, rows, variables) if kind else None


def read_picture(drawing: Drawing, program: Program, inputs: Inputs, output: str) -> Picture | None:
    """None where the output has another shape, such as a message or a wrong answer's: then it is shown as text."""
    lines = [line.split() for line in output.splitlines()]
    if not lines or not all(lines):
        return None
    if drawing.kind == "towers":
        return _towers(lines)
    if drawing.rows is None:
        return _boards(lines, len(lines))
    values = program.run(Inputs(inputs.settings, [drawing.rows], declarations_only=True)).values
    return _boards(lines, values[0]) if values and isinstance(values[0], int) else None


def _boards(lines: list[list[str]], rows: int) -> Boards | None:
    is_grid = all(len(line) == len(lines[0]) and all(map(str.isascii, line)) for line in lines)
    if not is_grid or rows < 1 or len(lines) % rows:
        return None
    return Boards([lines[start : start + rows] for start in range(0, len(lines), rows)])


def _towers(lines: list[list[str]]) -> Towers | None:
    towers = [[] if line == [EMPTY_TOWER] else line for line in lines]
    if not all(word.isdecimal() and len(word) < 10 and int(word) for tower in towers for word in tower):
        return None
    return Towers([[int(word) for word in tower] for tower in towers])


def _board_now(rows: Value) -> Boards | None:
    if not rows or not all(isinstance(row, list) for row in rows):
        return None
    return Boards([[["" if cell is None else brief(cell, 4) for cell in row] for row in rows]])


def _towers_now(disks: Value, heights: Value = None) -> Towers | None:
    """Either a row of disks for each tower with the towers' heights, or just each disk's tower, the smallest first."""
    if heights is None:
        largest_first = list(enumerate(disks, 1))[::-1]
        return Towers([[size for size, place in largest_first if place == tower] for tower in range(1, _TOWERS + 1)])
    if not all(isinstance(row, list) for row in disks) or not all(type(height) is int for height in heights):
        return None
    if not heights or not 0 < len(disks) <= _MAX_SIDE:
        return None
    stacks = (row[: max(height, 0)] for row, height in zip(disks, heights, strict=False))
    return Towers([[disk for disk in stack if type(disk) is int and 0 < disk <= _MAX_DISKS] for stack in stacks])
