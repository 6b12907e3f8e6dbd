"""The ways to write a binary tree as a plain value.

    {5, 2, 8, 未定義, 4}        level by level
    {5, {2, 未定義, 4}, 8}      {value, left, right}, where a leaf may be its bare value

The two agree on `{5, 2, 8}`. `width` is the number of a node's data members: several are written as an array.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .display import brief
from .faults import Fault
from .values import Value, is_undefined

MAX_HEIGHT = 90  # a tree's nested form must be an array that a run can hold


class Branch(NamedTuple):
    value: Value
    left: Branch | None = None
    right: Branch | None = None


def read_tree(written: list[Value], width: int = 1) -> Branch | None:
    if any(_is_subtree(item, width) for item in written):
        return _nested(written, width)
    items = [None if _is_gap(item) else item for item in written]
    # Some leave room for the children of a gap, as in a heap, and some do not.
    readings = [tree for tree in (_by_level(items, keeps_room) for keeps_room in (True, False)) if tree]
    if len(readings) == 2 and readings[0] != readings[1]:
        one, other = (brief(_as_nested(tree), 200) for tree in readings)
        raise Fault("structure.two-trees", value=brief(written), one=one, other=other)
    if not readings and any(item is not None for item in items):
        raise Fault("structure.not-a-tree", value=brief(written))
    return readings[0] if readings else None


def write_tree(tree: Branch | None) -> list[Value]:
    """Level by level, unless that would have gaps."""
    row: list[Branch | None] = [tree]
    for node in row:
        row += node[1:] if node else ()
    while row and row[-1] is None:
        row.pop()
    return [node.value for node in row if node] if all(row) else list(_as_nested(tree))


def as_triples(tree: Branch | None) -> Value:
    """Every node as `[value, left, right]`, for a program that walks it."""
    return tree and [tree.value, as_triples(tree.left), as_triples(tree.right)]


def search_tree(values: Sequence[Value]) -> Branch | None:
    """As inserting them in turn builds it. Of a node's several members, the first is its key."""
    keys = [each[0] if isinstance(each, list) and each else each for each in values]
    are_alike = all(isinstance(key, str) for key in keys) or all(isinstance(key, int | float) for key in keys)
    if not are_alike or len(set(keys)) < len(keys):
        raise Fault("structure.not-keys", value=brief(list(values)))

    def grown(places: Sequence[int], height: int) -> Branch | None:
        if not places:
            return None
        _check_height(height)
        root = places[0]
        smaller, larger = [at for at in places if keys[at] < keys[root]], [at for at in places if keys[at] > keys[root]]
        return Branch(values[root], grown(smaller, height + 1), grown(larger, height + 1))

    return grown(range(len(values)), 1)


def ranked_tree(values: Sequence[Value], ranks: Sequence[int]) -> Branch | None:
    """The values in preorder, in the shape of the search tree of `ranks`."""
    return refilled(search_tree(ranks), values)


def refilled(shape: Branch | None, values: Sequence[Value]) -> Branch | None:
    """A tree of that shape, with these values in preorder."""
    unplaced = iter(values)

    def filled(tree: Branch | None) -> Branch | None:
        return tree and Branch(next(unplaced), filled(tree.left), filled(tree.right))

    return filled(shape)


def preorder(tree: Branch | None) -> Iterator[Value]:
    if tree:
        yield tree.value
        yield from preorder(tree.left)
        yield from preorder(tree.right)


def _check_height(height: int) -> None:
    if height > MAX_HEIGHT:
        raise Fault("structure.too-high", limit=MAX_HEIGHT)


def _is_gap(item: Value) -> bool:
    return is_undefined(item) or item == []


def _is_subtree(item: Value, width: int) -> bool:
    return isinstance(item, list) and bool(item) and (width == 1 or isinstance(item[0], list))


def _nested(written: Value, width: int) -> Branch | None:
    if _is_gap(written):
        return None
    if not _is_subtree(written, width):
        if width > 1 and not isinstance(written, list):
            raise Fault("structure.not-a-tree", value=brief(written))
        return Branch(written)
    value, *children = written
    if len(children) > 2 or _is_gap(value) or _is_subtree(value, width):
        raise Fault("structure.not-a-tree", value=brief(written))
    return Branch(value, *(_nested(child, width) for child in children))


def _as_nested(tree: Branch | None) -> Value:
    if tree is None or not (tree.left or tree.right):
        return tree and tree.value
    return [tree.value, _as_nested(tree.left), _as_nested(tree.right)]


def _by_level(items: Sequence[Value], keeps_room: bool) -> Branch | None:
    """None if some value would have no parent."""
    parents = [at for at, item in enumerate(items) if keeps_room or item is not None]
    first_child = {parent: 2 * rank + 1 for rank, parent in enumerate(parents)}
    unplaced = {at for at, item in enumerate(items) if item is not None}

    def grown(at: int, height: int) -> Branch | None:
        if at not in unplaced:
            return None
        _check_height(height)
        unplaced.remove(at)
        return Branch(items[at], grown(first_child[at], height + 1), grown(first_child[at] + 1, height + 1))

    tree = grown(0, 1)
    return None if unplaced else tree
