"""What the teacher has decided, as plain text and numbers, so that a workbook or the page can keep it."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

Policy = Literal["ignore-case", "accept-equals", "dont-know", "trust-inputs"]
POLICIES: Mapping[Policy, str] = {
    "ignore-case": "英字の大文字と小文字を区別しない",
    "accept-equals": "代入の「←」を「=」と書いても認める",
    "dont-know": "「わかりません」などを未解答にする",
    "trust-inputs": "自動で作った入力で違う解答を不正解にする",
}

CorrectionKind = Literal["everyone", "also", "key"]
CORRECTIONS: Mapping[CorrectionKind, str] = {"everyone": "全員正解", "also": "正解に追加", "key": "正解を変更"}


class Ruling(NamedTuple):
    """For everybody who gave one answer to one item."""

    item: str
    """As `Marks.key` gives it: `knight:ウ`."""
    answer: str
    given: str
    """○, × or points, as typed. Empty for no ruling."""
    version: str = ""
    basis: str = ""
    """The problem's fingerprint and the judge's mark when the ruling was made. Empty for things as they are now."""
    place: str = ""
    """Where it was typed, for messages."""


class Correction(NamedTuple):
    item: str
    """As `Marks.key` gives it, or as a teacher would: `問2 ウ`, `ウ`, or `問2` for all of a problem's."""
    kind: CorrectionKind
    answer: str = ""
    """A choice, a written answer or a value. Empty for 全員正解."""
    version: str = ""
    """Empty for every version."""
    basis: str = ""
    place: str = ""


class Decisions(NamedTuple):
    """`scores` and `bases` are the last marking's, and tell whose score has moved since, and why."""

    rulings: Sequence[Ruling] = ()
    policies: Sequence[Policy] = ()
    corrections: Sequence[Correction] = ()
    scores: Mapping[str, float] = {}
    """By student."""
    bases: Mapping[str, str] = {}
    """By problem, its fingerprint."""
