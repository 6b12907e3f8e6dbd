"""A failing input for somebody who has seen the listing, but not the functions in the problem's `given`."""

import re
from collections.abc import Iterable

from ..diagnostics import PseudoError
from ..engine import Inputs, Program
from ..runtime import NOTHING, holds_objects, literal, unabridged
from ..source import Text, fold
from ..syntax import nodes as n
from .trials import MAX_GENERATED_STEPS
from .verdict import Counterexample

# An input is a description, such as `n=3, f(n)`, which the parser does not read. Strings are matched to be passed over.
_BRACKET = re.compile(r'"[^"]*"|“[^”]*”|「[^」]*」|\'.\'|(?P<name>\w*) ?[(（]|(?P<end>[)）])')
_NAME = re.compile(r"\w+")


def plain_input(example: Counterexample, key: Program) -> str:
    """`toArray(reverse(makeList({3, 1})))` reads `reverse({3, 1})`. A function that the listing calls is no secret."""
    listing, text = key.module, example.input
    given = {each.name: each for module in key.modules[:-1] for each in module.functions}
    helpers = given.keys() - _called([*listing.classes, *listing.functions, *listing.body])
    telling = {each.name for each in listing.functions}  # what these return is the key's result, and no input
    for _ in given:
        telling |= {name for name, function in given.items() if _called([function]) & telling}

    opened: list[re.Match[str]] = []
    shown, position = [""], 0  # the text so far, outside all brackets and inside each open one
    for found in _BRACKET.finditer(text):
        if found["name"] is not None:
            shown[-1] += text[position : found.start()]
            opened.append(found)
            shown.append("")
        elif found["end"] and opened:
            start, inside = opened.pop(), shown.pop() + text[position : found.start()]
            call = text[start.start() : found.end()]
            is_passed = bool(opened) or shown[-1].rstrip().endswith(("=", "←"))
            if fold(start["name"]) not in helpers:
                shown[-1] += start[0] + inside + found[0]
            elif is_passed and telling.isdisjoint(_NAME.findall(fold(call))):
                shown[-1] += _built(call, inside, example.inputs, key)
            elif is_passed or fold(start["name"]) not in telling or not _are_named_inputs(inside, example.inputs):
                shown[-1] += inside
        else:
            continue
        position = found.end()
    unclosed = "".join(start[0] + inside for start, inside in zip(opened, shown[1:], strict=True))
    return (shown[0] + unclosed + text[position:]).strip(", ") or "初期値のまま"


def _are_named_inputs(arguments: str, inputs: Inputs) -> bool:
    """Their values are shown already, as `n=3`."""
    return all(each.strip() in inputs.arguments for each in arguments.split(","))


def _called(roots: Iterable[n.Node]) -> set[str]:
    return {node.name for node in n.walk(*roots) if isinstance(node, n.Call)}


def _built(call: str, arguments: str, inputs: Inputs, key: Program) -> str:
    """A list or a tree is best told by the array that it was built from, and anything else by its value."""
    try:
        outcome = key.run(inputs._replace(code=[Text.typed("-e", call)]), max_steps=MAX_GENERATED_STEPS)
    except PseudoError:  # it names a variable that the input's own code declares
        return arguments
    if outcome.error or (value := outcome.values[0]) is NOTHING:
        return arguments
    supplied = [inputs.arguments.get(name) for name in _NAME.findall(arguments)]
    has_array = "{" in fold(arguments) or any(isinstance(each, list) for each in supplied)
    if has_array and (value is None or holds_objects(value)):
        return arguments
    return " ".join(unabridged(value).split()) if holds_objects(value) else literal(value)
