"""The `[inputs]` table of a problem file, and the inputs that it stands for."""

from .reading import InputSpec, read_input_spec
from .sampling import generate

__all__ = ["InputSpec", "generate", "read_input_spec"]
