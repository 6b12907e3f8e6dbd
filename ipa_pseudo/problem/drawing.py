"""Read a program's output as the picture that its problem file declares. Showing it is left to the caller."""

from typing import NamedTuple

from ..diagnostics import Diagnostic
from ..engine import Inputs, Program
from ..source import Text
from .table import Table

EMPTY_TOWER = "-"


class Drawing(NamedTuple):
    kind: str
    rows: Text | None
    """For boards, an expression for the rows of each. Without it, all the output is one board."""


class Boards(NamedTuple):
    boards: list[list[list[str]]]


class Towers(NamedTuple):
    towers: list[list[int]]
    """The sizes of each tower's disks, bottom to top."""


Picture = Boards | Towers


def read_drawing(table: Table) -> Drawing | None:
    kind, rows = table.one_of("kind", ["boards", "towers"]), table.text("rows")
    if list(table) and "kind" not in table:
        table.mistakes.append(Diagnostic("problem.missing-key", table.place, key="kind"))
    return Drawing(kind, rows) if kind else None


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
