"""Variables as JSON that the page can draw: text for a plain value, cells for an array, and a number for an object."""

from collections.abc import Container, Mapping

from ..runtime import Instance, Value, brief, is_undefined

_MAX_ITEMS = 64  # of one array
_MAX_CELLS = 1000  # of one step
_MAX_OBJECTS = 40

Variables = list[tuple[str, object]]


class Snapshot:
    """`numbers` is shared by a run's steps, so that an object keeps its number. It also keeps the objects alive."""

    def __init__(self, numbers: dict[int, tuple[int, Value]]) -> None:
        self._numbers = numbers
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
                return {"items": list(value[:_MAX_ITEMS]), "length": len(value), "is_text": True}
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
            shown = value[: max(0, min(_MAX_ITEMS, self._cells_left))]
            self._cells_left -= len(shown)
            return {"items": [self._value(item) for item in shown], "length": len(value)}
        return brief(value)
