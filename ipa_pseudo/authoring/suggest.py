"""Wrong choices made of the mistakes that candidates make. Each fails on some input, and no two behave alike."""

import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, zip_longest
from typing import NamedTuple

from ..diagnostics import PseudoError
from ..judge import Counterexample, Judge
from ..judge.behaviour import Behaviour, observe, symptom
from ..judge.mutants import Mutant, mutants
from ..problem import Problem
from ..problem.writing import KANA_LABELS, toml_key, toml_string
from ..source import Answer, Fills
from .verify import Progress

_INPUTS_COMPARED = 100


class Suggestion(NamedTuple):
    """The right choice has no mistakes and no counterexample."""

    label: str
    answers: Mapping[str, str]
    mistakes: Sequence[Mutant] = ()
    counterexample: Counterexample | None = None

    def to_json(self) -> dict[str, object]:
        return {
            "label": self.label,
            "answers": self.answers,
            "mistakes": [mistake._asdict() for mistake in self.mistakes],
            "counterexample": self.counterexample and self.counterexample.to_json(),
        }

    def to_toml(self) -> str:
        remarks = [f"{mistake.label}: {mistake.kind}" for mistake in self.mistakes] or ["正解"]
        if example := self.counterexample:
            expected, actual = _brief(example.expected), _brief(example.actual)
            remarks += [f"入力: {_brief(example.input)}", f"結果: {actual}（正しくは {expected}）"]
        rows = [f"{toml_key(label)} = {toml_string(text)}" for label, text in self.answers.items()]
        return "\n".join([f"[choices.{toml_key(self.label)}]", *(f"# {remark}" for remark in remarks), *rows])


def suggest(problem: Problem, count: int, on_progress: Progress = lambda _: None) -> list[Suggestion]:
    """Up to `count` wrong choices to follow the problem's own. If it has none, the right one is among them."""
    spec = problem.spec
    if spec.claims or not spec.key:
        raise PseudoError.of("authoring.nothing-to-vary", name=problem.name)
    labels = [label for label in KANA_LABELS if label not in spec.choices]
    judge = Judge(problem)
    key = Suggestion("", {label: answer.text.string for label, answer in spec.key.items()})
    distinct = _Distinct(judge, list(spec.choices.values()))
    found: list[Suggestion] = []
    for mistakes in _candidates(_ranked(judge, on_progress), count):
        if len(found) >= min(count, len(labels) - 1):
            break
        on_progress(f"選択肢 {len(found) + 1}/{count}")
        answers = {**key.answers, **{mistake.label: mistake.text for mistake in mistakes}}
        fills = {label: Answer.typed(label, text) for label, text in answers.items()}
        example = judge.attempt(fills).counterexample
        if example and distinct.admit(fills):
            found.append(Suggestion("", answers, mistakes, example))
    if not found:
        raise PseudoError.of("authoring.no-suggestion", name=problem.name)
    # The same order every time, in which the place of the right choice tells nothing.
    found = sorted(found + [key] * (not spec.choices), key=lambda each: zlib.crc32(repr(each.answers).encode()))
    return [each._replace(label=label) for label, each in zip(labels, found, strict=False)]


def _ranked(judge: Judge, on_progress: Progress) -> list[list[Mutant]]:
    """Each answer's wrong mutants. One that runs to a wrong result tempts more than one that fails; kinds take turns."""
    ranks: dict[str, dict[Mutant, tuple[bool, int]]] = {}
    seen: Counter[tuple[str, str, bool]] = Counter()
    for number, mutant in enumerate(mutants(judge.problem), 1):
        on_progress(f"変異 {number}")
        example = mutant.text and judge.attempt(mutant.fills(judge.problem)).counterexample
        if example and not (example.error and example.error.kind in ("type", "name")):
            group = mutant.label, mutant.kind, example.error is not None
            seen[group] += 1
            ranks.setdefault(mutant.label, {})[mutant] = example.error is not None, seen[group]
    return [sorted(rank, key=rank.__getitem__) for rank in ranks.values()]


def _candidates(ranked: Sequence[Sequence[Mutant]], count: int) -> Iterator[list[Mutant]]:
    """Combinations first, and then single mistakes.

    If every choice had one mistake, the commonest text in each blank would give the key away. So, as in the exam,
    each blank has two texts in every four choices, and each of them twice.
    """
    for number in range(1, count + 1) if len(ranked) > 1 else ():
        picks = (number // 4 * 2 + (number & (blank % 3 + 1)).bit_count() % 2 for blank in range(len(ranked)))
        yield [wrong[(pick - 1) % len(wrong)] for wrong, pick in zip(ranked, picks, strict=True) if pick]
    yield from ([mutant] for row in zip_longest(*ranked) for mutant in row if mutant)


class _Distinct:
    """Choices that some input tells apart from each other."""

    def __init__(self, judge: Judge, existing: Sequence[Fills]) -> None:
        self._judge = judge
        self._admitted = [self._runs(fills) for fills in existing if not judge.attempt(fills).mistakes]

    def admit(self, fills: Fills) -> bool:
        runs = self._runs(fills)
        is_new = all(any(map(_differ, other, runs)) for other in self._admitted)
        self._admitted += [runs] * is_new
        return is_new

    def _runs(self, fills: Fills) -> list[Behaviour]:
        """Up to the first that never ends, because each of those is slow."""
        problem = self._judge.problem
        program = problem.program(problem.completed(fills).fills)
        runs: list[Behaviour] = []
        for trial in islice(self._judge.trials, _INPUTS_COMPARED):
            runs.append(observe(program, trial.inputs, problem.spec.watch, trial.allowance))
            if runs[-1].never_ends:
                break
        return runs


def _differ(one: Behaviour, other: Behaviour) -> bool:
    return not (one.never_ends and other.never_ends) and symptom(one, other) is not None


def _brief(text: str, length: int = 60) -> str:
    """Fit for a comment."""
    line = "".join(char if char.isprintable() else " " for char in " / ".join(text.splitlines())) or "出力なし"
    return line[:length] + "…" * (len(line) > length)
