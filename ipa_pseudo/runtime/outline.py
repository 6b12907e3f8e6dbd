"""A value in full, however long, deep or cyclic: a list as a chain of arrows, and a tree as an indented outline.

    #1 Cell(val: 1) → (val: 2) → #1         Node(price: 5)
                                              left: Node(price: 2)
                                              right: Node(price: 7)

An object is written once, and numbered if it is met again. Nothing here recurses along links.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from ..diagnostics import display_width
from .display import literal
from .values import Instance, Value

_WIDTH = 76  # leaves a margin at 80 columns
_MAX_INDENT = 12  # levels; a deeper line states its depth instead

_Path = tuple[int, str]  # the identity of an object or an array, and the name of one of its parts


def whole(value: Value, name: str = "") -> str:
    """In lines that fit a terminal, after `name: `."""
    return "\n".join(line for level, text in _Outline(value).lines(name) for line in _wrapped(level, text))


def holds_objects(value: Value) -> bool:
    if isinstance(value, list):
        return any(holds_objects(item) for item in value if isinstance(item, list | Instance))
    return isinstance(value, Instance)


def unabridged(value: Value, name: str = "") -> str:
    """As `whole`, but a value without objects is its literal, on one line."""
    return whole(value, name) if holds_objects(value) else _labelled(name, literal(value))


class _Outline:
    def __init__(self, root: Value) -> None:
        self._root = root
        self._parts: dict[int, dict[str, Value]] = {}  # of objects, and of the arrays that hold any
        self._branches: set[_Path] = set()  # the parts that are written out there, and not referred to
        self._links: defaultdict[type, set[str]] = defaultdict(set)  # the fields that are ever branches
        self._filled: defaultdict[type, set[str]] = defaultdict(set)  # the fields that are ever defined
        self._numbers: dict[int, int] = {}
        if holds_objects(root):
            self._explore()

    def _explore(self) -> None:
        shared = set()
        pending: list[tuple[Value, str, Value]] = [(None, "", self._root)]
        while pending:
            owner, name, value = pending.pop()
            if isinstance(value, Instance) and id(value) in self._parts:
                shared.add(id(value))
                continue
            self._branches.add((id(owner), name))
            self._links[type(owner)].add(name)
            is_array = isinstance(value, list)
            parts = {f"{at}番目": item for at, item in enumerate(value, 1)} if is_array else value.contents()
            self._parts[id(value)] = parts
            self._filled[type(value)].update(name for name, part in parts.items() if part is not None)
            pending += [(value, name, part) for name, part in reversed(parts.items()) if holds_objects(part)]
        self._numbers = {each: at for at, each in enumerate(filter(shared.__contains__, self._parts), 1)}

    def lines(self, name: str) -> Iterator[tuple[int, list[str]]]:
        """Each with its level, and in the pieces between which it is best broken."""
        pending = [(0, name, self._root, id(self._root) in self._parts)]
        while pending:
            level, name, value, is_branch = pending.pop()
            if not is_branch:
                yield level, [_labelled(name, self._leaf(value))]
            elif isinstance(value, Instance) and (link := self._chain_link(value)):
                first, *rest = self._chain(value, link)
                yield level, [_labelled(name, first), *rest]
            else:
                is_array = isinstance(value, list)
                yield level, [_labelled(name, "配列" if is_array else self._heading(value))]
                for name, part in reversed(self._parts[id(value)].items()):
                    if (is_branch := (id(value), name) in self._branches) or is_array:
                        pending.append((level + 1, name, part, is_branch))

    def _chain_link(self, instance: Instance) -> str | None:
        """A field that is undefined throughout may be a second link, as in a tree that leans one way."""
        links, parts = self._links[type(instance)], self._parts[id(instance)]
        if len(links) != 1 or not self._filled[type(instance)].issuperset(parts):
            return None
        (link,) = links
        seen = instance
        while (id(seen), link) in self._branches:
            if type(seen := self._parts[id(seen)][link]) is not type(instance):
                self._filled[type(instance)].clear()  # so that the rest of the class is not walked again
                return None
        return link

    def _chain(self, instance: Instance, link: str) -> Iterator[str]:
        yield self._heading(instance, link)
        while (id(instance), link) in self._branches:
            instance = self._parts[id(instance)][link]
            yield "→ " + self._heading(instance, link, with_class=False)
        end = self._parts[id(instance)][link]
        yield "→ " + ("未定義" if end is None else self._leaf(end))

    def _heading(self, instance: Instance, link: str | None = None, *, with_class: bool = True) -> str:
        """The fields that have no line of their own, but for the links that lead nowhere."""
        fields = [
            f"{name}: {self._leaf(part)}"
            for name, part in self._parts[id(instance)].items()
            if name != link
            and (id(instance), name) not in self._branches
            and not (part is None and name in self._links[type(instance)])
        ]
        number = f"#{self._numbers[id(instance)]} " if id(instance) in self._numbers else ""
        return f"{number}{type(instance).__name__ * with_class}({', '.join(fields)})"

    def _leaf(self, value: Value) -> str:
        return f"#{self._numbers[id(value)]}" if isinstance(value, Instance) else literal(value)


def _labelled(name: str, text: str) -> str:
    return f"{name}: {text}" if name else text


def _wrapped(level: int, pieces: Sequence[str]) -> Iterator[str]:
    indent = "  " * min(level, _MAX_INDENT)
    line = indent + f"[{level}] " * (level > _MAX_INDENT)
    room, gap = _WIDTH - len(line), ""
    for piece in pieces:
        fits = display_width(piece) <= _WIDTH - len(indent) - 8
        for word in [piece] if fits else re.split("(?<=,) ", piece):
            width = display_width(word)
            if gap and width >= room:
                yield line
                line, room, gap = indent + "    ", _WIDTH - len(indent) - 4, ""
            line, room, gap = line + gap + word, room - len(gap) - width, " "
    yield line
