"""A quiz as an Apps Script that builds a Google Form. The script is fixed; the quiz goes into it as JSON."""

import json
import math
from collections.abc import Iterator, Sequence
from importlib.resources import files

from ...diagnostics import Diagnostic
from ...problem.paper import PrintedLine
from ..quiz import Quiz
from ..tags import field_name
from .forms_text import Picture, indented, plain_pieces
from .online import Posed, choice_lines, line_text, pose, with_numbers

Item = dict[str, object]

_PICTURE_TYPES = ("image/png", "image/jpeg", "image/gif")
_FIGURE_SPACE = "\u2007"


def forms_script(quiz: Quiz) -> tuple[str, list[Diagnostic]]:
    versions, warnings = pose(quiz)
    data = {
        "title": quiz.title or "小テスト",
        "versions": [
            {"label": version.label, "items": [item for posed in questions for item in _items(posed)]}
            for version, questions in zip(quiz.versions, versions, strict=True)
        ],
    }
    warnings += [
        Diagnostic("service.figure-left-out", number=posed.number, name=piece.description)
        for posed in versions[0]
        for piece in plain_pieces(posed.html_of(posed.paper.statement))
        if isinstance(piece, Picture) and piece.type not in _PICTURE_TYPES
    ]
    if any(points != int(points) for points in quiz.points.values()):
        warnings.append(Diagnostic("service.whole-points"))
    script = files(__package__).joinpath("templates/form.gs").read_text(encoding="utf-8")
    return f"{script}\nconst QUIZ = {json.dumps(data, ensure_ascii=False, indent=2)};\n", warnings


def _items(posed: Posed) -> Iterator[Item]:
    paper = posed.paper
    yield from _statement(posed)
    for caption, lines in posed.listings():
        yield {"kind": "text", "title": caption, "text": _listing(lines)}
    for item, points in posed.points.items():
        asked: Item = {"title": f"問{posed.number} {field_name(item)} {posed.tag}", "points": math.ceil(points)}
        choices = [
            {"text": f"{label}　{'　'.join(map(_on_one_line, choice_lines(choice)))}", "isRight": label in posed.right}
            for label, choice in paper.choices.items()
        ]
        how = posed.how_to_answer(item)
        yield asked | ({"kind": "choice", "choices": choices} if choices else {"kind": "written", "text": how})


def _statement(posed: Posed) -> Iterator[Item]:
    source = posed.paper.source
    first, *rest = plain_pieces(posed.html_of(posed.paper.statement))
    yield {"kind": "text", "title": posed.heading, "text": f"出典: {source}\n{first}" if source else first}
    for piece in filter(None, rest):
        if isinstance(piece, str):
            yield {"kind": "text", "title": "", "text": piece}
        elif piece.type in _PICTURE_TYPES:
            yield {"kind": "image", "title": piece.description, "type": piece.type, "base64": piece.base64}
        else:
            yield {"kind": "text", "title": "", "text": f"（図: {piece.description}）"}


def _listing(lines: Sequence[PrintedLine]) -> str:
    """Digits are of one width even in a proportional font, and so is the figure space that stands in for one."""
    return "\n".join(
        f"{number}│{indented(line.indent, line_text(line.parts))}"
        for number, line in with_numbers(lines, _FIGURE_SPACE)
    )


def _on_one_line(text: str) -> str:
    return "; ".join(line.strip() for line in text.split("\n"))
