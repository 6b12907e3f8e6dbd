"""The bookkeeping of type inference: types that only grow, and the bodies to visit again when one does."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator

from . import lowered as n
from .bindings import Routine
from .narrowing import Environment
from .types import ANY, NEVER, NO_VALUE, UNDEFINED, Type

_BUDGET = 400_000  # nodes and variables visited, about a second
_EXACT_CHANGES = 2
_EARLY_DEPTH = 3  # each level takes as many of Python's frames as its body is deep
_UNSET = Type(UNDEFINED)


class OutOfBudgetError(Exception):
    pass


class Slots:
    def __init__(self) -> None:
        self._types: dict[Hashable, Type] = {}
        self._notes: dict[Hashable, Type] = {}
        self._changes: Counter[Hashable] = Counter()
        self._readers: defaultdict[Hashable, dict[Routine | None, None]] = defaultdict(dict)
        self._loops: dict[n.Loop, Environment] = {}
        self._pending: dict[Routine | None, None] = {None: None}  # None is the top level
        self.reached: set[Routine] = set()
        self._visiting: Routine | None = None
        self._callers: list[Routine | None] = []  # whose visits wait for this one
        self._work = 0

    def pending(self) -> Iterator[Routine | None]:
        while self._pending:
            self._visiting = next(iter(self._pending))
            del self._pending[self._visiting]
            yield self._visiting

    def visit_early(self, routine: Routine, visit: Callable[[Routine], None]) -> None:
        """Let a caller go on with its callee's result. Otherwise it would start again after each new callee."""
        if len(self._callers) < _EARLY_DEPTH and routine is not self._visiting and routine not in self._callers:
            self._callers.append(self._visiting)
            self._visiting = routine
            while routine in self._pending:
                del self._pending[routine]
                visit(routine)
            self._visiting = self._callers.pop()

    def spend(self, work: int) -> None:
        self._work += work
        if self._work > _BUDGET:
            raise OutOfBudgetError

    def reach(self, routine: Routine) -> None:
        if routine not in self.reached:
            self.reached.add(routine)
            self._pending[routine] = None

    def read(self, slot: Hashable) -> Type:
        self._readers[slot][self._visiting] = None
        return self._types.get(slot, NEVER)

    def write(self, slot: Hashable, value: Type) -> None:
        old = self._types.get(slot, NEVER)
        if old == value:
            return
        new = old.widen(value) if self._changes[slot] > _EXACT_CHANGES else old.join(value)
        if new != old:
            self._types[slot] = new
            self._changes[slot] += 1
            self._pending.update(self._readers[slot])

    def elements(self, container: Type) -> Type:
        result = NEVER
        for origin in container.arrays:
            result = result.join(self.read(("elements", origin)))
        return result

    def note(self, key: Hashable, value: Type) -> None:
        """Record a finding for the compiler."""
        self.spend(1 + len(value.arrays))
        if (old := self._notes.setdefault(key, value)) != value:
            self._notes[key] = old.join(value)

    def noted(self, key: Hashable, default: Type = NEVER) -> Type:
        return self._notes.get(key, default)

    def loop_head(self, loop: n.Loop, entering: Environment) -> Environment:
        self._loops[loop] = self._widened(self._loops[loop], entering) if loop in self._loops else dict(entering)
        return dict(self._loops[loop])

    def loop_back(self, loop: n.Loop, ending: Environment) -> None:
        head = self._widened(self._loops[loop], ending)
        if head != self._loops[loop]:
            self._loops[loop] = head
            self._pending[self._visiting] = None

    def _widened(self, old: Environment, new: Environment) -> Environment:
        self.spend(len(new) // 4)
        if old == new:
            return old
        return {each: old.get(each, _UNSET).widen(new.get(each, _UNSET)) for each in old.keys() | new.keys()}


class Types:
    """What inference found. Of code that it did not reach, and of a program that it gave up on, it knows nothing."""

    def __init__(self, slots: Slots | None) -> None:
        self._slots = slots
        self.are_known = slots is not None

    def _noted(self, key: Hashable, unknown: Type = ANY) -> Type:
        return self._slots.noted(key, unknown) if self._slots else unknown

    def may_be_called(self, routine: Routine) -> bool:
        return self._slots is None or routine in self._slots.reached

    def of(self, expression: n.Expression) -> Type:
        return self._noted(expression)

    def before_assignment(self, target: n.Name) -> Type:
        return self._noted(("before", target))

    def may_lack_value(self, call: n.Expression) -> bool:
        return self._noted(("result", call), Type(NO_VALUE)).may_be(NO_VALUE)

    def passed_to(self, parameter: Hashable) -> Type:
        return self._slots.read(parameter) if self._slots else ANY

    def elements(self, container: Type) -> Type:
        return self._slots.elements(container) if self._slots and container is not ANY else ANY
