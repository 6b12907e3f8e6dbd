"""A listing with its problem file and its fill-in file, and the program that they make together."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..diagnostics import Diagnostic, PseudoError
from ..engine import Inputs, Program
from ..source import (
    Answer,
    Fills,
    Text,
    hide,
    is_line_edit,
    parse_fills,
    read_listing,
    substitute,
    unused_phrases,
)
from .generation import generate
from .spec import Spec, read_spec


class Filling(NamedTuple):
    """The answers for a run, and the labels of those among them that are the key's."""

    fills: Fills
    borrowed: list[str]


class Problem(NamedTuple):
    name: str
    listing: Text
    spec: Spec
    has_problem_file: bool = False
    fill_file: Text | None = None
    """Parsed only on request, so that a broken one does not stop a command that has no use for it."""
    folder: Path | None = None
    """Where the reference solver is looked for. None for a problem that is in no folder."""

    @classmethod
    def from_texts(cls, name: str, listing: str, problem_file: str | None = None, fill_file: str = "") -> Problem:
        """A problem that is in no folder. Messages call its texts `NAME`, `NAME.toml` and `NAME.fill`."""
        spec = read_spec(f"{name}.toml", problem_file or "")
        fills = Text.typed(f"{name}.fill", fill_file)
        return cls(name, read_listing(name, listing), spec, problem_file is not None, fills)

    def saved_fills(self) -> dict[str, Answer]:
        return parse_fills(self.fill_file) if self.fill_file else {}

    def completed(self, fills: Fills, *, reveal: bool = False) -> Filling:
        """`fills`, with the key in each blank left empty. Line edits are one set: the candidate's or the key's."""
        has_edits = any(map(is_line_edit, fills))
        borrowed = {
            label: answer
            for label, answer in self.spec.key.items()
            if label not in fills and not (has_edits and is_line_edit(label))
        }
        return Filling({**fills, **(borrowed if reveal else hide(borrowed))}, list(borrowed))

    def guard_key(self, fills: Fills) -> None:
        """Refuse to show a run line by line if masking cannot hide the key: its line edits, or a table's values."""
        exposed = (label for label in fills if is_line_edit(label) or label in self.spec.by_value)
        if any(fills[label].is_hidden for label in exposed):
            raise PseudoError.of("problem.would-expose-key")

    def filled(self, fills: Fills) -> tuple[Text, list[Text]]:
        """The listing and each `given`, with the answers and phrases put in."""
        return substitute(self.listing, self.spec.given, fills, self.spec.phrases)

    def program(self, fills: Fills) -> Program:
        listing, given = self.filled(fills)
        return Program(listing, given, index_base=self.spec.index_base, division=self.spec.division)

    def warnings(self) -> list[Diagnostic]:
        """What is suspect in the problem file, but does not stop a run."""
        answers = [answer.text for fills in (self.spec.key, *self.spec.choices.values()) for answer in fills.values()]
        return [
            Diagnostic("problem.unused-phrase", phrase.code.span().place, words=phrase.words)
            for phrase in unused_phrases([self.listing, *answers], self.spec.phrases)
        ]


def generated_inputs(problem: Problem, key: Program) -> Iterator[Inputs]:
    """Smallest first, and the same every time. None if the problem does not describe its inputs."""
    return generate(problem.spec.inputs, key) if problem.spec.inputs else iter(())
