def shorten(distance):
    n = len(distance)
    for k in range(n):
        for i in range(n):
            for j in range(n):
                if distance[i][k] + distance[k][j] < distance[i][j]:
                    distance[i][j] = distance[i][k] + distance[k][j]


def compute(n):
    distance = [[0] * n for _ in range(n)]
    seed = 1
    for i in range(n):
        for j in range(n):
            seed = (seed * 75 + 74) % 65537
            distance[i][j] = seed % 1000 + 1
    shorten(distance)
    return distance
