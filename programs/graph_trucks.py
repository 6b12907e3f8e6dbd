"""The heaviest load for each town, by trying every weight and seeing how far it gets."""


def solve(limit: list[list[int]], n: int, cap: int) -> list[int]:
    heaviest = [0] * n
    for weight in range(1, cap + 1):
        reached = {0}
        for _ in range(n):
            reached |= {v for u in reached for v in range(n) if limit[u][v] >= weight}
        for town in reached:
            heaviest[town] = weight
    return heaviest
