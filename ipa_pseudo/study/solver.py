"""Compare a run with the problem's reference solver."""

from typing import Literal, NamedTuple

from ..diagnostics import Diagnostic, PseudoError
from ..problem import Difference, load_solver
from .running import Run, Runner

Solvers = Literal["none", "shipped", "any"]
"""Whose Python may run."""


class SolverCheck(NamedTuple):
    result: Literal["match", "mismatch", "skipped"] | None
    """None if the problem has no solver."""
    difference: Difference | None = None
    obstacle: Literal["untrusted", "not-covered"] | None = None
    failures: tuple[Diagnostic, ...] = ()
    """Why the solver could not be used."""


def check_with_solver(runner: Runner, run: Run, solvers: Solvers) -> SolverCheck:
    if runner.problem.spec.reference is None:
        return SolverCheck(None)
    if solvers == "none" or run.outcome.error:
        return SolverCheck("skipped")
    try:
        solver = load_solver(runner.problem, trust=solvers == "any")
        if solver is None or not solver.covers(run.inputs):
            return SolverCheck("skipped", obstacle="not-covered" if solver else "untrusted")
        difference = solver.compare(runner.program, run.inputs, run.outcome)
    except PseudoError as error:
        return SolverCheck("skipped", failures=error.diagnostics)
    return SolverCheck("mismatch" if difference else "match", difference)
