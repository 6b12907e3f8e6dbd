def compute(n):
    total = 0
    for i in range(1, n + 1):
        rest = i
        backwards = 0
        while rest > 0:
            total += rest % 10
            backwards = backwards * 10 + rest % 10
            rest = rest // 10
        if backwards == i:
            total += 1
    return total
