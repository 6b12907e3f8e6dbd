"""Judge what a candidate wrote or chose, and give back the inputs that a verdict speaks of."""

from itertools import islice
from typing import NamedTuple

from ..diagnostics import PseudoError
from ..engine import Inputs
from ..judge import Caution, Knowledge, Verdict
from ..problem import VALUE, Problem, Written, texts_of
from ..source import Answer, Fills
from .requests import Answers, fills_of


class Judged(NamedTuple):
    verdict: Verdict
    fills: Fills


class Examiner:
    """Keep one for each problem: its judge keeps the key's runs."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.known = Knowledge.of(problem)

    def solved(self) -> Problem:
        """With the right choice as its `answer`: the one that a run or the examples point to, or the stated one."""
        answer = self.known.answer
        return self.problem if answer == self.problem.question.answer else self.problem.with_answer(answer)

    def key_texts(self) -> dict[str, str]:
        """By label, all that there is to write: the key's answers, or the value that is asked for."""
        value = self.known.value
        return texts_of(self.solved().spec.key) if value is None else {VALUE: value}

    def answers(self, answers: Answers) -> Judged:
        verdict, fills = self._answers(answers)
        return Judged(verdict._replace(cautions=[*verdict.cautions, *self.known.cautions]), fills)

    def _answers(self, answers: Answers) -> Judged:
        judge = self.known.judge  # a fault of the problem's comes before any of the candidate's
        try:
            fills = fills_of(answers)
        except PseudoError as error:
            return Judged(Verdict("invalid", {}, mistakes=error.diagnostics), {})
        verdict, deleting = judge.judge(fills), fills_of(answers, empty_deletes=True)
        if texts_of(deleting) == texts_of(fills) or verdict.verdict == "correct":
            return Judged(verdict, fills)
        # `2行目 =` is an edit not yet written, as in a draft, unless it takes a deletion to make the edits right.
        other, reading = judge.judge(deleting), "未解答"
        if other.verdict in ("correct", "incomplete"):
            verdict, fills, reading = other, deleting, "その行の削除"
        return Judged(
            verdict._replace(cautions=[*verdict.cautions, Caution.of("judge.empty-edit", reading=reading)]), fills
        )

    def value(self, text: str) -> Judged:
        if not isinstance(self.problem.question, Written):
            raise PseudoError.of("written.not-asked", name=self.problem.name)
        return self.answers([Answer.typed(VALUE, text)])

    def choice(self, typed: str) -> Judged:
        label = self.problem.choice_label(typed)
        verdict = self.known.verdict(label)
        contrasts = self.known.contrasts if verdict.verdict == "undecided" else ()
        return Judged(verdict._replace(contrasts=contrasts), self.problem.choice(label).fills)

    def all_choices(self) -> dict[str, Verdict]:
        return {label: self.known.verdict(label) for label in self.problem.choice_labels()}

    def trial_inputs(self, number: int, answers: Answers = ()) -> Inputs | None:
        """From 1. A verdict's counterexample is trial number `inputs_tried`, which the answers may have led to."""
        if not self.known.keyed.spec.key:  # only the examples were tried
            return next((case.inputs for case in self.problem.spec.cases[number - 1 :]), None)
        trials = self.known.judge.trials
        if given := next(islice(trials, number - 1, number), None):
            return given.inputs
        attempt = self.known.judge.attempt(fills_of(answers))
        return attempt.counterexample.inputs if attempt.counterexample and attempt.inputs_tried == number else None

    def question_inputs(self, choice: str) -> Inputs:
        """Of the one run that stands for the question: the claim's, or else the first case's."""
        case = self.problem.question.case_of(choice) or next(iter(self.problem.spec.cases), None)
        return case.inputs if case else Inputs()
