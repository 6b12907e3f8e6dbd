"""Values, built-ins and limits: what compiled code runs on."""

from .display import brief, format_integer, literal, same_value, show, to_json
from .limits import DEFAULT_MAX_STEPS
from .machine import Interrupted, Machine
from .support import OPERATIONS
from .values import NOTHING, Instance, Value, is_undefined

__all__ = [
    "DEFAULT_MAX_STEPS",
    "NOTHING",
    "OPERATIONS",
    "Instance",
    "Interrupted",
    "Machine",
    "Value",
    "brief",
    "format_integer",
    "is_undefined",
    "literal",
    "same_value",
    "show",
    "to_json",
]
