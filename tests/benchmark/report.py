"""What a section yields, and its Markdown."""

from typing import NamedTuple


class Row(NamedTuple):
    cells: tuple[str, ...]
    target: str = ""
    is_met: bool = True


class Table(NamedTuple):
    headings: tuple[str, ...]
    rows: list[Row]

    def markdown(self):
        headings = (*self.headings, "Target", "Result")
        lines = [headings, ("---",) * len(headings)]
        for row in self.rows:
            result = "met" if row.is_met else "**missed**"
            lines.append((*row.cells, row.target, result if row.target else ""))
        return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def duration(seconds):
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.{0 if seconds >= 0.01 else 1}f} ms"


def require(holds, complaint):
    """A figure for a wrong result means nothing, so the benchmark stops."""
    if not holds:
        raise SystemExit(f"benchmark: {complaint}")
