"""Find a few small inputs on which choices give different results, for a reader to hold against the statement.

No choice is known to be right, so each in turn plays the key, and offers the inputs that are worked out for it.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice

from ..diagnostics import PseudoError
from ..engine import Inputs, Program
from ..problem import Problem, describe_inputs
from .behaviour import Behaviour, Observer
from .judge import Judge
from .trials import MIN_ALLOWANCE, Trial
from .verdict import Contrast

MOST_CONTRASTS = 4
_GIVEN_INPUTS = 20
_MADE_UP_INPUTS = 20
_STEPS = 20_000  # an input that takes more is too large to follow by hand


def find_contrasts(problem: Problem, labels: Sequence[str]) -> list[Contrast]:
    """Choices that no input tells apart have the same result in each. None at all, if that is true of them all."""
    table = _Table(problem, labels)
    offered: dict[str, Contrast] = {}
    for label in labels:
        if not _alike(label, list(offered.values()), labels):
            continue
        with suppress(PseudoError):  # a choice that runs on no input has none to offer
            judge = Judge(problem.with_answer(label))
            for trial in _sample(judge):
                if trial.expected.outcome.steps <= _STEPS:
                    inputs, words = trial.find.written_out if trial.find else (trial.inputs, "")
                    row = table.row(inputs, words, _STEPS + trial.short_allowance, is_made_up=trial.find is not None)
                    offered.setdefault(row.input, row)
            for other in _alike(label, list(offered.values()), labels):
                if example := judge.attempt(problem.choice(other).fills).counterexample:
                    row = table.row(example.inputs, example.input, MIN_ALLOWANCE, is_made_up=bool(example.inferred))
                    offered.setdefault(row.input, row)
    return _most_telling(list(offered.values()), labels)


def _sample(judge: Judge) -> Iterator[Trial]:
    """The problem's own inputs, and made-up ones from the smallest to the largest."""
    yield from islice(judge.trials, _GIVEN_INPUTS)
    finds = judge.trials.search.finds if judge.trials.search else []
    yield from map(Trial.of, finds[:: len(finds) // _MADE_UP_INPUTS + 1])


def _results(label: str, contrasts: Sequence[Contrast]) -> tuple[str, ...]:
    return tuple(contrast.results[label] for contrast in contrasts)


def _alike(label: str, contrasts: Sequence[Contrast], labels: Sequence[str]) -> list[str]:
    own = _results(label, contrasts)
    return [other for other in labels if other != label and _results(other, contrasts) == own]


def _most_telling(offered: Sequence[Contrast], labels: Sequence[str]) -> list[Contrast]:
    """Each splits the choices further than those before it. Of equals, the question's own wins, then the shortest."""

    def kinds(contrasts: Sequence[Contrast]) -> int:
        return len({_results(label, contrasts) for label in labels})

    picked: list[Contrast] = []
    while offered and len(picked) < MOST_CONTRASTS:
        best = min(offered, key=lambda each: (-kinds([*picked, each]), each.is_made_up, len(each.input)))
        if kinds([*picked, best]) == kinds(picked):
            break
        picked.append(best)
    return picked


class _Table:
    def __init__(self, problem: Problem, labels: Sequence[str]) -> None:
        self._watch = problem.spec.watch
        self._programs = {label: problem.program(problem.choice(label).fills) for label in labels}

    def row(self, inputs: Inputs, words: str, max_steps: int, *, is_made_up: bool) -> Contrast:
        runs = {label: self._run(program, inputs, max_steps) for label, program in self._programs.items()}
        state = _telling_state(runs)
        results = {
            label: run.described(with_watched=True, with_state=state) or "（出力なし）" for label, run in runs.items()
        }
        results |= {label: _failure(run) for label, run in runs.items() if run.outcome.error}
        return Contrast(words or describe_inputs(inputs), results, is_made_up)

    def _run(self, program: Program, inputs: Inputs, max_steps: int) -> Behaviour:
        return Observer(self._watch, program).observe(program, inputs, max_steps)


def _failure(run: Behaviour) -> str:
    assert run.outcome.error
    return "（終わらない）" if run.never_ends else f"（エラー: {run.outcome.error.title}）"


def _telling_state(runs: Mapping[str, Behaviour]) -> list[str]:
    """The arrays and globals to show: those that differ, unless what is printed or returned does."""
    ended = [run for run in runs.values() if not run.outcome.error]
    if len({run.described(with_watched=True) for run in ended}) != 1:
        return []
    differing = list(dict.fromkeys(name for run in ended for name in ended[0].differing(run)))
    return differing if differing or ended[0].shows_something else list(ended[0].state)
