"""Read the tables of a problem file strictly. A key is allowed exactly when some reader asks for it."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeVar

from ..diagnostics import Diagnostic, Place, suggestion
from ..runtime import Value
from ..source import Text
from .toml import KeyPath, TomlFile

T = TypeVar("T")

_WANTED = {
    str: '"…" で囲んだ文字列',
    int: "整数",
    bool: "true か false",
    list: "[…] で囲んだ並び",
    dict: "表（{ 名前 = 値 } か、[見出し] とその下の行）",
}


class Table:
    """A getter gives None, or nothing, for a key that is absent or wrong. Mistakes gather for `finish`."""

    def __init__(self, file: TomlFile, path: KeyPath = (), parent: Table | None = None) -> None:
        self._file = file
        self._path = path
        self._data: dict[str, Any] = file.data if parent is None else {}
        self._asked: set[str] = set()
        self._keys_in_words = ""
        self._family: list[Table] = parent._family if parent else []
        self._family.append(self)
        self.mistakes: list[Diagnostic] = parent.mistakes if parent else []

    def __iter__(self) -> Iterator[str]:
        return iter(self._data)

    def __contains__(self, key: str) -> bool:
        return key in self._data

    @property
    def data(self) -> Mapping[str, Any]:
        return self._data

    @property
    def place(self) -> Place:
        return self._file.entries[self._path].key

    def key_place(self, key: str) -> Place:
        return self._file.entries[*self._path, key].key

    def value_place(self, key: str) -> Place:
        return self._file.entries[*self._path, key].value

    def refuse(self, key: str, wanted: str) -> None:
        """Record that the value of `key` is not what `wanted` describes."""
        self.mistakes.append(Diagnostic("problem.wrong-value", self.value_place(key), key=key, wanted=wanted))

    def holds(self, key: str, kind: type) -> bool:
        """For a key that may be written in several forms."""
        return type(self._data.get(key)) is kind

    def get(self, key: str, kind: type[T]) -> T | None:
        self._asked.add(key)
        value = self._data.get(key)
        if type(value) is kind:
            return value
        if value is not None:
            self.refuse(key, _WANTED[kind])
        return None

    def one_of(self, key: str, options: Sequence[T]) -> T | None:
        self._asked.add(key)
        value = self._data.get(key)
        for option in options:
            if type(option) is type(value) and option == value:
                return option
        if value is not None:
            spelt = (f'"{option}"' if isinstance(option, str) else str(option) for option in options)
            self.refuse(key, "、".join(spelt) + " のどれか" * (len(options) > 1))
        return None

    def text(self, key: str) -> Text | None:
        """Pseudocode, whose mistakes will point into the file."""
        return None if self.get(key, str) is None else self._file.text_at((*self._path, key))

    def texts(self, key: str) -> list[Text]:
        items = self._items(key, str, '["…", "…"] のような文字列の並び')
        return [self._file.text_at((*self._path, key, index)) for index in range(len(items))]

    def value(self, key: str) -> Value:
        """A TOML value that is also a pseudocode value."""
        self._asked.add(key)
        value: Value = self._data[key]
        if not is_storable(value):
            self.refuse(key, "数、文字列、true、false か、それらの並び")
        return value

    def table(self, key: str) -> Table:
        return self._child((key,), self.get(key, dict) or {})

    def tables(self, key: str) -> list[Table]:
        items = self._items(key, dict, f"[[{key}]] という見出し（角括弧は二重）の表")
        return [self._child((key, index), item) for index, item in enumerate(items)]

    def describe_keys(self, words: str) -> None:
        """Say which keys are allowed, where they are not a fixed list."""
        self._keys_in_words = words

    def is_top_level_key(self, key: str) -> bool:
        return key in self._family[0]._asked

    def finish(self) -> list[Diagnostic]:
        """All mistakes in the file, in order, with every key that nobody asked for."""
        unknown = [table._unknown(key) for table in self._family for key in table if key not in table._asked]
        return sorted([*self.mistakes, *unknown], key=lambda mistake: mistake.place.start if mistake.place else 0)

    def _unknown(self, key: str) -> Diagnostic:
        if self.is_top_level_key(key):
            return Diagnostic("problem.misplaced-key", self.key_place(key), key=key)
        known = self._keys_in_words or "、".join(sorted(self._asked))
        nearby = suggestion(key, self._asked)
        return Diagnostic("problem.unknown-key", self.key_place(key), key=key, known=known, nearby=nearby)

    def _items(self, key: str, kind: type[T], wanted: str) -> list[T]:
        self._asked.add(key)
        items = self._data.get(key, [])
        if isinstance(items, list) and all(type(item) is kind for item in items):
            return items
        self.refuse(key, wanted)
        return []

    def _child(self, path: KeyPath, data: dict[str, Any]) -> Table:
        child = Table(self._file, (*self._path, *path), self)
        child._data = data
        return child


def is_storable(value: object) -> bool:
    if isinstance(value, list):
        return all(map(is_storable, value))
    return isinstance(value, int | str) or (isinstance(value, float) and not math.isnan(value))
