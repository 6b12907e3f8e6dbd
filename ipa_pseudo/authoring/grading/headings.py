"""What one heading says: which blank, of which problem."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...problem import LINE_EDITS
from ...source import fold, parse_label
from .questions import WHOLE, Question

_EXTRA = (
    "スコア|点数|得点|配点|採点|正誤|判定|正解|模範解答|フィードバック|コメント|感想|理由|備考|score|points?|feedback"
)
# Forms quizzes repeat a question's heading: `… [スコア]` at Google, `点数 - …` at Microsoft.
_ABOUT_AN_ANSWER = re.compile(rf"^(?:{_EXTRA}) ?[-:]|(?:{_EXTRA})[\])】]?$", re.IGNORECASE)
_NUMBER = re.compile(
    r"(?:(?<!設)問題?|(?<![A-Za-z])(?:Q|Question)\.?) ?(\d{1,9})(?!\d)|第 ?(\d{1,9}) ?問", re.IGNORECASE
)
_LINE_EDIT = re.compile(rf"\d+ ?行目(?:の[前後])?|削除|{LINE_EDITS}")
_LABEL = "[A-Za-z][0-9]?(?![A-Za-z0-9_])|[ァ-ヺ](?![ァ-ヺー])|[①-⑳]"
_ANY_LABEL = rf"{_LABEL}|[あ-ん]|\d\d?"
_MARKED = re.compile(
    rf"(?:空欄|空所|(?i:blank)) ?[\[【〔(「]? ?({_ANY_LABEL})|[\[【〔(「] ?({_ANY_LABEL}) ?[\]】〕)」]"
)
_LONE = re.compile(r"(?<![A-Za-z0-9])[A-Za-z][0-9]?(?![A-Za-z0-9])|(?<![ァ-ヺー])[ァ-ヺ](?![ァ-ヺー])|[①-⑳]")
_ANSWER_WORD = re.compile("[解回]答(?![者日時])|答え|選択肢|選[べびん]|どれか|空欄|answer|choice", re.IGNORECASE)
_ANSWER_ALONE = re.compile(rf"(?:空欄)? ?[\[【(]?(?:{_LABEL})?[\]】)]? ?(?:の?[解回]答)?")
_VERSION = re.compile(
    r"(?:\d+[.)] ?)?(?:(?:あなたの)?(?:問題|テスト|試験|プリント)?(?:用紙)?の?(?:版|バージョン|ヴァージョン)"
    r"|(?:問題|テスト|試験|プリント|用紙|問題用紙)の?(?:種類|種別|タイプ|パターン|セット)"
    r"|(?:(?:test|quiz|exam) )?(?:version|ver\.?|variant))(?:名|記号|の記号)?(?:$| ?[(\[をは:?*])",
    re.IGNORECASE,
)
_PUNCTUATION = " -_:.,/・*"


class Heading(NamedTuple):
    """`owners` are the positions of the questions that it could belong to. A vague one yields to one that is not."""

    label: str
    owners: list[int]
    number: int | None
    is_vague: bool


def plain(text: str) -> str:
    return " ".join(fold(text).split())


def is_about_answers(text: str) -> bool:
    """A score or a comment, or the answer to a problem that is not being marked."""
    return bool(_ABOUT_AN_ANSWER.search(text) or _ANSWER_ALONE.fullmatch(_NUMBER.sub("", text).strip(_PUNCTUATION)))


def is_beside_an_answer(text: str) -> bool:
    """The score or the feedback that a form adds to a question's own column."""
    return bool(_ABOUT_AN_ANSWER.search(plain(text)))


def is_about_version(text: str) -> bool:
    return bool(_VERSION.match(plain(text))) and not is_beside_an_answer(text)


def read_heading(text: str, questions: Sequence[Question], above: str = "") -> Heading | None:
    """None for a column that holds no answers. `above` is a heading that spans several columns."""
    text = plain(text)
    if not text or _ABOUT_AN_ANSWER.search(text):
        return None
    named, number, rest = _problem_in(text, questions)
    is_about_problem = bool(named) or number is not None
    if not is_about_problem:
        named, number, _ = _problem_in(plain(above), questions)
    candidates = named or list(range(len(questions)))
    labels, is_vague = _labels_in(rest, [questions[at] for at in candidates])
    if len(labels) == 1:
        return Heading(labels[0], [at for at in candidates if questions[at].asks(labels[0])], number, is_vague)
    is_bare = not rest or bool(_ANSWER_WORD.fullmatch(rest))
    if labels or is_about_problem or _ANSWER_WORD.search(rest):
        owners = [at for at in candidates if all(map(questions[at].asks, labels))]
        return Heading(WHOLE, owners, number, not (labels or is_bare)) if owners else None
    return None


def _problem_in(text: str, questions: Sequence[Question]) -> tuple[list[int], int | None, str]:
    """The questions that are named, the number in `問2`, and the rest of the text."""
    names = [
        (found, at)
        for at, question in enumerate(questions)
        for name in (plain(question.name), plain(question.problem.spec.title))
        if len(name) > 1 and (found := re.search(rf"(?<![A-Za-z0-9]){re.escape(name)}(?![A-Za-z0-9])", text, re.I))
    ]
    longest = max((found[0] for found, _ in names), key=len, default="")  # `knight-moves`, not `knight`
    text = text.replace(longest, " ") if longest else text
    numbered = _NUMBER.search(text)
    number = int(numbered[1] or numbered[2]) if numbered else None
    named = sorted({at for found, at in names if found[0] == longest})
    return named, number, _NUMBER.sub(" ", text, count=1).strip(_PUNCTUATION)


def _labels_in(text: str, questions: Sequence[Question]) -> tuple[list[str], bool]:
    def asked(spellings: Sequence[str], *, any_case: bool = False) -> list[str]:
        labels = (_asked_label(spelling, questions, any_case) for spelling in spellings)
        return list(dict.fromkeys(label for label in labels if label and label != WHOLE))

    if exact := asked([text], any_case=True):
        return exact, False
    lone = asked(_LONE.findall(text))
    if len(lone) > 1 and "組" in text:  # a と b の組合せ
        return lone, False
    marks = _MARKED.findall(text)
    if marked := asked([worded for worded, _ in marks], any_case=True) or asked([boxed for _, boxed in marks]):
        return marked, False
    return asked(_LINE_EDIT.findall(text)) or lone, True


def _asked_label(spelling: str, questions: Sequence[Question], any_case: bool) -> str | None:
    label = parse_label(spelling) or spelling
    forms = (label, label.swapcase()) if any_case else (label,)
    return next((each for each in forms if any(q.asks(each) for q in questions)), None)
