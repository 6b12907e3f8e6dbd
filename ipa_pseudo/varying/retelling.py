"""One question about a run, again on other inputs. Its program, its words and what it asks stay the author's."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from ..diagnostics import PseudoError
from ..engine import DEFAULT_MAX_STEPS
from ..problem import Case, Claims, Problem, Written
from ..problem.asking import ASKS
from ..problem.moments import Moment
from ..problem.saving import revised, spec_data
from ..problem.writing import KANA_LABELS, Data
from ..runtime import NOTHING, Value, literal
from ..source import fold
from .chance import seeded
from .choices import CHOICES, Chooser, chosen_run, offer
from .explanation import explanation
from .plausibility import is_handy, is_plausible, is_printable
from .runs import Run, follow
from .sheet import Sheet
from .starts import Start, fixed, is_example, source_of
from .topics import Topic

_DRAWN = 400  # inputs
_SPARE = 5  # inputs that fit, for each one needed, since several may have one answer
_FACTOR, _SLACK = 1.5, 2  # how far a version's length or count may be from the author's
_CALL = re.compile(r"(\w+) *\((.*)\)", re.DOTALL)
_DATUM = re.compile(r'[0-9]+(?:\.[0-9]+)?|(?<=")[^",]+(?=")|true|false')
_NOT_DATA = re.compile(r"番号は *[01] *から|[0-9]+ *[行回]目")
_MARKUP = re.compile(r"[`*_|\\<\[&]")
_POINTS_ELSEWHERE = re.compile("選択肢|解答群の[^中]|[図表] *[0-9]")


class _Candidate(NamedTuple):
    call: str
    run: Run
    right: Value


def retold(problem: Problem, count: int, seed: int) -> list[Problem]:
    """`problem`, then others that differ only in the call's data. None at all unless there are `count`."""
    with suppress(PseudoError):  # `export` and `verify` say why it does not run
        if (asked := _asked(problem)) and (call := _replaceable_call(problem, asked[1])):
            return _Reteller(problem, *asked, call, seed).versions(count)
    return []


def _asked(problem: Problem) -> tuple[str, Case] | None:
    """The one result that is asked for, by its key in a case, and the run. A figure may show the input."""
    question = problem.question
    if "![" in problem.spec.statement + problem.spec.explanation or problem.blank_labels:
        return None
    if isinstance(question, Written):
        return question.asking.result(problem.program(problem.spec.key)).ask, question.asking.run
    if not isinstance(question, Claims) or not question.answer or question.stated.expects_anything:
        return None
    labels = list(question.choices)
    if any(claim.is_input for claim in question.choices.values()) or labels != [*KANA_LABELS[:CHOICES]][: len(labels)]:
        return None
    claimed = spec_data(problem.spec)["choices"][question.answer].keys() - {"text", "slip"}
    case = question.case_of(question.answer)
    if len(claimed) != 1 or not claimed <= set(ASKS) or len(case.executed) + len(case.times_true) > 1:
        return None
    return claimed.pop(), case


def _replaceable_call(problem: Problem, case: Case) -> str | None:
    """The call, if the title and the statement say nothing else of its data."""
    inputs, statement = case.inputs, problem.spec.statement
    if len(inputs.code) != 1 or inputs.settings or inputs.stdin:
        return None
    call = inputs.code[0].string.strip()
    parts = _CALL.fullmatch(fold(call))
    prose, mentions = _however_typed(call).subn("", statement)
    rest = _NOT_DATA.sub("", fold(f"{problem.spec.title or ''} {prose}"))
    if not parts or (statement and not mentions) or _POINTS_ELSEWHERE.search(rest):
        return None
    is_told = (re.search(rf"(?<![0-9]){re.escape(each)}(?![0-9])", rest) for each in _DATUM.findall(parts[2]))
    return None if any(is_told) else call


def _however_typed(call: str) -> re.Pattern[str]:
    """With any spacing, and with letters of either width."""
    wide = (each + chr(ord(each) + 0xFEE0) * ("!" <= each <= "~") for each in "".join(call.split()))
    return re.compile(r"(?<![A-Za-z0-9_])" + r"\s*".join(f"[{re.escape(each)}]" for each in wide))


