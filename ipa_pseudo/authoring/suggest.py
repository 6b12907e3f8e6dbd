"""Wrong choices made of the mistakes that candidates make. Each fails on some input, and no two behave alike."""

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, zip_longest
from math import inf
from typing import NamedTuple

from ..diagnostics import PseudoError
from ..judge import Counterexample, Judge, Trial
from ..judge.behaviour import Behaviour, symptom
from ..judge.mutants import Mutant, mutants
from ..problem import Claims, Problem, Written, texts_of
from ..problem.writing import KANA_LABELS, toml_key, toml_string
from ..source import Answer, Fills
from .suggest_results import ResultSuggestion, suggest_results
from .verify import Progress

_INPUTS_COMPARED = 100
_INPUTS_SAMPLED = 16
_CRASH = 3
_GRIDS_TRIED = 16


class Suggestion(NamedTuple):
    """The right choice has no mistakes and no counterexample."""

    label: str
    answers: Mapping[str, str]
    mistakes: Sequence[Mutant] = ()
    counterexample: Counterexample | None = None

    @property
    def is_right(self) -> bool:
        return not self.mistakes

    def to_json(self) -> dict[str, object]:
        return {
            "label": self.label,
            "answers": self.answers,
            "mistakes": [mistake.to_json() for mistake in self.mistakes],
            "counterexample": self.counterexample and self.counterexample.to_json(),
        }

    def to_toml(self) -> str:
        remarks = [f"{mistake.label}: {mistake.kind}" for mistake in self.mistakes] or ["正解"]
        if example := self.counterexample:
            expected, actual = _brief(example.expected), _brief(example.actual)
            remarks += [f"入力: {_brief(example.input)}", f"結果: {actual}（正しくは {expected}）"]
        rows = [f"{toml_key(label)} = {toml_string(text)}" for label, text in self.answers.items()]
        return "\n".join([f"[choices.{toml_key(self.label)}]", *(f"# {remark}" for remark in remarks), *rows])


def suggest(
    problem: Problem, count: int, on_progress: Progress = lambda _: None
) -> Sequence[Suggestion | ResultSuggestion]:
    """Up to `count` wrong choices to follow the problem's own. If it has none, the right one is among them."""
    question = problem.question
    labels = [label for label in KANA_LABELS if label not in question.choices]
    count = min(count, len(labels) - 1)
    if isinstance(question, Claims | Written):
        return suggest_results(problem, count, labels)
    if not question.key:
        raise PseudoError.of("authoring.nothing-to-vary", name=problem.name)
    judge = Judge(problem)
    key = Suggestion("", texts_of(question.key))
    tester = _Tester(judge, key.answers, on_progress)
    ranked = _ranked(judge, tester, on_progress)
    balanced = (list(tester.distinct(grid, stops_at_a_repeat=True)) for grid in _grids(ranked, count))
    singles = sorted((mutant for row in zip_longest(*ranked) for mutant in row if mutant), key=tester.is_seen_to_crash)
    found = _steadiest((each for each in balanced if len(each) == count), tester)
    found = found or list(islice(tester.distinct([mutant] for mutant in singles), max(count, 0)))
    if not found:
        raise PseudoError.of("authoring.no-suggestion", name=problem.name)
    # The same order every time, in which the place of the right choice tells nothing.
    found = sorted(found + [key] * (not question.choices), key=lambda each: zlib.crc32(repr(each.answers).encode()))
    return [each._replace(label=label) for label, each in zip(labels, found, strict=False)]


def _ranked(judge: Judge, tester: "_Tester", on_progress: Progress) -> list[list[Mutant]]:
    """Each answer's wrong mutants. Those that run to a wrong result and add no term tempt most; kinds take turns."""
    ranks: dict[str, dict[Mutant, tuple[float, int]]] = {}
    seen: Counter[tuple[str, str, float]] = Counter()
    for number, mutant in enumerate(mutants(judge.problem), 1):
        on_progress(f"変異 {number}")
        example = mutant.text and judge.attempt(mutant.fills(judge.problem)).counterexample
        if example and not (example.error and example.error.kind in ("type", "name")):
            oddness = mutant.oddness + tester.oddness_of_runs(mutant, example)
            seen[mutant.label, mutant.kind, oddness] += 1
            ranks.setdefault(mutant.label, {})[mutant] = oddness, seen[mutant.label, mutant.kind, oddness]
    return [sorted(rank, key=rank.__getitem__) for rank in ranks.values()]


def _steadiest(sets: Iterable[list[Suggestion]], tester: "_Tester") -> list[Suggestion]:
    """The first in which no choice crashes, or else the one that crashes least: two mistakes may crash together."""
    best: list[Suggestion] = []
    least = inf
    for each in sets:
        if (crashes := sum(map(tester.cost_of_crashes, each))) < least:
            best, least = each, crashes
        if not least:
            break
    return best


