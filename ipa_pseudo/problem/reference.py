"""Run a problem's reference solver, which is ordinary Python and so needs to be trusted.

A solver defines `solve`, whose parameters name the inputs that it wants: an argument of the call that is
being checked, an input that is read, the initial value of a global, or `stdin`.
It returns the call's value, or the text printed.
"""

import os.path
from typing import Any

from ..diagnostics import Diagnostic, PseudoError
from ..engine import Inputs, Outcome, Program
from ..runtime import NOTHING, Structure, Value
from ..runtime.machine import Interrupted
from ..runtime.trees import as_triples, read_tree
from ..source import Text, read_file
from .cases import Difference, line_difference, value_difference
from .generation import InputSpec, named_stdin
from .generation.domains import Trees
from .problem import SHIPPED, Problem
from .solving import SolverFailure, Solving

SECONDS = 60
_STEPS_A_SECOND = 1_000_000  # a solver gets longer where the listing, too, had much to do


class Solver:
    def __init__(self, name: str, source: str, spec: InputSpec | None = None, *, is_shipped: bool = False) -> None:
        """A shipped solver is known to end, so it is spared the start of a process."""
        self.name = name
        self._code = [text.string for text in spec.code] if spec else []
        self._spec = spec
        self._here, self._process = Solving(), None
        if not is_shipped:
            from .solver_process import SolverProcess

            self._process = SolverProcess()
        self.parameters: tuple[str, ...] = self._call(SECONDS, "load", name, source)

    def covers(self, inputs: Inputs) -> bool:
        """A solver knows what the generated inputs run, or else the whole program, but not any other expression."""
        is_same_code = bool(inputs.arguments) or [text.string for text in inputs.code] == self._code
        return is_same_code and self._read_from_stdin(inputs) is not None

    def compare(self, program: Program, inputs: Inputs, outcome: Outcome) -> Difference | None:
        """The first difference from the solver's result. `inputs.stdin` must be the text that the run had."""
        read = self._read_from_stdin(inputs) or {}
        named = {name: read[name] if name in read else self._input(name, program, inputs) for name in self.parameters}
        expected, printed = self._call(SECONDS + outcome.steps // _STEPS_A_SECOND, "solve", named)
        if outcome.values and outcome.values[-1] is not NOTHING:
            return value_difference(expected, outcome)
        if not isinstance(expected, str | None):
            raise PseudoError.of("reference.bad-result", name=self.name, found=type(expected).__name__)
        return line_difference(printed + (expected or ""), outcome.output)

    def _read_from_stdin(self, inputs: Inputs) -> dict[str, Value] | None:
        if self._spec and isinstance(inputs.stdin, str) and set(self._spec.stdin) & set(self.parameters):
            return named_stdin(self._spec, inputs.stdin)
        return {}

    def _input(self, name: str, program: Program, inputs: Inputs) -> object:
        if name == "stdin":
            return inputs.stdin
        if name in inputs.arguments:
            domain, value = self._spec and self._spec.domains.get(name), inputs.arguments[name]
            return domain.as_triples(value) if isinstance(domain, Trees) else value
        try:
            values = program.run(Inputs(inputs.settings, [Text.typed(self.name, name)], declarations_only=True)).values
        except PseudoError:
            values = []
        if not values:
            raise PseudoError.of("reference.unknown-input", name=self.name, parameter=name)
        if isinstance(value := values[0], Structure) and program.nodes.is_tree(program.declared_globals[name].type):
            return as_triples(read_tree(value, len(value.shape.data) if value.shape else 1))
        return value

    def _call(self, seconds: float, method: str, *arguments: object) -> Any:
        try:
            if self._process:
                return self._process.call(seconds, method, *arguments)
            return getattr(self._here, method)(*arguments)
        except SolverFailure as failure:
            code, facts = failure.args
            raise PseudoError.of(code, name=self.name, **facts) from None
        except KeyboardInterrupt:
            raise Interrupted(Diagnostic("reference.interrupted", name=self.name)) from None


def load_solver(problem: Problem, *, trust: bool = False) -> Solver | None:
    """None unless there is a solver that may run: one whose text is shipped in the package, or any with `trust`."""
    if problem.spec.reference is None or problem.folder is None:
        return None
    path = problem.folder / problem.spec.reference
    if not (trust or os.path.exists(path)):  # a teacher may well hand a problem out without its solver
        return None
    source = read_file(path)
    namesake_first = sorted(SHIPPED.glob("*.py"), key=lambda shipped: shipped.name != path.name)
    is_shipped = any(source == read_file(shipped) for shipped in namesake_first)
    if trust or is_shipped:
        return Solver(problem.spec.reference, source, problem.spec.inputs, is_shipped=is_shipped)
    return None
