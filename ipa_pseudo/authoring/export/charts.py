"""Flowcharts for a worksheet, in pieces that fit A4. They are drawn from the bare listing, which holds no answer."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from ...converting.flowchart import Flowchart, flowcharts
from ...converting.flowchart.paging import pages
from ...converting.flowchart.svg import to_svg
from ...diagnostics import Diagnostic, PseudoError
from ..quiz import Quiz

_WIDTH, _HEIGHT = 170, 235  # in millimetres: what the page's margins, a heading and a caption leave
_SCALE = 0.2  # millimetres to a unit, which sets the words in 8 points
_LEAST_SCALE = 0.17  # to spare a chart from being cut
_MARGINS = 32


class Piece(NamedTuple):
    caption: str
    svg: Markup
    millimetres: float
    """Its width."""


Charts = Mapping[tuple[str, int], Sequence[Piece]]
"""By a version's label and a problem's position in it."""


def printed_charts(quiz: Quiz) -> tuple[Charts, list[Diagnostic]]:
    charts, warnings = {}, {}
    for label, problems in quiz.versions:
        for at, problem in enumerate(problems):
            try:
                drawn = flowcharts(problem.program({}, is_partial=True))
                charts[label, at] = [piece for chart in drawn for piece in _pieces(chart)]
            except PseudoError as error:
                warnings[at] = Diagnostic("export.no-flowchart", name=problem.name, reason=error.diagnostics[0].cause)
    return charts, list(warnings.values())


def _pieces(chart: Flowchart) -> Iterator[Piece]:
    width, height = chart.block.left + chart.block.right + _MARGINS, chart.block.height + _MARGINS
    scale = min(_SCALE, _WIDTH / width)
    if _HEIGHT / height >= min(scale, _LEAST_SCALE):
        scale, blocks = min(scale, _HEIGHT / height), [chart.block]
    else:
        blocks = pages(chart.block, int(_HEIGHT / scale) - 2 * _MARGINS)
    for number, block in enumerate(blocks, 1):
        caption = chart.name + f"（{number}／{len(blocks)}）" * (len(blocks) > 1)
        yield Piece(caption, Markup(to_svg(block, f"{caption} の流れ図")), width * scale)
