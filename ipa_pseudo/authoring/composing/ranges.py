"""The `[inputs]` table as rows of a form, and back."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from ...diagnostics import PseudoError
from ...engine import evaluate
from ...problem.table import is_storable
from ...problem.writing import Data
from ...runtime import literal
from ...source import Text, fold

_INTEGERS = re.compile(r"\s*(-?\d{1,100})\s*(?:\.\.|[~〜])\s*(-?\d{1,100})\s*")
_LONGER_BY = 3
_TREES = {"tree": "any", "search_tree": "search"}


class Range(NamedTuple):
    name: str = ""
    kind: str = "value"
    """Or `array`, `string`, `grid`, `permutation`, `tree` or `search_tree`."""
    values: str = ""
    """Of the value or of each element: `0～9`, `{1, 10}` or `論理型`. For a string, its letters."""
    length: str = ""
    """For a grid, the number of rows."""
    columns: str = ""
    order: str = ""
    distinct: bool = False

    @property
    def description(self) -> str:
        return f"{self.name} は" + "、".join(
            f"{what} {text}" for what, text in (("長さ", self.length), ("値", self.values)) if text
        )

    def domain(self) -> object:
        series = {"length": self.length, "order": self.order or None, "distinct": self.distinct or None}
        match self.kind:
            case "array":
                return {**series, "of": self._values()}
            case "string":
                return {**series, "letters": self.values}
            case "tree" | "search_tree":
                return {"length": self.length, "of": self._values(), "tree": _TREES[self.kind]}
            case "grid":
                return {"rows": self.length, "columns": self.columns, "of": self._values()}
            case "permutation":
                return {"permutation": self.length}
        return self._values()

    def widened(self, *, downwards: bool) -> "Range":
        """Only a range whose ends are plain integers can be."""
        values, length = (_INTEGERS.fullmatch(fold(text)) for text in (self.values, self.length))
        wider = self
        if values and self.kind != "string":
            low, high = map(int, values.groups())
            more = high - low + 1
            wider = wider._replace(values=f"{low - more * downwards}～{high + more}")
        if length:
            wider = wider._replace(length=f"{0 if downwards else length[1]}～{int(length[2]) + _LONGER_BY}")
        return wider

    def _values(self) -> object:
        if not fold(self.values).strip().startswith("{"):
            return self.values
        options = evaluate(Text.typed(self.name, self.values))
        if not is_storable(options):
            raise PseudoError.of("teach.not-plain", name=self.name)
        return options


def domains_of(ranges: Iterable[Range]) -> dict[str, object]:
    """A row without a name has only just been added."""
    domains: dict[str, object] = {}
    for each in ranges:
        if (name := each.name.strip()) in domains:
            raise PseudoError.of("teach.range-twice", name=name)
        if name:
            domains[name] = each.domain()
    return domains


def ranges_of(table: Data) -> list[Range]:
    """What a row cannot say is lost, so the caller compares the table that the rows make."""
    is_size = isinstance(table.get("count"), int)
    options = {"where", "eval", "stdin", *["count"] * is_size}
    return [_range(name, domain) for name, domain in table.items() if name not in options]


def _range(name: str, domain: Any) -> Range:
    if not isinstance(domain, Mapping):
        return Range(name, "value", _words(domain))
    if "permutation" in domain:
        return Range(name, "permutation", length=_words(domain["permutation"]))
    if "rows" in domain:
        values, rows, columns = (_words(domain.get(key, "")) for key in ("of", "rows", "columns"))
        return Range(name, "grid", values, rows, columns)
    kind, values = ("string", domain["letters"]) if "letters" in domain else ("array", _words(domain.get("of", "")))
    kind = next((each for each, tree in _TREES.items() if tree == domain.get("tree")), kind)
    length = _words(domain.get("length", ""))
    return Range(name, kind, values, length, order=domain.get("order", ""), distinct=bool(domain.get("distinct")))


def _words(value: Any) -> str:
    return literal(value) if isinstance(value, list | bool) else str(value).replace("..", "～")
