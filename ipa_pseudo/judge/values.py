"""Hold a value that a candidate wrote against the one that a run gave, as a teacher would.

The run's value says how the words are read: `1,000` is a number beside a number, and two elements beside an array.
Nothing is evaluated, so an expression that would compute the answer is not taken for it.
"""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from itertools import accumulate, cycle
from typing import Literal, NamedTuple

from ..engine import SEARCH_TREE
from ..runtime import Structure, Value, is_undefined, show
from ..runtime.faults import Fault
from ..runtime.trees import MAX_HEIGHT, read_tree, write_tree
from ..runtime.values import Byte
from ..source import fold
from .numerals import read_number


class Finding(NamedTuple):
    mark: Literal["correct", "wrong", "invalid", "undecided"]
    reason: str = ""
    """For an answer that is neither right nor wrong, the code of its message."""


RIGHT, WRONG = Finding("correct"), Finding("wrong")
_WORST_FIRST = ("invalid", "wrong", "undecided", "correct")
_NO_TREE = Finding("invalid", "structure.written-not-a-tree")

_TRUTHS = {"true": True, "真": True, "false": False, "偽": False}
_UNDEFINED = ("未定義", "未定義の値")
_NULLS = ("null", "none", "nil", "なし", "-")
_EMPTY = re.compile(r"\(?(?:空の?(?:配列|文字列?)?|(?:出力)?[な無]し|(?:何も)?(?:出力|表示)(?:されない|しない))\)?")
_QUOTES = "\"“”'‘’「」『』"
_QUOTED = re.compile(r"""["“”]([^"“”]*)["“”]|['‘’]([^'‘’]*)['‘’]|「([^」]*)」|『([^』]*)』""")
_BRACKETS = ("{}", "[]", "()")
# They count things and scale nothing, so they cannot change what a number means.
_COUNTERS = ("回", "度", "個", "つ")
UNITS = (*_COUNTERS, *"円点人件枚本歩行列桁段組手台冊歳年月日秒分番", "通り", "文字", "種類", "番目", "時間")


def compare_value(text: str, actual: Value, unit: str = "") -> Finding:
    """`text` is folded. `unit` is the one that a number may have; without it, any common one."""
    text = text.strip()
    if isinstance(actual, str):
        return _string(text, fold(actual))
    text = _unquoted(text).strip()
    if text in _UNDEFINED:
        return _mark(is_undefined(actual) or (isinstance(actual, Structure) and not actual))
    if isinstance(actual, Structure) and actual.shape and actual.shape.is_tree:
        return _tree(text, actual, unit)
    if is_undefined(actual):
        return Finding("undecided", "written.undefined") if text.lower() in _NULLS else WRONG
    if isinstance(actual, list):
        return _array(text, actual, unit)
    if isinstance(actual, bool):
        truth = _TRUTHS.get(text.lower())
        return Finding("invalid", "written.not-a-truth") if truth is None else _mark(truth == actual)
    return _number(text, actual, unit)


def compare_output(text: str, output: str, unit: str = "") -> Finding:
    """Only the words count. Brackets and quotes around them are the candidate's own, unless the program prints such."""
    output = fold(output)
    if text.split() == output.split():
        return RIGHT
    if not output.strip() or _EMPTY.fullmatch(text):
        return _mark(not output.strip() and _is_empty(text))
    are_arrays = re.search(r"\w", output) and min(text.count("{"), output.count("{")) < 2
    spacers = [",", *(sign for sign in (*_QUOTES, *"[](){}→", " / ") if sign not in output), *"{}" * bool(are_arrays)]
    written, printed = (_words(each, spacers) for each in (text, output))
    values = list(map(_as_printed, printed))
    if len(values) == 1 and not isinstance(values[0], str) and (one := compare_value(text, values[0], unit)) == RIGHT:
        return one
    found = _worst(_elements(written, values, unit))
    if found.mark in ("wrong", "invalid") and (respaced := _respaced(written, printed)):
        return respaced
    if found.mark != "correct" and written != printed and written == re.findall(r"-?[0-9]+(?:\.[0-9]+)?", output):
        return Finding("undecided", "written.numbers-only") if written else found
    return WRONG if found.mark == "invalid" and any(isinstance(each, str) for each in values) else found


