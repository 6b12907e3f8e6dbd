"""The nodes that the written tree and the lowered one share. `written.py` and `analysis/lowered.py` add their own.

Nodes are frozen and compare by identity, so later passes keep their findings in dictionaries.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import FrozenInstanceError, dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self, dataclass_transform

from ..source import Span


@dataclass_transform(frozen_default=True)
class _Frozen:
    """A dataclass whose methods are shared: generating them for each kind of node would slow every start."""

    __match_args__: ClassVar[tuple[str, ...]]
    __slots__ = ("__dict__", "_children", "_descendants")
    if TYPE_CHECKING:  # as a field, it would be an argument

        @property
        def _children(self) -> tuple[Node, ...]: ...

    def __init_subclass__(cls) -> None:
        cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` works one out, slowly
        dataclass(init=False, eq=False, repr=False)(cls)

    def __init__(self, *values: object, **named: object) -> None:
        names = self.__match_args__
        if named or len(values) != len(names):
            rest = [named.pop(name) if name in named else getattr(type(self), name) for name in names[len(values) :]]
            values += tuple(rest)
            if named or len(values) != len(names):
                raise TypeError(f"{type(self).__name__} takes only {names}")
        fields = self.__dict__
        children: list[object] = []
        for at, value in enumerate(values):
            fields[names[at]] = value
            if type(value) is tuple:
                children += [part for part in value if isinstance(part, _Frozen)]
            elif isinstance(value, _Frozen):
                children.append(value)
        object.__setattr__(self, "_children", tuple(children))

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(name)


class Node(_Frozen):
    span: Span

    def children(self) -> tuple[Node, ...]:
        return self._children

    def with_children(self, change: Callable[[Any], Node]) -> Self:
        """The node itself, if `change` leaves all its children as they are."""
        changed = {}
        for child in self._children:
            if (new := change(child)) is not child:
                changed[child] = new
        if not changed:
            return self

        values: list[Any] = []
        for value in self.__dict__.values():
            if type(value) is tuple:
                value = tuple([changed.get(part, part) if isinstance(part, Node) else part for part in value])
            values.append(changed.get(value, value) if isinstance(value, Node) else value)
        return type(self)(*values)


def walk(*roots: Node) -> Iterator[Node]:
    """The nodes and all that they contain, in the order of the text."""
    found: list[Node] = []
    for root in roots:
        if isinstance(root, Expression):
            _gather((root,), found)
            continue
        if (descendants := getattr(root, "_descendants", None)) is None:  # kept, as pass after pass asks again
            descendants = _gather(root.children(), [])
            object.__setattr__(root, "_descendants", descendants)
        found.append(root)
        found += descendants
    return iter(found)


def _gather(roots: tuple[Node, ...], found: list[Node]) -> list[Node]:
    pending = list(roots[::-1])
    while pending:
        found.append(node := pending.pop())
        if children := node._children:
            pending += children[::-1]
    return found


class DeclaredType(NamedTuple):
    """`element` is 整数型, 実数型, 文字型, 文字列型, 論理型, 8ビット型, a class's name, or "" for a bare 配列."""

    element: str
    dimensions: int = 0

    def __str__(self) -> str:
        return (self.element + "の配列" * self.dimensions).removeprefix("の")

    def indexed(self) -> DeclaredType | None:
        return DeclaredType(self.element, self.dimensions - 1) if self.dimensions else None


BASIC_TYPES = ("整数型", "実数型", "文字型", "文字列型", "論理型", "8ビット型", "")

# ---- Expressions


class Expression(Node):
    pass


class Constant(Expression):
    value: int | float | str | bool | None


class BinaryDigits(Expression):
    """Eight digits of 0 and 1: a bit pattern if they meet an 8ビット型, a decimal number otherwise."""

    digits: str


class Supplied(Expression):
    """A value that each run supplies, by its position among the run's inputs."""

    position: int


