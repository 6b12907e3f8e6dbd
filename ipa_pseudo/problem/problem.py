"""A listing with its problem file and its fill-in file, and the program that they make together."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple
from unicodedata import normalize

from ..diagnostics import Diagnostic, PseudoError
from ..engine import Program
from ..source import (
    Answer,
    Fills,
    Text,
    find_blanks,
    fold,
    hide,
    is_line_edit,
    parse_fills,
    read_listing,
    substitute,
    unused_phrases,
)
from ..source.blanks import FIRST_LABELS, UNLABELLED
from .figures import Figure, Figures, path_of, read_figures
from .generation import Sample, generate
from .question import Choice, Question, Written, item_of
from .spec import Spec, read_spec

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel holds the problems inside the package. A checkout has them beside it.
SHIPPED = _PACKAGE / "programs" if (_PACKAGE / "programs").is_dir() else _PACKAGE.parent / "programs"
_TO_KATAKANA = {code: code + ord("ア") - ord("あ") for code in range(ord("ぁ"), ord("ゖ") + 1)}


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
    figures: Figures = MappingProxyType({})

    @classmethod
    def from_texts(cls, name: str, listing: str, problem_file: str | None = None, fill_file: str = "") -> Problem:
        """A problem that is in no folder. Messages call its texts `NAME`, `NAME.toml` and `NAME.fill`."""
        spec = read_spec(f"{name}.toml", problem_file or "")
        fills = Text.typed(f"{name}.fill", fill_file)
        return cls(name, read_listing(name, listing), spec, problem_file is not None, fills, figures={})

    @property
    def question(self) -> Question:
        return self.spec.question

    @property
    def is_shipped(self) -> bool:
        return self.folder is not None and self.folder.resolve() == SHIPPED

    @property
    def title(self) -> str:
        return self.spec.title or self.name

    @property
    def answered_labels(self) -> set[str]:
        """Those that the key or a choice answers. Only such a box is a blank inside a string."""
        return {*self.spec.key, *(label for choice in self.question.choices.values() for label in choice.fills)}

    @property
    def blank_labels(self) -> list[str]:
        """In the order in which they first appear, `given` first."""
        named, texts = self.answered_labels, (*self.spec.given, self.listing)
        return list(dict.fromkeys(blank.label for text in texts for blank in find_blanks(text, named)))

    @property
    def items(self) -> list[str]:
        """What a written answer is marked on, in the order of the listing."""
        key = self.spec.key
        return list(dict.fromkeys(map(item_of, [*filter(key.__contains__, self.blank_labels), *key])))

    def choice_labels(self) -> list[str]:
        """Raises if there are no choices."""
        if not self.question.choices:
            code = "written.needs-value" if isinstance(self.question, Written) else "judge.no-choices"
            raise PseudoError.of(code, name=self.name)
        return list(self.question.choices)

    def choice_label(self, typed: str) -> str:
        """Raises unless `typed` is the label of one: in any width or case, in hiragana, or without its circle."""
        labels, label = self.choice_labels(), fold(typed).strip()
        alike = [label] if label in labels else [each for each in labels if _plain(each) == _plain(label)]
        if len(alike) != 1:
            raise PseudoError.of("judge.unknown-choice", label=label, labels="、".join(labels))
        return alike[0]

    def choice(self, typed: str) -> Choice:
        return self.question.choices[self.choice_label(typed)]

    def with_answer(self, label: str | None) -> Problem:
        return self._replace(spec=self.spec._replace(question=self.question.with_answer(label)))

    def with_figures(self, files: Path | Mapping[str, bytes]) -> Problem:
        """With those that its prose names, from its folder or from files by name."""
        return self._replace(figures=read_figures(self.name, (self.spec.statement, self.spec.explanation), files))

    @property
    def figure_files(self) -> dict[str, bytes]:
        """By their paths from the problem's folder."""
        return {path_of(name): each.content for name, each in self.figures.items() if isinstance(each, Figure)}

    @property
    def figure_faults(self) -> list[Diagnostic]:
        return [each for each in self.figures.values() if isinstance(each, Diagnostic)]

    def saved_fills(self) -> dict[str, Answer]:
        return parse_fills(self.fill_file) if self.fill_file else {}

    def as_keyed(self, fills: Fills) -> Fills:
        """A sole box without a label goes by any first label, so its answer takes the one that the key uses."""
        aliases = {UNLABELLED, *FIRST_LABELS}
        own, keyed = fills.keys() & aliases, self.spec.key.keys() & aliases
        if (
            len(own) == len(keyed) == 1
            and own != keyed
            and {each.label for each in find_blanks(self.listing)} == {UNLABELLED}
        ):
            (old,), (new,) = own, keyed
            return {label: each for label, each in fills.items() if label != old} | {
                new: fills[old]._replace(label=new)
            }
        return fills

    def completed(self, fills: Fills, *, reveal: bool = False) -> Filling:
        """`fills`, with the key in each blank left empty. Line edits are one set: the candidate's or the key's."""
        fills = self.as_keyed(fills)
        answered = set(map(item_of, fills))
        borrowed = {label: answer for label, answer in self.spec.key.items() if item_of(label) not in answered}
        return Filling({**fills, **(borrowed if reveal else hide(borrowed))}, list(borrowed))

    def unmaskable(self, fills: Fills) -> list[str]:
        """The items borrowed from the key that a run shown line by line gives away: line edits, or a table's values."""
        exposed = (label for label in fills if is_line_edit(label) or label in self.spec.by_value)
        return list(dict.fromkeys(item_of(label) for label in exposed if fills[label].is_hidden))

    def guard_key(self, fills: Fills) -> None:
        if self.unmaskable(fills):
            raise PseudoError.of("problem.would-expose-key")

    def filled(self, fills: Fills, *, is_partial: bool = False) -> tuple[Text, list[Text]]:
        """The listing and each `given`, with the answers and phrases put in."""
        return substitute(self.listing, self.spec.given, fills, self.spec.phrases, is_partial=is_partial)

    def program(self, fills: Fills, *, is_partial: bool = False) -> Program:
        """A partial program keeps the blanks that `fills` leave, and the lines that cannot be read."""
        spec, (listing, given) = self.spec, self.filled(fills, is_partial=is_partial)
        return Program(listing, given, index_base=spec.index_base, division=spec.division, is_partial=is_partial)

    def warnings(self) -> list[Diagnostic]:
        """What is suspect in the problem file, but does not stop a run."""
        every = (self.spec.key, *(choice.fills for choice in self.question.choices.values()))
        answers = [answer.text for fills in every for answer in fills.values()]
        return [
            Diagnostic("problem.unused-phrase", phrase.code.span().place, words=phrase.words)
            for phrase in unused_phrases([self.listing, *answers], self.spec.phrases)
        ]


def _plain(label: str) -> str:
    return normalize("NFKC", label).upper().translate(_TO_KATAKANA)


def generated_inputs(problem: Problem, key: Program, numbers: Sequence[int | float] = ()) -> Sample:
    """Smallest first, and the same every time. None if the problem does not describe its inputs."""
    return generate(problem.spec.inputs, key, numbers) if problem.spec.inputs else Sample()
