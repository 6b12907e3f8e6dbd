"""What a run does that a candidate could observe, and whether two runs behave the same."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from ..engine import Inputs, Outcome, Point, Probe, Program
from ..runtime import NOTHING, Machine, Value, brief, is_undefined, same_value, to_json

Symptom = Literal[
    "endless", "error", "order", "line-breaks", "cut-short", "too-long", "output", "value", "watch", "claim"
]

_NEVER_ENDS = ("step-limit", "depth-limit")
_SHOWN_CHARACTERS = 4000


class Behaviour(NamedTuple):
    outcome: Outcome
    watched: Mapping[str, Sequence[Value]]

    @property
    def error_kind(self) -> str | None:
        return self.outcome.error.kind if self.outcome.error else None

    @property
    def never_ends(self) -> bool:
        return self.error_kind in _NEVER_ENDS

    def described(self, *, with_watched: bool = False) -> str:
        """The output, then each value, then how the run failed."""
        output, values, _, error, _ = self.outcome
        lines = (output[:_SHOWN_CHARACTERS] + "…" * (len(output) > _SHOWN_CHARACTERS)).splitlines()
        lines += [brief(value, _SHOWN_CHARACTERS) for value in values if value is not NOTHING]
        if with_watched:
            lines += [f"{name}: {' → '.join(map(brief, seen[:100]))}" for name, seen in self.watched.items()]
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


def observe(program: Program, inputs: Inputs, watch: Sequence[str], max_steps: int) -> Behaviour:
    watcher = _Watcher(watch) if watch else None
    outcome = program.run(inputs, max_steps=max_steps, probe=watcher)
    return Behaviour(outcome, watcher.sequences if watcher else {})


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
