"""Read the `[inputs]` table."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...diagnostics import Diagnostic, Place
from ...source import Scan, Text, fold
from ..table import Table
from .domains import Domain, Grid, Options, Range, Series, Trees
from .scope import mentions

DEFAULT_COUNT = 200
MAX_COUNT = 10_000

_TYPES: dict[str, Domain] = {
    "論理型": Options([False, True]),
    "8ビット型": Range(0, 255, landmarks=(128, 15, 240, 85, 170, 2, 4, 8, 32, 64)),
}
_TO = re.compile(r"\.\.|[~〜]")
_NOTHING = Range(0, 0)  # in place of a description whose mistake has been recorded


class InputSpec(NamedTuple):
    place: Place
    domains: Mapping[str, Domain]
    places: Mapping[str, Place]
    condition: Text | None
    code: Sequence[Text]
    stdin: Sequence[str]
    size: int
    expressions: Sequence[Text]
    """Every bound and length that is not a plain integer."""
    description: Mapping[str, object]
    """The table as it was written."""


def read_input_spec(table: Table) -> InputSpec | None:
    """None for an absent or empty table. Mistakes are left in the table."""
    if not list(table):
        return None
    # `count` is also a common name for a variable, and then it is no plain integer.
    options = {"where", "eval", "stdin", *["count"] * table.holds("count", int)}
    keys = {fold(key): key for key in table if key not in options}
    reader = _Reader()
    domains: dict[str, Domain] = {}
    for name, key in keys.items():
        first = len(reader.expressions)
        domains[name] = reader.domain(table, key)
        table.mistakes += [  # the name would be taken for a global's, and stand for its initial value
            Diagnostic("authoring.later-input", bound.span().place, name=name, later=later)
            for bound in reader.expressions[first:]
            for later in keys
            if later not in domains and mentions(bound, later)
        ]
    if not domains:
        table.mistakes.append(Diagnostic("inputs.no-variable", table.place))
    stdin = [fold(name.string).strip() for name in table.texts("stdin")]
    if not set(stdin) <= domains.keys():
        table.refuse("stdin", f"[inputs] にある名前（{'、'.join(domains)}）の並び")
    size = (table.get("count", int) or 0) if "count" in options else DEFAULT_COUNT
    if not 1 <= size <= MAX_COUNT:
        table.refuse("count", f"1 から {MAX_COUNT} までの整数")
    code = [text] if table.holds("eval", str) and (text := table.text("eval")) else table.texts("eval")
    condition = table.text("where")
    if condition is not None and not condition.string.strip():
        table.refuse("where", '"a ＜ b" のような条件')
    places = {name: table.key_place(key) for name, key in keys.items()}
    return InputSpec(table.place, domains, places, condition, code, stdin, size, reader.expressions, table.data)


class _Reader:
    def __init__(self) -> None:
        self.expressions: list[Text] = []

    def domain(self, table: Table, key: str) -> Domain:
        if table.holds(key, dict):
            return self._collection(table.table(key))
        if key not in table or table.holds(key, str):
            return _TYPES.get(fold(table.get(key, str) or "").strip()) or self._range(table, key)
        value = table.value(key)
        if value == []:
            table.refuse(key, "値が一つ以上ある並び")
        return Options(value if isinstance(value, list) else [value])

    def _collection(self, table: Table) -> Domain:
        if "permutation" in table:
            return Series(table.place, self._length(table, "permutation"), None, is_distinct=True)
        if "rows" in table or "columns" in table:
            rows, columns = self._length(table, "rows"), self._length(table, "columns")
            return Grid(table.place, rows, columns, self.domain(table, "of"))
        letters = table.get("letters", str)
        if letters == "":
            table.refuse("letters", "使う文字を一つ以上並べた文字列")
        tree = table.one_of("tree", ["search", "any"])
        series = Series(
            table.place,
            self._length(table, "length"),
            Options(list(dict.fromkeys(letters or ""))) if "letters" in table else self.domain(table, "of"),
            order=table.one_of("order", ["ascending", "descending"]),
            is_distinct=bool(table.get("distinct", bool)) or tree == "search",
            is_string="letters" in table and not tree,
        )
        return Trees(series, tree == "search") if tree else series

    def _length(self, table: Table, key: str) -> Range:
        if table.holds(key, int):
            length = table.get(key, int) or 0
            return Range(length, length, is_length=True)
        return self._range(table, key)._replace(is_length=True)

    def _range(self, table: Table, key: str) -> Range:
        if key not in table:
            table.mistakes.append(Diagnostic("inputs.missing-key", table.place, key=key))
        text = table.text(key)
        if text is None:
            return _NOTHING
        signs = list(_TO.finditer(Scan(text.string).code))
        ends = [(0, signs[0].start()), (signs[0].end(), len(text))] if signs else [(0, len(text))]
        parts = [Text(text.pieces_between(*end)) for end in ends]
        bounds = [self._bound(part) for part in parts]
        low, high = bounds[0], bounds[-1]
        is_backwards = isinstance(low, int) and isinstance(high, int) and low > high
        if is_backwards or len(signs) > 1 or "..." in text.string or not all(part.string.strip() for part in parts):
            table.refuse(key, '"1..10" や "0..n－1" のような、小さい方から書いた範囲')
        return Range(low, high)

    def _bound(self, text: Text) -> Text | int:
        if re.fullmatch(r" *-?[0-9]{1,100} *", fold(text.string)):
            return int(fold(text.string))
        self.expressions.append(text)
        return text
