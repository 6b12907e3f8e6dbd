"""Classes: those that a program defines, and those that exams describe in prose."""

import heapq
from collections import deque
from collections.abc import Mapping
from typing import Any, ClassVar

from ..diagnostics import suggestion
from .copying import copy
from .faults import Fault, misuse
from .growth import make_room
from .limits import OBJECT_STEPS
from .machine import charge, charge_elements, current
from .numbers import number
from .values import NOTHING, Instance, Value


def define_class(name: str, fields: Mapping[str, tuple[str, int] | None], methods: Mapping[str, object]) -> type:
    slots = tuple(f"v_{field}" for field in fields)
    return type(name, (Instance,), {"__slots__": slots, "field_types": fields, **methods})


def created(instance: Instance) -> None:
    """A class of the program's own reports this only in a run with a probe."""
    current().on_created(instance)


def missing_member(owner: Value, name: str) -> Fault:
    """Why `owner.name` failed."""
    if not isinstance(owner, Instance):
        raise misuse(owner, 0, "クラスのインスタンス")
    nearby = suggestion(name, owner.field_types)
    raise Fault("value.no-member", kind=type(owner).__name__, nearby=nearby)


class ListElement(Instance):
    __slots__ = ("v_next", "v_val")
    field_types: ClassVar[Mapping[str, tuple[str, int] | None]] = {"val": None, "next": None}

    def __init__(self, value: Value = None) -> None:
        charge(OBJECT_STEPS)
        created(self)
        self.v_val = copy(value)
        self.v_next = None


class Container(Instance):
    __slots__ = ("items",)
    items: Any

    def __init__(self) -> None:
        charge(OBJECT_STEPS)
        created(self)
        self.items = deque()

    def contents(self) -> dict[str, Value]:
        return {"要素": list(self.items)}

    def m_size_0(self) -> int:
        return len(self.items)

    def m_isEmpty_0(self) -> bool:
        return not self.items

    def _not_empty(self) -> Any:
        if not self.items:
            raise Fault("value.empty")
        return self.items

    def add(self, value: Value) -> Value:
        make_room(self.items, value)
        self.items.append(copy(value))
        return NOTHING


class Stack(Container):
    __slots__ = ()
    m_push_1 = Container.add

    def m_pop_0(self) -> Value:
        return self._not_empty().pop()

    def m_peek_0(self) -> Value:
        return self._not_empty()[-1]


class Queue(Container):
    __slots__ = ()
    m_enqueue_1 = m_add_1 = Container.add

    def m_dequeue_0(self) -> Value:
        return self._not_empty().popleft()

    m_poll_0 = m_dequeue_0

    def m_peek_0(self) -> Value:
        return self._not_empty()[0]


class PrioQueue(Container):
    """The smallest priority first, and among equals the oldest."""

    __slots__ = ("_arrivals",)

    def __init__(self) -> None:
        super().__init__()
        self.items = []
        self._arrivals = 0

    def contents(self) -> dict[str, Value]:
        entries = sorted(self.items)
        return {"要素": [entry[2] for entry in entries], "優先度": [entry[0] for entry in entries]}

    def m_enqueue_2(self, value: Value, priority: Value) -> Value:
        self._arrivals += 1
        make_room(self.items, [priority, self._arrivals, value])
        heapq.heappush(self.items, (number(priority, 2), self._arrivals, copy(value)))
        return NOTHING

    def m_dequeue_0(self) -> Value:
        return heapq.heappop(self._not_empty())[2]

    def m_peek_0(self) -> Value:
        return self._not_empty()[0][2]


BUILT_IN_CLASSES: dict[str, type[Instance]] = {kind.__name__: kind for kind in (ListElement, Stack, Queue, PrioQueue)}
BUILT_IN_CLASSES |= {"スタック": Stack, "キュー": Queue}


def _in_use(array: Value, wanted: str) -> list[Value]:
    """An array can serve as a stack or a queue where the words say which end is meant."""
    if not isinstance(array, list):
        raise misuse(array, 0, wanted)
    if not array:
        raise Fault("value.empty")
    return array


def top(stack: Value) -> Value:
    return stack.m_peek_0() if isinstance(stack, Stack) else _in_use(stack, "スタック")[-1]


def pop(stack: Value) -> Value:
    return stack.m_pop_0() if isinstance(stack, Stack) else _in_use(stack, "スタック").pop()


def dequeue(queue: Value) -> Value:
    if isinstance(queue, Queue | PrioQueue):
        return queue.m_dequeue_0()
    charge_elements(len(_in_use(queue, "キュー")) >> 6)
    return queue.pop(0)


def take(container: Value) -> Value:
    if not isinstance(container, Container):
        raise misuse(container, 0, "スタックかキュー")
    return pop(container) if isinstance(container, Stack) else dequeue(container)
