"""The typed tree. Nodes are frozen and compare by identity, so later passes keep their findings in dictionaries."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import FrozenInstanceError, dataclass
from typing import ClassVar, Literal, NamedTuple, dataclass_transform

from ..source import Span


@dataclass_transform(frozen_default=True)
class _Frozen:
    """A dataclass whose methods are shared: generating them for each kind of node would slow every start."""

    __match_args__: ClassVar[tuple[str, ...]]

    def __init_subclass__(cls) -> None:
        cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` works one out, slowly
        dataclass(init=False, eq=False, repr=False)(cls)

    def __init__(self, *values: object, **named: object) -> None:
        fields, names = vars(self), self.__match_args__
        fields.update(zip(names[: len(values)], values, strict=True))
        for name in names[len(values) :]:
            fields[name] = named.pop(name) if name in named else getattr(type(self), name)
        if named:
            raise TypeError(f"{type(self).__name__} cannot take {list(named)}")

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(name)


class Node(_Frozen):
    span: Span

    def children(self) -> Iterator[Node]:
        for value in vars(self).values():
            if isinstance(value, Node):
                yield value
            elif type(value) is tuple:
                yield from (item for item in value if isinstance(item, Node))


def walk(*roots: Node) -> Iterator[Node]:
    """The nodes and all that they contain, in the order of the text."""
    pending = list(reversed(roots))
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(list(node.children()))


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


class Operation(Expression):
    """An operator or a の… phrase. `name` is a key of `runtime.OPERATIONS`."""

    name: str
    operands: tuple[Expression, ...]


class Logic(Expression):
    operator: Literal["and", "or"]
    left: Expression
    right: Expression


class WithSubject(Expression):
    """`f() が 1 以上 かつ 5 以下`: the subject is evaluated once, and `test` refers to it as `Subject`."""

    subject: Expression
    test: Expression


class Subject(Expression):
    pass


class AllElements(Expression):
    """`a の全ての要素`, or with `is_any`, `a のいずれかの要素`. It has a meaning only in certain sentences."""

    array: Expression
    is_any: bool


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
    """Declarations or assignments that share a line, and count as one statement."""

    parts: Body


class Append(Statement):
    target: Target
    value: Expression
    is_first: bool = False


class Remove(Statement):
    target: Target
    is_first: bool


class Fill(Statement):
    array: Expression
    value: Expression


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


class Break(Statement):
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


class Module(NamedTuple):
    """One parsed text. `markers` gives the α or L1 beside a clause, by the clause's span."""

    classes: tuple[Class, ...]
    functions: tuple[Function, ...]
    body: Body
    markers: Mapping[Span, str]
    index_bases: Mapping[int, Span]  # what the comments say
    slashes: tuple[Span, ...]  # comments such as `// 2`, which could be meant as a division
