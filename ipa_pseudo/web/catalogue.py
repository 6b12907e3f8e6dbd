"""What the page is told of its problems: what anyone may read at once, and the sources that only the engine needs."""

from collections.abc import Sequence
from hashlib import sha256

from ..authoring.markup import markdown_html
from ..problem import Problem
from ..problem.saving import problem_file
from ..problem.version import key_version
from .entry import entry
from .requests import Json


def catalogue(problems: Sequence[Problem]) -> list[Json]:
    """Nothing here says which answer is right."""
    return [
        entry(problem, lambda paper: markdown_html(paper.statement, paper.labels, paper.figures))
        | {"key_version": key_version(problem)}
        for problem in problems
    ]


def short_digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:12]


def sources(problems: Sequence[Problem]) -> dict[str, dict[str, str]]:
    return {
        problem.name: {
            "listing": problem.listing.document.text,
            "problem_file": problem_file(problem.spec),
            "explanation": markdown_html(problem.spec.explanation, figures=problem.figures),
        }
        for problem in problems
    }
