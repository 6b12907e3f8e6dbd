"""Put a fresh question together."""

from typing import Literal, get_args

from ..diagnostics import PseudoError
from ..engine import count_lines
from ..judge.trials import Trials
from ..problem import Problem
from ..problem.saving import make_problem, spec_data
from ..runtime import literal

Ask = Literal["value", "output", "count", "state"]
ASKS: tuple[Ask, ...] = get_args(Ask)


def fresh_question(problem: Problem, seed: int, ask: Ask | None = None) -> Problem:
    """Raises PseudoError if none exists."""
    listing, given = problem.filled(problem.spec.key)
    trials, program = (
        [each for each in Trials(problem) if each.expected.outcome.steps < 30],
        problem.program(problem.spec.key),
    )
    if not trials:
        raise PseudoError.of("judge.no-inputs", name=problem.name)
    inputs = trials[-1 - seed % len(trials)].inputs
    code = [each.string for each in inputs.code]
    code[:0] = [f"{name} ← {literal(value)}" for name, value in inputs.arguments.items()]
    count = max(count_lines(program, inputs)[1], key=lambda each: each.executed)
    line, right = f"{count.row + 1}行目", seed % 4
    kept = {
        key: value
        for key, value in spec_data(problem.spec).items()
        if key in ("title", "topic", "field", "level", "index_base", "division", "phrases")
    }
    return make_problem(
        f"{problem.name}-{seed}",
        listing.string,
        **kept,
        given="\n".join(each.string for each in given),
        shows_answers_of=[problem.name] if problem.spec.key else None,
        answer="アイウエ"[right],
        question={"set": dict(inputs.settings), "eval": code, "stdin": inputs.stdin},
        choices={label: {"executed": {line: count.executed + at - right}} for at, label in enumerate("アイウエ")},
    )
