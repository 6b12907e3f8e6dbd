"""Keep a user's text from being read as a formula or as markup."""

import re
import unicodedata

_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")
_MARKUP = re.compile(r"[\\`*_\[\]<>|&~$]")


def csv_cell(text: str) -> str:
    """`text`, behind an apostrophe if a spreadsheet would calculate it. Japanese Excel takes `＝` for `=`."""
    is_formula = unicodedata.normalize("NFKC", text).lstrip().startswith(("=", "+", "-", "−", "@"))
    return f"'{text}" if is_formula and not _NEGATIVE_NUMBER.fullmatch(text) else text


def markdown_cell(text: str) -> str:
    return "<br>".join(_MARKUP.sub(r"\\\g<0>", text).splitlines())
