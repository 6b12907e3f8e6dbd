"""Learn an input's rule from its examples, the statement, and the numbers in the program.

A trait that the examples share is kept only if chance would seldom give it: three rising numbers prove no order.
"""

import math
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...analysis import lowered as n
from ...engine import Program
from ...problem.generation.scope import scalars
from ...runtime import Op, Value
from .rules import GRID_TRAITS, NUMBER_TRAITS, Grid, Kept, Numbers, Options, Rule, Series, Spelling
from .statement import Said

_BY_CHANCE = 0.05
_LONGEST = 12  # unless an example is longer
_LARGEST = 10**9
_COMPARISONS = (Op.EQUAL, Op.NOT_EQUAL, Op.LESS, Op.AT_MOST, Op.GREATER, Op.AT_LEAST, Op.MAX, Op.MIN)
_SCALINGS = (Op.MULTIPLY, Op.DIVIDE, Op.DIVIDE_DROPPING_FRACTION, Op.QUOTIENT, Op.REMAINDER)


class Landmarks(NamedTuple):
    """What is written in the programs."""

    numbers: Sequence[int | float]
    compared: Sequence[int | float]
    characters: str
    works_in_digits: bool
    measures_lengths: bool
    expects_negatives: bool
    gives_truth: bool
    tests_parity: bool
    link_tables: Collection[str]
    """The globals whose elements say where to look next in a global array."""

    @classmethod
    def of(cls, key: Program, answer: Program | None = None) -> "Landmarks":
        """An answer brings its numbers, but has no say in what is legal."""
        own, all_nodes = _nodes(key), [*_nodes(key), *(_nodes(answer) if answer else ())]
        values = [node.value for node in all_nodes if isinstance(node, n.Constant)]
        letters = [value for value in values if isinstance(value, str) and value.isalnum()]
        signs = [value for value in _operands(own, _COMPARISONS) if isinstance(value, str)]  # not those only printed
        return cls(
            _numbers(values),
            _numbers(_operands(all_nodes, _COMPARISONS)),
            "".join(sorted({value for value in (*letters, *signs) if len(value) == 1})),
            10 in _operands(own, _SCALINGS),
            any(
                isinstance(node, n.ForEach) or (isinstance(node, n.Operation) and node.op.takes_sequence)
                for node in own
            ),
            any(map(_tests_sign, own)),
            all(function.result == ("論理型", 0) for function in key.module.functions[:1]),
            2 in _operands(own, (Op.REMAINDER, Op.IS_DIVISIBLE))
            or any(isinstance(node, n.Operation) and node.op in (Op.IS_EVEN, Op.IS_ODD) for node in own),
            _link_tables(own, key),
        )


def _nodes(program: Program) -> list[n.Node]:
    unit = program.resolution.unit
    return list(n.walk(*unit.classes, *unit.functions, *unit.body))


def _operands(nodes: Sequence[n.Node], ops: Sequence[Op]) -> list[Value]:
    operands = (each for node in nodes if isinstance(node, n.Operation) and node.op in ops for each in node.operands)
    return [each.value for each in operands if isinstance(each, n.Constant)]


def _numbers(values: Sequence[Value]) -> list[int | float]:
    return sorted({value for value in values if type(value) in (int, float) and abs(value) < _LARGEST})


def _link_tables(nodes: Sequence[n.Node], key: Program) -> set[str]:
    variables = key.resolution.variables
    tables = {
        node: node.array.name
        for node in nodes
        if isinstance(node, n.Index) and isinstance(node.array, n.Name) and variables[node.array].scope == "global"
    }
    indexes = [node.index for node in tables]
    pointers = {variables[index] for index in indexes if isinstance(index, n.Name)}
    copied = [
        node.value
        for node in nodes
        if isinstance(node, n.Assignment) and isinstance(node.target, n.Name) and variables[node.target] in pointers
    ]
    return {tables[node] for node in (*indexes, *copied) if isinstance(node, n.Index) and node in tables}


def _tests_sign(node: n.Node) -> bool:
    match node:
        case n.If(branches=branches):
            return any(
                isinstance(test := each.condition, n.Operation)
                and test.op in (Op.LESS, Op.AT_LEAST)
                and isinstance(zero := test.operands[1], n.Constant)
                and zero.value == 0
                for each in branches
            )
    return False


class Evidence(NamedTuple):
    """`are_real` is false if the examples were made up from a type."""

    examples: Sequence[Value]
    are_real: bool
    declared: n.DeclaredType | None
    said: Said
    landmarks: Landmarks
    has_free_length: bool

    def shows(self, trait: str, holds: bool, chance: float) -> bool:
        is_said = trait in self.said.traits
        return holds and (is_said or chance < _BY_CHANCE) if self.are_real else is_said


