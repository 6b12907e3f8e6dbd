"""A quiz as it was handed out, and the file that records it, so that marking never has to make the versions again."""

import json
from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from string import ascii_uppercase
from typing import Any, NamedTuple

from ..diagnostics import PseudoError
from ..problem import Problem
from ..problem.saving import problem_file
from ..problem.version import key_version
from .allotting import Item, allot, items_on_paper
from .versions import WAYS, Way, vary

RECORD_SUFFIX = ".quiz.json"
MOST_VERSIONS = len(ascii_uppercase)
_KIND, _FORMAT = "ipa-run quiz", 1


class Version(NamedTuple):
    label: str
    """A, B, …; empty for a sole version."""
    problems: Sequence[Problem]
    """In the order 問1, 問2, … Each has the name of the problem that it was made from."""


class Quiz(NamedTuple):
    title: str
    versions: Sequence[Version]
    points: Mapping[Item, Decimal]
    """The same in every version. A choice or a value is the one item `allotting.WHOLE`."""
    shows_points: bool
    sources: Sequence[str]
    """The `key_version` of each problem that it was made from."""
    ways: Sequence[Way] = ()
    """How each problem differs between the versions, if there are several."""

    @property
    def problems(self) -> Sequence[Problem]:
        return self.versions[0].problems

    @property
    def labels(self) -> list[str]:
        """Empty for a sole version."""
        return [version.label for version in self.versions if version.label]

    def points_of(self, position: int) -> dict[str, Decimal]:
        return {label: points for (at, label), points in self.points.items() if at == position}

    def to_bytes(self) -> bytes:
        questions = [
            {
                "name": problem.name,
                "source": self.sources[at],
                "way": self.ways[at] if self.ways else None,
                "points": {label: str(points) for label, points in self.points_of(at).items()},
                "versions": [_texts(version.problems[at]) for version in self.versions],
                "figures": {name: b64encode(content).decode() for name, content in problem.figure_files.items()},
            }
            for at, problem in enumerate(self.problems)
        ]
        record = {
            "kind": _KIND,
            "format": _FORMAT,
            "title": self.title,
            "labels": [version.label for version in self.versions],
            "shows_points": self.shows_points,
            "questions": questions,
        }
        return (json.dumps(record, ensure_ascii=False, indent=1) + "\n").encode(errors="replace")

    @classmethod
    def from_bytes(cls, data: bytes, name: str = "記録") -> "Quiz":
        """`name` is the file's, for messages."""
        try:
            record = json.loads(data)
            if record["kind"] == _KIND and record["format"] > _FORMAT:
                raise PseudoError.of("quiz.newer-record", name=name)
            return _read(record)
        except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError):
            raise PseudoError.of("quiz.bad-record", name=name) from None


def make_quiz(
    problems: Sequence[Problem],
    title: str = "",
    points: Sequence[str] = (),
    versions: int = 1,
    seed: int = 1,
    progress: Callable[[Problem], None] = lambda problem: None,
    *,
    shuffle_only: bool = False,
) -> Quiz:
    """`points` are settings as `--points` takes them: `5`, `問2=3`, `knight:ウ=2`."""
    if not 1 <= versions <= MOST_VERSIONS:
        wanted = f"1 から {MOST_VERSIONS} までの整数"
        raise PseudoError.of("cli.bad-value", option="--versions", text=str(versions), wanted=wanted)
    items = [(at, label) for at, problem in enumerate(problems) for label in items_on_paper(problem)]
    sources = [key_version(problem) for problem in problems]
    quiz = Quiz(title, [Version("", problems)], allot(points, problems, items), bool(points), sources)
    if versions == 1:
        return quiz
    varied = []
    for problem in problems:
        progress(problem)
        varied.append(vary(problem, versions, seed, shuffle_only=shuffle_only))
    made = [Version(ascii_uppercase[at], [each.problems[at] for each in varied]) for at in range(versions)]
    return quiz._replace(versions=made, shows_points=True, ways=[each.way for each in varied])


def _texts(problem: Problem) -> dict[str, str]:
    return {"listing": problem.listing.document.text, "problem_file": problem_file(problem.spec)}


def _versions_of(question: Any) -> list[Problem]:
    """A record may be kept without its figures, and they are not missed then."""
    name, versions = str(question["name"]), question["versions"]
    problems = [Problem.from_texts(name, texts["listing"], texts["problem_file"]) for texts in versions]
    figures = {file: b64decode(text) for file, text in question.get("figures", {}).items()}
    return [problem.with_figures(figures) if figures else problem for problem in problems]


def _read(record: Any) -> Quiz:
    """Raises one of Python's own errors for whatever `to_bytes` would not have written."""
    questions, labels = record["questions"], [str(label) for label in record["labels"]]
    rows = [_versions_of(each) for each in questions]
    versions = [Version(*pair) for pair in zip(labels, zip(*rows, strict=True), strict=True)]
    points = {(at, label): Decimal(text) for at, each in enumerate(questions) for label, text in each["points"].items()}
    ways = [each["way"] for each in questions] if len(labels) > 1 else []
    is_sound = versions and labels in ([""], list(ascii_uppercase[: len(labels)])) and set(ways) <= WAYS.keys()
    if record["kind"] != _KIND or not is_sound or not all(0 <= each < 10**6 for each in points.values()):
        raise ValueError(record["kind"])
    sources = [str(each["source"]) for each in questions]
    return Quiz(str(record["title"]), versions, points, bool(record["shows_points"]), sources, ways)
