"""Find the step of a run at which a claim about it turns out wrong."""

import re
from typing import NamedTuple

from ..engine import DEFAULT_MAX_STEPS, Program, Step, StepCounter, evaluate
from ..problem import Case, Difference
from ..problem.moments import is_on_line, sight_at
from ..runtime import NOTHING, Value, brief, same_value

_HORIZON = 30_000
_WORD = re.compile(r"[^\s,，]+")


class Focus(NamedTuple):
    """`step` is as the trace numbers it."""

    step: int
    line: int
    code: str
    summary: str


class _Finder(StepCounter):
    """Keeps the last step, unless a subclass knows a better one."""

    def __init__(self) -> None:
        super().__init__(_HORIZON)
        self.found: Focus | None = None
        self.is_settled = False

    def took(self, step: Step) -> None:
        if not self.is_settled and (summary := self._summary(step)):
            self.found = _at(step, summary)

    def _summary(self, step: Step) -> str | None:
        return "実行は、ここまで進んで終わります。"


class _Count(_Finder):
    """The first time too many, or else the last time."""

    def __init__(self, program: Program, marker: str, claimed: int, *, only_true: bool) -> None:
        super().__init__()
        self._program = program
        self._marker, self._claimed, self._only_true, self._count = marker, claimed, only_true, 0

    def _summary(self, step: Step) -> str | None:
        is_counted = is_on_line(step.point, self._marker, self._program)
        if not is_counted or step.kind == "return" or (self._only_true and not step.truth):
            return None
        self._count += 1
        self.is_settled = self._count > self._claimed
        event = "の条件が真になる" if self._only_true else "を実行する"
        ending = "です。" if self.is_settled else "で、これが最後です。"
        return f"{self._marker} {event}のは、ここで {self._count:,} 回目{ending}"


class _Output(_Finder):
    """The first output that the claim does not have, or else the last."""

    def __init__(self, claimed: str) -> None:
        super().__init__()
        self._claimed, self._printed = " ".join(_WORD.findall(claimed)), ""

    def _summary(self, step: Step) -> str | None:
        if not (new := self.machine.console.output_from(len(self._printed))):
            return None
        self._printed += new
        self.is_settled = not self._claimed.startswith(" ".join(_WORD.findall(self._printed)))
        shown = " ".join(new.split())[:40]
        return f"ここで「{shown}」を出力します。" if shown else None


class _Value(_Finder):
    """Where the result's first wrong element was stored, or else where the result is returned."""

    def __init__(self, claimed: Value, actual: Value, base: int) -> None:
        super().__init__()
        self._actual, self._base, self._has_returned = actual, base, False
        pairs = zip(claimed, actual, strict=False) if isinstance(claimed, list) and isinstance(actual, list) else ()
        self._index = next((at for at, pair in enumerate(pairs) if not same_value(*pair)), None)
        self._stored: dict[str, tuple[str, Focus]] = {}  # by array, that element and the step that made it so

    def took(self, step: Step) -> None:
        variables = {} if self._index is None else self.machine.visible_variables()
        for name in step.point.writes if step.kind == "statement" else ():
            array = variables.get(name)
            if self._index is not None and isinstance(array, list) and self._index < len(array):
                element = brief(array[self._index])
                if name not in self._stored or self._stored[name][0] != element:
                    summary = f"ここで {name}[{self._index + self._base}] が {element} になります。"
                    self._stored[name] = element, _at(step, summary)
        results = (focus for name, (_, focus) in self._stored.items() if same_value(variables.get(name), self._actual))
        if step.result is not NOTHING and step.depth == 1:
            self.found = next(results, None) or _at(step, f"ここで {brief(step.result)} を返します。")
            self._has_returned = True
        elif not self._has_returned:
            super().took(step)


def find_focus(program: Program, case: Case, difference: Difference) -> Focus | None:
    """None if the place is not among the first 30,000 steps, or if there is none, as for a line that never ran."""
    if case.at and difference.aspect in ("state", "printed"):
        sight = sight_at(program, case.inputs, case.at, max_steps=DEFAULT_MAX_STEPS)
        is_near = sight and sight.step.number <= _HORIZON
        return _at(sight.step, f"{difference.subject}は {difference.actual} です。") if sight and is_near else None
    finder = _finder(program, case, difference)
    program.run(case.inputs, probe=finder)
    return finder.found if finder.is_settled or not finder.is_cut else None


def _finder(program: Program, case: Case, difference: Difference) -> _Finder:
    match difference.aspect:
        case "executed" | "times_true":
            only_true = difference.aspect == "times_true"
            return _Count(program, str(difference.where), int(difference.expected), only_true=only_true)
        case "output" | "word":
            return _Output(case.output or "")
        case "value" if case.value and (values := program.run(case.inputs).values):
            return _Value(evaluate(case.value), values[-1], program.index_base)
    return _Finder()


def _at(step: Step, summary: str) -> Focus:
    return Focus(step.number, step.point.span.line, step.point.span.shown, summary)
