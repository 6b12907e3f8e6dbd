"""What was typed into a cell, as far as the spreadsheet has left it."""

import re
from datetime import date, time, timedelta
from typing import NamedTuple

from ...source import clean

_ERROR = re.compile(r"#(?:NAME\?|N/A|(?:VALUE|REF|DIV/0|NUM|NULL|ERROR|SPILL|CALC)!|#{2,}|スピル!)|Err:5\d\d")
_MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
_DATE = re.compile(
    rf"(?:\d{{4}}年)?\d\d?月\d\d?日|\d\d?-{_MONTH}(?:-\d+)?|{_MONTH}-\d\d?"
    r"|(?:(?:19|20)\d\d([/-])\d\d?\1\d\d?|\d\d?/\d\d?/(?:19|20)\d\d)(?:[ T][\d:]+)?"
)
_ROUNDED = re.compile(r"\d(?:\.\d+)?E\+\d\d")
_NUMBER = re.compile(r"[-+]?[0-9]+(?:\.[0-9]+)?")
_TEXT_FORMULA = re.compile(r'="([^"]*)"')  # how exporters keep leading zeros
_ESCAPED_CONTROL = re.compile("_x(00[01][0-9A-F])_")

_BECAME_DATE = "表計算ソフトが日付や時刻に変えています"


class Cell(NamedTuple):
    """`damage` says why the text is not what was typed. `computed` is the value of a formula."""

    text: str = ""
    damage: str = ""
    computed: str = ""

    @property
    def shown(self) -> str:
        """For a heading or an ID, where a formula is the teacher's own."""
        return self.computed or self.text


def text_cell(raw: str) -> Cell:
    text = clean(raw).strip()
    if quoted := _TEXT_FORMULA.fullmatch(text):
        return Cell(quoted[1].strip())
    if text.startswith("'") and text.count("'") % 2:  # a spreadsheet's mark for text, not a character literal
        return Cell(text[1:].strip())
    if _ERROR.fullmatch(text):
        return Cell(text, "表計算ソフトのエラー値になっています")
    if _DATE.fullmatch(text):
        return Cell(text, _BECAME_DATE)
    if _ROUNDED.fullmatch(text):
        return Cell(text, "表計算ソフトが指数表記に丸めています")
    return Cell(text.lower() if text in ("TRUE", "FALSE") else text)


def stored_cell(value: object, number_format: str) -> Cell:
    """A workbook's value, as its format shows it."""
    if isinstance(value, bool):
        return Cell(str(value).lower())
    if isinstance(value, int | float):
        return _number_cell(value, number_format)
    if isinstance(value, date | time | timedelta):
        return Cell(str(value).removesuffix(" 00:00:00"), _BECAME_DATE)
    if value is None:
        return Cell()
    return text_cell(_ESCAPED_CONTROL.sub(lambda found: chr(int(found[1], 16)), str(value)))


def formula_cell(formula: str, computed: Cell) -> Cell:
    """Excel makes a formula of `-i`. One that only brings a value from another sheet is the teacher's."""
    if _TEXT_FORMULA.fullmatch(formula):
        return text_cell(formula)
    if computed.text and re.search(r"[\w']![$A-Z]|IMPORTRANGE", formula):
        return computed
    return Cell(formula, "表計算ソフトが数式に変えています", "" if computed.damage else computed.text)


def may_have_been(text: str, right: object) -> bool:
    """Whether a spreadsheet would have made `text` of the string `right`, as it makes 101 of `0101`."""
    if not isinstance(right, str):
        return False
    typed = right.strip()
    if _NUMBER.fullmatch(text) and _NUMBER.fullmatch(typed):
        return float(text) == float(typed)
    return text in ("true", "false") and text == typed.lower()


def _number_cell(value: float, number_format: str) -> Cell:
    if "%" in number_format or "?/" in number_format:
        return Cell(str(value), "表計算ソフトが百分率や分数に変えています")
    if abs(value) >= 1e15:
        return Cell(str(value), "表計算ソフトが 15 桁に丸めています")
    if re.fullmatch(r"0\.0+", number_format) and float(fixed := f"{value:.{len(number_format) - 2}f}") == value:
        return Cell(fixed)
    if value != int(value):
        return Cell(str(value))
    width = len(number_format) if re.fullmatch("0+", number_format) else 1
    return Cell(f"{int(value):0{width}}")