class Linking(Enum):
    """The value is the name of the function in `runtime.structures`."""

    AS_WRITTEN = "linked"
    BY_INSERTION = "linked_by_insertion"
    LAST_NODE = "last_node"
    NODE_HOLDING = "node_holding"


class Linked(Expression):
    """A node of the class `owner`, where a run's inputs give a list or a tree as a plain value."""

    action: Linking
    owner: str
    operands: tuple[Expression, ...]


class NewLine(Expression):
    pass


class Name(Expression):
    name: str


class ArrayLiteral(Expression):
    items: tuple[Expression, ...]


class FilledArray(Expression):
    sizes: tuple[Expression, ...]
    element: Expression


class Index(Expression):
    array: Expression
    index: Expression
    is_ordinal: bool = False  # `i 番目の要素`


class Field(Expression):
    owner: Expression
    name: str


class Call(Expression):
    name: str
    arguments: tuple[Expression, ...]


class MethodCall(Expression):
    owner: Expression
    name: str
    arguments: tuple[Expression, ...]


class Unknown(Expression):
    """A blank, or words that could not be read or lowered. A tree that holds one is never compiled."""


Target = Name | Index | Field

# ---- Statements. The span of a block is that of its first line.


class Statement(Node):
    pass


Body = tuple[Statement, ...]


class Declaration(Statement):
    target: Name
    type: DeclaredType | None
    sizes: tuple[Expression, ...]
    value: Expression | None
    is_global: bool = False


class Assignment(Statement):
    target: Target
    value: Expression


class Several(Statement):
    """Parts of one line that count as one statement. Only the last may jump."""

    parts: Body


class End(Enum):
    FIRST = auto()
    LAST = auto()


class Adding(Enum):
    ELEMENT = auto()
    PUSHED = auto()  # an element, on what the words call a stack
    JOINED = auto()  # an array gives its elements


class Append(Statement):
    target: Target
    value: Expression
    end: End = End.LAST
    manner: Adding = Adding.ELEMENT


class Remove(Statement):
    target: Target
    end: End | None  # None for every element


class Filling(Enum):
    EVERY_ELEMENT = auto()
    WHOLE = auto()  # `a[] ← v`: an assignment if the value is an array
    INITIAL = auto()  # `a を v で初期化する`: also an assignment if the target is no array
    EMPTY = auto()  # `スタック s を空にする`: a new one, unless the target is given or declared


class Fill(Statement):
    target: Target
    value: Expression
    manner: Filling = Filling.EVERY_ELEMENT


class Swap(Statement):
    first: Target
    second: Target


class Print(Statement):
    """With a separator, an array among the items prints as its elements."""

    items: tuple[Expression, ...]
    separator: str | None


class Evaluation(Statement):
    value: Expression


class Return(Statement):
    value: Expression | None


class Leaving(Enum):
    INNERMOST = auto()
    OUTER = auto()
    FOR = auto()
    WHILE = auto()
    DO = auto()
    NAMED = auto()  # by its counter or its marker


class Break(Statement):
    loop: Leaving
    marker: str | None


class Branch(Node):
    condition: Expression
    body: Body


class If(Statement):
    branches: tuple[Branch, ...]
    otherwise: Body


class While(Statement):
    condition: Expression
    body: Body


class DoWhile(Statement):
    body: Body
    condition: Expression
    closing: Span


class For(Statement):
    counter: Name
    start: Expression
    stop: Expression
    step: Expression
    is_descending: bool
    body: Body


class ForEach(Statement):
    counter: Name
    array: Expression
    body: Body


Loop = While | DoWhile | For | ForEach

# ---- Definitions


class Parameter(Node):
    name: str
    type: DeclaredType | None


class Function(Node):
    name: str
    parameters: tuple[Parameter, ...]
    result: DeclaredType | None
    body: Body


class Class(Node):
    name: str
    fields: tuple[Declaration, ...]
    methods: tuple[Function, ...]
