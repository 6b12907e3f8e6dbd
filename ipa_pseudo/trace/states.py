"""Variables as JSON that the page can draw: text for a plain value, cells for an array, and a number for an object."""

from collections.abc import Callable, Collection, Container, Mapping

from ..runtime import Instance, Value, brief, is_undefined
from .uses import InUse

_MAX_ITEMS = 64  # of one array
_MAX_CELLS = 1000  # of one step
_MAX_OBJECTS = 40
_BLOCK = 8  # elements come into view this many at a time, so that the cells do not shift at every step

Variables = list[tuple[str, object]]


class Snapshot:
    """`numbers` is shared by a run's steps, so that an object keeps its number. It also keeps the objects alive."""

    def __init__(self, numbers: dict[int, tuple[int, Value]], in_use: InUse) -> None:
        self._numbers = numbers
        self._in_use = in_use
        self._reached: dict[int, Instance] = {}
        self._cells_left = _MAX_CELLS

    def variables(
        self, variables: Mapping[str, Value], indexed: Container[str] = (), *, is_brief: bool = False
    ) -> Variables:
        """A string that is `indexed` is given as cells. With `is_brief`, arrays and strings are short texts."""

        def described(name: str, value: Value) -> object:
            if is_brief and isinstance(value, list | str):
                return brief(value, 24)
            if name in indexed and isinstance(value, str):
                return {**_cells(value, self._used(value), _MAX_ITEMS, str), "is_text": True}
            return self._value(value)

        return [(name, described(name, value)) for name, value in variables.items()]

    def objects(self) -> dict[int, object]:
        """Those that the variables reach, the nearest first. Call it last."""
        described: dict[int, object] = {}
        while len(described) < min(len(self._reached), _MAX_OBJECTS):
            number, instance = list(self._reached.items())[len(described)]
            described[number] = {"class": type(instance).__name__, "fields": self.variables(instance.contents())}
        return described

    def _value(self, value: Value) -> object:
        if is_undefined(value):
            return None
        if isinstance(value, Instance):
            number, _ = self._numbers.setdefault(id(value), (len(self._numbers) + 1, value))
            self._reached[number] = value
            return {"object": number}
        if isinstance(value, list):
            return self._array(value, self._used(value))
        return brief(value)

    def _used(self, array: Value) -> Collection[int]:
        return self._in_use.elements.get(id(array), ())

    def _array(self, array: list[Value], used: Collection[int], row_room: int | None = None) -> dict[str, object]:
        """The rows of a grid all show the same columns, so each has the `row_room` that the grid set aside."""
        columns = {column for row in used for column in self._used(array[row])}
        width = min(max((len(row) for row in array[:_MAX_ITEMS] if isinstance(row, list)), default=0), _MAX_ITEMS)
        room = max(0, min(_MAX_ITEMS, self._cells_left // (width + 1))) if width or row_room is None else row_room
        self._cells_left -= min(room, len(array))

        def described(item: Value) -> object:
            if not isinstance(item, list):
                return self._value(item)
            return self._array(item, {column for column in columns if column < len(item)}, width)

        root = self._in_use.heap_roots.get(id(array))
        return _cells(array, used, room, described) | ({} if root is None else {"heap_root": root})


def _cells(array: Value, used: Collection[int], room: int, described: Callable[[Value], object]) -> dict[str, object]:
    """`items` are the leading elements. `further` has those in use beyond them, and the last, each with its offset."""
    length = len(array)
    is_following = any(offset >= room for offset in used)
    leading = min(room, _BLOCK) if is_following else room
    cells: dict[str, object] = {"items": [described(item) for item in array[:leading]], "length": length}
    if leading < length and (room or used):
        blocks = {(offset + side) // _BLOCK for offset in used for side in (-1, 1)} if is_following else set()
        offsets = {block * _BLOCK + within for block in blocks for within in range(_BLOCK)} | {length - 1}
        cells["further"] = [(at, described(array[at])) for at in sorted(offsets) if leading <= at < length]
    return cells
