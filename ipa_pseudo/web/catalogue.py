"""What the page is told of its problems: what anyone may read at once, and the sources that only the engine needs."""

from collections.abc import Sequence

from ..authoring.markup import PrintedLine, labels_in, markdown_html, printed_lines
from ..problem import Problem, describe_inputs
from ..source import is_line_edit
from .requests import Json


def catalogue(problems: Sequence[Problem]) -> list[Json]:
    """Nothing here says which answer is right."""
    return [_entry(problem) for problem in problems]


def sources(problems: Sequence[Problem]) -> dict[str, dict[str, str]]:
    return {
        problem.name: {
            "listing": problem.listing.document.text,
            "problem_file": problem.spec.text,
            "explanation": markdown_html(problem.spec.explanation),
        }
        for problem in problems
    }


def _entry(problem: Problem) -> Json:
    spec = problem.spec
    printed = printed_lines(problem)
    choices = {
        label: {blank: answer.text.string for blank, answer in fills.items()} for label, fills in spec.choices.items()
    }
    return {
        "name": problem.name,
        "title": spec.title or problem.name,
        "source": spec.source,
        "topic": spec.topic,
        "level": spec.level,
        "statement": markdown_html(spec.statement, printed.labels),
        "given": _lines(printed.given) if labels_in(printed.given) or not spec.statement else [],
        "listing": _lines(printed.listing),
        "blanks": printed.labels,
        "has_line_edits": any(map(is_line_edit, spec.key)) and not spec.choices,
        "can_be_judged": bool(spec.key or spec.claims),
        "choices": [
            {"label": label, "text": spec.choice_text(label), "fills": choices.get(label)}
            for label in (*spec.choices, *spec.claims)
        ],
        "cases": [describe_inputs(case.inputs)[:200] for case in spec.cases],
    }


def _lines(lines: Sequence[PrintedLine]) -> list[Json]:
    return [line._asdict() | {"parts": [part._asdict() for part in line.parts]} for line in lines]
