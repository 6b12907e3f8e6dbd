"""Read the right choice for each question from an answer sheet: IPA's 解答例, or a typed list."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from ..source import fold

_NUMBER = r"(?:問題? *|第 *|Q\.? *|No\.? *)?\(?([0-9]{1,3})\)?問?"
_LABEL = r"[(\[【「]?([ア-トA-Ja-j①-⑩])(?![ァ-ヺーA-Za-z]|[ぁ-ん一-龥])[)\]】」]?"
_BETWEEN = r"[ .:=,|)\]】…→-]*(?:(?:正解|正答|解答|答え?)[ :は]*)?"
_PAIR = re.compile(
    rf"(?<![0-9A-Za-z.])(?<!設)(?<!設問)(?<!設問 ){_NUMBER}{_BETWEEN}\n? *{_LABEL}(?! *,? *[ア-ト](?![ァ-ヺー]))"
)
_NUMBERED_CHOICE = re.compile(r"(?:問|Q) *([0-9]{1,3})[ .:=,|]+([1-9])(?![0-9])")


def answers_in(text: str) -> dict[int, str]:
    """A number that is given two different answers, as on a sheet for two subjects, takes that of 科目B or none."""
    text = fold(text)
    subjects = re.split(r"科目 *([AB])", text)
    if "A" in subjects[1::2]:
        text = "\n".join(part for subject, part in pairwise(subjects) if subject == "B").strip() or text
    found: defaultdict[int, set[str]] = defaultdict(set)
    for number, label in list(_pairs(text)) or _NUMBERED_CHOICE.findall(text):
        found[int(number)].add(label)
    return {number: labels.pop() for number, labels in sorted(found.items()) if len(labels) == 1}


def _pairs(text: str) -> Iterator[tuple[str, str]]:
    """A table may also lie on its side, with a row of numbers above a row of labels."""
    lines = text.split("\n")
    for row, (upper, lower) in enumerate(pairwise(lines)):
        numbers, labels = _row_of(_NUMBER, upper), _row_of(_LABEL, lower)
        if len(numbers) > 1 and labels:
            lines[row] = lines[row + 1] = ""
            if len(numbers) == len(labels):
                yield from zip(numbers, labels, strict=True)
    yield from _PAIR.findall("\n".join(lines))


def _row_of(cell: str, line: str) -> list[str]:
    """Empty unless the line is such cells alone, after its heading."""
    cells = re.sub(r"^\W*(?:問番号|問題番号|番号|問題?|正解|正答|解答|答え?)[ ,|]", "", line)
    return [] if re.sub(rf"{cell}|[ ,|]", "", cells) else re.findall(cell, cells)
