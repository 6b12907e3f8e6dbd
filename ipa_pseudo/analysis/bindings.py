"""What name analysis finds out. The compiler relies on this, and never looks a name up itself."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property
from typing import Literal, NamedTuple

from ..diagnostics import Diagnostic
from ..source import Span
from . import lowered as n

Scope = Literal["local", "parameter", "global", "argument", "field"]


class Variable:
    """An `argument` is an input that only the code after `-e` can see."""

    def __init__(self, name: str, scope: Scope, declared: n.DeclaredType | None = None) -> None:
        self.name = name
        self.scope = scope
        self.type = declared
        self.is_declared = scope in ("parameter", "argument", "field")
        self.is_shared = scope == "field"  # a call can see or change it
        self.is_counter = False
        self.is_changed_by_calls = False
        self.reads: list[n.Name] = []
        self.writes: list[n.Name] = []

    def __repr__(self) -> str:
        return f"Variable({self.name!r}, {self.scope!r})"

    @property
    def may_grow(self) -> bool:
        """Whether storing an element creates the array. Through a parameter, the caller would never see it."""
        return self.scope != "parameter" and (self.type is None or self.type.dimensions > 0)


class Routine:
    """A function, a method, a constructor, or the code that gives a class's fields their initial values."""

    def __init__(self, node: n.Function, owner: n.Class | None = None, *, is_initialiser: bool = False) -> None:
        self.node = node
        self.owner = owner
        self.is_initialiser = is_initialiser
        self.is_constructor = owner is not None and node.name == owner.name and not is_initialiser
        self.variables: dict[str, Variable] = {}
        self.parameters: list[Variable] = []
        self.read_before_assigned: set[str] = set()
        self.callees: set[Routine] = set()

    @property
    def name(self) -> str:
        is_method = self.owner and self.owner.name != self.node.name
        return f"{self.owner.name}.{self.node.name}" if self.owner and is_method else self.node.name

    @cached_property
    def is_recursive(self) -> bool:
        reached: set[Routine] = set()
        pending = [self]
        while pending and self not in reached:
            new = pending.pop().callees - reached
            reached |= new
            pending += new
        return self in reached


class Unit(NamedTuple):
    """All that is compiled together. The values of the `entry` statements are the run's results."""

    classes: tuple[n.Class, ...]
    functions: tuple[n.Function, ...]
    body: n.Body
    arguments: tuple[n.Declaration, ...]
    entry: tuple[n.Body, ...]
    markers: Mapping[Span, str]
    index_base: int
    drops_fractions: bool  # division = "integer"

    @property
    def top_level(self) -> n.Body:
        return (*self.body, *self.arguments, *(statement for code in self.entry for statement in code))


class Resolution:
    """`unit`, and each routine's node, are as written until they are lowered."""

    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.routines: list[Routine] = []
        self.initialisers: dict[str, Routine] = {}  # by class
        self.defined: dict[tuple[str | None, str], list[Routine]] = {}  # by class, if a method, and name
        self.globals: dict[str, Variable] = {}
        self.variables: dict[n.Name, Variable] = {}
        self.callees: dict[n.Call, Routine] = {}  # any other call makes an object of a built-in class
        self.methods: dict[tuple[str, int], list[Routine]] = {}  # by name and number of arguments
        self.field_types: dict[str, set[n.DeclaredType | None]] = {}
        self.broken_loops: dict[n.Break, n.Loop] = {}
        self.idle_declarations: set[n.Name] = set()  # by target: they must not reset a value that is there
        self.prints_newline = False
        self.uses_bits = False
        self.uses_infinity = False
        self.errors: list[Diagnostic] = []
        self.warnings: list[Diagnostic] = []

    def namesakes(self, name: str, caller: Routine | None) -> list[Routine]:
        """What a call by that name could mean. A method of the caller's class hides a function."""
        owner = caller.owner.name if caller and caller.owner else None
        return self.defined.get((owner, name)) or self.defined.get((None, name), [])

    def makes_object(self, value: n.Expression) -> bool:
        return isinstance(value, n.Call) and (value not in self.callees or self.callees[value].is_constructor)

    def state_of(self, routine: Routine) -> set[str]:
        """The globals that the routine finds as an earlier call left them, and that some routine changes."""
        read = (self.globals.get(name) for name in routine.read_before_assigned - routine.variables.keys())
        return {variable.name for variable in read if variable and variable.is_changed_by_calls}

    def declared_types(self, target: n.Expression) -> set[n.DeclaredType | None]:
        """More than one only for a field that several classes declare differently."""
        if isinstance(target, n.Name):
            return {self.variables[target].type}
        if isinstance(target, n.Field):
            return self.field_types[target.name]
        if isinstance(target, n.Index):
            return {declared and declared.indexed() for declared in self.declared_types(target.array)}
        return {None}


def root_of(target: n.Expression) -> n.Expression:
    """`a` in `a[i][j]`."""
    while isinstance(target, n.Index):
        target = target.array
    return target


def parts_of(target: n.Expression) -> list[n.Expression]:
    """The expressions that say which place is meant: `p`, `i` and `j` in `p.a[i][j]`."""
    if isinstance(target, n.Index):
        return [*parts_of(target.array), target.index]
    return [target.owner] if isinstance(target, n.Field) else [] if isinstance(target, n.Name) else [target]
