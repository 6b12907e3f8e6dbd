"""The mistakes that candidates make, as changes to the text of an answer."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations

from ..source import Scan

Change = tuple[int, int, str]
"""A stretch of the answer, and what takes its place."""
Peers = Mapping[str, Sequence[str]]
"""For each variable, those that it could be confused with."""

_NUMBER = re.compile(r"(?<![A-Za-z_0-9.])[0-9]{1,7}(?![0-9.]|ビット)")
_BITS = re.compile(r"(?<![A-Za-z_0-9.])[01]{8}(?![0-9.])")
_STEP = re.compile(r"(?<=\S) *[-+] *1(?![0-9.]| *[*/の])")
_OPERAND_END = re.compile(r"(?:[A-Za-z0-9_)\]]|[^\x00-\x7fぁ-ゖ←≦≧≠]) *$")
_NOT_AN_OPERAND = re.compile(r" *(?:[\[(.←]|<-|の末尾|の先頭|を.*から.*ずつ)")
_SIZE = re.compile(r" *の *(?:要素数|文字数|行数|列数|長さ)")

_COMPARISONS = {
    "<": ("≦", "＞"),
    "≦": ("＜", "≧"),
    "<=": ("<", ">="),
    ">": ("≧", "＜"),
    "≧": ("＞", "≦"),
    ">=": (">", "<="),
    "=": ("≠", "≧", "≦"),
    "==": ("!=", ">=", "<="),
    "≠": ("＝", "＜", "＞"),
    "!=": ("==", "<", ">"),
    "以上": ("より大きい", "以下"),
    "以下": ("より小さい", "以上"),
    "未満": ("以下", "より大きい"),
    "より大きい": ("以上", "より小さい"),
    "より小さい": ("以下", "より大きい"),
    "と等しい": ("と等しくない", "以上", "以下"),
    "に等しい": ("に等しくない", "以上", "以下"),
    "等しくない": ("等しい",),
    "でない": ("である",),
    "ではない": ("である",),
    "である": ("でない",),
    "割り切れる": ("割り切れない",),
    "割り切れない": ("割り切れる",),
}
_OPERATORS = {
    "+": ("－", "×"),
    "-": ("＋",),
    "*": ("＋", "÷"),
    "/": ("×",),
    "mod": ("÷",),
    "の商": ("の余り",),
    "の余り": ("の商",),
    "<<": (">>",),
    ">>": ("<<",),
    "∧": ("∨", "▽"),
    "∨": ("∧", "▽"),
    "▽": ("∧", "∨"),
    "増やす": ("減らす",),
    "減らす": ("増やす",),
}
_LOGIC = {
    "and": ("or",),
    "or": ("and",),
    "かつ": ("又は",),
    "又は": ("かつ",),
    "または": ("かつ",),
    "not": ("",),
    "true": ("false",),
    "false": ("true",),
}
_SIGN = re.compile(
    "|".join(
        f"(?<![A-Za-z0-9_]){sign}(?![A-Za-z0-9_])" if sign.isascii() and sign.isalpha() else re.escape(sign)
        for sign in sorted(["<-", *_COMPARISONS, *_OPERATORS, *_LOGIC], key=len, reverse=True)
    )
)
_ELEMENT = re.compile(r"(?<![A-Za-z0-9_.])[A-Za-z_][A-Za-z0-9_]*\[([^\[\],]+)\](?![\[.])")
_ORDERING = re.compile(
    r"(?P<left>[^<>≦≧が]+?) *(?:(?P<sign>[<>]=?|[≦≧])|が) *(?P<right>[^<>≦≧が]+?)"
    r"(?(sign)| *(?P<word>以上|以下|未満|より大きい|より小さい))"
)
_BARE_EQUALITY = re.compile(r"[^がぁ-ゖ]+が[^ぁ-ゖ]+")  # `i が n`, with no word for "equals"


def slips(answer: str, peers: Peers) -> Iterator[tuple[str, str]]:
    """Each variant of `answer` with the kind of mistake in it. Strings and comments are left alone."""
    code = Scan(answer).code
    for kind, find in _KINDS:
        for changes in find(code, peers):
            text = answer
            for start, end, new in sorted(changes, reverse=True):
                text = text[:start] + new + text[end:]
            yield kind, text.strip()


def _variables(code: str, peers: Peers) -> list[re.Match[str]]:
    names = "|".join(map(re.escape, sorted(peers, key=len, reverse=True)))
    return list(re.finditer(rf"(?<![A-Za-z0-9_])(?:{names})(?![A-Za-z0-9_]| *\()", code)) if peers else []


def _off_by_one(code: str, peers: Peers) -> Iterator[list[Change]]:
    steps = list(_STEP.finditer(code))
    for step in steps:
        if _OPERAND_END.search(code, 0, step.start()):
            yield [(*step.span(), "")]
    for number in _NUMBER.finditer(code):
        is_step = any(step.end() == number.end() for step in steps)
        for value in (int(number[0]) + 1, int(number[0]) - 1):
            if value >= is_step:
                yield [(*number.span(), str(value))]
    for name in _variables(code, peers):
        end = size.end() if (size := _SIZE.match(code, name.end())) else name.end()
        if not (_NOT_AN_OPERAND.match(code, end) or re.match(r" *[-+] *[0-9]", code[end:])):
            for shift in ("＋1", "－1"):
                if shift != _shift_of_boundary(code, name.start(), end):
                    yield [(end, end, shift)]


def _shift_of_boundary(code: str, start: int, end: int) -> str | None:
    """The shift of a comparison's whole side that only repeats another slip: `x ＞ b－1` is `x ≧ b`."""
    sides = _ORDERING.fullmatch(code)
    if sides is None or (start, end) not in (sides.span("left"), sides.span("right")):
        return None
    raises_left = (sides["sign"] or sides["word"]) in (">", "≦", "<=", "より大きい", "以下")
    return "＋1" if raises_left == (start == sides.start("left")) else "－1"