def _grids(ranked: Sequence[Sequence[Mutant]], count: int) -> Iterator[list[list[Mutant]]]:
    """Sets of `count` combinations of mistakes, the most tempting first.

    If every choice had one mistake, the commonest text in each blank would give the key away. So, as in the exam,
    each blank has two texts in every four choices, and each of them twice.
    """
    for attempt in range(_GRIDS_TRIED if len(ranked) > 1 else 0):
        grid: list[list[Mutant]] = [[] for _ in range(count)]
        for blank, wrong in enumerate(ranked):
            skipped = attempt // 4 if blank % 2 else attempt % 4
            for number, mistakes in enumerate(grid, 1):
                if pick := number // 4 * 2 + (number & (blank % 3 + 1)).bit_count() % 2:
                    mistakes.append(wrong[(skipped + pick - 1) % len(wrong)])
        yield grid


class _Tester:
    def __init__(self, judge: Judge, key: Mapping[str, str], on_progress: Progress) -> None:
        self._judge, self._key, self._on_progress = judge, key, on_progress
        printed = (choice.fills for choice in judge.problem.question.choices.values())
        self._known: dict[tuple[Mutant, ...], list[Behaviour]] = {}
        self._trials = list(islice(judge.trials.with_finds(), _INPUTS_COMPARED))
        self._sample = self._trials[:: -max(len(self._trials) // _INPUTS_SAMPLED, 1)]
        self._crashing: set[Mutant] = set()
        self._printed = [self._runs(fills) for fills in printed if not judge.attempt(fills).mistakes]

    def oddness_of_runs(self, mutant: Mutant, example: Counterexample) -> float:
        """The smallest failing input seldom shows that a mutant crashes on larger ones, or gives one result for all."""
        program, observer = self._judge.program(mutant.fills(self._judge.problem)), self._judge.trials.observer
        runs = [observer.observe(program, trial.inputs, trial.short_allowance) for trial in self._sample]
        if cost := _cost(self._sample, runs, example):
            self._crashing.add(mutant)
            return cost
        return _are_alike(runs) and not _are_alike([trial.expected for trial in self._sample])

    def is_seen_to_crash(self, mutant: Mutant) -> bool:
        return mutant in self._crashing

    def cost_of_crashes(self, choice: Suggestion) -> float:
        return _cost(self._trials, self._known[tuple(choice.mistakes)], choice.counterexample)

    def distinct(self, candidates: Iterable[list[Mutant]], *, stops_at_a_repeat: bool = False) -> Iterator[Suggestion]:
        """Those that some input tells from the key, from the problem's choices and from each other."""
        taken = list(self._printed)
        for mistakes in candidates:
            self._on_progress(f"選択肢の候補 {len(self._known) + 1}")
            answers = {**self._key, **{mistake.label: mistake.text for mistake in mistakes}}
            fills = {label: Answer.typed(label, text) for label, text in answers.items()}
            if example := self._judge.attempt(fills).counterexample:
                runs = self._known[tuple(mistakes)] = self._known.get(tuple(mistakes)) or self._runs(fills)
                if all(any(map(_differ, other, runs)) for other in taken):
                    taken.append(runs)
                    yield Suggestion("", answers, mistakes, example)
                    continue
            if stops_at_a_repeat:
                return

    def _runs(self, fills: Fills) -> list[Behaviour]:
        """Up to the first that never ends, because each of those is slow."""
        trials, program = self._judge.trials, self._judge.program(fills)
        runs: list[Behaviour] = []
        for trial in self._trials:
            runs.append(trials.observer.observe(program, trial.inputs, trial.allowance))
            if runs[-1].never_ends:
                break
        return runs


def _cost(trials: Sequence[Trial], runs: Sequence[Behaviour], example: Counterexample | None) -> float:
    """0 if none of them ends with an error that the key's run does not have. Else more than any oddness of wording."""
    crashes = sum(
        run.error_kind not in (None, trial.expected.error_kind) for trial, run in zip(trials, runs, strict=False)
    )
    is_shown = bool(example and example.error)
    return _CRASH + is_shown + crashes / max(len(runs), 1) if crashes or is_shown else 0


def _are_alike(runs: Sequence[Behaviour]) -> bool:
    return not any(_differ(runs[0], run) or runs[0].differing(run) for run in runs)


def _differ(one: Behaviour, other: Behaviour) -> bool:
    return not (one.never_ends and other.never_ends) and symptom(one, other) is not None


def _brief(text: str, length: int = 60) -> str:
    """Fit for a comment."""
    line = "".join(char if char.isprintable() else " " for char in " / ".join(text.splitlines())) or "出力なし"
    return line[:length] + "…" * (len(line) > length)
