"""The rule for a binary tree that is given as a plain value."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from ...runtime import Value
from ...runtime.faults import Fault
from ...runtime.trees import Branch, preorder, ranked_tree, read_tree, refilled, search_tree, write_tree
from .learning import Evidence, learn
from .rules import Chance, Kept, Rule, Series


class Tree(NamedTuple):
    """`values` is the rule for its values in preorder."""

    values: Series
    is_search_tree: bool

    def fits(self, value: Value) -> bool:
        tree = read_tree(value)
        return self.values.fits(list(preorder(tree))) and (not self.is_search_tree or _is_search_tree(tree))

    def varied(self, value: Value, chance: Chance) -> Value:
        values = self.values.varied(list(preorder(read_tree(value))), chance)
        with suppress(Fault):
            if self.is_search_tree:
                return write_tree(search_tree(values))
            return write_tree(ranked_tree(values, chance.dice.shuffled(range(len(values)))))
        return value

    def simpler(self, value: Value) -> Iterator[Value]:
        tree = read_tree(value)
        values = list(preorder(tree))
        yield from map(write_tree, _pruned(tree))
        yield from (
            write_tree(refilled(tree, each)) for each in self.values.simpler(values) if len(each) == len(values)
        )

    @property
    def words(self) -> str:
        kind = "2分探索木" if self.is_search_tree else "2分木"
        return f"節が {self.values.shortest}～{self.values.longest} 個の{kind}（値は {self.values.items.words}）"


def learn_tree(evidence: Evidence) -> Rule:
    """An order that every example keeps is taken to be required. Only a search tree can be varied within it."""
    try:
        trees = [read_tree(example) for example in evidence.examples if isinstance(example, list)]
    except Fault:
        return Kept()
    values = learn(evidence._replace(examples=[list(preorder(tree)) for tree in trees], has_free_length=True))
    if not isinstance(values, Series) or len(trees) < len(evidence.examples):
        return Kept()
    is_search_tree = all(map(_is_search_tree, trees))
    if not is_search_tree and _are_heaps(trees):
        return Kept()
    return Tree(values._replace(order=None, is_distinct=is_search_tree, is_permutation=False), is_search_tree)


def _is_search_tree(tree: Branch | None) -> bool:
    try:
        return search_tree(list(preorder(tree))) == tree
    except Fault:
        return False


def _are_heaps(trees: Sequence[Branch | None]) -> bool:
    edges = [edge for tree in trees for edge in _edges(tree)]
    return all(parent <= child for parent, child in edges) or all(parent >= child for parent, child in edges)


def _edges(tree: Branch | None) -> Iterator[tuple[Value, Value]]:
    if tree:
        for child in filter(None, (tree.left, tree.right)):
            yield tree.value, child.value
            yield from _edges(child)


def _pruned(tree: Branch | None) -> Iterator[Branch | None]:
    """Each way to drop a subtree, or to put a child in its parent's place."""
    if tree:
        yield from (None, *filter(None, (tree.left, tree.right)))
        yield from (tree._replace(left=each) for each in _pruned(tree.left))
        yield from (tree._replace(right=each) for each in _pruned(tree.right))
