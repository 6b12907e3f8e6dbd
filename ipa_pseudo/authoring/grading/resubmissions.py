"""Decide which of a student's rows counts: the last one sent."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from ...diagnostics import Diagnostic
from .columns import Layout
from .header import Header
from .headings import plain
from .identity import Identity, id_text, personal_columns
from .sheets import Row, listed

_MOMENT = re.compile(
    r"(\d{1,4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d{1,4})(?:\D+?(\d\d?)[:時](\d\d?)(?:[:分](\d\d?(?:\.\d+)?))?)?"
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_NAMED_MONTH = re.compile(rf"(?:(\d\d?)[ -])?({'|'.join(_MONTHS)})[a-z]*\.?[ -](?:(\d\d?),? )?(\d{{4}})", re.IGNORECASE)
_SERIAL_DAY = re.compile(r"\d{5}(?:\.\d+)?")  # a date that has lost its format


def find_superseded(layout: Layout) -> tuple[dict[int, int], list[Diagnostic]]:
    """By row number, the row that counts instead. A row with no ID, or a damaged one, stands alone."""
    header, identity = layout.header, layout.identity
    rows = _with_blocks_filled(layout.rows, identity)
    answers = [column for columns in layout.answers for column in columns.values()]
    students: dict[tuple[str, ...], list[Row]] = {}
    nameless = []
    for row in rows:
        cell = row.at(identity.id)
        if id_text(row, identity.id) and (cell.computed or not cell.damage):
            key = tuple(_comparable(row.at(column).shown) for column in (*identity.groups, identity.id))
            students.setdefault(key, []).append(row)
        else:
            nameless.append(row)
    superseded: dict[int, int] = {}
    notices = [Diagnostic("sheet.no-id", rows=listed(nameless))] if nameless else []
    details = [each for each in (identity.name, *identity.others) if each is not None]
    people = list(students.values())
    if identity.is_local:
        people = [own for alike in students.values() for own in _apart(alike, details)]
        notices += _kept_apart(header, [alike for alike in students.values() if _differing(alike, details)], details)
    undated: list[Row] = []
    for own in (own for own in people if len(own) > 1):
        # An attempt that was only opened does not undo one that was handed in.
        answered = [row for row in own if any(row.at(column).text for column in answers)] or own
        last = answered[0] if len(answered) == 1 else _last_sent(answered, identity.sent)
        facts = {"id": own[0].at(identity.id).shown, "rows": listed(own)}
        if last is None:
            notices.append(Diagnostic("sheet.unknown-order", **facts))
        differing = _differing(own, details)
        if identity.name in differing:
            notices.append(Diagnostic("sheet.shared-id", **facts))
        elif differing:
            name = own[0].at(identity.name).shown
            who = {"id": f"{facts['id']} {name}".strip(), "columns": header.describe(*differing)}
            notices.append(Diagnostic("sheet.other-details", **facts | who))
        elif identity.is_local and identity.sent is None:
            undated += own
        counted = (last or answered[-1]).number
        superseded |= {row.number: counted for row in own if row.number != counted}
    notices += [Diagnostic("sheet.repeated", rows=listed(undated))] if undated else []
    typed_up = (row for row in rows if row.number not in superseded and not row.at(identity.sent).text)
    if empty := [row for row in typed_up if not any(row.at(column).text for column in answers)]:
        notices.append(Diagnostic("sheet.no-answers", rows=listed(empty)))
    notices += [*_lost_zeros(students), *_in_two_classes(header, people, identity)]
    return superseded, notices + _from_one_address(header, people, identity)


def _with_blocks_filled(rows: Sequence[Row], identity: Identity) -> Sequence[Row]:
    """A column of any heading may name a class only in its first row: it starts filled, and never repeats itself."""
    for column in identity.others if identity.sent is None and identity.is_local else ():
        texts = [row.at(column).shown for row in rows if row.at(column).text]
        if rows[0].at(column).text and len(set(texts)) == len(texts):
            rows = list(accumulate(rows, partial(_filled_from_above, column)))
    return rows


def _filled_from_above(column: int, above: Row, row: Row) -> Row:
    return row if row.at(column).text else row.with_cell(column, above.at(column))


def _in_two_classes(header: Header, people: Sequence[Sequence[Row]], identity: Identity) -> list[Diagnostic]:
    """The same number and name in two classes is likelier one student, who wrote `1組` and then `1-1`."""
    alike: dict[tuple[str, str], list[Row]] = {}
    for first, *_ in people:
        if name := _comparable(first.at(identity.name).shown):
            alike.setdefault((_comparable(first.at(identity.id).shown).lstrip("0"), name), []).append(first)
    return _kept_apart(header, [rows for rows in alike.values() if _differing(rows, identity.groups)], identity.groups)


def _from_one_address(header: Header, people: Sequence[Sequence[Row]], identity: Identity) -> list[Diagnostic]:
    """Two student numbers from one address are likelier one student, who mistyped the number."""
    alike: dict[str, list[Row]] = {}
    for column in personal_columns({at: header.texts[at] for at in identity.others})["mail"]:
        for first, *_ in people:
            alike.setdefault(_comparable(id_text(first, column)), []).append(first)
    ids = [] if identity.id is None else [identity.id]
    return _kept_apart(header, [rows for address, rows in alike.items() if address and _differing(rows, ids)], ids)


def _differing(rows: Sequence[Row], columns: Sequence[int]) -> list[int]:
    """An empty cell agrees with anything."""
    return [column for column in columns if len({_comparable(row.at(column).shown) for row in rows} - {""}) > 1]


def _apart(rows: Sequence[Row], columns: Sequence[int]) -> list[list[Row]]:
    differing = _differing(rows, columns)
    people: dict[tuple[str, ...], list[Row]] = {}
    for row in rows:
        people.setdefault(tuple(_comparable(row.at(column).shown) for column in differing), []).append(row)
    return list(people.values())


def _kept_apart(header: Header, namesakes: Sequence[Sequence[Row]], columns: Sequence[int]) -> list[Diagnostic]:
    """Once for each set of columns, so that two whole classes give one warning."""
    by_columns: dict[str, list[Row]] = {}
    for rows in namesakes:
        by_columns.setdefault(header.describe(*_differing(rows, columns)), []).extend(rows)
    return [Diagnostic("sheet.kept-apart", columns=each, rows=listed(rows)) for each, rows in by_columns.items()]


def _comparable(text: str) -> str:
    return re.sub(r"(?<=\d)番$", "", plain(text).replace(" ", "").casefold())


def _lost_zeros(students: dict[tuple[str, ...], list[Row]]) -> list[Diagnostic]:
    alike: dict[tuple[str, ...], list[Row]] = {}
    for key, own in students.items():
        alike.setdefault((*key[:-1], key[-1].lstrip("0")), []).append(own[0])
    return [Diagnostic("sheet.leading-zeros", rows=listed(own)) for own in alike.values() if len(own) > 1]


def _last_sent(rows: Sequence[Row], column: int | None) -> Row | None:
    """None if the times cannot be read, or if it matters whether 4/5 is April or May."""
    if column is None:
        return rows[-1]
    winners = set()
    for is_day_first in (False, True):
        moments = [_moment(plain(row.at(column).shown), is_day_first) for row in rows]
        if all(moments):
            winners.add(max(range(len(rows)), key=lambda at: (moments[at], at)))
    return rows[winners.pop()] if len(winners) == 1 else None


def _moment(text: str, is_day_first: bool) -> tuple[float, ...]:
    """Empty if the text is not a time."""
    if _SERIAL_DAY.fullmatch(text):
        return (float(text),)
    if named := _NAMED_MONTH.search(text):
        text = f"{named[4]}-{_MONTHS.index(named[2].lower()) + 1}-{named[1] or named[3]}{text[named.end() :]}"
    found = _MOMENT.match(text)
    if not found:
        return ()
    year, month, day, hour, minute, second = (float(part or 0) for part in found.groups())
    if len(found[1]) < 4:
        year, month, day = (day, month, year) if is_day_first else (day, year, month)
    if half := re.search("(午後|PM)|午前|AM", text, re.IGNORECASE):
        hour = hour % 12 + (12 if half[1] else 0)
    return (year, month, day, hour, minute, second) if month <= 12 else ()
