"""Take an array's contents from a table or a figure, where it is plain whose they are."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from ...source import fold
from .outline import Outline
from .prose import evened
from .values import NUMBER, WORD

_CELL = re.compile(rf'{NUMBER}|"[^"]*"|{WORD}|[A-Za-z]')
_INDEX_LABEL = re.compile("要素番号|添え?字|番号|インデックス")
_NAME = re.compile(r"(?:配列)?(\w+?)(?:\[\w?\])?(?:の(?:値|内容|要素))?:?")

Row = Sequence[str]


def table_data(statement: str, outline: Outline) -> dict[str, str]:
    """Only for what the listing takes from outside. An array that two tables fill is left out."""
    wanted = outline.inputs
    lines = [line for line in statement.split("\n") if not re.fullmatch(r"[\s|:+─-╋-]*", line)]
    rows = [re.sub(r"(配列) +| +(?=の)", r"\1", evened(line)).replace("|", " ").split() for line in lines]
    found: dict[str, set[str]] = {}
    for is_table, group in groupby(range(len(rows)), lambda at: _is_row(rows[at], wanted)):
        if is_table:
            first, *_, last = [*(places := list(group)), places[-1]]
            beside = [*lines[max(first - 1, 0) : first], *lines[last + 1 : last + 2]]
            for name, value in _arrays(rows[first : last + 1], _captioned(beside, wanted), outline):
                if name in wanted:
                    found.setdefault(name, set()).add(value)
    return {name: values.pop() for name, values in found.items() if len(values) == 1}


def _is_row(row: Row, wanted: set[str]) -> bool:
    is_header = bool(row) and all(_name(each) in wanted or _INDEX_LABEL.fullmatch(each) for each in row)
    return (
        len(row) > 1
        and (is_header or all(_CELL.fullmatch(each.strip("[]")) for each in row[1:]))
        and (not re.match("[図表問]", row[0]))
    )


def _name(label: str) -> str:
    found = _NAME.fullmatch(label)
    return found[1] if found else ""


def _captioned(beside: Sequence[str], wanted: set[str]) -> str:
    """The one array that a caption names, or the sentence that leads to the table."""
    captions = [fold(each) for each in beside if re.match(r"\s*[図表]", each) and "。" not in each]
    leads = re.findall(r"[^。]*(?:次|以下|[図表])[^。]*。?\s*$", fold(beside[0]))[:1] if beside else []
    for text in (*captions, *leads):
        names = wanted & set(re.findall(r"[A-Za-z_]\w*", text, re.ASCII))
        if len(names) == 1 and not re.search("実行|後|結果|途中|例", text):
            return names.pop()
    return ""


def _arrays(rows: Sequence[Row], captioned: str, outline: Outline) -> Iterator[tuple[str, str]]:
    if len(set(map(len, rows))) == 1 and not any(_CELL.fullmatch(each) and not each.isalpha() for each in rows[0]):
        rows = list(zip(*rows, strict=True)) if all(map(_name, rows[0][1:])) and rows[1:] else rows
    base = outline.program.index_base
    indexes = [row for row in rows if _INDEX_LABEL.fullmatch(row[0]) or row[0].startswith("[")]
    for row in indexes:
        numbers = [each.strip("[]") for each in row if not _INDEX_LABEL.fullmatch(each)]
        if numbers != [str(base + at) for at in range(len(numbers))]:
            return
    rows = [row for row in rows if row not in indexes]
    named = [row for row in rows if _name(row[0]) in outline.variables]
    yield from ((_name(row[0]), _braced(row[1:])) for row in named if _dimensions(_name(row[0]), outline) == 1)
    if named or not captioned or len(set(map(len, rows))) != 1:
        return
    if _dimensions(captioned, outline) == 1 and len(rows) == 1:
        yield captioned, _braced(rows[0] if _CELL.fullmatch(rows[0][0]) else rows[0][1:])
    elif _dimensions(captioned, outline) == 2 and not indexes and all(_CELL.fullmatch(row[0]) for row in rows):
        has_headings = [row[0] for row in rows[1:]] == [str(base + at) for at in range(len(rows) - 1)]
        if not has_headings:
            yield captioned, _braced([_braced(row) for row in rows])


def _dimensions(name: str, outline: Outline) -> int:
    if declared := outline.type_of(name, None):
        return declared.dimensions
    return 2 if re.search(rf"\b{re.escape(name)}\[[^\]]*(?:,|\]\[)", fold(outline.program.listing.string)) else 1


def _braced(cells: Row) -> str:
    return "{" + ",".join(cells) + "}"
