"""The exit statuses."""

from ..diagnostics import Diagnostic

FINE = 0
FAILED = 1
"""The program fails, the answer is anything but correct, or the reference disagrees."""
UNUSABLE = 2
"""The command line or a file could not be used."""
INTERRUPTED = 130


def status_of(mistake: Diagnostic) -> int:
    """For a mistake that kept a program from starting."""
    return UNUSABLE if mistake.kind == "input" or mistake.code.startswith("file.") else FAILED
