"""The characters of a shown string, and how wide each is."""

import re
import unicodedata
from typing import NamedTuple

from pypdf.generic import DictionaryObject
from pypdf.generic._font import Font

from .page import UNKNOWN

_NOT_A_CHARACTER = re.compile("[\0-\x08\n-\x1f\x7f-\x9f\ud800-\uf8ff]")
_STYLED = re.compile("[\ufb00-\ufb06\u210e\U0001d400-\U0001d7ff]")  # ligatures, and the italics of formulas


class Character(NamedTuple):
    text: str
    width: float  # in ems
    takes_word_spacing: bool


class Typeface:
    def __init__(self, resource: DictionaryObject) -> None:
        self._font = Font.from_font_resource(resource)
        self._is_composite = self._font.sub_type == "Type0"
        # Such codes only number the glyphs, and pypdf would pass them off as Unicode.
        self._needs_map = not self._font.interpretable or (
            self._is_composite and not re.search("UCS2|UTF16|RKSJ", str(resource.get("/Encoding")))
        )
        self._known: dict[str, Character] = {}

    def characters(self, string: bytes) -> list[Character]:
        return [self._known.get(code) or self._learn(code) for code in self._font.decode(string)]

    def _learn(self, code: str) -> Character:
        font = self._font
        is_mapped = code in font.character_map or not self._needs_map
        text = "".join(font.get_unicode_characters(code)) if is_mapped else UNKNOWN
        text = _STYLED.sub(lambda found: unicodedata.normalize("NFKC", found[0]), _NOT_A_CHARACTER.sub(UNKNOWN, text))
        if self._is_composite and not self._needs_map:  # its widths are listed by glyph, and its codes are not glyphs
            width = 0.5 if code.isascii() or unicodedata.east_asian_width(code) == "H" else 1.0
        else:
            width = float(font.get_text_width(code)) / 1000
        self._known[code] = Character(text.replace("\t", " "), width, code == " " and not self._is_composite)
        return self._known[code]
