"""What a run does that a candidate could observe, and whether two runs behave the same."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from ..engine import Inputs, Outcome, Point, Probe, Program, Sensor
from ..runtime import NOTHING, Machine, Value, is_undefined, same_value, to_json, unabridged

Symptom = Literal[
    "endless",
    "error",
    "order",
    "line-breaks",
    "cut-short",
    "too-long",
    "output",
    "value",
    "watch",
    "state",
    "claim",
    "written",
    "example",
]

_NEVER_ENDS = ("step-limit", "depth-limit")
_SHOWN_CHARACTERS = 4000


class Behaviour(NamedTuple):
    outcome: Outcome
    watched: Mapping[str, Sequence[Value]]
    state: Mapping[str, Value]
    """The arrays and objects that were passed in, and the globals, as the run left them."""

    @property
    def shows_something(self) -> bool:
        has_value = any(value is not NOTHING for value in self.outcome.values)
        return bool(self.outcome.output or has_value or self.watched or self.outcome.error)

    def differing(self, other: "Behaviour") -> list[str]:
        """The names in `state` that have another value there."""
        names = () if self.outcome.error or other.outcome.error else self.state
        return [name for name in names if not same_value(self.state[name], other.state.get(name))]

    @property
    def error_kind(self) -> str | None:
        return self.outcome.error.kind if self.outcome.error else None

    @property
    def never_ends(self) -> bool:
        return self.error_kind in _NEVER_ENDS

    def described(self, *, with_watched: bool = False, with_state: Sequence[str] = ()) -> str:
        """The output, then each value, then how the run failed."""
        output, values, error = self.outcome.output, self.outcome.values, self.outcome.error
        lines = (output[:_SHOWN_CHARACTERS] + "…" * (len(output) > _SHOWN_CHARACTERS)).splitlines()
        lines += [self.outcome.text_of(value) for value in values if value is not NOTHING]
        if with_watched:
            lines += [f"{name}: {' → '.join(map(unabridged, seen))}" for name, seen in self.watched.items()]
        lines += [self.outcome.text_of(self.state.get(name), name) for name in with_state]
        if error:
            lines.append("（終わらない）" if self.never_ends else f"（エラー）\n{error.title}")
        return "\n".join(lines)


class _Watcher(Probe):
    """Records each new value that the watched variables take."""

    def __init__(self, names: Sequence[str]) -> None:
        self.sequences: dict[str, list[Value]] = {name: [] for name in names}

    def start(self, points: Sequence[Point], machine: Machine) -> None:
        super().start(points, machine)
        self._written = [[name for name in point.writes if name in self.sequences] for point in points]

    def after(self, point: int) -> None:
        for name in self._written[point]:
            value = self.machine.visible_variables().get(name)
            seen = self.sequences[name]
            if not (is_undefined(value) or (seen and same_value(seen[-1], to_json(value)))):
                seen.append(to_json(value))

    def tested(self, point: int, truth: bool) -> None:
        if truth:
            self.after(point)


class Observer:
    def __init__(self, watch: Sequence[str], key: Program) -> None:
        self._watch = watch
        self._counters = {name for name, variable in key.resolution.globals.items() if variable.is_counter}

    def observe(self, program: Program, inputs: Inputs, max_steps: int, sensor: Sensor | None = None) -> Behaviour:
        watcher = _Watcher(self._watch) if self._watch else None
        passed: dict[str, Value] = {}

        def keep(name: str, value: Value) -> None:
            earlier = sum(label.startswith(f"引数 {name}") for label in passed)
            passed[f"引数 {name}" + (f"（{earlier + 1}回目）" if earlier else "")] = value

        outcome = program.run(inputs, max_steps=max_steps, on_passed=keep, probe=watcher or sensor)
        state = {name: outcome.shown(value) for name, value in passed.items()}
        state |= {name: value for name, value in outcome.variables.items() if name not in self._counters}
        return Behaviour(outcome._replace(variables={}), watcher.sequences if watcher else {}, state)


def symptom(expected: Behaviour, actual: Behaviour) -> Symptom | None:
    """How `actual` differs, or None if the two behave the same."""
    wanted, got = expected.outcome.output, actual.outcome.output
    if actual.error_kind != expected.error_kind:
        return "endless" if actual.never_ends else "error"
    if expected.never_ends:  # each was cut off at its own point
        return None if wanted.startswith(got[:-1]) or got.startswith(wanted[:-1]) else "output"
    if got != wanted:
        return _output_symptom(wanted, got)
    if not same_value(expected.outcome.values, actual.outcome.values):
        return "value"
    return None if same_value(list(expected.watched.values()), list(actual.watched.values())) else "watch"


def _output_symptom(wanted: str, got: str) -> Symptom:
    wanted_words, got_words = (text.replace(",", " ").split() for text in (wanted, got))
    if wanted.split() == got.split():
        return "line-breaks"
    if wanted_words != got_words and sorted(wanted_words) == sorted(got_words):
        return "order"
    if len(got_words) < len(wanted_words) and wanted_words[: len(got_words)] == got_words:
        return "cut-short"
    if len(got_words) > len(wanted_words) and got_words[: len(wanted_words)] == wanted_words:
        return "too-long"
    return "output"
