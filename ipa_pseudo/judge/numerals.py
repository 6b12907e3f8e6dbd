"""A number as people write it: with a sign, commas or an exponent, or in kanji, and perhaps with a unit."""

import re
from decimal import Decimal
from typing import NamedTuple

_DIGITS = "〇一二三四五六七八九"
_PLACES = {"千": 1000, "百": 100, "十": 10}
_IN_KANJI = "".join(f"(?:[{_DIGITS[1:]}]?{place})?" for place in _PLACES)
_NUMERAL = re.compile(
    rf"""
    (?:(?P<sign>[-+]|マイナス)\ *)?
    (?: (?P<digits>(?:[1-9][0-9]{{0,2}}(?:,[0-9]{{3}})+|[0-9]+)(?:\.[0-9]*)?|\.[0-9]+)
        (?P<exponent>[eE][-+]?[0-9]{{1,3}})?
      | (?P<kanji>[〇零]|(?=[{_DIGITS[1:]}十百千]){_IN_KANJI}[{_DIGITS[1:]}]?)
    )
    \ *(?P<unit>[^\s0-9{_DIGITS}+\-*/^!,.=(){{}}\[\]]*)
    """,
    re.VERBOSE,
)


class Numeral(NamedTuple):
    number: Decimal
    digits: str
    """As they were written, with the sign."""
    unit: str


def read_number(text: str) -> Numeral | None:
    """`text` is folded. None unless it is one number, with at most one word after it."""
    found = _NUMERAL.fullmatch(text)
    if found is None:
        return None
    size = found["digits"].replace(",", "") + (found["exponent"] or "") if found["digits"] else _kanji(found["kanji"])
    digits = "-" * (found["sign"] in ("-", "マイナス")) + size
    return Numeral(Decimal(digits), digits, found["unit"])


def _kanji(text: str) -> str:
    total = digit = 0
    for char in text.replace("零", "〇"):
        if char in _PLACES:
            total, digit = total + (digit or 1) * _PLACES[char], 0
        else:
            digit = _DIGITS.index(char)
    return str(total + digit)