def _outline(call: str) -> str:
    """The function, the lengths of its arrays and the signs of its numbers, any of which the statement may tell."""
    name, _, arguments = "".join(fold(call).split()).partition("(")
    return f"{name}({_DATUM.sub('', arguments)}"


def _is_near(one: float, other: float) -> bool:
    return abs(one - other) <= _SLACK or max(one, other) <= _FACTOR * min(one, other)


class _Reteller:
    def __init__(self, problem: Problem, aspect: str, case: Case, call: str, seed: int) -> None:
        self._problem, self._call, self._dice = problem, call, seeded("retold", problem.name, seed)
        self._sheet = sheet = Sheet.as_printed(problem)
        counted = case.executed or case.times_true
        at = Moment(next(iter(counted))) if counted else case.at
        self._topic = Topic(aspect, at, sheet.point_on(at.line, case.inputs) if at and at.line else None)
        self._chooser = Chooser(sheet, is_thorough=False)
        self._own = self._candidate(call, chosen_run(sheet, case.inputs))

    def versions(self, count: int) -> list[Problem]:
        """With different answers as far as may be, so that a neighbour's is of no use."""
        if self._own.right is NOTHING:
            return []
        seen = {literal(self._own.right)}
        firsts: list[_Candidate] = []
        repeats: list[_Candidate] = []
        for each in sorted(islice(self._candidates(), _SPARE * count), key=self._distance):
            (repeats if literal(each.right) in seen else firsts).append(each)
            seen.add(literal(each.right))
        found = [self._problem]
        for each in [*firsts, *repeats] if firsts else ():
            if len(found) < count and (version := self._version(each)):
                found.append(version)
        return found if len(found) == count else []

    def _candidates(self) -> Iterator[_Candidate]:
        calls = set()
        for start in source_of(self._sheet).draw(self._dice, _DRAWN, lambda start: bool(self._followed(start))):
            shared = self._followed(start)  # far quicker than writing the call out and compiling it
            if not shared or not _is_near(shared.length, self._own.run.length):
                continue
            inputs = start.written()
            if len(inputs.code) != 1 or inputs.settings or inputs.literals or inputs.stdin:
                continue
            call = inputs.code[0].string
            if call in calls or _outline(call) != _outline(self._call) or _MARKUP.search(call.partition("(")[2]):
                continue
            calls.add(call)
            run = None if is_example(self._sheet, inputs) else self._followed(fixed(inputs))
            if run and self._fits(found := self._candidate(call, run)):
                yield found

    def _followed(self, start: Start) -> Run | None:
        with suppress(PseudoError):
            return follow(self._sheet, start, 10 * round(self._own.run.length + _SLACK))
        return None

    def _candidate(self, call: str, run: Run) -> _Candidate:
        return _Candidate(call, run, self._topic.answer(self._sheet.program, run.start.inputs, DEFAULT_MAX_STEPS))

    def _fits(self, candidate: _Candidate) -> bool:
        right, own = candidate.right, self._own.right
        if right is NOTHING or not is_printable(right) or not is_handy(right):
            return False
        return bool(right) and _is_near(right, own) if self._topic.is_count else is_plausible(right, own, 2)

    def _distance(self, candidate: _Candidate) -> tuple[int, float]:
        run, own = candidate.run, self._own.run
        return max(own.reach - run.reach, 0), abs(run.length - own.length)

    def _version(self, candidate: _Candidate) -> Problem | None:
        """None if it has too few wrong choices."""
        problem, topic, (call, run, right) = self._problem, self._topic, candidate
        question: Data = {**spec_data(problem.spec)["question"], "eval": [call]}
        offered = None
        if others := max(len(problem.question.choices) - 1, 0):
            if not (wrongs := self._chooser.wrongs(run, topic, right, self._dice)):
                return None
            offered = offer(topic, right, wrongs[:others], self._dice.below(others + 1))
        else:
            line = {"at": {"line": topic.at.line}} if topic.at and topic.is_count else {}
            question = {key: each for key, each in question.items() if key not in ASKS} | line | {"ask": topic.aspect}
        return revised(
            problem,
            statement=_however_typed(self._call).sub(lambda _: call, problem.spec.statement) or None,
            explanation=explanation(self._sheet.program, run.start.inputs, topic, offered),
            question=question,
            choices=offered and offered.choices,
            answer=offered.answer if offered else right if topic.is_text else literal(right),
        )
