"""What a problem asks of line edits beyond the right results: the `[edits]` table."""

from collections.abc import Sequence
from typing import NamedTuple

from ..source import fold
from .table import Table


class Demands(NamedTuple):
    fewer_lines: int = 0
    """The listing must lose at least this many lines of code."""
    preserve: Sequence[str] = ()
    """Globals that must end as they do with the key's edits, even if no result shows them."""


def read_demands(table: Table) -> Demands:
    fewer_lines = table.get("fewer_lines", int) or 0
    if fewer_lines < 0:
        table.refuse("fewer_lines", "0 以上の整数")
    return Demands(fewer_lines, [fold(name.string).strip() for name in table.texts("preserve")])
