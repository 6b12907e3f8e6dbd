"""The order of a trace table's variables. It comes from the whole run, so every page of rows has the same."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ..analysis import lowered as n
from ..engine import Point


def changing_first(names: Iterable[str], points: Sequence[Point], times_run: Sequence[int]) -> list[str]:
    """Those set more than once lead, the most often first. Arrays are wide, and so follow the plain values."""
    times_set: Counter[str] = Counter()
    for point, times in zip(points, times_run, strict=True):
        times_set.update(dict.fromkeys(_given_values(point), times))
    arrays = {
        node.array.name
        for node in n.walk(*(point.node for point in points))
        if isinstance(node, n.Index) and isinstance(node.array, n.Name)
    }
    return sorted(names, key=lambda name: (times_set[name] <= 1, name in arrays, -times_set[name], name))


def _given_values(point: Point) -> set[str]:
    if isinstance(point.node, n.Function):
        return {each.name for each in point.node.parameters}
    declarations = (node for node in n.walk(point.node) if isinstance(node, n.Declaration))
    return set(point.writes) - {each.target.name for each in declarations if each.value is None}
