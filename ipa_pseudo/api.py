"""The public Python API: run a listing from text, or a problem from its files."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from .diagnostics import Diagnostic
from .engine import DEFAULT_MAX_STEPS, Inputs
from .problem import Problem, load_problem
from .runtime import Value, to_json
from .source import Text, fold
from .study import Runner, RunRequest, typed_answers


class Result(NamedTuple):
    output: str
    values: list[object]
    """One for each of `evaluate` that finished, as `--json` gives them: arrays are lists, undefined is None."""
    warnings: list[Diagnostic]
    error: Diagnostic | None
    """What stopped the program while it ran. A mistake found before that is raised as `PseudoError`."""


def run(
    listing: str,
    *,
    problem_file: str | None = None,
    fills: Mapping[str, str] | None = None,
    settings: Mapping[str, Value] | None = None,
    evaluate: str | Sequence[str] = (),
    stdin: str = "",
    max_steps: int = DEFAULT_MAX_STEPS,
) -> Result:
    """Run the text of a listing, with the text of a problem file if it needs one.

    `fills` are answers by label, `settings` the initial values of globals, and `evaluate` is code to run afterwards.
    """
    return _run(Problem.from_texts("プログラム", listing, problem_file), fills, settings, evaluate, stdin, max_steps)


def run_file(
    problem: str | Path,
    *,
    fills: Mapping[str, str] | None = None,
    settings: Mapping[str, Value] | None = None,
    evaluate: str | Sequence[str] = (),
    stdin: str = "",
    max_steps: int = DEFAULT_MAX_STEPS,
) -> Result:
    """As `run`, for a path or the name of a shipped problem. `fills` are laid over its fill-in file."""
    return _run(load_problem(problem), fills, settings, evaluate, stdin, max_steps)


def _run(
    problem: Problem,
    fills: Mapping[str, str] | None,
    settings: Mapping[str, Value] | None,
    evaluate: str | Sequence[str],
    stdin: str,
    max_steps: int,
) -> Result:
    code = [Text.typed("evaluate", text) for text in ([evaluate] if isinstance(evaluate, str) else evaluate)]
    inputs = Inputs({fold(name): value for name, value in (settings or {}).items()}, code, stdin=stdin)
    answers = [problem.fill_file, *typed_answers(fills or {})]
    outcome = Runner(RunRequest(problem, answers, inputs, max_steps)).run().outcome
    return Result(outcome.output, [to_json(value) for value in outcome.values], outcome.warnings, outcome.error)
