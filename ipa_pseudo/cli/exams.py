"""`ipa-run drill --exam`: a mock exam."""

from argparse import Namespace
from collections.abc import Sequence

from ..problem import Problem
from .record import Record
from .terminal import Terminal


def run(options: Namespace, terminal: Terminal, problems: Sequence[Problem], record: Record) -> int:
    raise NotImplementedError
