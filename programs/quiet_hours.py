"""Whether a notice rings, from the hours that the clock passes between the start and the stop."""


def solve(start: int, stop: int, hour: int, urgent: bool) -> bool:
    silent = {(start + passed) % 24 for passed in range((stop - start) % 24)}
    return urgent or hour not in silent
