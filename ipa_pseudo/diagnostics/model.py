"""Where something was typed, and what is wrong with it."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from .wording import wording


class Document:
    """Text as a person typed it: a file, or one argument of the command line."""

    def __init__(self, name: str, text: str, *, is_listing: bool = False) -> None:
        self.name = name
        self.text = text
        self.is_listing = is_listing
        self.printed_numbers: Mapping[int, int] = {}  # by row, where the listing carries line numbers
        self.margins: Mapping[int, int] = {}  # by row, the length of that line number

    @cached_property
    def rows(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def row_starts(self) -> list[int]:
        return [0, *accumulate(len(row) + 1 for row in self.rows[:-1])]

    def row_at(self, offset: int) -> int:
        """The physical line, counted from 0."""
        return bisect_right(self.row_starts, offset) - 1

    def line_number(self, row: int) -> int:
        """The number that a reader sees: the printed one, if there is one."""
        return self.printed_numbers.get(row, row + 1)

    def place(self, start: int = 0, end: int | None = None) -> Place:
        return Place(self, start, len(self.text) if end is None else end)


class Place(NamedTuple):
    """A stretch of a document. Inside an answer, `host` is the blank that the answer fills."""

    document: Document
    start: int
    end: int
    blank: str | None = None
    host: Place | None = None

    @property
    def row(self) -> int:
        return self.document.row_at(self.start)

    @property
    def line(self) -> int:
        return self.document.line_number(self.row)

    @property
    def column(self) -> int:
        return self.start - self.document.row_starts[self.row] + 1

    @property
    def text(self) -> str:
        return self.document.text[self.start : self.end]


class Call(NamedTuple):
    """A link of the call chain: `function` was called at `place`, `times` in a row."""

    function: str
    place: Place | None
    times: int = 1


class Diagnostic:
    """One error or warning. `code` is `subject.name`, an entry of `messages/subject.toml`."""

    def __init__(self, code: str, place: Place | None = None, /, **facts: object) -> None:
        self.code = code
        self.place = place
        self.facts = facts
        self.calls: tuple[Call, ...] = ()  # innermost first
        self.suggestion: str | None = None  # the whole answer, repaired so that it can be read
        # An answer in a problem file is the author's, who can act on advice about that file.
        self.is_for_candidate = bool(place and place.host and place.blank and not place.document.name.endswith(".toml"))

    def __repr__(self) -> str:
        return f"Diagnostic({self.code!r}, line={self.place and self.place.line}, facts={self.facts!r})"

    @property
    def kind(self) -> str:
        """One of the documented error kinds, or `warning`."""
        return wording(self.code)["kind"]

    @property
    def title(self) -> str:
        return self._sentence("title")

    @property
    def cause(self) -> str:
        return self._sentence("cause")

    @property
    def hint(self) -> str:
        has_own = self.is_for_candidate and "answer_hint" in wording(self.code)
        return self._sentence("answer_hint" if has_own else "hint")

    @property
    def message(self) -> str:
        return f"{self.title}。{self.cause}{self.hint}"

    def to_json(self) -> dict[str, object]:
        place = self.place
        return {
            "kind": self.kind,
            "message": self.message,
            "file": place and place.document.name,
            "line": place and place.line,
            "column": place and place.column,
            "blank": place and place.blank,
            "suggestion": self.suggestion,
        }

    def _sentence(self, part: str) -> str:
        return wording(self.code)[part].format_map(self.facts)


class PseudoError(Exception):
    """One or more independent mistakes, any of which stops the work."""

    def __init__(self, first: Diagnostic, *others: Diagnostic) -> None:
        super().__init__(first, *others)
        self.diagnostics = (first, *others)

    def __str__(self) -> str:
        return "\n".join(diagnostic.message for diagnostic in self.diagnostics)

    @classmethod
    def of(cls, code: str, place: Place | None = None, /, **facts: object) -> PseudoError:
        return cls(Diagnostic(code, place, **facts))

    @classmethod
    def raise_any(cls, diagnostics: Iterable[Diagnostic]) -> None:
        if found := list(diagnostics):
            raise cls(*found)
