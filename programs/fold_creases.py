"""The creases fold by fold: each fold puts valleys and mountains in turn between the old ones. No recursion."""


def solve(n: int, center: str) -> str:
    creases = center if n else ""
    for _ in range(n - 1):
        creases = "".join("谷山"[place % 2] + old for place, old in enumerate(creases)) + "山"
    return creases
