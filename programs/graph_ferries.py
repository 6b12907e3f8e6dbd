"""The fewest rides to each island, by Floyd and Warshall's method for all pairs: no queue."""

from itertools import product


def solve(ferry: list[list[int]], start: int) -> list[int]:
    n = len(ferry)
    unreachable = n
    rides = [[0 if u == v else 1 if ferry[u][v] else unreachable for v in range(n)] for u in range(n)]
    for via, u, v in product(range(n), repeat=3):
        rides[u][v] = min(rides[u][v], rides[u][via] + rides[via][v])
    return [-1 if count == unreachable else count for count in rides[start - 1]]
