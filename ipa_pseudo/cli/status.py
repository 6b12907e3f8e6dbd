"""The exit statuses."""

from ..diagnostics import Diagnostic

FINE = 0
FAILED = 1
"""The work was done, and the program or the answer did not pass."""
UNUSABLE = 2
"""A bad argument, or a file that is missing or unreadable."""
INTERRUPTED = 130


class Ended(Exception):
    """The command cannot go on, and has said why. Its status is `FAILED`."""


def status_of(mistake: Diagnostic) -> int:
    """For a mistake that kept a program from starting."""
    return UNUSABLE if mistake.kind == "input" or mistake.code.startswith("file.") else FAILED
