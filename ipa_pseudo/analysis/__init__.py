"""Bind names, lower wordings to operations, infer types, and warn about likely slips."""

from .bindings import Resolution, Routine, Unit, Variable
from .index_base import index_base
from .infer import infer
from .resolve import resolve
from .slots import Types
from .warnings import is_overwritten_before_read, likely_slips

__all__ = [
    "Resolution",
    "Routine",
    "Types",
    "Unit",
    "Variable",
    "index_base",
    "infer",
    "is_overwritten_before_read",
    "likely_slips",
    "resolve",
]
