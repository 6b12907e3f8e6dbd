"""A quiz's problems as the page keeps them, read from a request and written back to it."""

from base64 import b64encode
from collections.abc import Mapping
from decimal import Decimal
from typing import Any, NamedTuple, TypeVar

from ...authoring.composing.bundle import Files
from ...authoring.composing.form import Form, Offered, problem_of
from ...authoring.composing.ranges import Range
from ...authoring.composing.reopening import form_of
from ...diagnostics import PseudoError
from ...engine import Inputs
from ...problem import Problem
from ...problem.saving import is_file_name, problem_file
from ...study.typed_inputs import typed_inputs
from ..requests import Json, Request

Row = TypeVar("Row", Form, Range)

_MOST_POINTS = 1000


class Draft(NamedTuple):
    name: str
    form: Form | None
    """None for a problem that is used as its files have it."""
    listing: str
    problem_file: str
    figures: Mapping[str, bytes]
    points: Mapping[str, Decimal]

    @classmethod
    def read(cls, value: object) -> "Draft":
        fields = Request(value)
        name, figures = fields.get("name", ""), Request(fields.get("figures", Json()))
        names = fields.texts("figures")
        if not all(is_file_name(part) for each in (name, *names) for part in each.split("/")) or "/" in name:
            raise PseudoError.of("web.bad-request", field="name")
        return cls(
            name,
            _form(Request(fields.get("form", Json()))) if "form" in fields else None,
            fields.get("listing", ""),
            fields.get("problem_file", ""),
            {each: figures.file(each) for each in names},
            {item: _points(points) for item, points in fields.get("points", Json()).items()},
        )

    @classmethod
    def adopting(cls, files: Files) -> "Draft":
        form = form_of(Problem.from_texts(files.name, files.listing, files.problem_file), _read_call)
        listing, keys = ("", "") if form else (files.listing, files.problem_file)
        return cls(files.name, form, listing, keys, files.figures, {})

    def problem(self) -> Problem:
        if self.form:
            return problem_of(self.name, self.form, _read_call).with_figures(self.figures)
        return Problem.from_texts(self.name, self.listing, self.problem_file).with_figures(self.figures)

    def files(self) -> Files:
        problem = self.problem()
        return Files(self.name, problem.listing.document.text, problem_file(problem.spec), self.figures)

    def to_json(self) -> Json:
        return {
            **self._asdict(),
            "title": self.form.title if self.form else self.problem().title,
            "form": self.form and form_json(self.form),
            "figures": {name: base64_of(content) for name, content in self.figures.items()},
            "points": {item: float(points) for item, points in self.points.items()},
        }


def form_json(form: Form) -> Json:
    return {
        **form._asdict(),
        "ranges": [each._asdict() for each in form.ranges],
        "choices": [{"texts": dict(each.texts), "slip": each.slip} for each in form.choices],
        "alternatives": {label: list(texts) for label, texts in form.alternatives.items()},
    }


def base64_of(content: bytes) -> str:
    return b64encode(content).decode()


def _form(fields: Request) -> Form:
    choices = map(Request, fields.get("choices", list[Any]()))
    alternatives = Request(accepted := fields.get("alternatives", Json()))
    return _row(Form(), fields)._replace(
        ranges=[_row(Range(), Request(each)) for each in fields.get("ranges", list[Any]())],
        choices=[Offered(each.texts("texts"), each.get("slip", "")) for each in choices],
        alternatives={label: list(map(str, alternatives.get(label, list[Any]()))) for label in accepted},
    )


def _row(empty: Row, fields: Request) -> Row:
    """Its texts and flags."""
    defaults: Json = {name: value for name, value in empty._asdict().items() if isinstance(value, str | bool)}
    return empty._replace(**{name: fields.get(name, default) for name, default in defaults.items()})


def _points(value: object) -> Decimal:
    if not isinstance(value, int | float) or not 0 <= value <= _MOST_POINTS:
        raise PseudoError.of("web.bad-request", field="points")
    return Decimal(f"{value:.4f}".rstrip("0"))


def _read_call(problem: Problem, line: str) -> Inputs:
    return typed_inputs(problem, {}, line)
