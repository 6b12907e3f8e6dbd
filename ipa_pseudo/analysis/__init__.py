"""Bind names, decide scope, infer types, and warn about likely slips."""

from .bindings import BuiltIn, Resolution, Routine, Unit, Variable
from .infer import infer
from .resolve import resolve
from .slots import Types
from .warnings import is_overwritten_before_read, likely_slips

__all__ = [
    "BuiltIn",
    "Resolution",
    "Routine",
    "Types",
    "Unit",
    "Variable",
    "infer",
    "is_overwritten_before_read",
    "likely_slips",
    "resolve",
]
