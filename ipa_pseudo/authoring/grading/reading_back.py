"""Read what a teacher typed into a workbook of marks, however it was sorted, filtered and saved since."""

from __future__ import annotations

import io
from collections.abc import Collection, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import TYPE_CHECKING, NamedTuple

from ...diagnostics import PseudoError
from .cells import Cell, stored_cell
from .decision_pages import (
    ANSWER,
    CORRECTION,
    CORRECTION_PAGE,
    HELD,
    IS_USED,
    ITEM,
    NUMBER,
    OTHERS,
    POLICY,
    POLICY_PAGE,
    RIGHT,
    RULING,
    VERSION,
    WRONG,
)
from .decisions import CORRECTIONS, POLICIES, Correction, Decisions, Policy, Ruling
from .header import letter
from .record import RECORD, Record, fingerprint
from .sheets import is_workbook, reading_workbook

if TYPE_CHECKING:
    from openpyxl import Workbook

_ENTRIES: Mapping[str, Sequence[str]] = {
    HELD: [RULING],
    OTHERS: [RULING],
    POLICY_PAGE: [IS_USED],
    CORRECTION_PAGE: [ITEM, CORRECTION, ANSWER, VERSION],
}


class _Entry(NamedTuple):
    value: object
    cell: Cell
    place: str


class MarkedBook(NamedTuple):
    name: str
    data: bytes
    values: Workbook
    record: Record

    @classmethod
    def open(cls, name: str, data: bytes) -> MarkedBook | None:
        """None for a file that `workbook` did not write."""
        if not is_workbook(data):
            return None
        book = _load(name, data, computed=True)
        if RECORD not in book and not (HELD in book and _header(book, HELD, [NUMBER, RULING])[1]):
            return None
        record = Record.of([str(cell.value or "") for cell in book[RECORD]["A"]]) if RECORD in book else None
        if record is None:
            raise PseudoError.of("workbook.no-record", name=name, page=RECORD)
        return cls(name, data, book, record)

    def decisions(self) -> Decisions:
        name, _, book, record = self
        policies, corrections = list(_policies(book, name)), list(_corrections(book, name, record))
        return Decisions(_rulings(book, name, record), policies, corrections, record.scores, record.bases)

    def typed_elsewhere(self) -> Iterator[str]:
        """The cells that marking again would not carry over: those typed in, or commented on, outside the entries."""
        book = _load(self.name, self.data, computed=False)
        for page in (page for page in book.worksheets if page.title != RECORD):
            known = set(map(tuple, self.record.written.get(page.title, [])))
            top, columns = _header(book, page.title, _ENTRIES.get(page.title, []))
            for number, row in enumerate(page.iter_rows(), 1):
                cells = {
                    cell.coordinate: fingerprint(getattr(cell.value, "text", cell.value))
                    for at, cell in enumerate(row)
                    if cell.value not in (None, "") and not (at in columns.values() and number >= top)
                }
                new = _not_written(cells, known)
                yield from (
                    _place(page.title, cell.coordinate) for cell in row if cell.comment or cell.coordinate in new
                )


def read_decisions(name: str, data: bytes) -> Decisions | None:
    """None for a file that `workbook` did not write."""
    book = MarkedBook.open(name, data)
    return book.decisions() if book else None


def _load(name: str, data: bytes, *, computed: bool) -> Workbook:
    from openpyxl import load_workbook

    with reading_workbook(name, data):
        return load_workbook(io.BytesIO(data), data_only=computed)


def _not_written(cells: Mapping[str, int], lines: Collection[tuple[int, ...]]) -> list[str]:
    """The cells that the most similar line lacks."""
    if not cells or tuple(cells.values()) in lines:
        return []
    own = set(cells.values())
    nearest = max(lines, key=lambda line: len(own.intersection(line)), default=())
    blocks = SequenceMatcher(None, nearest, list(cells.values()), autojunk=False).get_matching_blocks()
    kept = {block.b + offset for block in blocks for offset in range(block.size)}
    return [coordinate for at, coordinate in enumerate(cells) if at not in kept]


def _place(page: str, coordinate: str) -> str:
    return f"「{page}」の {coordinate}"


