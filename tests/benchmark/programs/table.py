def longest(a, b):
    rows = len(a) + 1
    columns = len(b) + 1
    table = [[0] * columns for _ in range(rows)]
    for i in range(len(a)):
        for j in range(len(b)):
            if a[i] == b[j]:
                table[i + 1][j + 1] = table[i][j] + 1
            elif table[i][j + 1] >= table[i + 1][j]:
                table[i + 1][j + 1] = table[i][j + 1]
            else:
                table[i + 1][j + 1] = table[i + 1][j]
    return table[rows - 1][columns - 1]


def compute(n):
    a = []
    b = []
    for i in range(1, n + 1):
        a.append(i * i % 7)
        b.append(i * 3 % 5)
    return longest(a, b)