def learn(evidence: Evidence) -> Rule:
    """What cannot be varied safely, such as a ragged table, keeps to its examples."""
    examples = evidence.examples
    cells = list(scalars(list(examples)))
    kinds = {float if type(cell) is int else type(cell) for cell in cells}
    rows = [row for example in examples if isinstance(example, list) for row in example]
    if len(kinds) != 1 or len({isinstance(example, list) for example in examples}) != 1:
        return Kept()
    if not isinstance(examples[0], list):
        return _string(evidence) if kinds == {str} else _item(cells, evidence, is_element=False)
    items = _item(cells, evidence, is_element=True)
    if not any(isinstance(row, list) for row in rows):
        return _series(items, evidence)
    is_flat = all(isinstance(row, list) and row and not any(isinstance(cell, list) for cell in row) for row in rows)
    return _grid(items, evidence) if is_flat and all(len(set(map(len, each))) == 1 for each in examples) else Kept()


def _item(cells: Sequence[Value], evidence: Evidence, *, is_element: bool) -> Rule:
    seen = sorted(set(cells))
    if isinstance(cells[0], bool):
        return Options([False, True])
    if isinstance(cells[0], str) and (only := _only_letters(seen, evidence)):
        return only
    if isinstance(cells[0], str):
        return Options(sorted({*seen, *evidence.landmarks.characters}) if {len(each) for each in seen} == {1} else seen)
    if evidence.declared and evidence.declared.element == "8ビット型":
        return Numbers(0, 255)
    if evidence.shows("binary", set(seen) <= {0, 1}, 0.45 ** len(cells)):
        return Options([0, 1] if len(seen) > 1 or "binary" in evidence.said.traits or not evidence.are_real else seen)
    is_coded = len(seen) <= 3 and len(cells) >= 12
    return (
        Options(seen)
        if is_coded or (is_element and len(seen) == 1 < len(cells) - 1)
        else _range(cells, evidence, is_element)
    )


def _only_letters(seen: Collection[str], evidence: Evidence) -> Options | None:
    letters = evidence.said.letters
    return Options(sorted(set(letters))) if letters and (set(seen) <= set(letters) or not evidence.are_real) else None


def _is_sentinel(value: Value, seen: Sequence[Value], landmarks: Landmarks) -> bool:
    """A 9999 far above the rest, or a −1 below them that the program knows."""
    is_infinity = set(str(value)) == {"9"} and value > 10 * seen[-2]
    return is_infinity or (value == -1 == seen[0] and seen[1] >= 0 and -1 in landmarks.numbers)


