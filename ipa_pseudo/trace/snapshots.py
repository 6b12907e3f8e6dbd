"""Copies of values that later steps cannot alter, and whose size is bounded however large the value is."""

from collections.abc import Iterator
from typing import NamedTuple

from ..runtime import Instance, Value, brief, is_undefined, literal, to_json
from ..runtime.limits import ORDINARY

MAX_PARTS = 1000  # elements of an array, or characters of a string
MAX_OBJECTS = 12
UNDEFINED = "未定義"


class Described(NamedTuple):
    """A value of which only the text is kept: an object, or something too large."""

    text: str


REST = Described("…")


class Camera:
    """Numbers the objects as it meets them, so that two references to one object can be told from two objects."""

    def __init__(self) -> None:
        self.has_cut = False
        self.parts_copied = 0
        self._objects: dict[int, tuple[int, Instance]] = {}  # held, so that no id is used twice
        self._room = 0
        self._seen: set[int] = set()

    def snapshot(self, value: Value) -> Value:
        self._room, self._seen = MAX_PARTS, set()
        return self._copy(value)

    def number(self, instance: Instance) -> int:
        return self._objects.setdefault(id(instance), (len(self._objects) + 1, instance))[0]

    def _copy(self, value: Value) -> Value:
        self._room -= 1
        self.parts_copied += 1
        if is_undefined(value):
            return None
        if isinstance(value, list):
            if _holds_small_integers(start := value[: max(self._room + 1, 0)]):
                self._room -= len(start)
                self.parts_copied += len(start)
                self.has_cut |= len(start) < len(value)
                return start + [REST] * (len(start) < len(value))
            items: list[Value] = []
            for item in value:
                if self._room < 0:
                    self.has_cut = True
                    return [*items, REST]
                items.append(self._copy(item))
            return items
        if isinstance(value, Instance):
            return Described(self._object(value))
        if (
            isinstance(value, str | int)
            and (len(value) if isinstance(value, str) else value.bit_length() // 4) > MAX_PARTS
        ):
            self.has_cut = True
            return Described(brief(value, MAX_PARTS))
        return value

    def _object(self, instance: Instance) -> str:
        """`#1(5)→#2(val: 7, next: 未定義)`: where only one field can be a link, it is drawn as an arrow."""
        number = self.number(instance)
        if number in self._seen:
            return f"#{number}"
        if len(self._seen) >= MAX_OBJECTS:
            self.has_cut = True
            return f"#{number}(…)"
        self._seen.add(number)
        fields = instance.contents()
        links = [name for name, part in fields.items() if part is None or isinstance(part, Instance)]
        if len(links) == 1 and type(fields[links[0]]) is type(instance):
            own = ", ".join([text_of(self._copy(part)) for name, part in fields.items() if name not in links])
            return f"#{number}({own})→{self._object(fields[links[0]])}"
        return f"#{number}({', '.join([f'{name}: {text_of(self._copy(part))}' for name, part in fields.items()])})"


def _holds_small_integers(items: list[Value]) -> bool:
    """Most long arrays do, and are then copied at once and not element by element, for each row."""
    return set(map(type, items)) == {int} and max(map(abs, items)) < ORDINARY


def text_of(snapshot: Value) -> str:
    if isinstance(snapshot, list):
        return "{" + ", ".join([text_of(item) for item in snapshot]) + "}"
    if isinstance(snapshot, Described):
        return snapshot.text
    return UNDEFINED if snapshot is None else literal(snapshot)


def json_of(snapshot: Value) -> object:
    if isinstance(snapshot, list):
        return snapshot if _holds_small_integers(snapshot) else [json_of(item) for item in snapshot]
    return snapshot.text if isinstance(snapshot, Described) else to_json(snapshot)


def is_partial(snapshot: Value) -> bool:
    """Whether the end of an array was left out, where a change would go unseen."""
    return snapshot is REST or (isinstance(snapshot, list) and bool(snapshot) and is_partial(snapshot[-1]))


def changed_elements(old: Value, new: Value, path: tuple[int, ...] = ()) -> Iterator[tuple[tuple[int, ...], Value]]:
    """The offsets and values of the elements of `new` that `old` lacks, or holds another value for."""
    if isinstance(new, list):
        before = old if isinstance(old, list) else []
        for offset, item in enumerate(new):
            yield from changed_elements(before[offset] if offset < len(before) else None, item, (*path, offset))
    elif old != new and new is not REST:
        yield path, new
