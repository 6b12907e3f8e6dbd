"""Read a version as people type it."""

import re
from collections.abc import Sequence
from unicodedata import normalize

_WORD = r"(?:版|バージョン|ヴァージョン|タイプ|パターン|セット|問題|用紙|VERSION|VER|TYPE)"
_LABEL = re.compile(rf"\W*{_WORD}?\W*([A-Z])\W*{_WORD}?(?:です)?\W*")


def version_named(typed: str, labels: Sequence[str]) -> int | None:
    """The position in `labels` of `b`, `Ｂ`, `B版` or `版B`. A number is none: it may count from 0, or be a 組."""
    found = _LABEL.fullmatch(normalize("NFKC", typed).upper())
    return labels.index(found[1]) if found and found[1] in labels and "?" not in found[0] else None
