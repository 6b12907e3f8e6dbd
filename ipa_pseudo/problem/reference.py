"""Run a problem's reference solver, which is ordinary Python and so needs to be trusted.

A solver defines `solve`, whose parameters name the inputs that it wants: an argument of the call that is
being checked, an input that is read, the initial value of a global, or `stdin`.
It returns the call's value, or the text printed.
"""

import io
import os.path
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from copy import deepcopy
from types import FunctionType
from typing import Any

from ..diagnostics import PseudoError
from ..engine import Inputs, Outcome, Program
from ..runtime import NOTHING, Structure, Value
from ..runtime.trees import as_triples, read_tree
from ..source import Text, read_file
from .cases import Difference, line_difference, value_difference
from .generation import InputSpec, named_stdin
from .generation.domains import Trees
from .problem import SHIPPED, Problem


class Solver:
    def __init__(self, name: str, source: str, spec: InputSpec | None = None) -> None:
        self.name = name
        self._code = [text.string for text in spec.code] if spec else []
        self._spec = spec
        namespace: dict[str, Any] = {"__name__": "reference"}
        with self._guarded():
            exec(compile(source, name, "exec", dont_inherit=True), namespace)
        solve = namespace.get("solve")
        if not isinstance(solve, FunctionType):
            raise PseudoError.of("reference.no-solve", name=name)
        self._solve: Callable[..., Any] = solve
        compiled = solve.__code__
        self.parameters = compiled.co_varnames[: compiled.co_argcount + compiled.co_kwonlyargcount]

    def covers(self, inputs: Inputs) -> bool:
        """A solver knows what the generated inputs run, or else the whole program, but not any other expression."""
        is_same_code = bool(inputs.arguments) or [text.string for text in inputs.code] == self._code
        return is_same_code and self._read_from_stdin(inputs) is not None

    def compare(self, program: Program, inputs: Inputs, outcome: Outcome) -> Difference | None:
        """The first difference from the solver's result. `inputs.stdin` must be the text that the run had."""
        read = self._read_from_stdin(inputs) or {}
        named = {name: read[name] if name in read else self._input(name, program, inputs) for name in self.parameters}
        with self._guarded() as printed:
            expected = self._solve(**deepcopy(named))
        if outcome.values and outcome.values[-1] is not NOTHING:
            return value_difference(self._as_value(expected), outcome)
        if not isinstance(expected, str | None):
            raise PseudoError.of("reference.bad-result", name=self.name, found=type(expected).__name__)
        return line_difference(printed.getvalue() + (expected or ""), outcome.output)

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

    def _as_value(self, result: object) -> Value:
        if isinstance(result, list | tuple):
            return [self._as_value(item) for item in result]
        if result is None or isinstance(result, int | float | str):
            return result
        raise PseudoError.of("reference.bad-result", name=self.name, found=type(result).__name__)

    @contextmanager
    def _guarded(self) -> Iterator[io.StringIO]:
        try:
            with redirect_stdout(io.StringIO()) as printed:
                yield printed
        except (Exception, SystemExit) as error:
            raise PseudoError.of("reference.failed", name=self.name, error=f"{type(error).__name__}: {error}") from None


def load_solver(problem: Problem, *, trust: bool = False) -> Solver | None:
    """None unless there is a solver that may run: one whose text is shipped in the package, or any with `trust`."""
    if problem.spec.reference is None or problem.folder is None:
        return None
    path = problem.folder / problem.spec.reference
    if not (trust or os.path.exists(path)):  # a teacher may well hand a problem out without its solver
        return None
    source = read_file(path)
    if trust or any(source == read_file(shipped) for shipped in SHIPPED.glob("*.py")):
        return Solver(problem.spec.reference, source, problem.spec.inputs)
    return None
