def fewest(size, n):
    cost = [[0] * n for _ in range(n)]
    for width in range(1, n):
        for i in range(n - width):
            j = i + width
            cost[i][j] = 999999999
            for k in range(i, j):
                split = cost[i][k] + cost[k + 1][j] + size[i] * size[k + 1] * size[j + 1]
                if split < cost[i][j]:
                    cost[i][j] = split
    return cost[0][n - 1]


def compute(n):
    size = []
    for i in range(n + 1):
        size.append(i * i % 31 + 2)
    return fewest(size, n)