def items_of(text: str) -> list[str]:
    """The elements of an array that is written with its outer brackets or without."""
    depths = list(_depths(text))
    if text[:1] + text[-1:] in _BRACKETS and all(depths[:-1]) and not depths[-1]:
        text = text[1:-1].strip()
        depths = list(_depths(text))
    for separator in (r",?\s*\n\s*|;| / ", ",|→", r"\s+|(?<=[}\]])(?=[{\[])"):
        cuts = [found for found in re.finditer(separator, text) if not depths[found.start() - 1] or not found.start()]
        if cuts:
            starts, ends = [0, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), len(text)]
            items = [text[start:end].strip() for start, end in zip(starts, ends, strict=True)]
            return items if items[-1] else items[:-1]
    return [text] if text else []


def _depths(text: str) -> Iterator[int]:
    """After each character, how many brackets and quotes are open."""
    masked = _QUOTED.sub(lambda found: f"({'_' * (len(found[0]) - 2)})", text)
    return accumulate((char in "{[(") - (char in "}])") for char in masked)


def _mark(is_right: bool) -> Finding:
    return RIGHT if is_right else WRONG


def _worst(findings: Iterable[Finding]) -> Finding:
    return min(findings, key=lambda finding: _WORST_FIRST.index(finding.mark), default=RIGHT)


def _unquoted(text: str) -> str:
    return text[1:-1] if _QUOTED.fullmatch(text) else text


def _is_empty(text: str) -> bool:
    return not _unquoted(text) or bool(_EMPTY.fullmatch(text))


def _string(text: str, actual: str) -> Finding:
    if actual in (text, _unquoted(text)) or (not actual and _is_empty(text)):
        return RIGHT
    if text == actual.strip():
        return Finding("undecided", "written.outer-spaces")
    is_spelt_out = "," in text and len(actual) > 1 and list(map(_unquoted, items_of(text))) == list(actual)
    return Finding("undecided", "written.spacing") if is_spelt_out else WRONG


def _array(text: str, actual: list[Value], unit: str) -> Finding:
    if _EMPTY.fullmatch(text) and actual != [text]:
        return _mark(not actual)
    items, leaves = items_of(text), list(_leaves(actual))
    is_flat = not any(isinstance(each, list) for each in actual)
    if is_flat and "\n" in text:  # a long row, wrapped
        items = items_of(re.sub(r",?\s*\n\s*", "," if "," in text else " ", text))
    found = _worst(_elements(items, actual, unit))
    if found.mark in ("correct", "undecided"):
        return found
    words, shown = _words(text, [*",;{}[]()", *_QUOTES]), [fold(show(each)) for each in leaves]
    if is_flat:
        is_nested = any(item[:1] in "{[(" for item in items)
        return (not is_nested and (len(items) == 1 or len(actual) == 1) and _respaced(words, shown)) or found
    has_rows = any(len(items_of(item)) > 1 or item[:1] in "{[(" for item in items)
    return Finding("undecided", "written.rows") if words == shown and not has_rows else found


def _tree(text: str, actual: Structure, unit: str) -> Finding:
    """In any of the ways to write one. Words that are no one tree are not marked wrong."""
    assert actual.shape
    if _EMPTY.fullmatch(text):
        return WRONG
    if text.startswith(SEARCH_TREE):  # it says how to build one, and the shape is what is asked
        return _NO_TREE
    try:
        tree = read_tree([_parts(item, 1) for item in items_of(text)], len(actual.shape.data))
    except Fault:
        return _NO_TREE
    return _worst(_alike(write_tree(tree), list(actual), unit))


