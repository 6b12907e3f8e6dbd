"""The ranking, from the library's sort on points and then entry number."""


def solve(points: list[int]) -> list[int]:
    return sorted(range(1, len(points) + 1), key=lambda entry: (-points[entry - 1], entry))
