"""What the worker processes of `verify` and `grade` have in common."""

import gc
import os
import signal
import sys


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to report
    sys.set_int_max_str_digits(0)  # these two as in the command's own process
    gc.set_threshold(100_000)
