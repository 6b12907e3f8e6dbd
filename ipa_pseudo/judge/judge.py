"""Judge answers by running them beside the key."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from ..diagnostics import Diagnostic, PseudoError
from ..engine import Inputs, Program
from ..problem import Claim, Claims, Problem, describe_inputs, item_of
from ..runtime import same_value
from ..source import Answer, Fills, Scan, Text, hide
from .behaviour import Behaviour, observe, symptom
from .claims import judge_claim
from .divergence import find_divergence
from .trials import Trial, Trials, UnsoundProblem
from .verdict import Counterexample, Mark, Overall, Verdict

# A space matters between two words, between two signs, and before `[`, which it turns from an index into a blank.
_NEEDLESS_SPACE = re.compile(
    r"(?<=\w) (?=[^\w\[])|(?<=\W) (?=[\w(])|(?<=[)\]]) (?!\[)"
    r"|(?<=[ぁ-ゖ]) (?=[ -Z_a-z])|(?<=[!-~]) (?=[ぁ-ゖ])"
)
_UNKNOWN_NAMES = ("name.unknown-variable", "name.unknown-setting")
KEPT_ATTEMPTS = 2048
_KEPT_PROGRAMS = 4  # they are large, and one is wanted again only straight after its attempt


class Attempt(NamedTuple):
    """How one full set of answers fared."""

    mark: Mark
    inputs_tried: int = 0
    counterexample: Counterexample | None = None
    mistakes: tuple[Diagnostic, ...] = ()


@dataclass(frozen=True)
class _Submission:
    """Answers as a cache's key. The documents' names are part of it, since messages quote them."""

    identity: frozenset[tuple[str, str, str]]
    fills: Fills = field(compare=False)

    @classmethod
    def of(cls, fills: Fills) -> "_Submission":
        return cls(
            frozenset((label, each.text.string, each.text.document.name) for label, each in fills.items()), fills
        )


class Judge:
    """Keeps the key's runs, so judging many answers to one problem costs one run of the key on each input.

    Raises PseudoError if the problem cannot be judged: it has no key, no input to try, or a key that does not run.
    """

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.labels = problem.items
        self._key = hide(problem.spec.key)
        self._attempts = lru_cache(KEPT_ATTEMPTS)(self._attempt)
        self._programs = lru_cache(_KEPT_PROGRAMS)(lambda each: problem.program(problem.completed(each.fills).fills))
        if not isinstance(problem.question, Claims):
            _ = self.trials  # so that a broken problem is refused before anybody answers it

    @cached_property
    def trials(self) -> Trials:
        problem = self.problem
        if not self._key:
            code = "judge.needs-choice" if problem.question.can_be_judged else "judge.no-key"
            raise PseudoError.of(code, name=problem.name, labels="、".join(problem.question.choices))
        return Trials(problem)

    def program(self, fills: Fills) -> Program:
        """With the key, hidden, in the blanks that `fills` leave."""
        return self._programs(_Submission.of(fills))

    def judge_choice(self, label: str, *, explain: bool = True, reveal: bool = False) -> Verdict:
        """Unless `reveal` is set, a wrong claim about a result is not told the right one."""
        choice, question = self.problem.choice(label), self.problem.question
        if isinstance(question, Claims) and isinstance(choice, Claim):
            return judge_claim(self.program({}), choice, choice.completing(question.stated), reveal=reveal)
        return self.judge(choice.fills, explain=explain)

    def judge(self, fills: Fills, *, explain: bool = True) -> Verdict:
        """The answers are judged together. Only if that fails is each tried among the key's, to find those at fault."""
        together = self.attempt(fills := self.problem.as_keyed(fills))
        groups, key_groups = _groups(fills), _groups(self._key)
        marks: dict[str, Mark] = {label: "unanswered" for label in self.labels if label not in groups or label in fills}
        reworded = [name for name, group in groups.items() if _wording(group) != _wording(key_groups.get(name, {}))]
        marks |= dict.fromkeys(fills, "correct")
        if together.mark == "correct":
            overall: Overall = "incomplete" if "unanswered" in marks.values() else "correct"
            return Verdict(overall, marks, together.inputs_tried, alternatives=reworded)
        example = together.counterexample
        if example and explain and not self.problem.spec.by_value:
            divergence = find_divergence(self.trials.key, self.program(fills), example.inputs, self.trials.most_steps)
            example = example._replace(divergence=divergence)
        for name, mark in self._blame(groups, reworded, together).items():
            marks |= dict.fromkeys(groups[name], mark)
        alternatives = [name for name in reworded if marks.get(name) == "correct"]
        overall = "invalid" if together.mark == "invalid" else "wrong"
        return Verdict(overall, marks, together.inputs_tried, example, together.mistakes, alternatives)

    def _blame(self, groups: dict[str, dict[str, Answer]], reworded: list[str], together: Attempt) -> dict[str, Mark]:
        if len(reworded) == 1:
            return {reworded[0]: together.mark}
        alone = {name: self.attempt(groups[name]).mark for name in reworded}
        if all(mark == "correct" for mark in alone.values()):  # each fits the key's answers, but not the others
            return dict.fromkeys(reworded, together.mark)
        # `if` for `while` cannot be read beside the key's `endwhile`, but the candidate's own `endif` made it readable.
        return {
            name: "wrong" if mark == "invalid" and together.mark == "wrong" else mark for name, mark in alone.items()
        }

    def attempt(self, fills: Fills) -> Attempt:
        """`fills`, with the key in the blanks that they leave."""
        return self._attempts(_Submission.of(fills))

    def _attempt(self, submission: _Submission) -> Attempt:
        fills, trials = submission.fills, self.trials
        try:
            return self._run(fills, trials)
        except UnsoundProblem:
            raise
        except PseudoError as error:
            # An answer that leaves the listing's own variable without a value was read well enough.
            is_readable = all(each.code in _UNKNOWN_NAMES and not _is_in(each, fills) for each in error.diagnostics)
            return Attempt("wrong" if is_readable else "invalid", mistakes=error.diagnostics)

    def _run(self, fills: Fills, trials: Trials) -> Attempt:
        program = self.program(fills)
        tried = 0
        example = None
        for tried, trial in enumerate(trials, 1):  # noqa: B007 - read after the loop
            actual = observe(program, trial.inputs, self.problem.spec.watch, trial.allowance)
            if example := _counterexample(trial, actual):
                break
        mistakes = tuple(self._wrong_values(program, fills))
        return Attempt("wrong" if example or mistakes else "correct", tried, example, mistakes)

    def _wrong_values(self, program: Program, fills: Fills) -> Iterator[Diagnostic]:
        """For the blanks of a table, where a wrong entry may happen to give the same output."""
        for label in self.problem.spec.by_value:
            if label in fills:
                wanted, got = (
                    run.run(Inputs(code=[answers[label].text], declarations_only=True)).values
                    for run, answers in ((self.trials.key, self._key), (program, fills))
                )
                if not same_value(wanted, got):
                    yield Diagnostic("judge.wrong-value", _labelled(fills[label]).span().place, label=label)


