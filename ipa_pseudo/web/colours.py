"""Colours as the page takes them: `[start, end, colour]`, in code points of one row or of one part of a line."""

from collections.abc import Sequence
from itertools import groupby

from ..problem import Problem
from ..problem.paper import PrintedLine
from ..source import Span, Text, find_blanks
from ..syntax import vocabulary_of
from ..syntax.colours import Colour, colours_in
from .requests import Json

Stretch = tuple[int, int, Colour]


def coloured_rows(problem: Problem) -> list[list[Stretch]]:
    """For each row of the listing as it was typed."""
    listing, document = problem.listing, problem.listing.document
    painted: list[Colour | None] = [None] * len(document.text)
    blanks = [blank.span for blank in find_blanks(listing)]
    for span, colour in colours_in(listing, vocabulary_of([*problem.spec.given, listing]), blanks):
        _, start, end, *_ = span.home
        painted[start:end] = [colour] * (end - start)
    rows = zip(document.row_starts, document.rows, strict=True)
    return [_stretches(painted[start : start + len(row)]) for start, row in rows]


def coloured_lines(problem: Problem, lines: Sequence[PrintedLine]) -> list[Json]:
    """The lines of its paper, each part with its `colours`."""
    code = ""
    places: list[slice] = []
    blanks: list[slice] = []
    for line in lines:
        for kind, words in line.parts:
            places.append(slice(len(code), len(code) + len(words)))
            blanks += places[-1:] * (kind == "blank")
            code += words if kind == "text" else " " * len(words)
        code += "\n"
    text = Text.typed(problem.name, code)
    painted: list[Colour | None] = [None] * len(code)
    vocabulary = vocabulary_of([*problem.spec.given, problem.listing])
    for (_, start, end), colour in colours_in(text, vocabulary, [Span(text, at.start, at.stop) for at in blanks]):
        painted[start:end] = [colour] * (end - start)
    colours = (_stretches(painted[place]) for place in places)
    return [
        line._asdict() | {"parts": [part._asdict() | {"colours": next(colours)} for part in line.parts]}
        for line in lines
    ]


def _stretches(painted: Sequence[Colour | None]) -> list[Stretch]:
    stretches, end = [], 0
    for colour, run in groupby(painted):
        start, end = end, end + len(list(run))
        if colour:
            stretches.append((start, end, colour))
    return stretches
