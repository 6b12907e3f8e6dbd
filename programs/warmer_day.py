"""The wait for a warmer day, by looking ahead from each day: no stack."""


def solve(temps: list[int]) -> list[int]:
    return [next((wait for wait, later in enumerate(temps[day:]) if later > temp), 0) for day, temp in enumerate(temps)]
