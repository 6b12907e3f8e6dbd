"""Find the first step at which a run parts from the key's.

Both runs are recorded as moments: a line has finished, a condition has been tested, a call has begun or ended. An
answer may take several statements or use a variable of its own, so only the state at the end of a line is compared,
and only the variables that both runs have.
"""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple

from ..engine import Inputs, Point, Program, Step, StepCounter, StepKind
from ..runtime import NOTHING, Instance, Value, brief, is_undefined, literal

_HORIZONS = (300, 3000, 30_000)  # most runs part early, so record little at first
_MAX_CELLS = 400  # of the variables at one moment
_MAX_DIFFERENCES = 4
_SUMMARIES = {
    "statement": "この行を実行した後の値が違います。",
    "condition": "この行で条件を調べたときの値が違います。",
    "call": "この行で呼び出すときの値が違います。",
    "return": "この行で返す値が違います。",
}


class Divergence(NamedTuple):
    """`step` is the answer's, as its trace numbers it. `values` are (what, the key's, the answer's)."""

    step: int
    line: int
    code: str
    function: str
    summary: str
    values: Sequence[tuple[str, str, str]]


class _Moment(NamedTuple):
    step: int
    kind: StepKind
    point: Point
    facts: Mapping[str, str]

    @property
    def place(self) -> tuple[str, str, int]:
        home = self.point.span.home
        return self.kind, home.document.name, home.row


class _Recorder(StepCounter):
    def __init__(self, horizon: int, base: int) -> None:
        super().__init__(horizon)
        self.moments: list[_Moment] = []
        self.running: list[Point] = []  # the clause that each active call is in
        self._base = base
        self._printed = 0

    def before(self, point: int) -> None:
        self.running[-1:] = [self.points[point]]

    def took(self, step: Step) -> None:
        moment = _Moment(step.number, step.kind, self._blamed(step), {})
        printed = self.machine.console.output_from(self._printed)
        self._printed += len(printed)
        facts = {} if step.result is NOTHING else self._cells({"戻り値": step.result})
        if step.kind == "condition":
            facts["条件"] = "真" if step.truth else "偽"
        elif step.kind == "statement":
            is_same_line = self.moments and self.moments[-1].place == moment.place
            facts["出力"] = (self.moments.pop().facts["出力"] if is_same_line else "") + printed
        self.moments.append(moment._replace(facts=facts | self._cells(self.machine.visible_variables())))

    def _blamed(self, step: Step) -> Point:
        """A wrong argument is the caller's doing, and a wrong result that of the line that returned it."""
        if step.kind == "call":
            self.running.append(step.point)
            return self.running[-2:][0]
        last = self.running.pop() if step.kind == "return" else step.point
        return step.point if step.result is NOTHING else last

    def _cells(self, variables: Mapping[str, Value]) -> dict[str, str]:
        """Each variable, element and field by its own name, nearest first, so that a difference can be pointed at."""
        cells: dict[str, str] = {}
        names: dict[int, str] = {}
        pending = list(variables.items())
        for name, value in pending:
            if len(cells) >= _MAX_CELLS:
                break
            if isinstance(value, Instance):
                cells[name] = f"{names[id(value)]} と同じもの" if id(value) in names else literal(value, 0)
                if names.setdefault(id(value), name) == name:
                    pending += [(f"{name}.{field}", part) for field, part in value.contents().items()]
            elif isinstance(value, list) and not is_undefined(value):
                cells[f"{name} の要素数"] = str(len(value))
                pending += [(f"{name}[{index}]", item) for index, item in enumerate(value[:_MAX_CELLS], self._base)]
            else:
                cells[name] = brief(value)
        return cells


def find_divergence(key: Program, answer: Program, inputs: Inputs, max_steps: int) -> Divergence | None:
    """None if the runs do not part within the first 30,000 steps."""
    for horizon in _HORIZONS:
        expected, actual = _Recorder(horizon, key.index_base), _Recorder(horizon, key.index_base)
        key.run(inputs, max_steps=max_steps, probe=expected)
        error = answer.run(inputs, max_steps=max_steps, probe=actual).error
        # The last moment of a cut recording may be half a line.
        sides = [side.moments[:-1] if side.is_cut else side.moments for side in (expected, actual)]
        for wanted, got in zip_longest(*sides):
            if (wanted is None and expected.is_cut) or (got is None and actual.is_cut):
                break
            if got is None and error and actual.running:
                return _at(_Moment(actual.steps + 1, "statement", actual.running[-1], {}), "ここでエラーになります。")
            if found := _compare(wanted, got, actual.moments[-1:]):
                return found
        if not (expected.is_cut or actual.is_cut):
            break
    return None


def _compare(wanted: _Moment | None, got: _Moment | None, last: Sequence[_Moment]) -> Divergence | None:
    if got is None:
        return _at(last[0], "ここで終わりますが、正解の実行はまだ続きます。") if last else None
    if wanted is None:
        return _at(got, "正解の実行は、この行の前で終わっています。")
    if wanted.place != got.place:
        return _at(got, "ここから、正解の実行とは別の道筋を通ります。")
    values = [
        (name, text.strip() or "（なし）", got.facts[name].strip() or "（なし）")
        for name, text in wanted.facts.items()
        if got.facts.get(name, text) != text
    ]
    if not values:
        return None
    return _at(got, _SUMMARIES[got.kind], values[:_MAX_DIFFERENCES])


def _at(moment: _Moment, summary: str, values: Sequence[tuple[str, str, str]] = ()) -> Divergence:
    span = moment.point.span
    return Divergence(moment.step, span.line, span.shown, moment.point.function, summary, values)
