"""Judge with what a problem makes known: a run, a key, an example, or nothing.

`Judge` needs a key or a claim. Here is decided what may stand in for a key, and what must be said about that.
"""

from functools import cached_property

from ..diagnostics import PseudoError
from ..problem import Claims, Problem, Written
from .contrasts import find_contrasts
from .examples import has_examples, judge_by_examples
from .judge import Judge
from .verdict import Caution, Contrast, Verdict


class Knowledge:
    """By itself it believes the problem's key, and says so if an example contradicts it."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem

    @staticmethod
    def of(problem: Problem) -> "Knowledge":
        if isinstance(problem.question, Claims):
            return _Run(problem)
        if isinstance(problem.question, Written):
            return _Value(problem)
        return _NoKey(problem) if problem.question.choices and not problem.spec.key else Knowledge(problem)

    @property
    def answer(self) -> str | None:
        """The label of the choice to show as the right one."""
        return self.problem.question.answer

    @property
    def value(self) -> str | None:
        """The right answer to a question that asks for a value."""
        return None

    @cached_property
    def keyed(self) -> Problem:
        """The problem with the key that answers are judged by, if there is one."""
        return self.problem

    @cached_property
    def judge(self) -> Judge:
        """Raises PseudoError if there is neither a claim nor a key that runs."""
        return Judge(self.keyed)

    @cached_property
    def cautions(self) -> list[Caution]:
        """They hold for every verdict, and name no choice, so that they give nothing away."""
        problem = self.problem
        if problem.is_shipped or not (
            problem.spec.key and has_examples(problem)
        ):  # `verify` has tried the shipped ones
            return []
        example = judge_by_examples(problem, problem.spec.key).counterexample
        if example is None or example.symptom == "endless":  # the judge allows a case more steps, and then refuses
            return []
        return [
            Caution.of("judge.key-contradicts-example", input=example.input, stated=" ".join(example.expected.split()))
        ]

    @property
    def open_cautions(self) -> list[Caution]:
        """The same, for a reader who is shown the right choice anyway."""
        if not (self.cautions and self.problem.question.choices):
            return self.cautions
        fitting = "、".join(_left(_by_examples(self.problem))) or "なし"
        return [each.adding(f"例のとおりに動く選択肢: {fitting}。") for each in self.cautions]

    @cached_property
    def contrasts(self) -> list[Contrast]:
        """For the choices that nothing decides between."""
        return []

    def verdict(self, label: str) -> Verdict:
        verdict = self._verdict(label)
        slip = self.problem.choice(label).slip if verdict.verdict == "wrong" else ""
        return verdict._replace(cautions=[*verdict.cautions, *self.cautions], slip=slip)

    def _verdict(self, label: str) -> Verdict:
        verdict = self.judge.judge_choice(label)
        if verdict.verdict == "invalid":  # the key can be read, so this is not it
            return verdict._replace(verdict="wrong")
        if verdict.verdict == "correct" and self.answer not in (None, label):
            return verdict._replace(cautions=[Caution.of("judge.same-as-key"), *verdict.cautions])
        return verdict


class _Run(Knowledge):
    """The run decides, whatever answer is stated."""

    @cached_property
    def _borne_out(self) -> list[str]:
        judge = self.judge

        def is_borne_out(label: str) -> bool:
            try:
                return judge.judge_choice(label, explain=False).verdict == "correct"
            except PseudoError:  # it is raised again for whoever picks that choice
                return False

        judge.program({})  # a listing that cannot be read is no fault of the choices
        return list(filter(is_borne_out, self.problem.question.choices))

    @property
    def answer(self) -> str | None:
        stated, right = self.problem.question.answer, self._borne_out
        if len(right) == 1:
            return right[0]
        return stated if stated in right or not right else None

    @cached_property
    def cautions(self) -> list[Caution]:
        stated, right = self.problem.question.answer, self._borne_out
        if not right:
            return [Caution.of("judge.none-borne-out")]
        disagreement = [Caution.of("judge.answer-disagrees")] if stated and stated not in right else []
        return disagreement + [Caution.of("judge.several-borne-out")] * (len(right) > 1)

    @property
    def open_cautions(self) -> list[Caution]:
        facts = f"示された正解は {self.problem.question.answer}、実行結果に合うのは {'、'.join(self._borne_out)} です。"
        return [each.adding(facts) if each.kind == "answer-disagrees" else each for each in self.cautions]

    def _verdict(self, label: str) -> Verdict:
        return self.judge.judge_choice(label)


class _Value(Knowledge):
    """A value is asked for. The run decides here too."""

    @property
    def value(self) -> str | None:
        return self.judge.values.result.text if self.judge.values else None

    @cached_property
    def cautions(self) -> list[Caution]:
        return self.judge.values.cautions if self.judge.values else []


class _NoKey(Knowledge):
    """Blanks with choices, of which none is said to be right. The examples, if any, rule some out."""

    @cached_property
    def _tried(self) -> dict[str, Verdict]:
        verdicts = _by_examples(self.problem)
        if all(verdict.verdict == "invalid" for verdict in verdicts.values()):  # the listing is at fault
            raise PseudoError(*next(iter(verdicts.values())).mistakes)
        return verdicts

    def _labels(self, verdict: str) -> list[str]:
        return [label for label, each in self._tried.items() if each.verdict == verdict]

    @property
    def answer(self) -> str | None:
        """A choice that could not be read has not been ruled out: it may be our reading that is wrong."""
        left = _left(self._tried)
        return left[0] if len(left) == 1 and has_examples(self.problem) and not self._labels("invalid") else None

    @cached_property
    def keyed(self) -> Problem:
        return self.problem.with_answer(self.answer) if self.answer else self.problem

    @cached_property
    def cautions(self) -> list[Caution]:
        if self.answer:
            return [Caution.of("judge.decided-by-example")]
        unread = (
            [Caution.of("judge.unread-choices", labels="、".join(labels))]
            if (labels := self._labels("invalid"))
            else []
        )
        if not has_examples(self.problem):
            return [Caution.of("judge.nothing-known"), *unread]
        left = _left(self._tried)
        return (
            unread
            if len(left) == 1
            else [Caution.of("judge.several-fit-example" if left else "judge.none-fit-example"), *unread]
        )

    @property
    def open_cautions(self) -> list[Caution]:
        return self.cautions

    @cached_property
    def contrasts(self) -> list[Contrast]:
        return find_contrasts(self.problem, _left(self._tried) or self._labels("wrong"))

    def _verdict(self, label: str) -> Verdict:
        tried = self._tried[label]
        if self.answer:
            judged = self.judge.judge_choice(label)  # which adds the blanks at fault, and the step
            return judged if label == self.answer or judged.counterexample else tried
        if tried.verdict == "wrong" and not _left(self._tried):
            return Verdict("undecided", {})
        return tried


def _by_examples(problem: Problem) -> dict[str, Verdict]:
    return {label: judge_by_examples(problem, choice.fills) for label, choice in problem.question.choices.items()}


def _left(verdicts: dict[str, Verdict]) -> list[str]:
    return [label for label, verdict in verdicts.items() if verdict.verdict == "undecided"]
