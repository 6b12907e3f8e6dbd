def compute(n):
    moves = 0
    for i in range(1, n + 1):
        x = i
        while x != 1:
            if x % 2 == 0:  # noqa: SIM108 - as in the listing
                x = x // 2
            else:
                x = 3 * x + 1
            moves += 1
    return moves
