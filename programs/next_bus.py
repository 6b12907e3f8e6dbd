"""The next bus, by reading the timetable from the top."""


def solve(times: list[int], now: int) -> int:
    return next((number for number, time in enumerate(times, 1) if time >= now), -1)
