"""The limits of a run. They count work, not seconds, so a result is the same on every computer."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

DEFAULT_MAX_STEPS = 100_000_000
MAX_DEPTH = 100_000
MAX_ELEMENTS = 10_000_000
MAX_ARRAY_NESTING = 100
MAX_DIGITS = 100_000
MAX_GROWN_BYTES = 600_000_000  # in the arrays, stacks and queues that a run has lengthened
MAX_OUTPUT_BYTES = 50_000_000

OBJECT_STEPS = 10  # so that the step limit also bounds the memory that objects and rows take
FREE_ELEMENTS = 16  # work on an array of up to this size is part of the step that it happens in
FREE_CHARACTERS = 256
FREE_BITS = 512  # more than any result that the compiler leaves unchecked can have
LARGE = 1 << FREE_BITS  # arithmetic on smaller integers is not charged
ORDINARY = 1 << 62  # the constants and inputs from which those results are made are smaller


@contextmanager
def recursion_room(frames: int) -> Iterator[None]:
    """Let Python recurse this much deeper than it is now. Only Python-to-Python calls may use the room."""
    depth = 0
    frame: FrameType | None = sys._getframe()
    while frame:
        depth, frame = depth + 1, frame.f_back
    previous = sys.getrecursionlimit()
    sys.setrecursionlimit(depth + frames)
    try:
        yield
    finally:
        sys.setrecursionlimit(previous)