def _counterexample(trial: Trial, actual: Behaviour) -> Counterexample | None:
    found = symptom(trial.expected, actual)
    if found is None:
        return None
    expected, got = (side.described(with_watched=found == "watch") for side in (trial.expected, actual))
    error = actual.outcome.error
    if error and error.code in ("limit.steps", "limit.steps-in-loop"):  # their advice, --max-steps, does not apply
        error = Diagnostic("judge.too-many-steps", error.place, limit=trial.allowance, key=trial.expected.outcome.steps)
    return Counterexample(trial.inputs, describe_inputs(trial.inputs), expected, got, found, error)


def _groups(fills: Fills) -> dict[str, dict[str, Answer]]:
    """Each blank is judged alone, and all line edits as one set."""
    groups: dict[str, dict[str, Answer]] = {}
    for label, answer in fills.items():
        groups.setdefault(item_of(label), {})[label] = answer
    return groups


def _wording(fills: Fills) -> dict[str, str]:
    """Equal for answers that differ only in spaces and look-alike characters."""
    return {label: spelling(answer.text.string) for label, answer in fills.items()}


def spelling(answer: str) -> str:
    """One spelling for all the ways of typing the same words. Whatever is not code is left as it is."""
    scan = Scan(answer)
    if scan.strings or scan.comments or scan.unclosed_strings:
        return answer.strip()
    return _NEEDLESS_SPACE.sub("", re.sub(" +", " ", scan.code).strip())


def _labelled(answer: Answer) -> Text:
    return answer.text.labelled(answer.label, is_hidden=False)


def _is_in(mistake: Diagnostic, fills: Fills) -> bool:
    return mistake.place is not None and mistake.place.blank in fills
