DV = [-2, -1, 1, 2, 2, 1, -1, -2]
DH = [1, 2, 2, 1, -1, -2, -2, -1]
m = n = print_flag = 0
board = []


def search(i, v, h):
    global print_flag
    if 0 <= v < m:  # noqa: SIM102 - nested as in the listing
        if 0 <= h < n:  # noqa: SIM102
            if board[v][h] == 0:
                board[v][h] = i
                if i == m * n:
                    print_board()
                    print_flag = 1
                else:
                    for j in range(8):
                        search(i + 1, v + DV[j], h + DH[j])
                board[v][h] = 0


def print_board():
    for v in range(m):
        for h in range(n):
            print(board[v][h], end=" ")
        print()


def compute(rows, columns):
    global m, n, board, print_flag
    m = rows
    n = columns
    board = [[0] * n for _ in range(m)]
    print_flag = 0
    search(1, 0, 0)
    if print_flag == 0:
        print("解答がありません")
