"""What binds inputs to each other, such as an array and its length."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations, permutations
from typing import NamedTuple

from ...runtime import Value
from .learning import rises_together
from .statement import Statement

Example = Mapping[object, Value]
"""By role."""

_SIZE = re.compile(
    "[nmNM]|.*(?:len|size|num|count|rows|cols|width|height|last|end|high|right|hi|数|長さ).*|r", re.IGNORECASE
)
_POSITION = re.compile("[lr]|.*(?:pos|index|idx|start|goal|first|from|left|low|lo|to|位置|番号).*", re.IGNORECASE)
_ENDS = (
    ("low", "high"),
    ("lo", "hi"),
    ("left", "right"),
    ("l", "r"),
    ("first", "last"),
    ("start", "end"),
    ("min", "max"),
)


class Measure(NamedTuple):
    """An integer itself, or with an `axis`, the number of an array's elements (0) or of its columns (1)."""

    role: object
    name: str
    axis: int | None = None

    def of(self, value: Value) -> int:
        return int(value if self.axis is None else len(value[0]) if self.axis else len(value))

    def __str__(self) -> str:
        return self.name + {None: "", 0: " の要素数", 1: " の列数"}[self.axis]


class Tie(NamedTuple):
    """`left` is `right` plus `offset`, or at most that. With `pairs`, they take only values that an example had."""

    left: Measure
    right: Measure
    offset: int = 0
    is_equality: bool = True
    pairs: Collection[tuple[int, int]] = ()

    def holds(self, left: Value, right: Value) -> bool:
        a, b = self.left.of(left), self.right.of(right)
        return (
            (a, b) in self.pairs if self.pairs else a == b + self.offset if self.is_equality else a <= b + self.offset
        )

    def __str__(self) -> str:
        if self.pairs:
            return f"{self.left} と {self.right} は例にある組合せ"
        return f"{self.left} {'＝' if self.is_equality else '≦'} {self.right}" + (
            f" {self.offset:+}" if self.offset else ""
        )


def find_ties(
    examples: Sequence[Example], names: Mapping[object, str], statement: Statement, *, are_real: bool
) -> list[Tie]:
    measures = [each for role, name in names.items() for each in _measures(role, name, examples)]
    said = {(first, second): offset for first, second, offset in statement.orderings()}
    ties = []
    for left, right in permutations(measures, 2):
        pairs = [
            (left.of(each[left.role]), right.of(each[right.role]))
            for each in examples
            if left.role in each and right.role in each
        ]
        if pairs and left.axis is None:
            ties += _of_number(left, right, pairs, said, are_real)[:1]
    for left, right in combinations([each for each in measures if each.axis is not None], 2):
        both = [each for each in examples if left.role in each and right.role in each]
        is_text = any(isinstance(each[role], str) for each in both for role in (left.role, right.role))
        if left.role == right.role and not are_real and "square" not in statement.of(left.name).traits:
            continue  # the example that stands for a table's type is square only because it is small
        if both and all(Tie(left, right).holds(each[left.role], each[right.role]) for each in both):
            ties += [Tie(left, right)] * (not is_text or len(both) > 2)
    return ties


def _measures(role: object, name: str, examples: Sequence[Example]) -> Iterator[Measure]:
    values = [each[role] for each in examples if role in each]
    if all(type(value) is int for value in values):
        yield Measure(role, name)
    elif all(isinstance(value, list | str) for value in values):
        yield Measure(role, name, 0)
        if all(value and isinstance(value[0], list) for value in values):
            yield Measure(role, name, 1)


def _of_number(
    left: Measure, right: Measure, pairs: Sequence[tuple[int, int]], said: Mapping[tuple[str, str], int], are_real: bool
) -> list[Tie]:
    """The strongest first. Names tell what a few examples cannot."""
    differences, variety = {a - b for a, b in pairs}, len(set(pairs))
    if right.axis is None:
        if left.name == right.name and differences == {0}:  # as in `prepare(7)`, then `solve(7)`
            return [Tie(left, right)]
        offset = said.get((left.name, right.name))
        are_ends = any((left.name.lower(), right.name.lower()) == ends for ends in _ENDS)
        offset = offset if offset is not None else 0 if are_ends or (are_real and variety > 4) else None
        return (
            [Tie(left, right, offset, False)]
            if offset is not None and (max(differences) <= offset or not are_real)
            else []
        )
    is_size, is_setting = _SIZE.fullmatch(left.name), isinstance(left.role, str)
    ties = []
    if len(differences) == 1 and (
        (variety > 1 and abs(min(differences)) < 3) or (is_size and min(differences) in (0, -1))
    ):
        ties.append(Tie(left, right, min(differences)))
    if is_setting and differences == {0}:
        ties.append(Tie(left, right))
    if is_setting and rises_together(pairs):
        ties.append(Tie(left, right, is_equality=False, pairs=frozenset(pairs)))
    if ((is_size and not is_setting) or _POSITION.fullmatch(left.name)) and max(differences) <= 0:
        ties.append(Tie(left, right, 0, False))
    return ties
