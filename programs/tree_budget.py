"""The dearest affordable price, by looking at every price: no tree is built."""


def solve(prices: list[int], budget: int) -> int:
    return max((price for price in prices if price <= budget), default=-1)
