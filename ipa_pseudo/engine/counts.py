"""Count how often each line of the listing ran, and how often each condition held."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from ..compiler import Point, Probe
from ..runtime import Machine
from .program import Program
from .runs import Inputs, Outcome


class LineCount(NamedTuple):
    """`line` is as printed, and `row` is the physical line from 0. A loop's line runs once for each test."""

    line: int
    marker: str | None
    executed: int
    true: int | None
    row: int


class LineCounter(Probe):
    def start(self, points: Sequence[Point], machine: Machine) -> None:
        super().start(points, machine)
        self._executed, self._held = [0] * len(points), [0] * len(points)

    def before(self, point: int) -> None:
        self._executed[point] += 1

    entered = before

    def tested(self, point: int, truth: bool) -> None:
        self._held[point] += truth

    def counts(self, program: Program) -> list[LineCount]:
        """Unreached lines too. Where clauses share a line, the first one counts."""
        rows: dict[int, LineCount] = {}
        for number, point in sorted(enumerate(self.points), key=lambda entry: entry[1].span.start):
            if point.span.text is program.listing:
                home = point.span.home
                held = self._held[number] if point.kind == "condition" else None
                count = rows.setdefault(home.row, LineCount(home.line, None, self._executed[number], held, home.row))
                rows[home.row] = count._replace(marker=count.marker or point.marker)
        return list(rows.values())


def count_lines(program: Program, inputs: Inputs, **options: Any) -> tuple[Outcome, list[LineCount]]:
    """Takes the options of `Program.run`."""
    counter = LineCounter()
    return program.run(inputs, probe=counter, **options), counter.counts(program)
