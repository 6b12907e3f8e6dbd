"""A mock exam. These operations span problems, so they are given the sources of all."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ...diagnostics import PseudoError
from ...judge import Verdict
from ...problem import Problem
from ...study import exams
from ..replies import Object, Reply
from ..requests import Json, Request
from .judging import CheckReply, Lead, verdict

Sources = Mapping[str, Mapping[str, str]]


class ExamReply(Reply):
    items: list[Object]
    minutes: int
    notices: list[str]


class ResultReply(Reply):
    marks: list[Object]
    total: Object
    fields: list[Object]
    topics: list[Object]


class ReviewReply(Reply):
    verdict: CheckReply | None
    explanation: str
    traced: str


def compose(request: Request, sources: Sources) -> ExamReply:
    exam = exams.compose(list(_problems(sources, sources).values()), request.get("seed", 1), _list(request, "last"))
    items: list[Object] = [item._asdict() for item in exam.items]
    return ExamReply(items=items, minutes=exam.minutes, notices=exam.notices, errors=[])


def result(request: Request, sources: Sources) -> ResultReply:
    """`outdated` names the problems that the page knows to have changed since this engine was built."""
    items, outdated = [_item(each, "items") for each in _list(request, "items")], _list(request, "outdated")
    found = exams.mark(items, _problems(sources, (item.name for item in items if item.name not in outdated)))
    return ResultReply(
        marks=[each._asdict() for each in found.marks],
        total=found.total._asdict(),
        fields=[each._asdict() for each in found.fields],
        topics=[each._asdict() for each in found.topics],
        errors=[],
    )


def review(request: Request, sources: Sources) -> ReviewReply:
    item = _item(request.get("item", Json()), "item")
    found = exams.review(item, _problems(sources, [item.name]).get(item.name))
    return ReviewReply(
        verdict=found.verdict and verdict(found.verdict, _lead(found.verdict)),
        explanation=found.shuffle.relabelled(sources[item.name]["explanation"]),
        traced=found.traced,
        errors=[],
    )


def _lead(found: Verdict) -> Lead:
    return Lead(to="stepper" if found.counterexample else "answer", item=None, awaited=[])


def _problems(sources: Sources, names: Iterable[str]) -> dict[str, Problem]:
    found = ((name, sources[name]) for name in names if name in sources)
    return {name: Problem.from_texts(name, source["listing"], source["problem_file"]) for name, source in found}


def _list(request: Request, field: str) -> list[Any]:
    return request.get(field, list[Any]())


def _item(saved: object, field: str) -> exams.Item:
    try:
        return exams.read_item(saved)
    except ValueError:
        raise PseudoError.of("web.bad-request", field=field) from None


OPERATIONS: dict[str, Callable[[Request, Sources], Reply]] = {
    "exam": compose,
    "exam-result": result,
    "exam-review": review,
}
