"""What the page is told of its problems: what anyone may read at once, and the sources that only the engine needs."""

from collections.abc import Sequence

from ..authoring.markup import markdown_html
from ..problem import LineEdits, Problem, describe_inputs, texts_of
from ..problem.paper import PrintedLine, paper_of
from ..problem.saving import problem_file
from .requests import Json


def catalogue(problems: Sequence[Problem]) -> list[Json]:
    """Nothing here says which answer is right."""
    return [_entry(problem) for problem in problems]


def sources(problems: Sequence[Problem]) -> dict[str, dict[str, str]]:
    return {
        problem.name: {
            "listing": problem.listing.document.text,
            "problem_file": problem_file(problem.spec),
            "explanation": markdown_html(problem.spec.explanation),
        }
        for problem in problems
    }


def _entry(problem: Problem) -> Json:
    spec, paper = problem.spec, paper_of(problem)
    return {
        "name": problem.name,
        "title": paper.title,
        "source": paper.source,
        "topic": spec.topic,
        "level": spec.level,
        "statement": markdown_html(paper.statement, paper.labels),
        "given": _lines(paper.given),
        "listing": _lines(paper.listing),
        "blanks": paper.labels,
        "has_line_edits": isinstance(problem.question, LineEdits),
        "can_be_judged": problem.question.can_be_judged,
        "has_key": bool(problem.spec.key),
        "choices": [
            {"label": label, "text": choice.text, "fills": texts_of(choice.fills) or None}
            for label, choice in paper.choices.items()
        ],
        "cases": [describe_inputs(case.inputs)[:200] for case in spec.cases],
    }


def _lines(lines: Sequence[PrintedLine]) -> list[Json]:
    return [line._asdict() | {"parts": [part._asdict() for part in line.parts]} for line in lines]
