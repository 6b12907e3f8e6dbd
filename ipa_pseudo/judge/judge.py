"""Judge answers by running them beside the key."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from ..diagnostics import Diagnostic, PseudoError
from ..engine import Inputs, Program
from ..problem import LINE_EDITS, VALUE, Claim, Claims, Problem, Written, item_of
from ..runtime import same_value
from ..source import Answer, Fills, Text, hide
from .attempts import Result, counterexample, results
from .claims import judge_claim
from .divergence import find_divergence
from .doubts import Doubts
from .edits import blame_edits, unmet_demands
from .repairs import for_candidate
from .spelling import spelling
from .trials import MAX_GENERATED_STEPS, Trials, UnsoundProblem
from .verdict import Caution, Counterexample, Mark, Overall, Verdict
from .written import ValueJudge

_UNKNOWN_NAMES = ("name.unknown-variable", "name.unknown-setting")
KEPT_ATTEMPTS = 2048
_KEPT_PROGRAMS = 4  # they are large, and one is wanted again only straight after its attempt


class Attempt(NamedTuple):
    """How one full set of answers fared."""

    mark: Mark
    inputs_tried: int = 0
    counterexample: Counterexample | None = None
    mistakes: tuple[Diagnostic, ...] = ()
    scratch: tuple[str, ...] = ()  # the arrays and objects that differ, but were taken for work space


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
        self.values: ValueJudge | None = None
        """For a question that asks for a value."""
        self._key = hide(problem.spec.key)
        self._attempts = lru_cache(KEPT_ATTEMPTS)(self._attempt)
        self._programs = lru_cache(_KEPT_PROGRAMS)(lambda each: problem.program(problem.completed(each.fills).fills))
        if isinstance(problem.question, Written):
            self.values = ValueJudge(problem, problem.question)
        elif not isinstance(problem.question, Claims):
            _ = self.trials  # so that a broken problem is refused before anybody answers it

    @cached_property
    def trials(self) -> Trials:
        problem = self.problem
        if not self._key:
            code = "judge.no-right-choice" if problem.question.choices else "judge.no-key"
            code = "judge.needs-choice" if isinstance(problem.question, Claims) else code
            raise PseudoError.of(code, name=problem.name, labels="、".join(problem.question.choices))
        return Trials(problem)

    @cached_property
    def doubts(self) -> Doubts:
        return Doubts(self.problem, self.trials)

    def program(self, fills: Fills) -> Program:
        """With the key, hidden, in the blanks that `fills` leave."""
        return self._programs(_Submission.of(fills))

    def judge_choice(self, label: str, *, explain: bool = True) -> Verdict:
        choice, question = self.problem.choice(label), self.problem.question
        if isinstance(question, Claims) and isinstance(choice, Claim):
            case = choice.completing(question.stated)
            return judge_claim(self.program({}), case, is_input=choice.is_input, explain=explain)
        return self.judge(choice.fills, explain=explain)

    def judge(self, fills: Fills, *, explain: bool = True) -> Verdict:
        """The answers are judged together. Only if that fails is each tried among the key's, to find those at fault."""
        if self.values:
            if fills.keys() - {VALUE}:
                raise PseudoError.of("written.needs-value", name=self.problem.name)
            return self.values.judge(fills[VALUE].text.string if fills else "", explain=explain)
        together = self.attempt(fills := self.problem.as_keyed(fills))
        groups, reworded = _groups(fills), self._reworded(fills)
        marks: dict[str, Mark] = {label: "unanswered" for label in self.labels if label not in groups or label in fills}
        marks |= dict.fromkeys(fills, "correct")
        if together.mark == "correct":
            return self._agreeing(together, marks, groups, reworded)
        example = together.counterexample
        if example and explain and not self.problem.spec.by_value:
            divergence = find_divergence(self.trials.key, self.program(fills), example.inputs, MAX_GENERATED_STEPS)
            example = example._replace(divergence=divergence)
        for name, mark in self._blame(groups, reworded, together).items():
            marks |= dict.fromkeys(groups[name], mark)
            if name == LINE_EDITS and mark != "correct":
                marks |= blame_edits(groups[name], self._key, mark, lambda edits: self.attempt(edits).mark)
        obstacles = self.doubts.obstacles([name for name in reworded if marks.get(name) == "correct"])
        marks |= dict.fromkeys(obstacles, "undecided")
        alternatives = [name for name in reworded if marks.get(name) == "correct"]
        overall: Overall = "invalid" if together.mark == "invalid" else "wrong"
        mistakes = for_candidate(self.problem, fills, together.mistakes, next(self.trials.with_finds()).inputs)
        cautions = list(dict.fromkeys(obstacles.values()))
        return Verdict(overall, marks, together.inputs_tried, example, mistakes, alternatives, cautions=cautions)

    def _reworded(self, fills: Fills) -> list[str]:
        key = _groups(self._key)
        return [name for name, group in _groups(fills).items() if _wording(group) != _wording(key.get(name, {}))]

    def _agreeing(
        self, attempt: Attempt, marks: dict[str, Mark], groups: dict[str, dict[str, Answer]], reworded: list[str]
    ) -> Verdict:
        """The key's own words are right whatever was tried. Other words are only as sure as the inputs are strong."""
        obstacles = self.doubts.obstacles(reworded)
        marks |= {label: "undecided" for name in obstacles for label in groups[name]}
        alternatives = [name for name in reworded if name not in obstacles]
        cautions = [*dict.fromkeys(obstacles.values()), *self.doubts.cautions(alternatives)]
        cautions += [Caution.of("judge.state-differs", names="、".join(attempt.scratch))] if attempt.scratch else []
        overall: Overall = "undecided" if obstacles else "incomplete" if "unanswered" in marks.values() else "correct"
        return Verdict(
            overall, marks, attempt.inputs_tried, None, (), alternatives, self.trials.is_exhaustive, cautions
        )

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
        mistakes = (*self._wrong_values(program, fills), *unmet_demands(self.problem, trials, program, fills))
        hidden: dict[str, Result] = {}  # by variable, the first input after which it differs
        tried = 0
        for result in results(trials, program):
            tried, differing = result.number, result.differing if trials.compares_state else []
            if result.symptom:
                return Attempt("wrong", tried, counterexample(result, trials, program), mistakes)
            hidden = dict.fromkeys(differing, result) | hidden
            if differing and self.doubts.standing.is_surely_result(hidden):
                break
        standing = self.doubts.standing if hidden else None
        if standing and standing.is_result(hidden, self.doubts.effects(self._reworded(fills))):
            names = standing.foremost(hidden)
            first = min((hidden[name] for name in names), key=lambda result: result.number)
            return Attempt("wrong", first.number, counterexample(first, trials, program, names), mistakes)
        scratch = tuple(standing.kept(hidden) if standing else ())
        return Attempt("wrong" if mistakes else "correct", tried, None, mistakes, scratch)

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


def _groups(fills: Fills) -> dict[str, dict[str, Answer]]:
    """Each blank is judged alone, and all line edits as one set."""
    groups: dict[str, dict[str, Answer]] = {}
    for label, answer in fills.items():
        groups.setdefault(item_of(label), {})[label] = answer
    return groups


def _wording(fills: Fills) -> dict[str, str]:
    """Equal for answers that differ only in spaces and look-alike characters."""
    return {label: spelling(answer.text.string) for label, answer in fills.items()}


def _labelled(answer: Answer) -> Text:
    return answer.text.labelled(answer.label, is_hidden=False)


def _is_in(mistake: Diagnostic, fills: Fills) -> bool:
    return mistake.place is not None and mistake.place.blank in fills
