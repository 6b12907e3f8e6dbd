def product(a, b, n):
    c = [[0] * n for _ in range(n)]
    for i in range(n):
        for j in range(n):
            for k in range(n):
                c[i][j] = c[i][j] + a[i][k] * b[k][j]
    return c


def compute(n):
    a = [[0] * n for _ in range(n)]
    b = [[0] * n for _ in range(n)]
    for i in range(1, n + 1):
        for j in range(1, n + 1):
            a[i - 1][j - 1] = i * j % 7
            b[i - 1][j - 1] = (i + j) % 5 - 2
    return product(a, b, n)
