"""Write values as a problem file spells them, so that reading gives back every character."""

import json
import re
import unicodedata
from collections.abc import Iterator, Mapping
from typing import Any

from ..source import clean

KANA_LABELS = "アイウエオカキクケコサシスセソタチツテト"

Data = Mapping[str, Any]
"""A table as `tomllib` gives it. A key whose value is None is left out."""


def toml_file(data: Data) -> str:
    """Plain keys first, since below a heading they would belong to its table."""
    sections = [section for name, value in data.items() for section in _sections(name, value)]
    plain = {name: value for name, value in data.items() if not any(_sections(name, value))}
    return "\n\n".join(["\n".join(_pairs(plain)), *sections]) + "\n"


def _sections(name: str, value: object) -> Iterator[str]:
    if name == "phrases" and isinstance(value, Mapping):  # a bare `title` here would be taken for a misplaced key
        yield "\n".join(["[phrases]", *(f"{toml_string(words)} = {_value(code)}" for words, code in value.items())])
    elif name == "choices" and isinstance(value, Mapping):
        yield from ("\n".join([f"[choices.{toml_key(label)}]", *_pairs(each)]) for label, each in value.items())
    elif name == "cases" and isinstance(value, list | tuple):
        yield from ("\n".join(["[[cases]]", *_pairs(each)]) for each in value)
    elif isinstance(value, Mapping):
        yield "\n".join([f"[{toml_key(name)}]", *_pairs(value)])


def _pairs(table: Data) -> list[str]:
    return [f"{toml_key(key)} = {_value(value)}" for key, value in table.items() if value is not None]


def _value(value: object) -> str:
    match value:
        case str():
            return toml_lines(value) if "\n" in value.rstrip() else toml_string(value)
        case bool() | int() | float():
            return str(value).lower()
        case list() | tuple():
            return f"[{', '.join(map(_value, value))}]"
        case Mapping():
            return f"{{ {', '.join(_pairs(value))} }}"
    raise TypeError(f"a problem file cannot hold {value!r}")


def toml_string(text: str) -> str:
    """On one line, and without escapes where single quotes can do."""
    if re.search(r'["\\]', text) and "'" not in text and all(map(_is_plain, text)):
        return f"'{text}'"
    return "".join(char if _is_plain(char) else f"\\U{ord(char):08x}" for char in json.dumps(text, ensure_ascii=False))


def toml_key(name: str) -> str:
    return name if re.fullmatch("[A-Za-z][A-Za-z0-9_]*", name) else toml_string(name)


def toml_lines(text: str) -> str:
    """As a block of lines, unless the text could end one."""
    is_plain = "'''" not in text and all(map(_is_plain, set(text) - {"\n", "\t"}))
    return f"'''\n{text}'''" if is_plain else toml_string(text)


def fill_file(answers: Mapping[str, str]) -> str:
    return "\n".join(f"{label} = " + re.sub(r"\n\s*", "\n    ", answer) for label, answer in answers.items())


def _is_plain(char: str) -> bool:
    """False for what TOML forbids, and for what reading a file would even out."""
    return char == "\u3000" or (char.isprintable() and clean(char) == char and not unicodedata.combining(char))
