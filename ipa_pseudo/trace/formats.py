"""A trace as Markdown, CSV and JSON. None of them has a width to fit, so every variable gets its column."""

import csv
from collections.abc import Sequence
from io import StringIO
from itertools import islice

from ..runtime import NOTHING
from .recorder import Row, Trace
from .snapshots import changed_elements, json_of, text_of
from .text_cells import csv_cell, markdown_cell

TRUTHS = {True: "真", False: "偽", None: ""}
_FEW_ELEMENTS = 4
_HEADINGS = ("順", "深さ", "行", "文", "条件")


def place_of(row: Row) -> str:
    return f"{row.marker or ''} {'' if row.line is None else row.line}".strip()


def sentence_of(row: Row) -> str:
    return row.text if row.result is NOTHING else f"{row.text} → {text_of(row.result)}"


def row_cells(row: Row, names: Sequence[str]) -> list[str]:
    values = [
        "" if row.variables.get(name) is None and name not in row.changed else text_of(row.variables[name])
        for name in names
    ]
    start = [str(row.step), str(row.depth), place_of(row), sentence_of(row), TRUTHS[row.truth]]
    return [*start, *values, row.output.removesuffix("\n")]


def element_changes(row: Row, base: int) -> dict[str, str]:
    """`[70] = 9`, for each array of which the step changed only a few elements."""
    told = {}
    for name, old in row.changed.items():
        if isinstance(old, list) and isinstance(new := row.variables[name], list):
            found = list(islice(changed_elements(old, new), _FEW_ELEMENTS + 1))
            if 0 < len(found) <= _FEW_ELEMENTS and len(new) >= len(old):
                told[name] = ", ".join(f"{[at + base for at in path]} = {text_of(value)}" for path, value in found)
    return told


def to_markdown(trace: Trace) -> str:
    """Changed values are bold."""
    names = trace.names
    headings = [*_HEADINGS, *names, "出力"]
    lines = [[markdown_cell(heading) for heading in headings], ["---"] * len(headings)]
    for row in trace.rows:
        cells = [markdown_cell(cell) for cell in row_cells(row, names)]
        for column, name in enumerate(names, len(_HEADINGS)):
            if name in row.changed:
                cells[column] = f"**{cells[column]}**"
        lines.append(cells)
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


def to_csv(traces: Sequence[Trace]) -> str:
    """One table for all the runs: the step starts again with each. The last column names what changed."""
    names = list(dict.fromkeys(name for trace in traces for name in trace.names))
    lines = [[*_HEADINGS, *names, "出力", "変化"]]
    lines += ([*row_cells(row, names), " ".join(row.changed)] for trace in traces for row in trace.rows)
    text = StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(csv_cell, cells) for cells in lines)
    return text.getvalue()


def rows_json(trace: Trace) -> list[dict[str, object]]:
    return [
        {
            **row._asdict(),
            "variables": {name: json_of(value) for name, value in row.variables.items()},
            "changed": list(row.changed),
            "result": json_of(row.result),
        }
        for row in trace.rows
    ]
