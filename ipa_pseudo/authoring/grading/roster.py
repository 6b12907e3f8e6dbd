"""Read a class's roster, and find who is absent and whose row is not on it."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ...diagnostics import Diagnostic, PseudoError
from .columns import Layout
from .header import Header
from .headings import plain
from .identity import id_text, personal_columns
from .sheets import Row, Table, read_tables

_MAX_ROWS_ABOVE_HEADER = 50
_NO_STUDENT = re.compile(r"※|(?:[合総小]?計|平均点?|担任|男子?|女子?|以上|total)(?:$|[\s:\d])", re.IGNORECASE)


class Student(NamedTuple):
    """As written. What the table does not say is empty."""

    row: int
    number: str
    mail: str
    seat: str
    name: str
    group: str

    @property
    def id(self) -> str:
        return self.number or self.seat or self.mail

    @property
    def described(self) -> str:
        return " ".join(filter(None, ("" if self.number else self.group, self.id, self.name)))


Roster = Sequence[Student]


class Roll(NamedTuple):
    absent: Sequence[Student]
    strangers: Sequence[int]
    """The rows of the sheet that are nobody's on the roster."""
    notices: Sequence[Diagnostic]


def read_roster(name: str, data: bytes) -> Roster:
    """The students of every visible worksheet."""
    tables = read_tables(name, data)
    if tables and tables[0].worksheet is None:  # one text, split in several ways
        tables = [max(tables, key=lambda table: _header_in(table)[1])]
        if tables[0].broken_at:
            raise PseudoError.of("roster.quotation", name=name, row=tables[0].broken_at)
    students = {each._replace(row=0): each for table in tables for each in _students_in(table, name)}
    if not students:
        raise PseudoError.of("roster.no-students", name=name)
    return list(students.values())


def _header_in(table: Table) -> tuple[int, int]:
    """The position of the row that names the most kinds of detail, and how many. A title may name one, too."""
    kinds = []
    for row in table.rows[:_MAX_ROWS_ABOVE_HEADER]:
        found = personal_columns({at: text for at, text in enumerate(Header.of(row).texts) if "@" not in text})
        firsts = {columns[0] for columns in found.values() if columns}
        kinds.append(len(firsts) if any(found[kind] for kind in found if kind != "group") else 0)
    return (kinds.index(max(kinds)), max(kinds)) if kinds else (0, 0)


def _students_in(table: Table, name: str) -> Iterator[Student]:
    position, kinds = _header_in(table)
    if not kinds:
        return
    header = Header.of(table.rows[position])
    rows = [row for row in table.rows[position + 1 :] if not header.is_repeated_in(row)]
    for columns in _blocks(header):
        group = ""
        for row in rows:
            student = _student(row, columns)
            if _NO_STUDENT.match(plain(next(cell.shown for cell in row.cells if cell.text))):
                continue
            group = student.group or group  # a merged cell holds the class once
            if damaged := [cell for cell in map(row.at, columns["number"]) if cell.damage and not cell.computed]:
                raise PseudoError.of("roster.damaged", name=name, row=row.number, text=damaged[0].text)
            if student.number or student.mail or student.name or (student.seat and not columns["name"]):
                yield student._replace(group=group)


def _blocks(header: Header) -> list[Mapping[str, Sequence[int]]]:
    """A printed roster goes on to the right: `番号, 氏名, 番号, 氏名`."""
    texts = header.texts
    first = min(column for columns in personal_columns(dict(enumerate(texts))).values() for column in columns)
    starts = [column for column, text in enumerate(texts) if text == texts[first]]
    return [personal_columns({at: texts[at] for at in range(*ends)}) for ends in pairwise([*starts, len(texts)])]


def _student(row: Row, columns: Mapping[str, Sequence[int]]) -> Student:
    details = {kind: " ".join(id_text(row, column) for column in own).strip() for kind, own in columns.items()}
    return Student(row.number, **details)


def take_roll(roster: Roster, layout: Layout, counted: Collection[int]) -> Roll:
    """`counted` are the numbers of the rows that count. Whatever is less than sure gets a notice."""
    who = layout.identity
    known = [column for column in (who.id, who.name, *who.groups, *who.others) if column is not None]
    columns = personal_columns({column: layout.header.texts[column] for column in known})
    if who.id is not None and not any(who.id in own for own in columns.values()):
        columns["number"] = [who.id]
    present: dict[Student, list[Student]] = {}
    strangers, notices = [], []
    for sender in (_student(row, columns) for row in layout.rows if row.number in counted):
        listed = _find(sender, roster)
        if listed is None:
            strangers.append(sender)
            continue
        present.setdefault(listed, []).append(sender)
        has_same_id = _agree(sender.number, listed.number) or _agree(sender.mail, listed.mail)
        if _differ(sender.name, listed.name) or (_differ(sender.seat, listed.seat) and not has_same_id):
            notices.append(Diagnostic("roster.other-details", row=_named([sender]), listed=listed.described))
    notices += [
        Diagnostic("roster.twice", rows=_named(senders), listed=listed.described)
        for listed, senders in present.items()
        if len(senders) > 1
    ]
    notices += [Diagnostic("roster.strangers", rows=_named(strangers))] if strangers else []
    return Roll([each for each in roster if each not in present], [each.row for each in strangers], notices)


def _find(sender: Student, roster: Roster) -> Student | None:
    """By the surest detail that fits just one student. An ID with a classmate's name is neither's."""
    namesakes = [each for each in roster if _agree(sender.name, each.name)]
    possible = [each for each in namesakes or roster if not _differ(sender.number, each.number)]
    in_class = [each for each in possible if _may_share_class(sender.group, each.group)]
    seated = [each for each in in_class if _agree(sender.seat, each.seat) or _agree(sender.seat, each.number)]
    seated += [each for each in in_class if not each.number and _agree(sender.number, each.seat)]
    for fitting in (
        [each for each in possible if sender.number and sender.number == each.number],
        [each for each in possible if _agree(sender.number, each.number)],
        [each for each in possible if _agree(sender.mail, each.mail)],
        [each for each in seated if (sender.group and each.group) or not _differ(sender.name, each.name)],
        [each for each in in_class if namesakes and not _differ(sender.mail, each.mail)],
    ):
        if len(fitting) == 1:
            return fitting[0]
    return None


@lru_cache(maxsize=1 << 14)  # everybody is compared with everybody
def _comparable(text: str) -> str:
    bare = plain(text).replace(" ", "").casefold()
    return found[1] if (found := re.fullmatch(r"0*(\d+)(?:番|\.0)?", bare)) else bare


def _agree(first: str, second: str) -> bool:
    return bool(first and second) and _comparable(first) == _comparable(second)


def _differ(first: str, second: str) -> bool:
    return bool(first and second) and _comparable(first) != _comparable(second)


def _may_share_class(first: str, second: str) -> bool:
    """`1年A組` is `1-A`, and may be `A`."""
    parts = (
        re.findall(r"[1-9]\d*|[^\W\d年組]+", plain(text).casefold().replace("クラス", "")) for text in (first, second)
    )
    return all(one == other for one, other in zip(*map(reversed, parts), strict=False))


def _named(senders: Sequence[Student]) -> str:
    return "、".join(f"{each.row}行目" + f"「{each.described}」" * bool(each.described) for each in senders)
