"""Find a few small inputs on which choices give different results, for a reader to hold against the statement.

No choice is known to be right, so each in turn plays the key, and offers the inputs that are worked out for it.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice

from ..diagnostics import PseudoError
from ..engine import Inputs
from ..problem import Problem, describe_inputs
from .behaviour import Behaviour, Observer
from .judge import Judge
from .trials import MIN_ALLOWANCE, Trial
from .verdict import Contrast

MOST_CONTRASTS = 4
_GIVEN_INPUTS = 20
_MADE_UP_INPUTS = 20
_MOST_STEPS = 20_000  # an input that takes more is too large to follow by hand


def find_contrasts(problem: Problem, labels: Sequence[str]) -> list[Contrast]:
    """Choices that no input tells apart have the same result in each. None at all, if that is true of them all."""
    table = _Table(problem, labels)
    for label in labels:
        if table.alike(label):
            with suppress(PseudoError):  # a choice that runs on no input has none to offer
                _offer_inputs(table, Judge(problem.with_answer(label)), label)
    picked = _most_telling(list(table.rows.values()), labels)
    return [table.confirmed(contrast) for contrast in picked]


def _offer_inputs(table: "_Table", judge: Judge, label: str) -> None:
    for trial in _sample(judge):
        if trial.expected.outcome.steps <= _MOST_STEPS:
            inputs, words = trial.find.written_out if trial.find else (trial.inputs, describe_inputs(trial.inputs))
            table.add(inputs, words, trial.short_allowance, is_made_up=trial.find is not None)
    for other in table.alike(label):
        if example := judge.attempt(judge.problem.choice(other).fills).counterexample:
            table.add(example.inputs, example.input, _MOST_STEPS, is_made_up=bool(example.inferred))


def _sample(judge: Judge) -> Iterator[Trial]:
    """The problem's own inputs, and made-up ones from the smallest to the largest."""
    yield from islice(judge.trials, _GIVEN_INPUTS)
    finds = judge.trials.search.finds if judge.trials.search else []
    yield from map(Trial.of, finds[:: len(finds) // _MADE_UP_INPUTS + 1])


def _results(label: str, contrasts: Sequence[Contrast]) -> tuple[str, ...]:
    return tuple(contrast.results[label] for contrast in contrasts)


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
    """What each choice gives on each input that was offered."""

    def __init__(self, problem: Problem, labels: Sequence[str]) -> None:
        self.rows: dict[str, Contrast] = {}
        self._inputs: dict[str, Inputs] = {}
        self._programs = {label: problem.program(problem.choice(label).fills) for label in labels}
        self._observers = {label: Observer(problem.spec.watch, each) for label, each in self._programs.items()}

    def add(self, inputs: Inputs, words: str, max_steps: int, *, is_made_up: bool) -> None:
        if words not in self.rows:
            self._inputs[words] = inputs
            self.rows[words] = Contrast(words, self._results(inputs, max_steps), is_made_up)

    def alike(self, label: str) -> list[str]:
        """The other choices that no row tells from this one."""
        rows = list(self.rows.values())
        return [other for other in self._programs if other != label and _results(other, rows) == _results(label, rows)]

    def confirmed(self, row: Contrast) -> Contrast:
        """The search cuts runs short. One that is shown as endless has had a verdict's allowance."""
        return row._replace(results=self._results(self._inputs[row.input], MIN_ALLOWANCE))

    def _results(self, inputs: Inputs, max_steps: int) -> dict[str, str]:
        runs = {
            label: self._observers[label].observe(each, inputs, max_steps) for label, each in self._programs.items()
        }
        state = _telling_state(runs)
        return {label: _described(run, state) for label, run in runs.items()}


def _described(run: Behaviour, state: Sequence[str]) -> str:
    if error := run.outcome.error:
        return "（終わらない）" if run.never_ends else f"（エラー: {error.title}）"
    return run.described(with_watched=True, with_state=state) or "（出力なし）"


def _telling_state(runs: Mapping[str, Behaviour]) -> list[str]:
    """The arrays and globals to show: those that differ, unless what is printed or returned does."""
    ended = [run for run in runs.values() if not run.outcome.error]
    if len({run.described(with_watched=True) for run in ended}) != 1:
        return []
    differing = list(dict.fromkeys(name for run in ended for name in ended[0].differing(run)))
    return differing if differing or ended[0].shows_something else list(ended[0].state)
