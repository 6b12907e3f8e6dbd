"""Write values as a problem file spells them."""

import json
import re

KANA_LABELS = "アイウエオカキクケコサシスセソタチツテト"


def toml_string(text: str) -> str:
    """On one line, and without escapes where single quotes can do."""
    if re.search(r'["\\]', text) and "'" not in text and text.isprintable():
        return f"'{text}'"
    return json.dumps(text, ensure_ascii=False).replace("\x7f", r"\u007f")


def toml_key(name: str) -> str:
    return name if re.fullmatch("[A-Za-z][A-Za-z0-9_]*", name) else toml_string(name)


def toml_lines(text: str) -> str:
    """As a block of lines, unless the text could end one."""
    is_plain = "'''" not in text and all(line.isprintable() for line in text.replace("\u3000", " ").split("\n"))
    return f"'''\n{text}\n'''" if is_plain else toml_string(text)
