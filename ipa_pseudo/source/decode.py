"""Turn a file's bytes into text, however it was saved."""

import codecs
import re
import unicodedata
from pathlib import Path

from ..diagnostics import PseudoError, suggestion

MAX_FILE_BYTES = 1 << 20

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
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
    if len(data) > limit:
        raise PseudoError.of("file.too-large", name=name, megabytes=limit >> 20)
    text = _decode(data, name)
    if "\0" in text or "\x1b$" in text:
        raise PseudoError.of("file.encoding", name=name)
    return clean(text)


def clean(text: str) -> str:
    """Even out what nobody can see: line ends, odd spaces, and characters that only look like the usual ones."""
    text = _LINE_END.sub("\n", _ODD_SPACE.sub(" ", _INVISIBLE.sub("", text)))
    return _DISGUISED.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)


def _decode(data: bytes, name: str) -> str:
    marked = next((encoding for mark, encoding in _BYTE_ORDER_MARKS if data.startswith(mark)), None)
    try:
        return data.decode(marked or "utf-8")
    except UnicodeDecodeError as error:
        if marked or _is_mostly_utf8(data):
            raise PseudoError.of("file.damaged", name=name, line=data.count(b"\n", 0, error.start) + 1) from None
    text = _attempt(data, "cp932")
    if text is None or _is_misread(text, data):
        raise PseudoError.of("file.encoding", name=name)
    return text


def _is_misread(text: str, data: bytes) -> bool:
    """Shift_JIS reads EUC-JP as a run of half-width kana, and Western text as its user-defined area.

    Among real Japanese, a user-defined character is no such sign: it is usually in somebody's name.
    """
    is_western = re.search("[\ue000-\uf8ff]", text) and not re.search("[ぁ-ヶ]|[一-鿿]{4}", text)
    return bool(is_western or (re.search("[｡-ﾟ]", text) and _attempt(data, "euc_jp")))


def _is_mostly_utf8(data: bytes) -> bool:
    text = data.decode("utf-8", "replace")
    return len(re.findall("[←ぁ-ヿ一-鿿]", text)) > 2 * text.count("\ufffd")


def _attempt(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None