def _parts(text: str, depth: int) -> Value:
    """Nested lists of words, with None for a gap."""
    if text[:1] + text[-1:] in _BRACKETS and depth <= MAX_HEIGHT:
        return [_parts(item, depth + 1) for item in items_of(text)]
    return None if text.lower() in (*_UNDEFINED, *_NULLS) else text


def _alike(written: Value, actual: Value, unit: str) -> Iterator[Finding]:
    if isinstance(written, list) and isinstance(actual, list) and len(written) == len(actual):
        for pair in zip(written, actual, strict=True):
            yield from _alike(*pair, unit)
    elif isinstance(written, str) and not isinstance(actual, list):
        yield compare_value(written, actual, unit)
    else:
        yield _mark(written is None and actual is None)


def _elements(items: Sequence[str], actual: Sequence[Value], unit: str) -> Iterator[Finding]:
    """Items too many are read too, so that what is no value at all is told from a wrong one."""
    yield _mark(len(items) == len(actual))
    yield from (compare_value(item, value, unit) for item, value in zip(items, cycle(actual)))


def _leaves(value: Value) -> Iterator[Value]:
    if isinstance(value, list):
        for each in value:
            yield from _leaves(each)
    else:
        yield value


def _words(text: str, spacers: Iterable[str]) -> list[str]:
    for spacer in spacers:
        text = text.replace(spacer, " ")
    return re.findall(r"[{}]|[^\s{}]+", text)


def _as_printed(word: str) -> Value:
    if re.fullmatch(r"-?(?:0|[1-9][0-9]{0,300})(?:\.[0-9]+)?", word):
        return float(word) if "." in word else int(word)
    return word == "true" if word in ("true", "false") else word


def _respaced(written: Sequence[str], actual: Sequence[str]) -> Finding | None:
    """For the same characters, cut elsewhere. `CBA` is `C, B, A`, but `123` may or may not mean `1, 2, 3`."""
    joined = "".join(actual)
    if "".join(written) != joined or not joined:
        return None

    def cuts(words: Sequence[str]) -> set[int]:
        places = (at for at in accumulate(map(len, words)) if 0 < at < len(joined))
        return {at for at in places if _kind(joined[at - 1]) == _kind(joined[at])}

    fewer, more = sorted((cuts(written), cuts(actual)), key=len)
    if fewer == more or (not fewer and joined.isalpha() and len(joined) in (len(written), len(actual))):
        return RIGHT
    return None if fewer else Finding("undecided", "written.spacing")


def _kind(char: str) -> str:
    return "digit" if char.isdecimal() or char in "-." else "letter" if char.isalpha() else char


def _number(text: str, actual: float, unit: str) -> Finding:
    if text in ("∞", "+∞", "-∞", "無限大"):
        return _mark(actual == (-math.inf if text[0] == "-" else math.inf))
    numeral = read_number(text)
    if numeral is None:
        return Finding("invalid", "written.not-a-number")
    number, digits, written_unit = numeral
    if written_unit and written_unit not in (_COUNTERS if unit in _COUNTERS else [fold(unit)] if unit else UNITS):
        return Finding("invalid", "written.other-unit" if unit else "written.unknown-unit")
    if type(actual) is Byte and re.fullmatch("[01]{2,8}", digits):
        readings = {int(digits, 2), *([int(digits)] if digits[0] == "1" and len(digits) < 4 else [])}
        return (
            Finding("undecided", "written.radix")
            if actual in readings and len(readings) > 1
            else _mark(actual in readings)
        )
    if isinstance(actual, int) or not math.isfinite(actual) or (actual.is_integer() and abs(actual) < 2**53):
        return _mark(number == Decimal(actual))
    if math.isclose(number, actual, rel_tol=1e-9, abs_tol=1e-15):
        return RIGHT
    last_place = Decimal(1).scaleb(int(number.as_tuple().exponent))
    is_rounded = last_place < 1 and abs(number - Decimal(show(actual))) < last_place and number != int(number)
    return Finding("undecided", "written.rounded") if is_rounded else WRONG
