"""Fill the templates. Everything is escaped but what `markdown_html` has made."""

from collections.abc import Collection, Sequence
from decimal import Decimal
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ...problem.figures import Figures
from ...problem.paper import PrintedLine, paper_of
from ...source.blanks import UNLABELLED
from ..markup import markdown_html
from ..quiz import Quiz
from .charts import Charts
from .choices import in_order, layout_of
from .keys import Solved, key_rows


def worksheet_page(quiz: Quiz, charts: Charts) -> str:
    versions = {label: [paper_of(problem) for problem in problems] for label, problems in quiz.versions}
    return _templates().get_template("worksheet.html").render(quiz=quiz, versions=versions, charts=charts)


def key_page(quiz: Quiz, solved: Sequence[Solved]) -> str:
    rows = list(key_rows(quiz, solved)) if quiz.shows_points else []
    return _templates().get_template("key.html").render(quiz=quiz, solved=solved, rows=rows)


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
    templates.filters["points"] = _points
    templates.globals["UNLABELLED"] = UNLABELLED
    return templates


def _markdown(text: str, labels: Collection[str], figures: Figures) -> Markup:
    return Markup(markdown_html(text, labels, figures))


def _points(points: Decimal) -> str:
    return f"{Decimal(points).normalize():f}"


def _paragraphs(lines: Sequence[PrintedLine]) -> list[list[PrintedLine]]:
    """The stretches between empty lines, where a page may break."""
    paragraphs: list[list[PrintedLine]] = [[]]
    for line in lines:
        if line.parts:
            paragraphs[-1].append(line)
        else:
            paragraphs.append([])
    return list(filter(None, paragraphs))
