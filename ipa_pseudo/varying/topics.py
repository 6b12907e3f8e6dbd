"""What can be asked about a run, and what a program answers to it."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

from ..engine import Inputs, Outcome, Point, Program, count_lines
from ..problem.moments import Moment, line_name, sight_at
from ..problem.writing import Data
from ..runtime import NOTHING, Value, literal
from ..source import Text
from ..syntax import nodes as n
from .runs import IDEAL_LENGTH, Run
from .starts import copied

Ask = Literal["value", "output", "count", "state"]
ASKS: tuple[Ask, ...] = get_args(Ask)
_LATE = 2 / 3  # of the way through a run


class Topic(NamedTuple):
    """`aspect` is the key of a case that answers it. The line of a count is that of `at`."""

    aspect: str
    at: Moment | None = None
    point: Point | None = None

    @property
    def is_count(self) -> bool:
        return self.aspect in ("executed", "times_true")

    @property
    def is_text(self) -> bool:
        return self.aspect in ("output", "printed")

    def on_line(self, line: str) -> "Topic":
        return self._replace(at=self.at and self.at._replace(line=line))

    def answer(self, program: Program, inputs: Inputs, max_steps: int) -> Value:
        """NOTHING if the run fails, or does not show it."""
        inputs = copied(inputs)
        if self.at and self.is_count:
            outcome, counts = count_lines(program, inputs, max_steps=max_steps)
            on_line = [each for each in counts if self.at.line in (each.marker, line_name(each.line))]
            if outcome.error or not on_line:
                return NOTHING
            return on_line[0].executed if self.aspect == "executed" else on_line[0].true
        if self.at:
            sight = sight_at(program, inputs, self.at, max_steps=max_steps)
            return NOTHING if sight is None else sight.printed.strip() if self.is_text else sight.value
        return self.result(program.run(inputs, max_steps=max_steps))

    def result(self, outcome: Outcome) -> Value:
        if outcome.error:
            return NOTHING
        return outcome.output.strip() if self.is_text else outcome.values[-1] if outcome.values else NOTHING

    def claim(self, answer: Value) -> Data:
        if self.at and self.is_count:
            return {self.aspect: {self.at.line: answer}}
        return {self.aspect: answer if self.is_text else literal(answer)}


def topics(run: Run, ask: Ask) -> list[Topic]:
    if ask == "value":
        return [Topic("value")] if run.outcome.values and run.outcome.values[-1] is not NOTHING else []
    if ask == "output":
        return [Topic("output")] if run.outcome.output.strip() else []
    return list(_counts(run) if ask == "count" else _states(run))


def _counts(run: Run) -> Iterator[Topic]:
    """Not of a `for` or a declaration, which no two readers count alike, nor of a line run as often as another."""
    seen: set[tuple[str, int]] = set()
    for point in (each for each in _sole_points(run) if not _declares(each)):
        steps, at = run.steps_at(point), Moment(line_name(point.span.line))
        held = sum(bool(step.truth) for step in steps)
        is_test = point.kind == "condition" and not isinstance(point.node, n.For | n.ForEach)
        if is_test and 2 <= held < len(steps) and not isinstance(point.node, n.Loop):
            yield Topic("times_true", at, point)
        is_first_line = is_test and any(step.depth > steps[0].depth for step in steps)
        if (
            (point.kind == "statement" or is_first_line)
            and len(steps) >= 2
            and (point.function, len(steps)) not in seen
        ):
            seen.add((point.function, len(steps)))
            yield Topic("executed", at, point)


def _declares(point: Point) -> bool:
    parts = point.node.children() if isinstance(point.node, n.Several) else [point.node]
    return any(isinstance(each, n.Declaration) for each in parts)


def _states(run: Run) -> Iterator[Topic]:
    """Late passes, so that most of the run is traced. Not of a line that recursion may begin again before it ends."""
    first, last = run.steps[0].number, run.steps[: IDEAL_LENGTH if run.is_long else None][-1].number
    late = first + _LATE * (last - first)
    for point in (each for each in _sole_points(run) if each.kind == "statement"):
        steps = run.steps_at(point)
        has_call = any(isinstance(each, n.Call | n.MethodCall) for each in n.walk(point.node))
        if has_call and len({step.depth for step in steps}) > 1:
            continue
        for time, step in enumerate(steps, 1):
            if (time > 1 or len(run.steps) == run.reach) and late <= step.number <= last:
                for name in dict.fromkeys(point.writes):
                    yield Topic("state", Moment(line_name(point.span.line), time, show=[Text.typed("", name)]), point)


def _sole_points(run: Run) -> list[Point]:
    """Those that the run reaches, and that have a line to themselves."""
    reached = {step.point.span: step.point for step in run.steps}
    lines = [point.span.line for point in run.points if point.span.text is run.steps[0].point.span.text]
    return [point for point in reached.values() if lines.count(point.span.line) == 1]
