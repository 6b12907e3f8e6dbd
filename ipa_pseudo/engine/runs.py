"""What goes into a run, and what comes out of it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from ..diagnostics import Diagnostic, Place
from ..runtime import Value, flawed_list, holds_objects, plain, unabridged
from ..source import Text


class Inputs(NamedTuple):
    """One run's inputs. Plain values do not cause a new compilation, so many runs share one."""

    settings: Mapping[str, Text | Value] = MappingProxyType({})
    """Initial values of globals: an expression, or a plain value."""
    code: Sequence[Text] = ()
    """Expressions or statements, run after the top level. With none, `main()` is called."""
    arguments: Mapping[str, Value] = MappingProxyType({})
    """Names that only `code` can see."""
    stdin: str | Callable[[], str] = ""
    """All of standard input, or a function that gives the next line, and "" at the end."""
    declarations_only: bool = False
    """Skip the top level's statements, so that `code` reads the globals' initial values."""
    literals: Mapping[Place, Value] = MappingProxyType({})
    """Plain values in place of the literals that are written there, in `code` or at a `given`'s top level."""


class Outcome(NamedTuple):
    output: str
    values: list[Value]
    """One for each piece of `Inputs.code` that finished: `NOTHING` if it has no value."""
    warnings: list[Diagnostic]
    error: Diagnostic | None
    steps: int
    variables: Mapping[str, Value] = MappingProxyType({})
    """The globals as the run left them."""
    has_plain_structures: bool = False
    """The inputs gave a list or a tree as a plain value, so `values` and `variables` give them so too."""

    def shown(self, value: Value) -> Value:
        """An object of this run, such as an argument, in the manner of `values`."""
        return plain(value) if self.has_plain_structures and holds_objects(value) else value

    def text_of(self, value: Value, name: str = "") -> str:
        """A result in full, after `name: `."""
        flawed = self.has_plain_structures and flawed_list(value)
        return f"{name}: " * bool(name) + flawed if flawed else unabridged(value, name)
