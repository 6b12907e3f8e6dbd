"""Type hints: the declared type, or else the one kind that inference found."""

from ...analysis import lowered as n
from ...analysis.types import ARRAY, BOOLEAN, GROWING, INTEGER, NUMBER, OBJECT, REAL, STRING, UNDEFINED, Type
from .context import Context

_DECLARED = {"整数型": "int", "実数型": "float", "文字型": "str", "文字列型": "str", "論理型": "bool"}
_INFERRED = {INTEGER: "int", REAL: "float", NUMBER: "float", STRING: "str", BOOLEAN: "bool"}
_DEEPEST = 3  # an array may hold its own kind


def declared_hint(context: Context, declared: n.DeclaredType) -> str:
    if inner := declared.indexed():
        return f"list[{declared_hint(context, inner)}]" if inner.element or inner.dimensions else "list"
    if declared.element == "8ビット型":
        return context.helpers.name("Byte")
    return _DECLARED.get(declared.element) or (context.class_name(declared.element) if declared.element else "object")


def inferred_hint(context: Context, known: Type, depth: int = 0) -> str | None:
    kinds = known.kinds & ~(UNDEFINED | GROWING)
    if kinds == OBJECT and len(context.classes) == 1 and not context.has_built_in_objects:
        return context.class_name(*context.classes) + " | None" * known.may_be(UNDEFINED)
    if kinds != ARRAY or depth == _DEEPEST:
        return _INFERRED.get(kinds)
    inner = inferred_hint(context, context.kinds.elements(known), depth + 1)
    return f"list[{inner}]" if inner else "list"


def hint(context: Context, declared: n.DeclaredType | None, known: Type) -> str | None:
    """A reference is often undefined on purpose, so its hint says so where it can be."""
    if declared is None:
        return inferred_hint(context, known)
    is_reference = not declared.dimensions and declared.element not in n.BASIC_TYPES
    is_optional = known.kinds == UNDEFINED or (is_reference and known.may_be(UNDEFINED))
    return declared_hint(context, declared) + " | None" * is_optional
