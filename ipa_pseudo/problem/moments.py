"""A moment in the middle of a run, and what the variables hold and the line prints at it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..diagnostics import PseudoError
from ..engine import Inputs, Point, Program, Step, StepCounter
from ..runtime import NOTHING, Machine, Value, plain
from ..source import Text, fold
from .table import Table

LAST = -1
_MOST_TIMES = 1000


class Moment(NamedTuple):
    """`line` is a marker or `6行目`. Without one, it is the end of the outermost call."""

    line: str | None = None
    time: int | None = None
    """From 1, or `LAST`. None for every time."""
    is_before: bool = False
    show: Sequence[Text] = ()

    @property
    def description(self) -> str:
        if self.line is None:
            return "呼出しが終わるとき"
        time = {None: "", 1: "最初に", LAST: "最後に"}.get(self.time, f" {self.time} 回目に")
        ending = "するたび" if self.time is None else "する直前" if self.is_before else "した直後"
        return f"{line_in_words(self.line)}を{time}実行{ending}"


class Sight(NamedTuple):
    value: Value
    """An array if several things are shown, and NOTHING if one of them has no value there."""
    printed: str
    step: Step


def line_name(number: int) -> str:
    return f"{number}行目"


def line_in_words(line: str) -> str:
    return line if line.endswith("行目") else f"{line} の行"


def is_on_line(point: Point, line: str, program: Program) -> bool:
    return line == point.marker or (point.span.text is program.listing and line == line_name(point.span.home.line))


def read_moment(table: Table) -> Moment:
    line, time = table.get("line", str), table.get("time", int)
    if time is not None and time < 1 and time != LAST:
        table.refuse("time", "1 以上の整数か、最後の回を表す -1")
    return Moment(line and fold(line), time, bool(table.get("before", bool)), table.texts("show"))


def sight_at(program: Program, inputs: Inputs, moment: Moment, *, max_steps: int) -> Sight | None:
    """None if the run never comes to that moment."""
    watcher = _Watcher(program, moment)
    program.run(inputs, probe=watcher, max_steps=max_steps)
    sights = [Sight(_shown(moment, seen, program), printed, step) for seen, printed, step in watcher.seen]
    if not sights or moment.time is not None or moment.line is None:
        return sights[-1] if sights else None
    return Sight([each.value for each in sights], "".join(each.printed for each in sights), sights[-1].step)


class _Watcher(StepCounter):
    def __init__(self, program: Program, moment: Moment) -> None:
        super().__init__(float("inf"))
        self._program, self._moment, self._times = program, moment, 0
        self._names = {name for each in moment.show for name in _words(each)}
        self._nodes = _node_variables(program)
        self._begun: list[tuple[int, dict[str, Value], int]] = []  # a recursive call can begin the line again
        self.seen: list[tuple[dict[str, Value], str, Step]] = []

    def start(self, points: Sequence[Point], machine: Machine) -> None:
        super().start(points, machine)
        if line := self._moment.line:
            found = [at for at, point in enumerate(points) if is_on_line(point, line, self._program)]
            self.wanted = sorted(found, key=lambda at: points[at].span.start)[:1]

    def before(self, point: int) -> None:
        if self._moment.line and point in self.wanted:
            self._times += 1
            self._begun.append((self._times, self._variables(), len(self.machine.console.output)))

    def entered(self, point: int) -> None:
        self.before(point)
        super().entered(point)

    def took(self, step: Step) -> None:
        moment = self._moment
        if moment.line is None:
            if step.kind == "return" and step.depth == 1:
                self.seen = [(self._variables(), "", step)]
        elif step.kind != "return":
            time, earlier, position = self._begun.pop()
            if time == (self._times if moment.time == LAST else moment.time or min(time, _MOST_TIMES)):
                variables = earlier if moment.is_before else self._variables()
                self.seen[0 if moment.time else len(self.seen) :] = [
                    (variables, self.machine.console.output_from(position), step)
                ]

    def _variables(self) -> dict[str, Value]:
        visible = self.machine.visible_variables()
        nodes = self._nodes if self.machine.has_plain_structures else ()
        return {name: plain(visible[name], is_node=name in nodes) for name in self._names if name in visible}


def _words(expression: Text) -> list[str]:
    return [fold(expression.string), *re.findall(r"[^\Wぁ-ん]+", fold(expression.string))]


def _node_variables(program: Program) -> set[str]:
    """The names that are declared as a list or a tree wherever they are declared."""
    resolution = program.resolution
    scopes = (resolution.globals, *(routine.variables for routine in resolution.routines))
    variables = [variable for scope in scopes for variable in scope.values()]
    others = {each.name for each in variables if not program.nodes.class_of(each.type)}
    return {each.name for each in variables} - others


def _shown(moment: Moment, variables: dict[str, Value], program: Program) -> Value:
    values = [_value_of(each, variables, program) for each in moment.show]
    return values[0] if len(values) == 1 else values


def _value_of(expression: Text, variables: dict[str, Value], program: Program) -> Value:
    if fold(expression.string) in variables:
        return variables[fold(expression.string)]
    try:
        empty = Program(Text.typed("", ""), index_base=program.index_base)
        return next(iter(empty.run(Inputs(code=[expression], arguments=variables)).values), NOTHING)
    except PseudoError:
        return NOTHING
