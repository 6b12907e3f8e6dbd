"""The run-length note, by replacing each repeated letter that a regular expression finds."""

import re


def solve(row: str) -> str:
    return re.sub(r"(.)\1+", lambda run: f"{run[1]}{len(run[0])}", row)
