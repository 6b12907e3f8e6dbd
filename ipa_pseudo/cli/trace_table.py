"""Fit a trace to the terminal: short values in columns, and all others under the row that changes them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..diagnostics import display_width
from ..runtime import Value
from ..trace import Row, Trace
from ..trace.formats import TRUTHS, place_of, sentence_of
from ..trace.snapshots import Described, changed_elements, text_of
from .views import padded

Line = list[tuple[str, str]]

_CHANGED = "warning"  # the role whose colour stands out
_MIN_SENTENCE = 32
_MAX_CELL = 12
_MAX_GRID_ROWS = 10
_MAX_NOTE_LINES = 3
_MAX_INDENT = 16


class _Column(NamedTuple):
    heading: str
    cells: Sequence[tuple[str, str]]

    @property
    def width(self) -> int:
        return max(display_width(text) for text in (self.heading, *(text for text, _ in self.cells)))


class Layout:
    """`has_cut` tells afterwards whether any text lost its end."""

    def __init__(self, trace: Trace, width: int, index_base: int) -> None:
        self.has_cut = False
        self._rows, self._names, self._width, self._base = trace.rows, trace.names, width, index_base

    def tree(self) -> Iterator[Line]:
        digits = len(str(self._rows[-1].step))
        top = min(row.depth for row in self._rows)
        for row in self._rows:
            level = row.depth - top
            guide = "| " * min(level, _MAX_INDENT) + (f"[{row.depth}] " if level > _MAX_INDENT else "")
            gutter = f"{row.step:>{digits}}  {guide}"
            result = sentence_of(row).removeprefix(row.text)
            result = self._fitted(result, (self._width - len(gutter)) // 2)
            call = self._fitted(row.text, self._width - len(gutter) - display_width(result))
            yield [(gutter, "gutter"), (call, "text"), (result, "good")]

    def table(self) -> Iterator[Line]:
        rows = self._rows
        left = [_Column("順", [(str(row.step), "gutter") for row in rows])]
        if len({row.depth for row in rows} - {0}) > 1:
            left.append(_Column("深さ", [(str(row.depth), "gutter") for row in rows]))
        left.append(_Column("行", [(place_of(row), "text") for row in rows]))
        right = [_Column("条件", [(TRUTHS[row.truth], "good" if row.truth else "error") for row in rows])]
        right = right if any(row.truth is not None for row in rows) else []
        margin = sum(column.width + 1 for column in left)
        top = min(row.depth for row in rows)
        sentences = [" " * min(row.depth - top, _MAX_INDENT // 4) + sentence_of(row) for row in rows]
        longest = max(2, *map(display_width, sentences))
        room = self._width - margin - 1 - sum(column.width + 1 for column in right)
        variables = self._variable_columns(room, longest)
        room = min(longest, room - sum(column.width + 1 for column in variables.values()))
        cells = [
            (padded(self._fitted(text, room), room), "label" if row.kind == "call" else "text")
            for row, text in zip(rows, sentences, strict=True)
        ]
        columns = [*left, _Column(padded("文", room), cells), *right, *variables.values()]
        widths = [column.width for column in columns]
        yield _aligned([(column.heading, "label") for column in columns], widths)
        yield [(" ".join("-" * width for width in widths), "gutter")]
        unseen = {name for name in self._names if name not in variables}
        for number, row in enumerate(rows):
            yield _aligned([column.cells[number] for column in columns], widths)
            due = [
                name
                for name, value in row.variables.items()
                if name not in variables and (name in row.changed or (name in unseen and value is not None))
            ]
            unseen.difference_update(due)
            for note in self._notes(row, due, self._width - margin - 4):
                yield [(" " * (margin + 4), "text"), *note]

    def _variable_columns(self, room: int, longest_sentence: int) -> dict[str, _Column]:
        """As many as fit, those that change most often first. No sentence is cut for one that is set only once."""
        changes = Counter(name for row in self._rows for name in row.changed)
        chosen: dict[str, _Column] = {}
        for name in sorted(self._names, key=lambda name: -changes[name]):
            if not any(isinstance(row.variables.get(name), list | Described) for row in self._rows):
                column = _Column(name, [_cell(row, name) for row in self._rows])
                kept = min(longest_sentence, _MIN_SENTENCE) if changes[name] > 1 else longest_sentence
                if column.width <= min(max(_MAX_CELL, display_width(name)), room - kept - 1):
                    chosen[name] = column
                    room -= column.width + 1
        return {name: chosen[name] for name in self._names if name in chosen}

    def _notes(self, row: Row, names: Sequence[str], room: int) -> Iterator[Line]:
        for name in names:
            value = row.variables[name]
            if isinstance(value, list):
                yield from self._array(name, row.changed.get(name), value, room)
            else:
                is_changed = name in row.changed
                yield from self._wrapped(
                    f"{name} = {'*' * is_changed}{text_of(value)}", room, _CHANGED if is_changed else "text"
                )
        if row.output:
            yield from self._wrapped("出力: " + (row.output.removesuffix("\n") or "（改行）"), room, "good")

    def _array(self, name: str, old: Value, new: list[Value], room: int) -> Iterator[Line]:
        """Whole if it fits, as a grid if it has rows; otherwise the elements that changed."""
        changes = {} if old is None else dict(changed_elements(old, new))
        is_grid = 0 < len(new) <= _MAX_GRID_ROWS and all(isinstance(item, list) and item for item in new)
        marked = {path[: 1 + is_grid] for path in changes}
        head = f"{name} = "
        if is_grid:
            grid = [[_marked(item, (v, h) in marked) for h, item in enumerate(items)] for v, items in enumerate(new)]
            size = max(display_width(text.removeprefix("*")) + 1 for cells in grid for text, _ in cells)
            lines = [
                [(padded("" if v else head, display_width(head)), "text"), *_aligned(cells, [size] * len(cells))]
                for v, cells in enumerate(grid)
            ]
        else:
            parts = [part for at, item in enumerate(new) for part in ((", ", "text"), _marked(item, (at,) in marked))]
            lines = [[(head + "{", "text"), *parts[1:], ("}", "text")]]
        if all(display_width("".join(text for text, _ in line)) <= room for line in lines):
            yield from lines
        elif changes:
            stores = (
                f"{name}[{', '.join(str(at + self._base) for at in path)}] = *{text_of(item)}"
                for path, item in changes.items()
            )
            yield from self._wrapped("  ".join(stores), room, _CHANGED)
        else:
            yield from self._wrapped(head + text_of(new), room, "text")

    def _wrapped(self, text: str, room: int, role: str) -> Iterator[Line]:
        text = _one_line(text)
        for _ in range(_MAX_NOTE_LINES - 1):
            if display_width(text) <= room:
                break
            start = _start(text, room)
            start = start[: start.rfind(" ") + 1] if " " in start[len(start) // 2 :] else start
            yield [(start.rstrip(), role)]
            text = "  " + text[len(start) :]
        yield [(self._fitted(text, room), role)]

    def _fitted(self, text: str, room: int) -> str:
        text = _one_line(text)
        if display_width(text) <= room:
            return text
        self.has_cut = True
        return _start(text, room - display_width("…")) + "…"


def _one_line(text: str) -> str:
    return text.replace("\n", "\\n").replace("\t", "\\t")


def _start(text: str, room: int) -> str:
    for end, char in enumerate(text):
        room -= display_width(char)
        if room < 0:
            return text[:end]
    return text


def _marked(value: Value, is_changed: bool) -> tuple[str, str]:
    text = _one_line(text_of(value))
    return (f"*{text}", _CHANGED) if is_changed else (text, "text")


def _cell(row: Row, name: str) -> tuple[str, str]:
    value = row.variables.get(name)
    if name in row.changed:
        return _marked(value, is_changed=True)
    return ("" if value is None else _one_line(text_of(value)), "gutter")


def _aligned(cells: Sequence[tuple[str, str]], widths: Sequence[int]) -> Line:
    line: Line = []
    for (text, role), width in zip(cells, widths, strict=True):
        line += [(" " * (width - display_width(text) + bool(line)), "text"), (text, role)]
    while line and not line[-1][0].strip():
        line.pop()
    return [*line[:-1], (line[-1][0].rstrip(), line[-1][1])]
