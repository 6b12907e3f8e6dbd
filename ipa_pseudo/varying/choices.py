"""The choices of a question about a run: the right answer, and what three slips lead to."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from ..diagnostics import PseudoError
from ..engine import Inputs, Step
from ..problem import Case, Problem, describe_inputs
from ..problem.generation.dice import Dice
from ..problem.moments import LAST, Moment, line_name
from ..problem.writing import KANA_LABELS, Data
from ..runtime import NOTHING, Value
from ..syntax import nodes as n
from .chance import seeded
from .misreadings import Misreading, Misreadings
from .plausibility import FAR, NEAR, are_alike, is_plausible, is_printable
from .runs import Run, follow
from .sheet import Sheet
from .starts import fixed
from .topics import Topic

CHOICES = 4
_TRIED_FOR_A_RESULT, _TRIED_FOR_A_LINE = 12, 5  # misreadings; a question about a line has other slips too
_MOST_STEPS = 100_000  # of a run that an author chose


class Wrong(NamedTuple):
    answer: Value
    cause: str

    @property
    def slip(self) -> str:
        return f"{self.cause}、この答えになります。"


class Offer(NamedTuple):
    answer: str
    choices: dict[str, Data]
    """As the problem file has them."""


def choices_for(problem: Problem, case: Case, ask: str, seed: int = 0) -> Offer:
    """For a question that exists. `ask` is the key of a case that answers it."""
    sheet, dice = Sheet.as_printed(problem), seeded("choices", seed)
    run = chosen_run(sheet, case.inputs)
    counted = case.executed or case.times_true
    at = None if ask in ("value", "output") else Moment(next(iter(counted))) if counted else case.at
    topic = Topic(ask, at, sheet.point_on(at.line, case.inputs) if at and at.line else None)
    chooser = Chooser(sheet, is_thorough=True)
    right = chooser.right(run, topic)
    if right is NOTHING or not (wrongs := chooser.wrongs(run, topic, right, dice)):
        raise PseudoError.of("vary.no-choices", input=describe_inputs(case.inputs))
    return offer(topic, right, wrongs, dice.below(CHOICES))


def chosen_run(sheet: Sheet, inputs: Inputs) -> Run:
    """Raises unless it ends well."""
    run = follow(sheet, fixed(inputs), _MOST_STEPS)
    if run is None:
        raise PseudoError.of("vary.long-call", input=describe_inputs(inputs), steps=f"{_MOST_STEPS:,}")
    return run


def offer(topic: Topic, right: Value, wrongs: Sequence[Wrong], position: int) -> Offer:
    tables: list[Data] = [{**topic.claim(wrong.answer), "slip": wrong.slip} for wrong in wrongs]
    tables.insert(position, topic.claim(right))
    return Offer(KANA_LABELS[position], dict(zip(KANA_LABELS, tables, strict=False)))


class Chooser:
    """A thorough one tries every slip. It is for when another run would do no better."""

    def __init__(self, sheet: Sheet, *, is_thorough: bool) -> None:
        self._sheet, self._misreadings, self.is_thorough = sheet, Misreadings(sheet), is_thorough
        self._order: tuple[Run | None, list[Misreading]] = None, []

    def right(self, run: Run, topic: Topic) -> Value:
        """NOTHING if no choice could state it."""
        answer = self._answer(run, topic) if topic.at else topic.result(run.outcome)
        return answer if is_printable(answer) else NOTHING

    def wrongs(self, run: Run, topic: Topic, right: Value, dice: Dice) -> list[Wrong]:
        """In any order. None at all unless there are enough."""
        if isinstance(right, bool):
            return []
        found: list[Wrong] = []
        for wrong in self._candidates(run, topic, right, dice):
            others = (right, *(each.answer for each in found))
            if not any(are_alike(wrong.answer, other, is_text=topic.is_text) for other in others):
                found.append(wrong)
                if len(found) == CHOICES - 1:
                    return dice.shuffled(found)
        return []

    def _candidates(self, run: Run, topic: Topic, right: Value, dice: Dice) -> Iterator[Wrong]:
        """The best first. The passes before and after are not both offered at once: the right one lies between."""
        mix_ups, first = dice.shuffled(list(self._mix_ups(run, topic))), 2 if topic.is_count else 1
        far: list[Wrong] = []
        for wrong in chain(mix_ups[:first], self._misread(run, topic, dice), mix_ups[first:], _miscounts(topic, right)):
            if topic.is_count and not wrong.answer:
                continue
            if is_plausible(wrong.answer, right, NEAR):
                yield wrong
            elif is_plausible(wrong.answer, right, FAR) and all(wrong.answer != each.answer for each in far):
                far.append(wrong)
        yield from far[: 2 if self.is_thorough else 1]
        if topic.is_count and right > 2:
            yield Wrong(right - 2, "最初と最後の回を数え落とすと")

    def _answer(self, run: Run, topic: Topic) -> Value:
        return topic.answer(self._sheet.program, run.start.inputs, _allowance(run))

    def _misread(self, run: Run, topic: Topic, dice: Dice) -> Iterator[Wrong]:
        """The likeliest first. Their order is kept for a run, so that its next topic finds them compiled."""
        if self._order[0] is not run:
            self._order = run, dice.shuffled(self._misreadings.met_in(run.steps))
        lines = {step.point.span.line for step in _relevant(run, topic)}
        met = [each for each in self._order[1] if each.is_on(lines) and not _spoils(each, topic)]
        around = _lines_around(topic, self._sheet)
        met.sort(key=lambda each: each.rank + 2 * bool(around and not each.is_on(around)))
        for each in met[: None if self.is_thorough else _TRIED_FOR_A_LINE if topic.point else _TRIED_FOR_A_RESULT]:
            if program := each.program():
                with suppress(PseudoError):
                    yield Wrong(topic.answer(program, each.inputs(run), _allowance(run)), each.cause)

    def _mix_ups(self, run: Run, topic: Topic) -> Iterator[Wrong]:
        """The right answers to other questions."""
        for other, cause in _neighbours(run, topic, self._sheet):
            yield Wrong(self._answer(run, other), cause)
        if topic.aspect == "times_true" and topic.point:
            failed = sum(not step.truth for step in run.steps_at(topic.point))
            yield Wrong(failed, "条件が偽になる回数を数えると")


def _allowance(run: Run) -> int:
    return 4 * run.outcome.steps + 50


def _relevant(run: Run, topic: Topic) -> Iterator[Step]:
    """Each slip costs a compilation, so none is tried on a line that could hardly change the answer."""
    own = run.steps_at(topic.point) if topic.point else []
    time = topic.at and topic.at.time
    last = own[time - 1].number if time and 0 < time <= len(own) else math.inf
    for step in run.steps:
        is_idle = isinstance(step.point.node, n.Print) and not topic.is_text
        if step.number <= last and not is_idle:
            yield step


def _lines_around(topic: Topic, sheet: Sheet) -> set[int]:
    """For a count, the lines of the loops and conditions that decide it."""
    if not (topic.point and topic.is_count):
        return set()
    blocks = (node for node in sheet.nodes if isinstance(node, n.Loop | n.Branch))
    return {block.span.line for block in blocks if any(each.span == topic.point.node.span for each in n.walk(block))}


def _spoils(misreading: Misreading, topic: Topic) -> bool:
    """Nobody overlooks the very line that is asked about."""
    return bool(topic.point and misreading.span == topic.point.span and topic.point.kind == "statement")


def _neighbours(run: Run, topic: Topic, sheet: Sheet) -> Iterator[tuple[Topic, str]]:
    at, point = topic.at, topic.point
    if at is None or point is None:
        return
    if topic.aspect == "times_true":
        yield topic._replace(aspect="executed"), "条件が偽になるときも含めて、条件を調べる回数を数えると"
    elif topic.aspect == "executed" and point.kind == "condition":
        yield topic._replace(aspect="times_true"), "条件が真になるときだけを数えると"
    elif topic.aspect == "executed":
        for test in (each for each in run.points if each.kind == "condition" and each.span.text is sheet.listing):
            body = getattr(test.node, "body", ())
            if any(each.span == point.node.span for each in body) and not isinstance(test.node, n.For | n.ForEach):
                cause = f"偽になるときも含めて、{test.span.line} 行目の条件を調べる回数を数えると"
                yield topic.on_line(line_name(test.span.line)), cause
    elif at.time and at.time > 0:
        for time in (at.time - 1, at.time + 1):
            if time:
                yield topic._replace(at=at._replace(time=time)), f"回数を数え違えて、{time} 回目で止めると"
        yield topic._replace(at=at._replace(time=LAST)), "途中で止めずに、最後の回の値を答えると"


def _miscounts(topic: Topic, right: Value) -> Iterator[Wrong]:
    if topic.is_count:
        yield Wrong(right - 1, "最初の 1 回を数え落とすと")
        yield Wrong(right + 1, "同じ回を二度数えると")
