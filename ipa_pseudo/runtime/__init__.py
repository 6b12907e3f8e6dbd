"""Values, built-ins and limits: what compiled code runs on."""

from .display import brief, format_integer, is_abridged, literal, same_value, show, to_json
from .limits import DEFAULT_MAX_STEPS
from .machine import Interrupted, Machine
from .operations import Op
from .outline import holds_objects, unabridged, whole
from .structures import Structure, flawed_list, plain, written_like
from .values import NOTHING, Instance, Value, is_undefined

__all__ = [
    "DEFAULT_MAX_STEPS",
    "NOTHING",
    "Instance",
    "Interrupted",
    "Machine",
    "Op",
    "Structure",
    "Value",
    "brief",
    "flawed_list",
    "format_integer",
    "holds_objects",
    "is_abridged",
    "is_undefined",
    "literal",
    "plain",
    "same_value",
    "show",
    "to_json",
    "unabridged",
    "whole",
    "written_like",
]
