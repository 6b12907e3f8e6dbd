"""One step of k-means, from the list of each depot's homes: no running totals."""

from statistics import fmean


def solve(home: list[list[float]], depot: list[list[float]]) -> list[list[float]]:
    groups: list[list[list[float]]] = [[] for _ in depot]
    for x, y in home:
        _, nearest = min(((x - u) ** 2 + (y - v) ** 2, number) for number, (u, v) in enumerate(depot))
        groups[nearest].append([x, y])
    return [
        [fmean(axis) for axis in zip(*group, strict=True)] or place for group, place in zip(groups, depot, strict=True)
    ]
