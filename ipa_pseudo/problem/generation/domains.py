"""The sets that an input's value comes from. Each may depend on `row`, the inputs chosen before it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, combinations_with_replacement, islice, permutations, product
from math import prod
from typing import NamedTuple, Protocol

from ...diagnostics import Place, PseudoError
from ...runtime import Value
from ...runtime.faults import Fault
from ...runtime.trees import as_triples, ranked_tree, read_tree, search_tree, write_tree
from ...source import Text
from .scope import Row, Scope, scalars

MAX_LENGTH = 1000
MAX_ELEMENTS = 10_000  # of one input, with all its rows
MAX_LISTED = 2000
_LONGEST_LISTED = 12
_LARGEST_LISTED_TREE = 5
_WIDE = 256  # a range of more integers than a byte has seldom gives equal or neighbouring values by chance
_REAL_STEPS = (1, 2, 4, 10, 100)  # reals are short decimals, which a candidate can follow by hand


class Impossible(Exception):
    """No value fits the inputs chosen before."""


class Unlistable(Exception):
    """There are too many values to go through."""


class Domain(Protocol):
    def every(self, scope: Scope, row: Row) -> Iterable[Value]: ...

    def edges(self, scope: Scope, row: Row) -> Sequence[Value]:
        """The values on which mistakes show, the extremes first."""

    def draw(self, scope: Scope, row: Row) -> Value: ...


class Options(NamedTuple):
    values: Sequence[Value]

    def every(self, scope: Scope, row: Row) -> Iterable[Value]:
        return self.values

    def edges(self, scope: Scope, row: Row) -> Sequence[Value]:
        return [self.values[0], *self.values[:0:-1]]

    def draw(self, scope: Scope, row: Row) -> Value:
        return scope.dice.pick(self.values)


class Range(NamedTuple):
    """Both ends are included. It is of reals if either end is a real."""

    low: Text | int
    high: Text | int
    is_length: bool = False
    landmarks: Sequence[int] = ()

    def ends(self, scope: Scope, row: Row) -> tuple[Value, Value]:
        kinds, wanted = ((int,), "整数") if self.is_length else ((int, float), "数")
        low, high = (
            end if isinstance(end, int) else scope.value(end, row, kinds, wanted) for end in (self.low, self.high)
        )
        if self.is_length:
            low = max(low, 0)
        return (float(low), float(high)) if isinstance(low + high, float) else (int(low), int(high))

    def every(self, scope: Scope, row: Row) -> Iterable[Value]:
        low, high = self.ends(scope, row)
        if low == high:
            return [low]
        if isinstance(low, float) or high - low > MAX_LISTED:
            raise Unlistable
        return range(low, high + 1)

    def edges(self, scope: Scope, row: Row) -> Sequence[Value]:
        low, high = self.ends(scope, row)
        middle = (low + high) / 2 if isinstance(low, float) else (low + high) // 2
        steps = (0, -1, 1, -0.5, 0.5) if isinstance(low, float) else (0, -1, 1)
        near = [mark + step for mark in (0, *self.landmarks, *scope.constants, middle) for step in steps]
        fitting = (value for value in (low, high, low + 1, high - 1, *near) if low <= value <= high)
        return list(dict.fromkeys(map(type(low), fitting)))

    def draw(self, scope: Scope, row: Row) -> Value:
        low, high = self.ends(scope, row)
        dice = scope.dice
        if low > high:
            raise Impossible
        if scope.reach and isinstance(low, int) and high - low >= _WIDE:
            low, high = _nearest_zero(low, high, scope.reach)
        elif dice.one_in(6):
            return dice.pick(self.edges(scope, row))
        if not self.is_length and row and dice.one_in(3):
            earlier = [value for value in scalars(list(row.values())) if type(value) is type(low)]
            if earlier and low <= (echo := dice.pick(earlier) + dice.pick((0, 0, 0, 0, -1, 1))) <= high:
                return echo
        if isinstance(low, float):
            exact, steps = low + (high - low) * dice.below(10_001) / 10_000, dice.pick(_REAL_STEPS)
            rounded = round(exact * steps) / steps
            return rounded if low <= rounded <= high else min(exact, high)
        if high - low > 100 and dice.one_in(2):  # every order of magnitude, not only the largest
            low, high = _nearest_zero(low, high, 1 << dice.below((high - low).bit_length()))
        return low + dice.below(high - low + 1)


class Series(NamedTuple):
    """An array or a string. Without `items`, its items are 1 to its length."""

    place: Place
    length: Range
    items: Domain | None
    order: str | None = None
    is_distinct: bool = False
    is_string: bool = False

    def every(self, scope: Scope, row: Row) -> Iterator[Value]:
        for length in self._lengths(scope, row).every(scope, row):
            pool = list(islice(self._items(length).every(scope, row), MAX_LISTED + 1))
            if len(pool) > MAX_LISTED or length > _LONGEST_LISTED:
                raise Unlistable
            rows: Iterable[Sequence[Value]]
            if self.order:
                rows = (combinations if self.is_distinct else combinations_with_replacement)(pool, length)
            else:
                rows = permutations(pool, length) if self.is_distinct else product(pool, repeat=length)
            yield from map(self._finished, rows)

    def edges(self, scope: Scope, row: Row) -> Sequence[Value]:
        """At the extreme lengths: rising, falling and all alike. Then each edge of the items, alone or among others."""
        low, high = self._lengths(scope, row).ends(scope, row)
        found: list[Sequence[Value]] = []
        for length in dict.fromkeys(size for size in (low, high, low + 1, low + 2) if low <= size <= high):
            marks = range(1, length + 1) if self.items is None else self.items.edges(scope, row)
            rising = sorted(marks[:length], key=_rank)
            found += [rising, rising[::-1], *([mark] * length for mark in marks[:2])]
            if length == max(low, 1):
                starts = range(min(len(marks), MAX_ELEMENTS // length))
                found += [[*marks[start:], *marks[:start]][:length] for start in starts]
        return [self._finished(items) for items in found if self._fits(items, low, high)]

    def draw(self, scope: Scope, row: Row) -> Value:
        length = self._lengths(scope, row).draw(scope, row)
        if self.items is None:
            return self._finished(scope.dice.shuffled(range(1, length + 1)))
        if self.is_distinct and length > _LONGEST_LISTED and _has_fewer(self.items, length, scope, row):
            raise Impossible  # at once, since finding that out by drawing takes long
        has_repeats = not self.is_distinct and scope.dice.one_in(3)
        items: list[Value] = []
        for _ in range(20 * length):
            repeats = has_repeats and items and scope.dice.one_in(2)
            item = scope.dice.pick(items) if repeats else self.items.draw(scope, row)
            if not (self.is_distinct and item in items):
                items.append(item)
            if len(items) == length:
                break
        if len(items) < length:
            raise Impossible
        return self._finished(items)

    def _lengths(self, scope: Scope, row: Row) -> Range:
        if _most_elements(self, scope, row) > MAX_ELEMENTS:
            raise PseudoError.of("inputs.too-many", self.place, limit=MAX_ELEMENTS)
        return self.length

    def _items(self, length: int) -> Domain:
        return Range(1, length) if self.items is None else self.items

    def _fits(self, items: Sequence[Value], low: int, high: int) -> bool:
        is_whole = self.items is not None or sorted(items) == list(range(1, len(items) + 1))
        has_repeats = len(set(map(repr, items))) < len(items)
        return is_whole and low <= len(items) <= high and not (self.is_distinct and has_repeats)

    def _finished(self, items: Sequence[Value]) -> Value:
        ordered = sorted(items, key=_rank, reverse=self.order == "descending") if self.order else list(items)
        return "".join(ordered) if self.is_string else ordered


class Grid(NamedTuple):
    """A two-dimensional array whose rows are equally long."""

    place: Place
    rows: Range
    columns: Range
    items: Domain

    def every(self, scope: Scope, row: Row) -> Iterator[Value]:
        for columns in self.columns.every(scope, row):
            yield from self._with(columns).every(scope, row)

    def edges(self, scope: Scope, row: Row) -> Sequence[Value]:
        widths = self.columns.edges(scope, row)[:2]
        return [grid for columns in widths for grid in self._with(columns).edges(scope, row)[:8]]

    def draw(self, scope: Scope, row: Row) -> Value:
        return self._with(self.columns.draw(scope, row)).draw(scope, row)

    def _with(self, columns: int) -> Series:
        return Series(self.place, self.rows, Series(self.place, Range(columns, columns, is_length=True), self.items))


class Trees(NamedTuple):
    """Binary trees, as plain values. A search tree takes its shape from the order in which `values` are inserted."""

    values: Series
    is_search_tree: bool

    def every(self, scope: Scope, row: Row) -> Iterator[Value]:
        seen = set()
        for tried, values in enumerate(self.values.every(scope, row)):
            if tried > MAX_LISTED or len(values) > _LARGEST_LISTED_TREE:
                raise Unlistable
            for ranks in [()] if self.is_search_tree else permutations(range(len(values))):
                if repr(tree := self._tree(values, ranks)) not in seen:
                    seen.add(repr(tree))
                    yield tree

    def edges(self, scope: Scope, row: Row) -> Sequence[Value]:
        """Among them, those that lean all to one side."""
        found = self.values.edges(scope, row)
        return [self._tree(each, range(len(each))[:: -1 if at % 2 else 1]) for at, each in enumerate(found)]

    def draw(self, scope: Scope, row: Row) -> Value:
        values = self.values.draw(scope, row)
        return self._tree(values, scope.dice.shuffled(range(len(values))))

    def as_triples(self, tree: Value) -> Value:
        return as_triples(read_tree(tree, 2 if isinstance(self.values.items, Series) else 1))

    def _tree(self, values: Sequence[Value], ranks: Sequence[int]) -> Value:
        try:
            return write_tree(search_tree(values) if self.is_search_tree else ranked_tree(values, ranks))
        except Fault as fault:
            raise PseudoError.of(fault.code, self.values.place, **fault.facts) from None


def _nearest_zero(low: int, high: int, reach: int) -> tuple[int, int]:
    centre = min(max(low, 0), high)
    return max(low, centre - reach), min(high, centre + reach)


def _most_elements(domain: Domain | None, scope: Scope, row: Row) -> int:
    """In the largest value, with all its rows. Raises if any one length is beyond the limit."""
    if not isinstance(domain, Series | Grid):
        return 1
    lengths = [domain.length] if isinstance(domain, Series) else [domain.rows, domain.columns]
    longest = [max(int(each.ends(scope, row)[1]), 1) for each in lengths]
    if max(longest) > MAX_LENGTH:
        raise PseudoError.of("inputs.too-long", domain.place, limit=MAX_LENGTH)
    return prod(longest) * _most_elements(domain.items, scope, row)


def _has_fewer(domain: Domain, count: int, scope: Scope, row: Row) -> bool:
    try:
        return len(list(islice(domain.every(scope, row), count))) < count
    except Unlistable:
        return False


def _rank(value: Value) -> tuple[int, Value]:
    """The natural order, which also copes with a list of values of several types."""
    if isinstance(value, list):
        return 2, [_rank(item) for item in value]
    return int(isinstance(value, str)), value
