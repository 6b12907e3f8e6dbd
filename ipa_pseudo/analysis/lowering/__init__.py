"""Replace each wording with the operations that it means, now that its names are bound.

What turns on a value's kind is settled by a declared type if there is one, and otherwise left to the run.
"""

from .statements import lower

__all__ = ["lower"]
