"""The deepest level, from the path of each folder: no links and no recursion."""


def solve(places: list[int]) -> int:
    paths = [[1]]
    for place in places:
        paths.append([*paths[min(place, len(paths)) - 1], len(paths) + 1])
    return max(map(len, paths))
