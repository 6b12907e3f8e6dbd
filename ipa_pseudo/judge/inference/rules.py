"""The values that one input may take. A rule can check a value, vary it, simplify it, and say what it assumes."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple, Protocol

from ...problem.generation.dice import Dice
from ...runtime import Value, brief

NUMBER_TRAITS: Mapping[str, Callable[[int], bool]] = {
    "偶数": lambda number: number % 2 == 0,
    "奇数": lambda number: number % 2 == 1,
    "2のべき乗": lambda number: number > 0 and number & (number - 1) == 0,
}
GRID_TRAITS: Mapping[str, Callable[[list[list[Value]]], bool]] = {
    "対称": lambda grid: grid == [list(column) for column in zip(*grid, strict=True)],
    "対角成分が一定": lambda grid: len(grid) == len(grid[0]) and len({row[at] for at, row in enumerate(grid)}) == 1,
    "対角成分が0": lambda grid: len(grid) == len(grid[0]) and not any(row[at] for at, row in enumerate(grid)),
    "連番の並べ替え": lambda grid: sorted(cells := [*chain(*grid)]) in ([*range(at, at + len(cells))] for at in (0, 1)),
    "外周が一定": lambda grid: len({*grid[0], *grid[-1], *(row[end] for row in grid for end in (0, -1))}) == 1,
}


class Chance(NamedTuple):
    """`marks` are values worth meeting exactly, and `gap` the amount by which a comparison missed equality."""

    dice: Dice
    marks: Sequence[Value]
    gap: int | float = 0


class Rule(Protocol):
    def fits(self, value: Value) -> bool: ...

    def varied(self, value: Value, chance: Chance) -> Value:
        """It need not fit: the caller checks."""

    def simpler(self, value: Value) -> Iterator[Value]: ...

    @property
    def words(self) -> str: ...


class Options(NamedTuple):
    """The simplest first."""

    values: Sequence[Value]

    def fits(self, value: Value) -> bool:
        return value in self.values

    def varied(self, value: Value, chance: Chance) -> Value:
        return chance.dice.pick(self.values)

    def simpler(self, value: Value) -> Iterator[Value]:
        yield from self.values[: self.values.index(value)][:3]

    @property
    def words(self) -> str:
        return "、".join(brief(value, 20) for value in self.values[:5]) + (" など" if self.values[5:] else " のどれか")


class Kept(NamedTuple):
    """A structure that nothing describes, such as a table of links. It stays as its case has it."""

    def fits(self, value: Value) -> bool:
        return True

    def varied(self, value: Value, chance: Chance) -> Value:
        return value

    def simpler(self, value: Value) -> Iterator[Value]:
        return iter(())

    @property
    def words(self) -> str:
        return "例のまま"


class Numbers(NamedTuple):
    """`specials` lie outside the range, as a 9999 for infinity does."""

    low: int | float
    high: int | float
    is_real: bool = False
    traits: Sequence[str] = ()
    specials: Sequence[int | float] = ()

    def fits(self, value: Value) -> bool:
        is_in_range = self.low <= value <= self.high and all(NUMBER_TRAITS[trait](value) for trait in self.traits)
        return is_in_range or value in self.specials

    def varied(self, value: Value, chance: Chance) -> Value:
        dice = chance.dice
        unit = dice.pick((0.5, 0.5, 0.1, 0.01)) if self.is_real else 1
        marks = [mark for mark in chance.marks if type(mark) in (int, float) and self.low - 1 <= mark <= self.high + 1]
        steps = int((self.high - self.low) / unit) + 1
        match 2 if chance.gap and dice.below(3) else dice.below(9):
            case 0 | 1 if marks:
                number = dice.pick(marks) + dice.pick((0, 0, unit, -unit))
            case 2 if chance.gap:  # the value may count several times in what is compared
                weights = [mark for mark in chance.marks if type(mark) is int and mark > 1]
                step = chance.gap / dice.pick((1, 2, dice.pick(weights or [1]), dice.pick(weights or [1])))
                number = value + (step if self.is_real else max(round(step), 1)) * dice.pick((1, -1))
            case 3:
                number = dice.pick((value + unit, value - unit, value + 2, value - 2, value * 2, value / 2))
            case 4:
                number = dice.pick((self.low, self.high, 0, *self.specials))
            case 5 | 6:
                number = self._rest + unit * dice.below(min(steps, 10))
            case _:
                number = self.low + unit * dice.below(steps)
        return round(number, 6) + 0.0 if self.is_real else int(number)

    def simpler(self, value: Value) -> Iterator[Value]:
        distance = int(value - self._rest)
        shifts = range(abs(distance).bit_length())
        nearer = [
            self._rest,
            int(value),
            *(value - int(distance / (2 << shift) or distance / abs(distance)) for shift in shifts),
        ]
        yield from (type(value)(number) for number in dict.fromkeys(nearer) if number != value)

    @property
    def _rest(self) -> int | float:
        return min(max(0, self.low), self.high)

    @property
    def words(self) -> str:
        return f"{brief(self.low)}～{brief(self.high)} の" + (
            "、".join(self.traits) or ("実数" if self.is_real else "整数")
        )


class Spelling(NamedTuple):
    """A string with a grammar of its own, such as a formula: only its digits change."""

    examples: Sequence[str]

    def fits(self, value: Value) -> bool:
        return True

    def varied(self, value: Value, chance: Chance) -> Value:
        dice = chance.dice
        if dice.one_in(4):
            return dice.pick(self.examples)
        return "".join(str(1 + dice.below(9)) if char in "123456789" and dice.one_in(2) else char for char in value)

    def simpler(self, value: Value) -> Iterator[Value]:
        yield from (value[:at] + "1" + value[at + 1 :] for at, char in enumerate(value) if char in "23456789")

    @property
    def words(self) -> str:
        return "例と同じ形の文字列"


class Series(NamedTuple):
    """An array or a string. A permutation holds `items.low` and the numbers after it, once each."""

    items: Rule
    shortest: int
    longest: int
    order: str | None = None
    is_distinct: bool = False
    is_permutation: bool = False
    is_string: bool = False

    def fits(self, value: Value) -> bool:
        return (
            self.shortest <= len(value) <= self.longest
            and (self.is_permutation or all(map(self.items.fits, value)))
            and not (self.is_distinct and len(set(value)) < len(value))
            and self._finished(list(value)) == value
        )

    def varied(self, value: Value, chance: Chance) -> Value:
        dice, items = chance.dice, list(value)
        at, other = dice.below(len(items) or 1), dice.below(len(items) or 1)
        match dice.below(9) if items else 0:
            case 0:
                return self.resized([], min(self._any_length(dice), self._any_length(dice)), chance, items)
            case 8:  # a long run of one value, or else a long series
                length = max(self._any_length(dice), self._any_length(dice))
                run = items[at : at + 1] * length if dice.one_in(2) and not self.is_distinct else []
                return self.resized(run, length, chance, items)
            case 1:
                return self.resized([], len(items), chance, items)
            case 2:
                items.insert(dice.below(len(items) + 1), self._new(items[at], items, chance))
            case 3:
                del items[at]
            case 4 if not self.order:
                items[at], items[other] = items[other], items[at]
            case _:
                items[at] = self._new(items[at], items, chance)
        return self._finished(items)

    def resized(self, value: Value, length: int, chance: Chance, like: Sequence[Value] = ()) -> Value:
        items, seeds = list(value[:length]), like or value or [self._any_item]
        while len(items) < min(length, self.longest):
            items.append(self._new(chance.dice.pick(seeds), items, chance))
        return self._finished(items)

    def simpler(self, value: Value) -> Iterator[Value]:
        items, half = list(value), len(value) // 2
        shorter = [items[:half], items[half:], *(items[:at] + items[at + 1 :] for at in range(len(items)))]
        yield from (self._finished(each) for each in shorter if len(each) < len(items))
        for at, item in enumerate(() if self.is_permutation else items):
            yield from (self._finished([*items[:at], each, *items[at + 1 :]]) for each in self.items.simpler(item))

    def _any_length(self, dice: Dice) -> int:
        return self.shortest + dice.below(self.longest - self.shortest + 1)

    @property
    def _any_item(self) -> Value:
        return self.items.values[0] if isinstance(self.items, Options) else getattr(self.items, "low", "")

    def _new(self, old: Value, others: Sequence[Value], chance: Chance) -> Value:
        chance = chance._replace(marks=[*chance.marks, *others])
        for _ in range(8):
            item = self.items.varied(old, chance)
            if self.items.fits(item) and not (self.is_distinct and item in others):
                return item
        return old

    def _finished(self, items: list[Value]) -> Value:
        if self.is_permutation:
            ranks = sorted(range(len(items)), key=items.__getitem__)
            items = [self._any_item + ranks.index(at) for at in range(len(items))]
        ordered = sorted(items, reverse=self.order == "descending") if self.order else items
        return "".join(ordered) if self.is_string else ordered

    @property
    def words(self) -> str:
        return self.words_as("文字列" if self.is_string else "配列")

    def words_as(self, noun: str) -> str:
        lengths = f"{self.shortest}～{self.longest}" if self.shortest < self.longest else self.longest
        traits = [
            {"ascending": "昇順", "descending": "降順", None: ""}[self.order],
            "連番の並べ替え" if self.is_permutation else "重複なし" * self.is_distinct,
            "" if self.is_permutation else f"要素は {self.items.words}",
        ]
        return f"長さ {lengths} の{noun}（{'、'.join(filter(None, traits))}）"


class Grid(NamedTuple):
    """A table. Its numbers of rows and of columns each lie in a range."""

    items: Rule
    rows: range
    columns: range
    traits: Sequence[str] = ()

    def fits(self, value: Value) -> bool:
        return (
            len(value) in self.rows
            and len(value[0]) in self.columns
            and all(self.items.fits(item) for row in value for item in row)
            and all(GRID_TRAITS[trait](value) for trait in self.traits)
        )

    def varied(self, value: Value, chance: Chance) -> Value:
        dice = chance.dice
        if dice.one_in(3):
            axis = dice.below(2)
            return self.resized(value, dice.pick((self.rows, self.columns)[axis]), chance, axis)
        for _ in range(dice.pick((1, 2, len(value), len(value) * len(value[0])))):
            row, column = dice.below(len(value)), dice.below(len(value[0]))
            item = self.items.varied(value[row][column], chance)
            if self.fits(changed := self._with(value, row, column, item)):
                value = changed
        return value

    def resized(self, value: Value, length: int, chance: Chance, axis: int = 0) -> Value:
        """New lines repeat old ones, and the last stays last, which keeps a border."""
        count = len(value[0]) if axis else len(value)
        kept = [at if at < count - 1 else chance.dice.below(count) for at in range(max(length, 1) - 1)] + [count - 1]
        is_square = not {"対称", "対角成分が一定", "対角成分が0"}.isdisjoint(self.traits)
        rows = [value[at] for at in kept] if is_square or not axis else value
        return [[row[at] for at in kept] if is_square or axis else list(row) for row in rows]

    def simpler(self, value: Value) -> Iterator[Value]:
        for at in range(max(len(value), len(value[0]))):
            fewer_rows = value[:at] + value[at + 1 :]
            for rows in (fewer_rows, value):
                yield from (grid for grid in ([row[:at] + row[at + 1 :] for row in rows], rows) if grid and grid[0])
        for row, items in enumerate(value):
            for column, item in enumerate(items):
                yield from (self._with(value, row, column, each) for each in list(self.items.simpler(item))[:2])

    def _with(self, value: Value, row: int, column: int, item: Value) -> Value:
        grid = [list(items) for items in value]
        grid[row][column] = item
        if "対称" in self.traits:
            grid[column][row] = item
        return grid

    @property
    def words(self) -> str:
        return f"二次元配列（{'、'.join([*self.traits, f'要素は {self.items.words}'])}）"
