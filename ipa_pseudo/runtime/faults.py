"""How a run fails. A fault knows what went wrong; the site of the code that raised it knows where."""

from __future__ import annotations

from collections.abc import Callable
from types import CodeType, FrameType
from typing import NamedTuple

from ..diagnostics import Diagnostic
from ..source import Span
from .display import brief
from .values import Instance, Value, is_undefined

FILENAME = "<pseudocode>"


class Fault(Exception):
    """`culprit` is the position of the operand at fault, whose text becomes the fact `name`."""

    def __init__(self, code: str, culprit: int = 0, /, **facts: object) -> None:
        self.code = code
        self.culprit = culprit
        self.facts = facts
        self.site: Site | None = None  # where, if not where Python says


class Exit(Exception):
    """The program called `exit()`."""


class LoopSite(NamedTuple):
    span: Span
    is_counted: bool
    nesting: int


class Site:
    """A place in the pseudocode. Compiled code carries its number as a Python line number.

    Where the code relies on Python to raise, `replay` does the same operation with every check, to learn why.
    """

    __slots__ = ("caller", "function", "loops", "operands", "replay", "span")

    def __init__(self, span: Span, function: str, loops: tuple[LoopSite, ...], operands: tuple[Span, ...]) -> None:
        self.span = span
        self.function = function
        self.loops = loops  # the loops around it, from the outermost
        self.operands = operands
        self.caller: Site | None = None  # the call, if this code was moved out of its function
        self.replay: Callable[[], CodeType] | None = None

    def diagnostic(self, fault: Fault) -> Diagnostic:
        culprit = self.operands[fault.culprit] if fault.culprit < len(self.operands) else self.span
        facts = {"text": self.span.shown[:60], "name": culprit.shown[:60], **fault.facts}
        facts.setdefault("first", self.operands[0].shown[:60] if self.operands else "")
        is_about_operand = fault.code == "value.undefined"
        return Diagnostic(fault.code, (culprit if is_about_operand else self.span).place, **facts)


def is_program(frame: FrameType) -> bool:
    return frame.f_code.co_filename == FILENAME


def describe(value: Value) -> str:
    """`文字列 "abc"`: the kind of a value, and the value."""
    kinds: tuple[tuple[type, str], ...] = (
        (bool, "論理値"),
        (int, "整数"),
        (float, "実数"),
        (str, "文字列"),
        (list, "配列"),
        (Instance, "インスタンス"),
    )
    return next((f"{word} {brief(value)}" for kind, word in kinds if isinstance(value, kind)), "未定義の値")


def misuse(value: Value, culprit: int, wanted: str) -> Fault:
    """The fault for a value that is not the `wanted` kind of thing."""
    if is_undefined(value):
        return Fault("value.undefined", culprit)
    return Fault("value.wrong-type", culprit, value=describe(value), wanted=wanted)
