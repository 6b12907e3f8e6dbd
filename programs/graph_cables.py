"""Each device's parent, keeping every group as a list that starts with its leader: no tree is climbed."""


def solve(n: int, cable: list[list[int]]) -> list[int]:
    group = {device: [device] for device in range(1, n + 1)}
    parent = dict.fromkeys(group, 0)
    for x, y in cable:
        if y not in group[x]:
            larger, smaller = sorted((group[x], group[y]), key=len, reverse=True)
            parent[smaller[0]] = larger[0]
            group |= dict.fromkeys(larger + smaller, larger + smaller)
    return list(parent.values())
