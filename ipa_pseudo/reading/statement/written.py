"""Read a question about a run that has no choices: its sentence is completed with a stand-in, to see what it asks."""

from collections.abc import Sequence

from ...diagnostics import PseudoError
from ...problem import Problem, Written
from ...problem.saving import revised
from ...runtime import Value, same_value
from ..choices import Choices
from .cases import COUNTS, Keys, case_of
from .claims import RESULTS, Claimed, RunQuestion
from .facts import Fact, Statement
from .outline import Outline
from .prose import HOLE
from .wordings import Says


def written_of(statement: Statement, outline: Outline, problem: Problem) -> Claimed:
    """It has no choices. Raises unless one result of one run is asked for."""
    return _WrittenQuestion(statement, Choices({}, ()), outline, problem).read()


class _WrittenQuestion(RunQuestion):
    def _claimed(self, facts: Sequence[Fact]) -> Claimed:
        asks_input = self._asked.inputs is not None or any(HOLE.search(t) for f in facts for t in f.setup.texts)
        if asks_input or not facts or not all(HOLE.fullmatch(value) for fact in facts for value in fact.values):
            raise PseudoError.of("written.not-one-result")
        case = case_of(list(map(_with_stand_in, facts)), self._statement.data, self._outline)
        asks = [key for key in RESULTS if key in case]
        counted = [line for key in set(COUNTS.values()) for line in case.get(key, ())]
        if len(asks) != 1 or len(counted) > 1:
            raise PseudoError.of("written.not-one-result")
        question: Keys = {key: value for key, value in case.items() if key not in (*RESULTS, "loose")}
        return Claimed(question | {"ask": asks[0]} | ({"at": {"line": counted[0]}} if counted else {}), {})

    def _without_first_call(self, claimed: Claimed) -> Claimed:
        raise PseudoError.of("written.first-call")

    def _either(self, one: Claimed, one_in_words: str, other: Claimed, other_in_words: str) -> Claimed:
        """No choices tell which was meant, so the two must agree."""
        if not same_value(self._result(one), self._result(other)):
            raise PseudoError.of("statement.two-readings", one=one_in_words, other=other_in_words)
        return one

    def _result(self, claimed: Claimed) -> Value:
        problem = revised(self._problem, question=claimed.question)
        assert isinstance(problem.question, Written)
        return problem.question.asking.result(problem.program({})).value


def _with_stand_in(fact: Fact) -> Fact:
    """`未定義` suits a value of every type."""
    if fact.says is Says.VARIABLES:
        return fact._replace(values=["未定義"] * len(fact.subjects))
    return fact._replace(values=["1" if fact.says in COUNTS else "未定義"])
