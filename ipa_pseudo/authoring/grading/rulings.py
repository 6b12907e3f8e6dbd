"""Give each answer the teacher's ruling on it, and account for every ruling that is not applied."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from unicodedata import normalize

from ...diagnostics import Diagnostic
from ...judge import Mark, spelling
from ...source import fold
from .decisions import Ruling
from .marking import FOR_REVIEW, Marked
from .points import Item, as_number
from .questions import Question, item_key, item_title

_RIGHT = re.compile("[○〇◯◎⭕o]|まる|マル|正解", re.IGNORECASE)
_WRONG = re.compile("[×✕✖✗❌☓x]|ばつ|バツ|不正解", re.IGNORECASE)
_POINTS = re.compile(r"△? *([0-9]{1,6}(?:\.[0-9]{1,4})?) *点?")

Subject = tuple[str, str, str, str]
"""The item, the version, the answer however it is spaced, and the basis."""


def basis(fingerprint: str, mark: Mark) -> str:
    """`mark` is the judge's own, so that a ruling on a damaged cell never reaches the same text in a sound one."""
    return f"{fingerprint}/{'held' if mark in FOR_REVIEW else mark}"


def subject(ruling: Ruling, question: Question | None) -> Subject:
    is_value = question and question.judge.values  # its spaces count: `1 2` is not `12`
    return ruling.item, ruling.version, fold(ruling.answer) if is_value else spelling(ruling.answer), ruling.basis


def read_given(given: str, full: Decimal) -> tuple[Mark, Decimal] | None:
    """None unless it is ○, ×, or points that the item can earn."""
    text = normalize("NFKC", given).strip().strip("\ufe0e\ufe0f")  # a phone adds these to ⭕ and ✖
    if _RIGHT.fullmatch(text):
        return "correct", full
    if _WRONG.fullmatch(text):
        return "wrong", Decimal()
    found = _POINTS.fullmatch(text)
    if found and (points := Decimal(found[1])) <= full:
        return "correct" if points == full else "wrong", points
    return None


class Rulings:
    def __init__(
        self, rulings: Sequence[Ruling], questions: Sequence[Question], points: Mapping[Item, Decimal]
    ) -> None:
        self._questions, self._points = questions, points
        self._items = {item_key(questions, item): item for item in points}
        self._rulings = list(dict.fromkeys(each for each in rulings if each.given.strip()))
        self._by_subject: dict[Subject, list[Ruling]] = {}
        for each in self._rulings:
            self._by_subject.setdefault(self._subject(each), []).append(each)

    def applied(self, item: Item, marked: Marked, *, is_corrected: bool) -> Marked:
        """With its points. A correction that accepts the answer outranks a ruling that gives less."""
        full = self._points[item]
        marked = marked._replace(judged=marked.mark, earned=full if marked.mark == "correct" else Decimal())
        own = [each for each in self._about(marked.ruling) if read_given(each.given, full)]
        outcomes = {read_given(each.given, full) for each in own}
        outcome = outcomes.pop() if len(outcomes) == 1 else None
        if outcome is None or (is_corrected and outcome[0] != "correct"):
            return marked
        ruling = marked.ruling._replace(given=own[0].given, place=own[0].place)
        return marked._replace(mark=outcome[0], earned=outcome[1], ruling=ruling)

    def account(self, answers: Sequence[Marked]) -> tuple[list[Ruling], dict[Ruling, Diagnostic]]:
        """The rulings that `answers` got, and why each other was not used. A newer ruling replaces an unused one."""
        used = {self._subject(each.ruling): each.ruling for each in answers if each.ruling.given}
        present: dict[tuple[str, ...], list[Marked]] = {}
        for each in answers:
            present.setdefault(self._subject(each.ruling)[:-1], []).append(each)
        unused = {}
        for ruling in self._rulings:
            alike = present.get(self._subject(ruling)[:-1], [])
            own = [each for each in alike if ruling.basis in ("", each.ruling.basis)] or alike
            is_settled = own and all(each.ruling.given for each in own)
            if not is_settled or (self._is_unreadable(ruling) and ruling.basis in ("", own[0].ruling.basis)):
                unused[ruling] = self._why_unused(ruling, own)
        return list(used.values()), unused

    def _subject(self, ruling: Ruling) -> Subject:
        item = self._items.get(ruling.item)
        return subject(ruling, self._questions[item[0]] if item else None)

    def _about(self, blank: Ruling) -> list[Ruling]:
        if not self._rulings:
            return []
        own = self._subject(blank)
        return self._by_subject.get((*own[:-1], "")) or self._by_subject.get(own, [])

    def _is_unreadable(self, ruling: Ruling) -> bool:
        return read_given(ruling.given, self._points[self._items[ruling.item]]) is None

    def _why_unused(self, ruling: Ruling, answers: Sequence[Marked]) -> Diagnostic:
        item = self._items.get(ruling.item)
        title = item_title(self._questions, item) if item else ruling.item
        what = (
            f"{title}{ruling.version and f'（{ruling.version}）'} の解答「{ruling.answer}」への裁定「{ruling.given}」"
        )
        what += ruling.place and f"（{ruling.place}）"
        if not (item and answers):
            return Diagnostic("ruling.no-answer", what=what)
        now = answers[0].ruling
        if ruling.basis not in ("", now.basis):
            is_same_problem = ruling.basis.partition("/")[0] == now.basis.partition("/")[0]
            return Diagnostic("ruling.other-verdict" if is_same_problem else "ruling.other-problem", what=what)
        if self._is_unreadable(ruling):
            return Diagnostic("ruling.unreadable", what=what, full=as_number(self._points[item]))
        outcomes = {read_given(each.given, self._points[item]) for each in self._about(now)} - {None}
        if len(outcomes) > 1 or ruling not in self._about(now):
            return Diagnostic("ruling.conflict", what=what)
        return Diagnostic("ruling.corrected", what=what, correction=answers[0].note)
