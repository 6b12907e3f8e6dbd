from collections import deque


def rides(ferry, start):
    n = len(ferry)
    count = [-1] * n
    waiting = deque()
    count[start] = 0
    waiting.append(start)
    while len(waiting) > 0:
        u = waiting.popleft()
        for v in range(n):
            if ferry[u][v] == 1 and count[v] == -1:
                count[v] = count[u] + 1
                waiting.append(v)
    return count


def compute(size):
    routes = [[0] * size for _ in range(size)]
    for k in range(1, size + 1):
        routes[k - 1][k % size] = 1
        routes[k - 1][k * 7 % size] = 1
    return rides(routes, 0)
