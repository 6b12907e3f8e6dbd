"""Write a value that is given in prose as pseudocode, by the type that the program declares for it."""

import re
from collections.abc import Iterator

from ...syntax.nodes import DeclaredType
from .prose import unveiled

NUMBER = r"-?[0-9]+(?:\.[0-9]+)?"
# Words after a number that make it something other than the number are no units.
UNIT = r"(?:通り|つ|[ァ-ヺー]{1,6}|%|[ck]?[mg]|(?![番以未倍桁乗進万億千百行列程前後増減目])[一-龥]{1,2}(?<![目以]))"

_WORDS = {
    **dict.fromkeys(("true", "True", "TRUE", "真"), "true"),
    **dict.fromkeys(("false", "False", "FALSE", "偽"), "false"),
    **dict.fromkeys(("未定義の値", "未定義", "null"), "未定義の値"),
    **dict.fromkeys(("空文字列", "空の文字列"), '""'),
    **dict.fromkeys(("空の配列", "要素数0の配列"), "{}"),
}
WORD = "|".join(_WORDS)
_MOST_DEPTH = 4


def value_code(text: str, kind: DeclaredType | None, depth: int = 0) -> str | None:
    """None unless the text is plainly a value of that type."""
    is_array, is_scalar = bool(kind and kind.dimensions), bool(kind and not kind.dimensions)
    is_text = bool(kind and kind.element in ("文字型", "文字列型"))
    if text in _WORDS and not (is_text and is_scalar and text.isascii()):
        return _WORDS[text]
    if quoted := re.fullmatch('"([^"]*)"', text):
        if is_array and is_text and kind and kind.element == "文字型":
            return "{" + ", ".join(f'"{each}"' for each in unveiled(quoted[1])) + "}"
        return value_code(unveiled(quoted[1]).strip(), kind, depth) if kind and not is_text else unveiled(text)
    if is_scalar and is_text:
        return None if '"' in text or re.search("[ぁ-ん]{3}", text) else f'"{text}"'
    if is_scalar and re.fullmatch(r"-?[0-9]{1,3}(,[0-9]{3})+\D*", text):
        text = text.replace(",", "")
    if number := re.fullmatch(f"\\+?({NUMBER}){UNIT}?", text):
        return None if is_array else number[1]
    items = items_of(text)
    if len(items) == 1 and text[0] + text[-1] in ("{}", "[]", "()"):
        if re.fullmatch(f"{{[0-9]+個の(?:{NUMBER}|{WORD})}}", text):
            return text
        items = items_of(text[1:-1])
    elif len(items) < 2:
        return f'"{text}"' if depth and not kind and re.fullmatch("[A-Za-z]+", text) else None
    if is_scalar or depth > _MOST_DEPTH:
        return None
    element = kind.indexed() if kind and kind.element else None
    codes = [value_code(item, element, depth + 1) for item in items]
    return None if None in codes else "{" + ", ".join(filter(None, codes)) + "}"


def items_of(text: str, separators: str = ", →") -> list[str]:
    """Cut at the separators that are outside all brackets."""
    cuts = [at for at, depth in _depths(text) if not depth and text[at] in separators]
    parts = (text[start + 1 : end] for start, end in zip([-1, *cuts], [*cuts, len(text)], strict=True))
    return [part.strip() for part in parts if part.strip()]


def closing(text: str, start: int) -> int | None:
    """Just after the bracket that closes the one at `start`."""
    return next((start + at + 1 for at, depth in _depths(text[start:]) if not depth), None)


def _depths(text: str) -> Iterator[tuple[int, int]]:
    depth = 0
    for at, char in enumerate(text):
        depth += (char in "([{") - (char in ")]}")
        yield at, depth
