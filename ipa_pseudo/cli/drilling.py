"""`ipa-run drill` itself: one question after another, each chosen by `study.drilling`."""

from argparse import Namespace
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import count, islice
from typing import NamedTuple

from ..diagnostics import PseudoError
from ..problem import Problem
from ..source import fold
from ..study.attempts import Kind, has_blanks
from ..study.drilling import Subject, next_question
from ..study.judging import Examiner
from ..study.varying import fresh_question
from . import status
from .dialogue import Dialogue
from .prompt import asker
from .record import VERDICT_KINDS, Record
from .spoilers import agrees_to_see, answered_in, given_away
from .terminal import Terminal

_REASONS = {"review": "復習", "new": "初めての問題", "first": "先に解く問題", "more": "練習"}


class Question(NamedTuple):
    problem: Problem
    source: Problem
    """The problem itself, unless it is a fresh question that was made from this one."""
    remark: str

    @property
    def is_fresh(self) -> bool:
        return self.problem is not self.source


def run(options: Namespace, terminal: Terminal, problems: Sequence[Problem], record: Record) -> int:
    sitting = _Sitting(terminal, record, problems, options.seed)
    try:
        for question in islice(sitting.fresh_ones() if options.fresh else sitting.chosen_ones(), options.count):
            sitting.put(question)
    except EOFError:
        pass
    except KeyboardInterrupt:
        sitting.sum_up()
        return status.INTERRUPTED
    sitting.sum_up()
    return status.FINE


class _Sitting:
    def __init__(self, terminal: Terminal, record: Record, problems: Sequence[Problem], seed: int) -> None:
        self._terminal, self._record, self._ask = terminal, record, asker(terminal)
        self._wanted, self._seeds = problems, count(seed)
        self._set: list[str] = []
        self._firsts: list[Kind] = []
        self._has_outcome = False

    def chosen_ones(self) -> Iterator[Question]:
        problems = {each.name: each for problem in self._wanted for each in answered_in(problem)}
        problems |= {problem.name: problem for problem in self._wanted}
        barren: dict[str, PseudoError] = {}
        for seed in self._seeds:
            subjects = [self._subject(each, can_be_varied=name not in barren) for name, each in problems.items()]
            if not (pick := next_question(subjects, self._set, seed)):
                raise next(iter(barren.values()), PseudoError.of("drill.nothing-to-set"))
            source = problems[pick.name]
            try:
                problem = _fresh(source, seed) if pick.is_fresh else source
            except PseudoError as error:
                barren[pick.name] = error
            else:
                yield Question(problem, source, _REASONS[pick.reason])

    def fresh_ones(self) -> Iterator[Question]:
        """From each problem in turn. Unsolved blanks are shown only if no other problem is left, and by agreement."""
        free = [problem for problem in self._wanted if not given_away(problem, self._record)]
        sources = deque(free or self._wanted[:1])
        if not agrees_to_see(given_away(sources[0], self._record), self._record, self._terminal, self._ask):
            self._terminal.show("--fresh を付けずに実行すると、空欄の問題から始まります。")
            return
        for seed in self._seeds:
            source = sources.popleft()
            try:
                problem = _fresh(source, seed)
            except PseudoError:
                if not sources:
                    raise
            else:
                sources.append(source)
                yield Question(problem, source, "もう一問")

    def put(self, question: Question) -> None:
        terminal = self._terminal
        if self._has_outcome:  # there is a verdict or an explanation to read first
            terminal.show()
            if fold(self._ask("Enter で次の問題へ（:q で終了）> ")).strip().lower() == ":q":
                raise EOFError
        if self._set:
            terminal.show()
        self._set.append(question.source.name)
        self._has_outcome = False
        terminal.show((f"―― 第 {len(self._set)} 問（{question.remark}）――", "gutter"))
        Dialogue(
            question.problem,
            terminal,
            self._ask,
            on_verdict=lambda verdict: self._note(question, VERDICT_KINDS.get(verdict.verdict)),
            on_key=lambda: self._note(question, "key"),
            is_one_of_many=True,
            has_one_try=question.is_fresh,
        ).run()

    def _note(self, question: Question, kind: Kind | None) -> None:
        if kind is None:
            return
        if not self._has_outcome:
            self._has_outcome = True
            self._firsts.append(kind)
            self._record.add(question.source, "afresh", is_fresh=question.is_fresh)
        self._record.add(question.source, kind, is_fresh=question.is_fresh)

    def sum_up(self) -> None:
        self._terminal.show()
        tally = f"{len(self._firsts)} 問中 {self._firsts.count('solved')} 問に、1 回目で正解しました。"
        self._terminal.show(tally if self._firsts else "終了します。")

    def _subject(self, problem: Problem, *, can_be_varied: bool) -> Subject:
        return Subject(
            name=problem.name,
            is_wanted=any(problem is each for each in self._wanted),
            has_blanks=has_blanks(problem),
            can_be_judged=problem.question.can_be_judged,
            can_be_varied=can_be_varied,
            shows_answers_of=problem.spec.shows_answers_of,
            entries=self._record.entries(problem),
            fresh_entries=self._record.entries(problem, is_fresh=True),
        )


def _fresh(source: Problem, seed: int) -> Problem:
    return fresh_question(Examiner(source).known.keyed, seed)
