"""A slip for each student, to print and cut apart. A slip holds nothing of anybody else's."""

import re
from collections import Counter

from .headings import plain
from .marking import FOR_REVIEW, Marks, Paper
from .points import as_number
from .results import personal

_GENERATOR = "ipa-run grade"


def slips_page(marks: Marks) -> str:
    """In the order of class and number, as they are handed back."""
    from jinja2 import Environment, PackageLoader, StrictUndefined

    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["number"] = as_number
    slips = sorted(_addressed(marks), key=lambda slip: _in_number_order(slip[0]))
    return templates.get_template("slips.html").render(
        marks=marks, slips=slips, title=marks.quiz_title or "採点結果", held=FOR_REVIEW, generator=_GENERATOR
    )


def is_slips_page(data: bytes) -> bool:
    return f'<meta name="generator" content="{_GENERATOR}">'.encode() in data


def _addressed(marks: Marks) -> list[tuple[str, Paper]]:
    """Where two students would have the same heading, it goes on to everything else that their rows say of them."""
    rows, others = {row.number: row for row in marks.layout.rows}, marks.layout.identity.others
    details = personal(marks)
    seating = [column for column in (*details["group"], *details["seat"]) if column in others]

    def heading(paper: Paper, columns: list[int]) -> str:
        parts = [*(rows[paper.row].at(column).shown for column in columns), paper.group, paper.id, paper.name]
        return "　".join(filter(None, parts)) or f"{paper.row}行目の答案"

    uses = Counter(heading(paper, seating) for paper in marks.counted)
    return [
        (heading(each, seating if uses[heading(each, seating)] == 1 else [*others]), each) for each in marks.counted
    ]


def _in_number_order(text: str) -> str:
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(20), plain(text))