def _exchanged_signs(table: Mapping[str, Sequence[str]], code: str) -> Iterator[list[Change]]:
    for sign in _SIGN.finditer(code):
        is_unary = sign[0] == "-" and not _OPERAND_END.search(code, 0, sign.start())
        for other in table.get(sign[0], ()):
            yield [(*sign.span(), "" if is_unary else other)]


def _comparison(code: str, peers: Peers) -> Iterator[list[Change]]:
    yield from _exchanged_signs(_COMPARISONS, code)
    if _BARE_EQUALITY.fullmatch(code):
        for ending in (" でない", " 以上", " 以下"):
            yield [(len(code), len(code), ending)]


def _operator(code: str, peers: Peers) -> Iterator[list[Change]]:
    yield from _exchanged_signs(_OPERATORS, code)
    if _NUMBER.fullmatch(code) and int(code):
        yield [(0, 0, "-")]


def _bit_pattern(code: str, peers: Peers) -> Iterator[list[Change]]:
    for bits in _BITS.finditer(code):
        value = int(bits[0], 2)
        for other in (value ^ 0xFF, value << 1 & 0xFF, value >> 1, value ^ 1, int(bits[0][::-1], 2)):
            yield [(*bits.span(), f"{other:08b}")]


def _logic(code: str, peers: Peers) -> Iterator[list[Change]]:
    return _exchanged_signs(_LOGIC, code)


def _swapped(code: str, peers: Peers) -> Iterator[list[Change]]:
    for one, other in combinations(_variables(code, peers), 2):
        between = code[one.end() : other.start()].strip()
        are_both_subtracted = between == "-" and code[: one.start()].rstrip().endswith("-")
        is_commutative = between in ("+", "*", "=", "≠", "と") or are_both_subtracted
        if other[0] in peers[one[0]] and not is_commutative:
            yield [(*one.span(), other[0]), (*other.span(), one[0])]


def _another_variable(code: str, peers: Peers) -> Iterator[list[Change]]:
    for name in _variables(code, peers):
        for other in peers[name[0]]:
            yield [(*name.span(), other)]


def _index_for_element(code: str, peers: Peers) -> Iterator[list[Change]]:
    for element in _ELEMENT.finditer(code):
        if code[: element.start()].count("[") > code[: element.start()].count("]"):
            yield [(element.start(), element.start(1), ""), (element.end(1), element.end(), "")]


def _dropped_statement(code: str, peers: Peers) -> Iterator[list[Change]]:
    if "\n" in code:
        for line in re.finditer(r".+\n?", code):
            yield [(*line.span(), "")]


_KINDS: Sequence[tuple[str, Callable[[str, Peers], Iterator[list[Change]]]]] = (
    ("比較の向きや境界の誤り", _comparison),
    ("1 のずれ", _off_by_one),
    ("変数や添字の入れ違い", _swapped),
    ("要素番号と値の取り違え", _index_for_element),
    ("演算子や符号の誤り", _operator),
    ("ビット列の誤り", _bit_pattern),
    ("論理の誤り", _logic),
    ("別の変数との取り違え", _another_variable),
    ("文の抜け", _dropped_statement),
)
