"""Which answers can be worked out by hand and printed as a choice, and which wrong ones could pass for right."""

import re

from ..diagnostics import display_width
from ..problem.cases import loose_words
from ..problem.generation.scope import scalars
from ..runtime import NOTHING, Instance, Value, is_undefined, literal, same_value, show
from ..runtime.values import Byte

NEAR, FAR = 3, 10  # factors
_MOST_COLUMNS = 70
_UNWIELDY = re.compile(r"[0-9]{6}|\.[0-9]{4}|∞|[0-9]e[-+]")


def is_printable(answer: Value) -> bool:
    """An object has no literal, and so can be no choice."""
    parts = list(scalars(answer))
    return not (is_undefined(answer) or any(part is NOTHING or isinstance(part, Instance) for part in parts))


def is_handy(answer: Value) -> bool:
    decimal = " ".join(show(part) for part in scalars(answer) if type(part) is not Byte)
    is_empty = isinstance(answer, str | list) and not answer
    return (
        not is_empty
        and display_width(literal(answer)) <= _MOST_COLUMNS
        and not _UNWIELDY.search(re.sub(r"\b[01]{8}\b", "", decimal))
    )


def are_alike(one: Value, other: Value, *, is_text: bool) -> bool:
    """Whether a reader, or the judge, could take them for one answer."""
    if is_text:
        return "".join(loose_words(one)) == "".join(loose_words(other))
    return same_value(one, other) or literal(one) == literal(other)


def is_plausible(wrong: Value, right: Value, factor: int) -> bool:
    """Of the right answer's type, and in length and magnitude within about `factor` times of it."""
    if not is_printable(wrong) or (is_handy(right) and not is_handy(wrong)):
        return False
    if any(isinstance(wrong, kind) != isinstance(right, kind) for kind in (list, str)):
        return False
    if isinstance(right, list | str) and not _is_within(len(wrong), len(right), factor / 2, 2):
        return False
    parts, wrong_parts = _parts(right), _parts(wrong)
    kinds = {kind for part in parts for kind in _kinds(part)}
    sizes, wrong_sizes = ([abs(each) for each in side if _is_number(each)] for side in (parts, wrong_parts))
    is_near = not sizes or _is_within(max(wrong_sizes, default=0), max(sizes), factor, 10)
    return is_near and all(_kinds(part) <= kinds for part in wrong_parts)


def _is_within(one: float, other: float, factor: float, slack: int) -> bool:
    return abs(one - other) <= slack or max(one, other) <= factor * min(one, other)


def _parts(answer: Value) -> list[Value]:
    """The numbers that an output holds count as numbers."""
    if not isinstance(answer, str):
        return list(scalars(answer))
    return ["", *map(float, re.findall(r"(?<![\w.])-?(?![01]{8})[0-9]{1,7}(?:\.[0-9]+)?(?![\w.])", answer))]


def _is_number(part: Value) -> bool:
    return isinstance(part, int | float) and type(part) not in (bool, Byte)


def _kinds(part: Value) -> set[str]:
    """A fraction, a minus sign or an undefined element would stand out where the right answer has none."""
    if _is_number(part):
        return {"number", *["fraction"] * bool(part % 1), *["negative"] * (part < 0)}
    return {"undefined" if is_undefined(part) else type(part).__name__}
