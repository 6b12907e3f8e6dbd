"""What a program contains, and which optimisations the compiler really made in it."""

from contextlib import ExitStack, contextmanager
from pkgutil import resolve_name
from unittest.mock import patch

from ipa_pseudo.analysis import lowered as n
from ipa_pseudo.analysis.types import ARRAY

CONTENTS = {
    "arrays": lambda node: isinstance(node, n.ArrayLiteral | n.FilledArray),
    "two-dimensional tables": lambda node: isinstance(node, n.Index) and isinstance(node.array, n.Index),
    "linked lists": lambda node: isinstance(node, n.Field) and node.name == "next",
    "classes": lambda node: isinstance(node, n.Class),
    "strings": lambda node: isinstance(node, n.Constant) and isinstance(node.value, str),
}


def _gives_something(result, *_):
    return bool(result)


def _skips_a_copy(is_needed, copies, value):
    return not is_needed and isinstance(value, n.Call) and copies._types.of(value).may_be(ARRAY)


OPTIMISATIONS = {
    "operators: Python's own": ("operators", "native", _gives_something),
    "operators: an index with no guard": ("operators", "offset", lambda _, index, base: index.type.low >= base),
    "operators: an exact division": ("operators", "divides_exactly", _gives_something),
    "formulas": ("formulas:Formulas", "shortcut", _gives_something),
    "inlining: a whole function": ("inlining:Inlining", "_chosen", _gives_something),
    "inlining: a base case": ("inlining:Inlining", "_chosen_or_called", _gives_something),
    "ranges": ("ranges:Ranges", "loop", _gives_something),
    "counting: a while as a range": ("loops", "as_counted", _gives_something),
    "counting: a while that pays afterwards": ("loops", "can_pay_afterwards", _gives_something),
    "hoisting: a row": ("hoisting:Hoisting", "_is_steady_row", _gives_something),
    "hoisting: a row or an offset": ("hoisting:Hoisting", "before_loop", _gives_something),
    "offsets": ("offsets:Offsets", "before", _gives_something),
    "cursors": ("cursors", "_cursors", _gives_something),
    "shifting": ("ranges", "counting_offsets", _gives_something),
    "guards": ("guards:Guards", "call", _gives_something),
    "stores: a string extended in place": ("stores:Stores", "_extend_string", _gives_something),
    "copies: a result that is not copied": ("copies:Copies", "is_needed", _skips_a_copy),
}
"""The function of the compiler that decides each, and how to tell from its result and arguments that it was made."""
SAVING_STEPS = {"stores: a string extended in place", "copies: a result that is not copied"}


def contents(program):
    unit = program.resolution.unit
    nodes = list(n.walk(*unit.classes, *unit.functions, *unit.body))
    return {name for name, is_one in CONTENTS.items() if any(map(is_one, nodes))}


@contextmanager
def optimisations_made():
    """The set that is given fills as programs are compiled."""
    made = set()

    def watched(name, function, was_made):
        def watching(*arguments, **options):
            result = function(*arguments, **options)
            if name not in made and was_made(result, *arguments, *options.values()):
                made.add(name)
            return result

        return watching

    with ExitStack() as stack:
        for name, (place, attribute, was_made) in OPTIMISATIONS.items():
            owner = resolve_name(f"ipa_pseudo.compiler.{place}")
            stack.enter_context(patch.object(owner, attribute, watched(name, getattr(owner, attribute), was_made)))
        yield made
