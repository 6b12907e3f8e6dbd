"""What two equal orders ship in all, and the forecast between them, in closed form."""


def solve(stock: int, n: int) -> str:
    return f"{min(2 * n, stock)},{max(stock - n, 0) + 5},{n}\n"
