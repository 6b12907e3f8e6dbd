"""Fill the templates. Everything is escaped but what `markdown_html` has made."""

from collections.abc import Collection, Sequence
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ...problem.figures import Figures
from ...problem.paper import Paper, PrintedLine
from ...source.blanks import UNLABELLED
from ..markup import markdown_html
from .choices import in_order, layout_of
from .solution import Solution


def worksheet_page(questions: Sequence[Paper], title: str) -> str:
    return _templates().get_template("worksheet.html").render(questions=questions, title=title)


def key_page(solutions: Sequence[Solution], title: str) -> str:
    return _templates().get_template("key.html").render(solutions=solutions, title=title)


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"markdown": _markdown, "paragraphs": _paragraphs, "layout": layout_of, "in_order": in_order}
    templates.globals["UNLABELLED"] = UNLABELLED
    return templates


def _markdown(text: str, labels: Collection[str], figures: Figures) -> Markup:
    return Markup(markdown_html(text, labels, figures))


def _paragraphs(lines: Sequence[PrintedLine]) -> list[list[PrintedLine]]:
    """The stretches between empty lines, where a page may break."""
    paragraphs: list[list[PrintedLine]] = [[]]
    for line in lines:
        if line.parts:
            paragraphs[-1].append(line)
        else:
            paragraphs.append([])
    return list(filter(None, paragraphs))
