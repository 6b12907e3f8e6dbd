"""Turn a file's bytes into text, however it was saved."""

import math
import re
import unicodedata
from pathlib import Path

from ..diagnostics import PseudoError, suggestion

MAX_FILE_BYTES = 1 << 20

# Strictest first, which settles bytes that fit several: nearly any bytes are valid Shift_JIS.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "euc_jp", "cp932"]
_NOT_TEXT = re.compile("\0|\x1b[$]")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]|\x1a\\Z")
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u205f]")
_LINE_END = re.compile("(?<!\r)\r+\n|[\r\v\f\x85\u2028\u2029]")
# Decomposed kana, and the radicals (⾏ for 行) that a PDF yields in place of kanji.
_DISGUISED = re.compile("[ぁ-ヿ][\u3099\u309a]|[\u2f00-\u2fd5]")


def read_file(path: Path, name: str | None = None) -> str:
    name = name or str(path)
    try:
        with path.open("rb") as file:
            return decode(file.read(MAX_FILE_BYTES + 1), name)
    except FileNotFoundError:
        neighbours = [other.name for other in path.parent.glob("*")]
        raise PseudoError.of("file.missing", name=name, nearby=suggestion(path.name, neighbours)) from None
    except (OSError, ValueError):
        raise PseudoError.of("file.unreadable", name=name) from None


def decode(data: bytes, name: str, *, limit: int = MAX_FILE_BYTES) -> str:
    from charset_normalizer import from_bytes  # here, because the browser is given text and does without it

    if len(data) > limit:
        raise PseudoError.of("file.too-large", name=name, megabytes=limit >> 20)
    # The library's own scores are for prose. They refuse `ア=i+1` in Shift_JIS, and misread `エ=i+1` in UTF-8.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    reading = min(readings, key=lambda each: _ENCODINGS.index(each.encoding), default=None)
    if reading is None or _NOT_TEXT.search(str(reading)):
        raise PseudoError.of("file.encoding", name=name)
    return clean(str(reading))


def clean(text: str) -> str:
    """Even out what nobody can see: line ends, odd spaces, and characters that only look like the usual ones."""
    text = _LINE_END.sub("\n", _ODD_SPACE.sub(" ", _INVISIBLE.sub("", text)))
    return _DISGUISED.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