def _header(book: Workbook, page: str, headings: Sequence[str]) -> tuple[int, dict[str, int]]:
    """The number of the row that has all the headings, and their columns. No columns if there is no such row."""
    for number, row in enumerate(book[page].iter_rows(values_only=True), 1):
        texts = [str(value).strip() for value in row]
        if all(heading in texts for heading in headings):
            return number, {heading: texts.index(heading) for heading in headings}
    return 0, {}


def _entries(book: Workbook, name: str, page: str, *headings: str) -> Iterator[list[_Entry]]:
    top, columns = _header(book, page, headings) if page in book else (0, {})
    if not columns:
        raise PseudoError.of("workbook.no-page", name=name, page=page, headings="、".join(headings))
    for number, row in enumerate(book[page].iter_rows(min_row=top + 1), top + 1):
        cells = ((row[at].value, row[at].number_format, f"{letter(at)}{number}") for at in columns.values())
        yield [_Entry(value, stored_cell(value, style), _place(page, at)) for value, style, at in cells]


def _refusal(name: str, entry: _Entry, wanted: str) -> PseudoError:
    return PseudoError.of("workbook.bad-entry", name=name, place=entry.place, text=entry.cell.text, wanted=wanted)


def _rulings(book: Workbook, name: str, record: Record) -> list[Ruling]:
    """A row that was deleted keeps its ruling, as its marks keep their points."""
    recorded = {str(number): ruling for number, ruling in enumerate(record.rulings, 1)}
    typed: dict[str, Ruling] = {}
    for page in (HELD, OTHERS):
        for number, answer, given in _entries(book, name, page, NUMBER, ANSWER, RULING):
            ruling = recorded.get(number.cell.text)
            if given.cell.damage:
                raise _refusal(name, given, "○、× 又は 0.5 のような点数")
            if ruling is None or fingerprint(answer.value or "") != fingerprint(ruling.answer):
                if given.cell.text:
                    raise PseudoError.of("workbook.loose-ruling", name=name, place=given.place)
                continue
            own = ruling._replace(given=given.cell.text, place=given.place)
            if (first := typed.setdefault(number.cell.text, own)).given != own.given:
                raise PseudoError.of("workbook.two-rulings", name=name, first=first.place, second=own.place)
    return [ruling for ruling in (recorded | typed).values() if ruling.given]


def _policies(book: Workbook, name: str) -> Iterator[Policy]:
    policies = {words: policy for policy, words in POLICIES.items()}
    for words, is_used in _entries(book, name, POLICY_PAGE, POLICY, IS_USED):
        if is_used.cell.text in ("", *WRONG, "いいえ", "使わない"):
            continue
        if is_used.cell.text not in (*RIGHT, "はい", IS_USED):
            raise _refusal(name, is_used, "○ か ×")
        if words.cell.text not in policies:
            raise _refusal(name, words, "、".join(f"「{each}」" for each in policies) + "のどれか")
        yield policies[words.cell.text]


def _corrections(book: Workbook, name: str, record: Record) -> Iterator[Correction]:
    """問1 is the problem that had that title in the workbook, in whatever order the problems are given now."""
    kinds = {words: kind for kind, words in CORRECTIONS.items()}
    recorded = {(title, each.kind, each.answer, each.version): each for title, each in record.corrections}
    for row in _entries(book, name, CORRECTION_PAGE, *_ENTRIES[CORRECTION_PAGE]):
        item, kind, answer, version = row
        if not any(each.cell.text for each in row):
            continue
        if not item.cell.text:
            raise _refusal(name, item, "「問1」や「問2 a」のような問題")
        if kind.cell.text not in kinds:
            raise _refusal(name, kind, "、".join(kinds) + "のどれか")
        if answer.cell.damage:
            raise _refusal(name, answer, "書式を「文字列」にしてから、解答")
        typed = item.cell.text, kinds[kind.cell.text], answer.cell.text, version.cell.text
        new = Correction(record.keys.get(item.cell.text, item.cell.text), *typed[1:])
        yield recorded.get(typed, new)._replace(place=item.place)
