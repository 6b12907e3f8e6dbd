"""Find the variables that may be used before they get a value. Only those need to start as None, or as an empty list.

Every path is followed, into the calls too, with the set of what is sure so far.
"""

from ...analysis import Routine, Variable
from ...analysis import lowered as n
from ...analysis.flow import names_in, operands_of, overwritten_by
from .effects import Effects, has_calls
from .script import Script

Sure = frozenset[tuple[Variable, bool]]  # with True if it has a value, and with False if Python knows its name


def _opens_by_assigning(name: str, body: n.Body) -> bool:
    for statement in body:
        if not isinstance(statement, n.Assignment | n.Several) or has_calls(statement):
            return False
        if (
            isinstance(statement, n.Assignment)
            and isinstance(target := statement.target, n.Name)
            and target.name == name
        ):
            return name not in names_in(statement.value)
        if names_in(statement) & {name, "this", "self"}:
            return False
    return False


class Unset:
    def __init__(self, script: Script, effects: Effects) -> None:
        self._resolution = script.resolution
        self._effects = effects
        self.read_without_value: set[Variable] = set()
        self.read_without_name: set[Variable] = set()
        self.first_declarations: set[n.Declaration] = set()
        """Those that the engine skips, but that come before every use, so that Python can start the variable there."""
        self._after: dict[tuple[Routine, Sure], Sure] = {}
        self._mentioned: set[Variable] = set()
        for run in script.runs:
            self._after, self._mentioned = {}, set()
            self._outermost = {part for line in run.body if isinstance(line, n.Several) for part in line.parts}
            sure = self._body(run.statements, frozenset())[0]
        called = effects.reached(*self._resolution.unit.top_level)
        for routine in self._resolution.routines:
            if routine not in called:
                sure |= self._call(routine, sure)
        self.unset_fields = {
            variable
            for routine in self._resolution.routines
            for variable in (
                self._resolution.variables[node] for node in n.walk(routine.node) if isinstance(node, n.Name)
            )
            if variable.scope == "field" and routine.owner and not self._is_given_value(variable.name, routine.owner)
        }

    def _is_given_value(self, name: str, owner: n.Class) -> bool:
        """Whether a field is assigned before anything can look at it."""
        if any(field.target.name == name and (field.value or field.sizes) for field in owner.fields):
            return True
        constructors = (each for each in self._resolution.routines if each.owner is owner and each.is_constructor)
        return all(_opens_by_assigning(name, each.node.body) for each in constructors)

    def _body(self, body: n.Body, sure: Sure) -> tuple[Sure, Sure | None]:
        """What is sure at the end, and at every jump out of it, if there is one."""
        at_jumps: list[Sure] = []
        for statement in body:
            sure, at_jump = self._statement(statement, sure)
            at_jumps += [] if at_jump is None else [at_jump]
        return sure, frozenset.intersection(*at_jumps) if at_jumps else None

    def _statement(self, statement: n.Statement, sure: Sure) -> tuple[Sure, Sure | None]:
        if isinstance(statement, n.Several):
            return self._body(statement.parts, sure)
        if isinstance(statement, n.If):
            return self._if(statement, sure)
        if isinstance(statement, n.DoWhile):
            end, at_jump = self._body(statement.body, sure)
            self._read(statement.condition, end)
            return self._repeated(statement, end if at_jump is None else end & at_jump, sure), at_jump
        for operand in operands_of(statement):
            sure = self._read(operand, sure)
        before = sure
        if target := overwritten_by(statement):
            sure = self._assigned(statement, self._resolution.variables[target], sure)
        if isinstance(statement, n.While | n.For | n.ForEach):
            end, at_jump = self._body(statement.body, sure)
            return self._repeated(
                statement, (before if isinstance(statement, n.ForEach) else sure) & end, sure
            ), at_jump
        return sure, sure if isinstance(statement, n.Return | n.Break) else None

    def _repeated(self, loop: n.Loop, after: Sure, first: Sure) -> Sure:
        """A declaration in the body may have taken a value away from the next pass."""
        self.read_without_value |= {variable for variable, _ in first - after if (variable, True) not in after} & {
            self._resolution.variables[node.target] for node in n.walk(loop) if isinstance(node, n.Declaration)
        }
        return after

    def _if(self, statement: n.If, sure: Sure) -> tuple[Sure, Sure | None]:
        for branch in statement.branches:
            self._read(branch.condition, sure)
        bodies = (*(branch.body for branch in statement.branches), statement.otherwise)
        results = [self._body(body, sure) for body in bodies]
        leaves = [bool(body) and isinstance(body[-1], n.Return | n.Break) for body in bodies]
        ends = [end for (end, _), has_left in zip(results, leaves, strict=True) if not has_left] or [sure]
        jumps = [at_jump for _, at_jump in results if at_jump is not None]
        return frozenset.intersection(*ends), frozenset.intersection(*jumps) if jumps else None

    def _assigned(self, statement: n.Statement, variable: Variable, sure: Sure) -> Sure:
        is_first = variable not in self._mentioned
        self._mentioned.add(variable)
        if isinstance(statement, n.Declaration) and not (statement.value or statement.sizes):
            if statement.target in self._resolution.idle_declarations:
                if not (is_first and statement in self._outermost):
                    return sure
                self.first_declarations.add(statement)
            return sure - {(variable, True)} | {(variable, False)}
        return sure | {(variable, True), (variable, False)}

    def _read(self, node: n.Node, sure: Sure) -> Sure:
        if isinstance(node, n.Name):
            variable = self._resolution.variables[node]
            self._mentioned.add(variable)
            if variable.scope in ("local", "global") and (variable, True) not in sure:
                self.read_without_value.add(variable)
                self.read_without_name |= set() if (variable, False) in sure else {variable}
        after = sure
        for child in node.children():
            after = self._read(child, after)
        results = [self._call(callee, after) for callee in self._effects.callees(node)]
        is_certain = not isinstance(node, n.Logic | n.MethodCall | n.Quantified | n.FilledArray)
        return after.union(*results) if is_certain else sure

    def _call(self, routine: Routine, sure: Sure) -> Sure:
        """What is sure of the globals once it returns."""
        shared = frozenset(each for each in sure if each[0].scope == "global")
        known = (key for key in self._after if key[0] is routine and key[1] <= shared)
        if (key := next(known, None)) is None:
            self._after[key := (routine, shared)] = shared  # for a call from within itself
            end, at_jump = self._body(routine.node.body, shared)
            self._after[key] = frozenset(
                each for each in end & (end if at_jump is None else at_jump) if each[0].scope == "global"
            )
        return self._after[key]
