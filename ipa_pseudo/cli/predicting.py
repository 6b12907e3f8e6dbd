"""`ipa-run drill --trace`: fill in the trace table."""

from argparse import Namespace
from collections.abc import Sequence

from ..problem import Problem
from .record import Record
from .terminal import Terminal


def run(options: Namespace, terminal: Terminal, problems: Sequence[Problem], record: Record) -> int:
    raise NotImplementedError
