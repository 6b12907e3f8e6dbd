"""One question about a run, again and again on other inputs: in its author's words where they still hold."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from ..diagnostics import PseudoError
from ..problem import Case, Claims, Problem, Written
from ..problem.asking import COUNTS
from ..problem.saving import revised, spec_data
from ..source import fold
from .maker import questions_asking
from .topics import Ask, Topic

_SPARE = 3  # questions made for each one needed, since several may have one answer
_CALL = re.compile(r"(\w+) *\((.*)\)", re.DOTALL)
_DATUM = re.compile(r'[0-9]+(?:\.[0-9]+)?|(?<=")[^",]+(?=")|true|false')
_INDEX_BASE = re.compile(r"番号は *[01] *から")
_MARKUP = re.compile(r"[`*_|\\<\[&]")
_POINTS_ELSEWHERE = re.compile("行目|選択肢|解答群の[^中]|[図表] *[0-9]")


class Retold(NamedTuple):
    problems: list[Problem]
    is_reworded: bool


def retold(problem: Problem, count: int, seed: int) -> Retold | None:
    """`count` questions that ask as `problem` does. None unless it asks what one run gives, and has so many inputs."""
    try:
        asked = _asked(problem)
        if asked is None:
            return None
        aspect, case = asked
        ask: Ask = "count" if aspect in COUNTS else "value" if aspect == "value" else "state" if case.at else "output"

        def fresh(is_wanted: Callable[[Topic], bool]) -> Iterator[Problem]:
            made = questions_asking(problem, seed, ask, is_wanted, has_choices=isinstance(problem.question, Claims))
            return islice(made, _SPARE * count)

        if call := _replaceable_call(problem, case):
            same = fresh(lambda topic: _is_same(topic, aspect, case))
            if found := _distinct(filter(None, (_in_own_words(problem, call, each) for each in same)), count):
                return Retold(found, is_reworded=False)
        found = _distinct(fresh(lambda topic: True), count)
    except PseudoError:  # `export` and `verify` say why it does not run
        return None
    titled = [revised(each, title=problem.title)._replace(name=problem.name) for each in found]
    return Retold(titled, is_reworded=True) if found else None


def _asked(problem: Problem) -> tuple[str, Case] | None:
    """The one result that is asked for, by its key in a case, and the run. A figure may show the input."""
    question = problem.question
    if "![" in problem.spec.statement + problem.spec.explanation or problem.blank_labels:
        return None
    if isinstance(question, Written):
        return question.asking.result(problem.program(problem.spec.key)).ask, question.asking.run
    if not isinstance(question, Claims) or not question.answer or question.stated.expects_anything:
        return None
    if any(claim.is_input for claim in question.choices.values()):
        return None
    claimed = spec_data(problem.spec)["choices"][question.answer].keys() - {"text", "slip", "at", "loose"}
    if len(claimed) != 1 or "error" in claimed:
        return None
    return claimed.pop(), question.case_of(question.answer)


def _is_same(topic: Topic, aspect: str, case: Case) -> bool:
    lines = {*case.executed, *case.times_true, *([case.at.line] if case.at else [])}
    is_same_line = not lines or (topic.is_count and topic.point is not None and lines == {topic.point.marker})
    return topic.aspect == aspect and is_same_line


def _replaceable_call(problem: Problem, case: Case) -> str | None:
    """The call, if the statement says nothing else of its data, and `[inputs]` keeps new data to what it allows."""
    inputs, statement = case.inputs, problem.spec.statement
    if not problem.spec.inputs or len(inputs.code) != 1 or inputs.settings or inputs.stdin:
        return None
    call = inputs.code[0].string.strip()
    parts = _CALL.fullmatch(fold(call))
    rest = _INDEX_BASE.sub("", fold(statement.replace(call, "")))
    if not parts or statement.count(call) != 1 or _POINTS_ELSEWHERE.search(rest):
        return None
    is_told = (re.search(rf"(?<![0-9]){re.escape(each)}(?![0-9])", rest) for each in _DATUM.findall(parts[2]))
    return None if any(is_told) else call


def _in_own_words(problem: Problem, call: str, fresh: Problem) -> Problem | None:
    """None if more has changed than the arguments, or if Markdown would not show them as they are."""
    inputs, own, new = fresh.question.cases[0].inputs, spec_data(problem.spec), spec_data(fresh.spec)
    if len(inputs.code) != 1 or inputs.settings or inputs.stdin or _code(fresh) != _code(problem):
        return None
    new_call = inputs.code[0].string
    if new_call.partition("(")[0] != call.partition("(")[0] or _MARKUP.search(new_call.partition("(")[2]):
        return None
    statement = problem.spec.statement.replace(call, new_call)
    unit = {"unit": own["question"]["unit"]} if "unit" in own["question"] else {}
    told = revised(
        fresh, title=problem.title, source=own.get("source"), statement=statement, question=new["question"] | unit
    )
    return told._replace(name=problem.name)


def _code(problem: Problem) -> list[list[str]]:
    texts = (*problem.spec.given, problem.listing)
    return [row.split() for text in texts for row in text.string.split("\n") if row.strip()]


def _distinct(problems: Iterable[Problem], count: int) -> list[Problem]:
    """With different answers as far as may be, so that a neighbour's is of no use. None at all if too few."""
    firsts: dict[str | None, Problem] = {}
    repeats = []
    for problem in problems:
        question = problem.question
        answer = question.stated_answer if isinstance(question, Written) else question.answer_text
        if firsts.setdefault(answer, problem) is not problem:
            repeats.append(problem)
        if len(firsts) == count:
            break
    found = [*firsts.values(), *repeats][:count]
    return found if len(found) == count and len(firsts) > 1 else []
