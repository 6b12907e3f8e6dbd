"""Give everything a Python name: its own if it can keep it, and never one that something else has."""

import builtins
import keyword
from collections.abc import Hashable, Iterable
from itertools import chain, count
from unicodedata import normalize

IMPORTED = (
    "math",
    "operator",
    "re",
    "sys",
    "unicodedata",
    "Any",
    "Self",
    "Callable",
    "Decimal",
    "Fraction",
    "pairwise",
)
IMPORTED_FOR_CLASSES = ("annotations", "dataclass", "fields", "self")
# The site module adds some of these, so they are named here to be the same wherever the translator runs.
_BUILT_IN = {*dir(builtins), "copyright", "credits", "exit", "help", "license", "quit"} - {"_"}
RESERVED = frozenset({*_BUILT_IN, *IMPORTED, *IMPORTED_FOR_CLASSES})


def _identifier(name: str) -> str:
    """Python folds names by NFKC, and mangles those that open with two underscores."""
    letters = "".join(char if f"a{char}".isidentifier() else "_" for char in normalize("NFKC", name))
    return letters if letters.isidentifier() and not letters.startswith("__") else f"v{letters}"


class Names:
    """One Python namespace. The pseudocode has several, so a key says which `name` is meant."""

    def __init__(self, written: Iterable[str], reserved: Iterable[str] = ()) -> None:
        self._written = set(written)
        self._taken = {*keyword.kwlist, *reserved}
        self._given: dict[Hashable, str] = {}

    def own(self, kind: str, name: str) -> str:
        """For a name in the listing."""
        if (kind, name) not in self._given:
            is_kept = name == _identifier(name) and name not in self._taken
            self._give((kind, name), name if is_kept else self._unused(_identifier(name), "_"))
        return self._given[kind, name]

    def added(self, name: str, key: Hashable = None) -> str:
        """For a name that the translation brings in. It gives way to the listing's."""
        if (key, name, None) not in self._given:
            self._give((key, name, None), self._unused(name, ""))
        return self._given[key, name, None]

    def _give(self, key: Hashable, name: str) -> None:
        self._given[key] = name
        self._taken.add(name)

    def _unused(self, stem: str, suffix: str) -> str:
        candidates = chain([stem + suffix], (f"{stem}_{number}" for number in count(2)))
        return next(each for each in candidates if each not in self._taken and each not in self._written)
