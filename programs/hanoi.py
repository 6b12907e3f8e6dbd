"""The Tower of Hanoi after t moves, from how many times each disk has moved: no move is made, and no halving."""


def solve(stdin: str) -> str:
    n, t = map(int, stdin.split()[:2])
    if n < 0:
        return "n は 0 以上にしてください\n"
    if not 0 <= t < 2**n:
        return "t は 0 以上，2のn乗－1 以下にしてください\n"
    towers: list[list[int]] = [[], [], []]
    for disk in range(n, 0, -1):
        # A disk first moves at 2^(disk-1), then every 2^disk moves, and always round the towers the same way.
        moves = (t + 2 ** (disk - 1)) >> disk
        direction = 1 if (n - disk) % 2 else -1
        towers[moves * direction % 3].append(disk)
    return "".join((" ".join(map(str, tower)) or "-") + "\n" for tower in towers)
