"""What a statement lays down for the whole program: the first index, and what ÷ gives."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ...analysis import index_base
from ...diagnostics import PseudoError
from ...source import Scan, Text
from .prose import sentences_of, shown

_DIVISION = re.compile(
    r"(?:演算子[\"/]+|(?<![A-Za-z0-9)\]])/(?:演算子?)?|除算|割り?算)(?:\(/\))?(?:の(?:結果|商|答え))?(?:は|では|で[,生]|の小数)"
    r".{0,30}?(?:切り?捨て(?!な|ず|ませ|られな)|商(?:だけ|のみ)?を|商の整数部|整数部分?(?:だけ|のみ)?[をと]|整数除算|整数の商)"
)
_OF_NUMBERING = re.compile(
    "要素番号|添え?字|インデックス|配列|行番号|(?<![一-龥ァ-ヺ])番号|オリジン|始まり|index|origin|based", re.IGNORECASE
)
# In a sentence about numbering, these tell a first index even where its subject is left out.
_HINTS = re.compile(
    r"(?<![0-9.])([01])(?:番目?)?から,?(?:始ま(?!らな)|はじま[るり]|数え|振|開始|スタート|とす|です|であ|$)"
    r"|(?:C言語|Python|Java(?:Script)?)(?:など)?(?:の配列)?(?:と同|に[合準従]|のよう)",
    re.IGNORECASE,
)


class Conventions(NamedTuple):
    index_base: int | None
    division: str | None
    assumptions: list[str]


def conventions_of(statement: str, listing: str) -> Conventions:
    """Raises if the statement gives both first indexes."""
    sentences = sentences_of(re.sub('[“"「]([÷/／])[”"」]', r"\1", statement), ())
    numbering = list(filter(_OF_NUMBERING.search, sentences))
    bases = {base for each in numbering for base in _bases(each)}
    hints = {int(found[1] or 0): each for each in numbering for found in _HINTS.finditer(each)}
    if len({*bases, *hints}) > 1:
        raise PseudoError.of("statement.two-bases")
    division = "integer" if any(map(_DIVISION.search, sentences)) else None
    if 0 in hints and not bases:
        return Conventions(0, division, [f"「{shown(hints[0])}」を、要素番号が 0 から始まるという意味に取りました。"])
    scan = Scan(listing)
    is_commented = any(_OF_NUMBERING.search(listing[start:end]) for start, end in scan.comments)
    if not (bases or is_commented) and _reaches_index_zero(scan.code):
        return Conventions(
            0, division, ["プログラムが要素番号 0 を使っているので、要素番号は 0 から始まるものとしました。"]
        )
    return Conventions(next(iter(bases), None), division, [])


def _bases(sentence: str) -> Iterator[int]:
    """By the engine's rule for a comment, which refuses a stated base that the words deny."""
    for clause in re.split("(?<![はがをも号字く]),", re.sub("始まり,", "始まる,", sentence)):
        accepted = []
        for base in (0, 1):
            with suppress(PseudoError):
                accepted.append(index_base([Text.typed("", clause).span()], base))
        if len(accepted) == 1:
            yield accepted[0]


def _reaches_index_zero(code: str) -> bool:
    """Whether an element 0 is named, or is the first that a loop takes."""
    if re.search(r"\w\[ *0 *[\],]", code):
        return True
    loops = re.finditer(r"for *\(? *(\w+?) *(?:を *0 *から|← *0 +to)(.*?)(?:end ?for|\Z)", code, re.DOTALL)
    return any(
        re.search(rf"\w\[ *{loop[1]} *[\],]", loop[2].partition("if")[0] + _first_test(loop[2])) for loop in loops
    )


def _first_test(body: str) -> str:
    """Later lines may be guarded against the counter's being 0."""
    return re.split(r"\n|\band\b|かつ|\bor\b", body.partition("if")[2])[0]
