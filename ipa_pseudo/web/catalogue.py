"""What the page is told of its problems: what anyone may read at once, and the sources that only the engine needs."""

from collections.abc import Sequence
from hashlib import sha256

from ..authoring.markup import markdown_html
from ..problem import Problem
from ..problem.saving import problem_file, spec_data
from ..problem.writing import toml_file
from .entry import entry
from .requests import Json

_DECIDES_NOTHING = {
    "title",
    "source",
    "topic",
    "field",
    "level",
    "shows_answers_of",
    "statement",
    "explanation",
    "drawing",
    "reference",
}


def catalogue(problems: Sequence[Problem]) -> list[Json]:
    """Nothing here says which answer is right."""
    return [
        entry(problem, lambda paper: markdown_html(paper.statement, paper.labels))
        | {"key_version": _key_version(problem)}
        for problem in problems
    ]


def _key_version(problem: Problem) -> str:
    """Changes with whatever a verdict depends on, and not with the prose."""
    deciding = {key: value for key, value in spec_data(problem.spec).items() if key not in _DECIDES_NOTHING}
    if choices := deciding.get("choices"):
        deciding["choices"] = {label: {**choice, "slip": None} for label, choice in choices.items()}
    return short_digest(f"{problem.listing.document.text}\0{toml_file(deciding)}".encode(errors="replace"))


def short_digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:12]


def sources(problems: Sequence[Problem]) -> dict[str, dict[str, str]]:
    return {
        problem.name: {
            "listing": problem.listing.document.text,
            "problem_file": problem_file(problem.spec),
            "explanation": markdown_html(problem.spec.explanation),
        }
        for problem in problems
    }
