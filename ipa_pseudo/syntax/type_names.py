"""Read the name of a type, such as `整数型配列の配列`."""

import re

from .nodes import DeclaredType

_ARRAY = re.compile(r"の?(?:([一二三1-3])次元の?)?配列型?$|\[(,*)\]$")
_COUNTS = {"一": 1, "二": 2, "三": 3, "1": 1, "2": 2, "3": 3}
_SYNONYMS = {
    **dict.fromkeys(("真偽", "真偽値", "論理値", "ブール", "bool", "boolean"), "論理"),
    **dict.fromkeys(("int", "integer"), "整数"),
    **dict.fromkeys(("float", "double"), "実数"),
    "string": "文字列",
    "char": "文字",
}


def declared_type(written: str | None, brackets: int) -> DeclaredType | None:
    """`brackets` counts the dimensions after the variable's name: `整数型の配列: a[5]` says the same thing twice."""
    name = re.sub("^(大域(変数)?|定数|関数(?=.+型))|[ :]", "", written or "")
    dimensions = 0
    while found := _ARRAY.search(name):
        dimensions += _COUNTS.get(found[1] or "", 1) + len(found[2] or "")
        name = name[: found.start()]
    name = re.sub("^クラス(?=.)|(クラス)?型?(への参照|の参照)?$", "", name)
    name = _SYNONYMS.get(name, name)
    if name in ("整数", "実数", "文字", "文字列", "論理", "8ビット"):
        name += "型"
    dimensions = max(dimensions, brackets)
    return DeclaredType(name, dimensions) if dimensions or name not in ("", "なし", "void") else None
