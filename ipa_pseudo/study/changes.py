"""What a run did, when it printed nothing and gave no value: the globals and the arguments that it changed."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal, NamedTuple

from ..engine import Outcome
from ..runtime import Instance, Structure, Value, to_json, unabridged, whole

_MAX_LINES = 1000  # of one value


class Change(NamedTuple):
    kind: Literal["global", "argument"]
    name: str
    value: Value
    call: int = 1
    """An argument's place among those that were passed under its name."""

    @property
    def text(self) -> str:
        label = self.name if self.kind == "global" else f"引数 {self.name}" + f"（{self.call}回目）" * (self.call > 1)
        lines = whole(self.value, label).split("\n")
        rest = len(lines) - _MAX_LINES
        return "\n".join(lines[:_MAX_LINES] + [f"…（残りの {rest:,} 行は省きました）"] * (rest > 0))

    def to_json(self) -> dict[str, object]:
        return {"kind": self.kind, "name": self.name, "value": to_json(self.value), "text": self.text}


class Arguments:
    """Give `note` to a run as `on_passed`."""

    def __init__(self) -> None:
        self._passed: dict[int, tuple[Change, str]] = {}  # by identity, with the text that it had at first
        self._times: Counter[str] = Counter()

    def note(self, name: str, value: list[Value] | Instance) -> None:
        self._times[name] += 1
        if id(value) not in self._passed:
            self._passed[id(value)] = Change("argument", name, value, self._times[name]), unabridged(value)

    def changed(self) -> list[Change]:
        return [change for change, before in self._passed.values() if unabridged(change.value) != before]


def changes(
    before: Mapping[str, Value], after: Mapping[str, Value], arguments: Arguments, outcome: Outcome
) -> list[Change]:
    """A global that was passed as an argument is listed once, under its own name."""
    globals_ = [
        Change("global", name, value)
        for name, value in sorted(after.items())
        if unabridged(value) != unabridged(before.get(name))
    ]
    listed = {id(change.value) for change in globals_}
    passed = [change._replace(value=outcome.shown(change.value)) for change in arguments.changed()]
    structures = [change.value for change in globals_ if isinstance(change.value, Structure)]  # copies, by now
    return [
        change
        for change in passed
        if id(change.value) not in listed and not (isinstance(change.value, Structure) and change.value in structures)
    ] + globals_
