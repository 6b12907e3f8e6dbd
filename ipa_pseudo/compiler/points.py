"""The places at which a program compiled with probes reports what it is doing."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from ..analysis import lowered as n
from ..analysis.flow import names_changed_by
from ..runtime import Machine, Value
from ..source import Span

PointKind = Literal["statement", "condition", "function"]


class Point(NamedTuple):
    """A clause. The line of a `for` is a condition: whether there is another pass."""

    kind: PointKind
    span: Span
    node: n.Node
    function: str  # "" at the top level
    marker: str | None

    @property
    def writes(self) -> tuple[str, ...]:
        """The variables that the clause itself assigns, or stores an element of."""
        parts = self.node.parts if isinstance(self.node, n.Several) else (self.node,)
        return tuple(name.name for part in parts for name in names_changed_by(part))


class Sensor(Protocol):
    """Far cheaper than a probe: it is told only of tests, with their operands, and gives the truth value back."""

    def __call__(self, test: int, truth: bool, left: Value = None, right: Value = None, /) -> bool: ...


class Probe:
    """Receives a run's events; a `point` is a position in `points`. Override what you need.

    `machine` gives the variables, the calls and the output at the moment of an event.
    """

    points: Sequence[Point]
    machine: Machine

    def start(self, points: Sequence[Point], machine: Machine) -> None:
        self.points, self.machine = points, machine

    def before(self, point: int) -> None:
        """A statement or a condition is about to be evaluated."""

    def after(self, point: int) -> None:
        """A statement is done. For `return` and `break`, this comes just before the jump."""

    def tested(self, point: int, truth: bool) -> None:
        """A condition has been evaluated."""

    def entered(self, point: int) -> None:
        """A call has begun, and its parameters have their values."""

    def left(self, point: int, value: Value) -> None:
        """A call is ending with `value`, or with NOTHING."""
