"""What every part of the translator knows: the findings, the names, and which function is being written."""

from collections.abc import Hashable

from ...analysis import Routine, Variable
from ...analysis import lowered as n
from ...runtime.objects import BUILT_IN_CLASSES
from .code import Code, call
from .effects import Effects, all_nodes
from .helpers import Helpers
from .kinds import Kinds
from .names import RESERVED, Names
from .script import INDEX_ERRORS, Script
from .unset import Unset


class Context:
    def __init__(self, script: Script) -> None:
        self.resolution = resolution = script.resolution
        self.base = resolution.unit.index_base
        self.effects = Effects(resolution)
        self.unset = Unset(script, self.effects)
        self.kinds = Kinds(script, self.unset)
        self.routine: Routine | None = None
        self.classes = {owner.name: owner for owner in resolution.unit.classes}
        self.failing_indexes = [run.error.place for run in script.runs if run.error and run.error.code in INDEX_ERRORS]
        self.has_unfinished_trial = any(run.error and run.error.kind in ("input", "step-limit") for run in script.runs)
        nodes = all_nodes(resolution)
        built_in = {node.name for node in nodes if isinstance(node, n.Call) and node not in resolution.callees}
        built_in |= {node.owner for node in nodes if isinstance(node, n.Linked)} - self.classes.keys()
        self.has_built_in_objects = bool(built_in)
        self.has_containers = bool(built_in - {"ListElement"})
        written = [node.name for node in nodes if isinstance(node, n.Name | n.Parameter | n.Function)]
        self.names = Names(written, RESERVED)
        self.helpers = Helpers(self.names)
        self._members = Names([*resolution.field_types, *(name for name, _ in resolution.methods)])
        # Calls name these as they are, so they come before any field or variable of the same name.
        for node in nodes:
            if isinstance(node, n.MethodCall):
                self.method(node.name, len(node.arguments))
        for routine in resolution.routines:
            self.function(routine)

    def helper(self, name: str, *arguments: Code | str) -> Code:
        return call(self.helpers.name(name), *arguments)

    def temporary(self, name: str, key: Hashable = None) -> Code:
        return Code(self.names.added(name, key))

    def variable(self, variable: Variable) -> Code:
        if variable.scope == "field":
            return Code(f"self.{self.field(variable.name)}")
        if self.routine and self.routine.owner and variable is self.routine.variables["this"]:
            return Code("self")
        hides_global = variable.scope == "argument" and variable.name in self.resolution.globals
        return Code(self.names.own("argument" if hides_global else "variable", variable.name))

    def field(self, name: str) -> str:
        return self._members.own("field", name)

    def method(self, name: str, count: int) -> str:
        """Python has one method of a name, so those that a class has for several numbers of arguments are numbered."""
        methods = self.resolution.methods
        owners = [method.owner for method in methods.get((name, count), ())]
        others = (
            each for (other, arity), group in methods.items() if other == name and arity < count for each in group
        )
        is_overloaded = any(each.owner in owners for each in others)
        return self._members.added(f"{name}_{count}") if is_overloaded else self._members.own("method", name)

    def function(self, routine: Routine) -> str:
        node = routine.node
        if routine.owner and node.name != routine.owner.name:
            return self.method(node.name, len(node.parameters))
        return self.names.own("function", node.name)

    def class_name(self, name: str) -> str:
        if name in self.classes:
            return self.names.own("function", name)
        return self.helpers.name(BUILT_IN_CLASSES[name].__name__)
