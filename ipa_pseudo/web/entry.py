"""A problem as the page shows it. Nothing here says which answer is right."""

from collections.abc import Callable
from html import escape

from ..problem import VALUE, LineEdits, Problem, describe_inputs, texts_of
from ..problem.paper import Paper, paper_of
from .colours import coloured_lines
from .requests import Json


def plain_html(text: str) -> str:
    """Pasted prose is not Markdown: `a*b*c` and a table's spacing must stay as they are."""
    return f'<p class="pasted">{escape(text)}</p>' if text else ""


def entry(problem: Problem, to_html: Callable[[Paper], str]) -> Json:
    spec, paper = problem.spec, paper_of(problem)
    return {
        "name": problem.name,
        "title": paper.title,
        "source": paper.source,
        "topic": spec.topic,
        "field": spec.field,
        "level": spec.level,
        "shows_answers_of": spec.shows_answers_of,
        "statement": to_html(paper),
        "given": coloured_lines(problem, paper.given),
        "listing": coloured_lines(problem, paper.listing),
        "blanks": paper.labels,
        "has_line_edits": isinstance(problem.question, LineEdits),
        "asks_value": None if paper.unit is None else {"label": VALUE, "unit": paper.unit},
        "can_be_judged": problem.question.can_be_judged,
        "has_key": bool(spec.key),
        "choices": [
            {"label": label, "text": choice.text, "fills": texts_of(choice.fills) or None}
            for label, choice in paper.choices.items()
        ],
        "cases": [describe_inputs(case.inputs)[:200] for case in spec.cases],
    }
