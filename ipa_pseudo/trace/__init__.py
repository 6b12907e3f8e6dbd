"""Record a run as the table that candidates draw by hand, and write that table as Markdown, CSV or JSON."""

from .formats import row_cells, rows_json, to_csv, to_markdown
from .recorder import DEFAULT_ROWS, Recorder, Row, Selection, Trace
from .text_cells import csv_cell, markdown_cell
from .watches import split_watches

__all__ = [
    "DEFAULT_ROWS",
    "Recorder",
    "Row",
    "Selection",
    "Trace",
    "csv_cell",
    "markdown_cell",
    "row_cells",
    "rows_json",
    "split_watches",
    "to_csv",
    "to_markdown",
]
