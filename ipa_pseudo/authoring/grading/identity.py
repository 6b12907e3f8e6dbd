"""Find the columns that say whose row it is, and when it was sent."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from ...diagnostics import PseudoError
from .header import Header
from .headings import is_about_answers, plain
from .sheets import Row


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_STUDENT_NUMBER = _pattern(
    r"(?:学籍|学生|生徒|受験者?|受講者?|社員|学生証) ?(?:番号|ID|No|コード)|^学番$|student.?(?:id|n[ou])"
)
_BARE_ID = _pattern(r"^(?:ユーザー?|user|ログイン)?.?ID(?:番号|ナンバー| number)?$")
_MAIL = _pattern("メール|mail|^ユーザー?名$|^username$")
_SEAT = _pattern("出席番号|名簿番号")
_NAME = _pattern(r"氏 ?名|名 ?前|(?:学生|生徒|受講者|[回解]答者)名|^[回解]答者$|^student$|\bname\b")
_FAMILY_NAME = _pattern("^(?:姓|氏|[名苗]字|last ?name|surname|family ?name)$")
_GIVEN_NAME = _pattern("^(?:名|名前|first ?name|given ?name)$")
_SERIAL = _pattern(r"^(?:番号?|No\.?|#)$")
_SURE_IDS = (_STUDENT_NUMBER, _BARE_ID, _MAIL, _SEAT)  # the surest first
_SEAT_IN_CLASS = _pattern("^番号?$")
_READING = _pattern("ふりがな|フリガナ|カナ|かな|よみ|確認")
_GROUP = _pattern("^(?:クラス|年?組|学年|年|学科|class)(?:$|名|番号| ?[(をは・:])")
_A_CLASS = _pattern(
    r"[\dA-Z一二三四五六七八九] ?(?:組|限|班|校時|時間目|クラス|コース|講座)|^\W*\d ?年生?\W*$"
    r"|^[月火水木金土]曜?日? ?\d$|^\W*(?:クラス|class) ?\w{1,3}\W*$"
)
_OF_THE_SITTING = _pattern(
    r"時刻|時間(?!割|帯)|日[時付]|^状態$|評点|\b(?:time|date|state|status|grade|started|duration)\b"
)
_SENT = _pattern(
    "タイムスタンプ|timestamp|完了時刻|completion time|(?:提出|送信|[回解]答|受験完了)日時?|^日時$|submitted"
    "|^受験完了$|完了日時|^completed$"
)
_FORMS_START = _pattern("^(?:開始時刻|start time)$")
_LONGEST_CLASS = 30
_NOBODY = ("", "anonymous", "匿名")


class Identity(NamedTuple):
    id: int | None
    name: int | None
    groups: Sequence[int]
    """Class and year, where the ID is only a number within the class."""
    sent: int | None
    others: Sequence[int]
    """Every further column that could tell two students apart, whatever its heading."""
    is_local: bool
    """The ID is a name or a seat, which two students may share."""


def is_about_student(heading: str) -> bool:
    """A heading such as メール, but not an address at gmail.com."""
    return "@" not in heading and any(pattern.search(heading) for pattern in (*_SURE_IDS, _NAME, _SERIAL, _SENT))


def columns_about_students(header: Header) -> list[int]:
    return [column for column, text in enumerate(header.texts) if is_about_student(plain(text))]


def is_about_group(heading: str) -> bool:
    return bool(_GROUP.search(plain(heading)))


def names_a_class(text: str) -> bool:
    """`2年B組` or `月曜1限`, but not a sentence that mentions one."""
    return len(text) <= _LONGEST_CLASS and bool(_A_CLASS.search(plain(text)))


def is_typed_up(headings: Sequence[str]) -> bool:
    """By the teacher, since a form would say when each row was sent."""
    return not any(map(_SENT.search, headings))


def personal_columns(headings: Mapping[int, str]) -> dict[str, list[int]]:
    """The columns of `number`, `mail`, `seat`, `name` and `group`. A name or a group may take several."""
    texts = {column: plain(text) for column, text in headings.items()}
    # A roster spaces its headings out: `氏　　名`.
    texts = {column: text if text.isascii() else text.replace(" ", "") for column, text in texts.items()}

    def matching(*patterns: re.Pattern[str]) -> list[int]:
        found = [column for pattern in patterns for column, text in texts.items() if pattern.search(text)]
        return [column for column in found if not _READING.search(texts[column])] or found

    halves = [matching(_FAMILY_NAME)[:1], matching(_GIVEN_NAME)[:1]]
    return {
        "number": matching(_STUDENT_NUMBER, _BARE_ID)[:1],
        "mail": matching(_MAIL)[:1],
        "seat": matching(_SEAT, _SERIAL)[:1],
        "name": [*halves[0], *halves[1]] if all(halves) else matching(_NAME)[:1],
        "group": matching(_GROUP),
    }


def id_text(row: Row, column: int | None) -> str:
    text = row.at(column).shown
    return "" if text.casefold() in _NOBODY else text


def find_identity(header: Header, rows: Sequence[Row], answers: Collection[int], stated: str | None) -> Identity:
    headings = {
        column: plain(text)
        for column, text in enumerate(header.texts)
        if column not in answers and any(id_text(row, column) for row in rows)
    }

    remarks = {column for column, text in headings.items() if text and is_about_answers(text)}

    def matching(pattern: re.Pattern[str]) -> list[int]:
        found = [column for column, text in headings.items() if pattern.search(text) and column not in remarks]
        return [column for column in found if not _READING.search(headings[column])] or found

    # Microsoft Forms numbers the responses in a first column that it calls ID.
    if any(map(_FORMS_START.search, header.texts)) and _BARE_ID.search(headings.get(0, "")):
        del headings[0]
    sent = next(iter(matching(_SENT)), None)
    # Beside a class, 番号 is the number within it. Alone, it may only count the rows.
    seat = _SEAT_IN_CLASS if matching(_GROUP) else _SEAT
    if stated:
        column: int | None = header.find(stated, "--id")
    elif found := next(filter(None, map(matching, (*_SURE_IDS, seat, _NAME, _SERIAL))), None):
        column = _agreed(found, header, rows)
    else:
        others = [column for column, text in headings.items() if column != sent and not _FORMS_START.search(text)]
        column = _unnamed(others, header, rows)
    is_local = column is not None and any(each.search(plain(header.texts[column])) for each in (_SEAT, _NAME, _SERIAL))
    name = next((each for each in matching(_NAME) if each != column), None)
    groups = matching(_GROUP) if is_local else []
    idle = {*remarks, *matching(_OF_THE_SITTING)}
    idle -= {each for each in idle if any(names_a_class(row.at(each).shown) for row in rows)}
    others = [each for each in headings if each not in {column, name, sent, *groups, *idle}]
    return Identity(column, name, groups, sent, others, is_local)


def _agreed(columns: list[int], header: Header, rows: Sequence[Row]) -> int:
    """Of headings that are equally good, the one that is just the word. A quiz adds `学籍番号 [スコア]`."""
    shortest = min((header.texts[column] for column in columns), key=len)
    columns = [each for each in columns if header.texts[each] == shortest or shortest not in header.texts[each]]
    if any(len({row.at(column).shown for column in columns}) > 1 for row in rows):
        raise PseudoError.of("sheet.which-id", columns=header.describe(*columns))
    return columns[0]


def _unnamed(columns: list[int], header: Header, rows: Sequence[Row]) -> int | None:
    """With no known heading, the only other column will do, provided that it tells all the rows apart."""
    if not columns:
        return None
    if len(columns) > 1 or len({row.at(columns[0]).shown for row in rows}) < len(rows):
        raise PseudoError.of("sheet.which-id", columns=header.describe(*columns))
    return columns[0]
