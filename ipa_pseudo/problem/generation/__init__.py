"""The `[inputs]` table of a problem file, and the inputs that it stands for."""

from .reading import InputSpec, read_input_spec
from .sampling import Sample, generate
from .scope import written_numbers
from .stdin import named_stdin

__all__ = ["InputSpec", "Sample", "generate", "named_stdin", "read_input_spec", "written_numbers"]