def _range(cells: Sequence[Value], evidence: Evidence, is_element: bool) -> Numbers:
    landmarks, said, seen = evidence.landmarks, evidence.said, sorted(set(cells))
    specials = [value for value in seen if len(seen) > 2 and _is_sentinel(value, seen, landmarks)]
    seen = [value for value in seen if value not in specials]
    least, most = seen[0], seen[-1]
    marks = [mark for mark in (landmarks.compared if is_element else landmarks.numbers) if mark not in specials]
    high = max(most + (2 if is_element else most + 3), 9, *(mark + max(1, mark // 10) for mark in marks))
    if is_element and evidence.are_real and least >= 0 and most <= 9:
        high = most if len(cells) > 2 * (most - least + 1) > 12 else 9 if landmarks.works_in_digits else high
    is_signed_by_type = not evidence.are_real and (is_element or landmarks.expects_negatives)
    has_negatives = least < 0 or "negative" in said.traits or is_signed_by_type
    low = min(2 * least, -9, *(mark - 1 for mark in marks)) if has_negatives else min(least, 1)
    low = max((bound for bound in said.lows if bound <= least or not evidence.are_real), default=low)
    high = min((bound for bound in said.highs if bound >= most or not evidence.are_real), default=max(high, low + 9))
    is_declared_real = evidence.declared is not None and evidence.declared.element == "実数型"
    is_real = is_declared_real or any(isinstance(cell, float) for cell in seen)
    return Numbers(low, max(low, high), is_real, () if is_real else _traits(seen, evidence, is_element), specials)


def _traits(seen: Sequence[int], evidence: Evidence, is_element: bool) -> list[str]:
    """A size is often meant to be odd, or a power of two. People also pick round numbers, which happen to be even."""
    is_size = not is_element and len(seen) > 1 and any(each % 10 for each in seen)
    shows_parity = is_size and len(seen) > 2 and not evidence.landmarks.tests_parity
    is_shown = {"偶数": shows_parity, "奇数": shows_parity, "2のべき乗": is_size and seen[-1] >= 8}
    return [
        trait
        for trait, holds in NUMBER_TRAITS.items()
        if evidence.shows(trait, all(map(holds, seen)), not is_shown[trait])
    ]


def _string(evidence: Evidence) -> Rule:
    examples = evidence.examples
    letters = sorted({*"".join(examples)})
    # A program that says yes or no is there to be given broken strings too.
    if not (evidence.landmarks.gives_truth or all(char.isalnum() or char == " " for char in letters)):
        return Spelling(examples)
    is_alphabetic = not any(char.isdigit() for char in letters)
    known = [char for char in evidence.landmarks.characters if char.isdigit() != is_alphabetic]
    items = _only_letters(letters, evidence) or Options(sorted({*letters, *known}) or ["a"])
    if evidence.declared == ("文字型", 0):
        return items
    return _series(items, evidence._replace(has_free_length=True))._replace(is_string=True)


def _series(items: Rule, evidence: Evidence) -> Series:
    examples, said = [list(example) for example in evidence.examples], evidence.said
    lengths = _lengths([len(example) for example in examples], evidence)
    shortest = max(
        (bound for bound in said.shortest if bound <= min(map(len, examples)) or not evidence.are_real),
        default=lengths[0],
    )
    longest = min((bound for bound in said.longest if bound >= max(map(len, examples))), default=lengths[-1])
    unlike = [sorted(set(example)) for example in examples]
    by_chance = math.prod(1 / math.factorial(min(len(each), 9)) for each in unlike)
    orders = {
        "ascending": all(each == sorted(each) for each in examples),
        "descending": all(each == sorted(each, reverse=True) for each in examples),
    }
    order = next((name for name, holds in orders.items() if evidence.shows(name, holds, by_chance)), None)
    is_distinct = all(len(set(each)) == len(each) for each in examples)
    if is_distinct and not order and evidence.are_real and isinstance(items, Numbers) and max(map(len, examples)) > 4:
        for first in (0, 1):
            if all(each == list(range(first, first + len(each))) for each in unlike):
                return Series(items._replace(low=first), shortest, longest, None, is_distinct=True, is_permutation=True)
    width = max(max(each[-1] for each in unlike if each) - items.low + 1, 1) if isinstance(items, Numbers) else math.inf
    no_repeat = math.prod(max(1 - at / width, 0) for each in examples for at in range(len(each)))
    return Series(
        items,
        shortest,
        max(min(longest, lengths[-1] + 8), shortest),
        order,
        evidence.shows("distinct", is_distinct, no_repeat),
    )


def _lengths(seen: Sequence[int], evidence: Evidence) -> range:
    """A length that nothing measures is built into the program."""
    if evidence.are_real and not (
        evidence.has_free_length or evidence.landmarks.measures_lengths or len(set(seen)) > 1
    ):
        return range(seen[0], seen[0] + 1)
    return range(min(*seen, 1), max(*seen, _LONGEST) + 1)


def _grid(items: Rule, evidence: Evidence) -> Grid:
    examples = evidence.examples
    heights, widths = [len(each) for each in examples], [len(each[0]) for each in examples]
    rows, columns = (
        range(min(*seen, 1), min(_lengths(seen, evidence)[-1], max(*seen, 4) + 1) + 1) for seen in (heights, widths)
    )
    if evidence.are_real and len(set(widths)) == 1 and heights != widths:  # records, such as the two ends of an edge
        columns = range(widths[0], widths[0] + 1)
    if len(_lengths(heights, evidence)) == 1:
        rows, columns = range(heights[0], heights[0] + 1), range(min(widths), max(widths) + 1)
    is_telling = evidence.are_real and min(max(heights), max(widths)) > 2 and len({*scalars(list(examples))}) > 1
    traits = [
        trait
        for trait, holds in GRID_TRAITS.items()
        if evidence.shows(trait, all(map(holds, examples)), not is_telling)
    ]
    return Grid(items, rows, columns, traits)


def rises_together(pairs: Sequence[tuple[int, int]]) -> bool:
    """Whether one number seems to follow from the other, as a tree's depth does from its number of leaves."""
    distinct = sorted(set(pairs))
    return len(distinct) > 1 and len(pairs) > 2 and all(a[0] < b[0] and a[1] < b[1] for a, b in pairwise(distinct))
