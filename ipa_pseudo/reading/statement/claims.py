"""Read a question about a run: put each choice into the sentence that asks, and write what it then claims."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...diagnostics import PseudoError
from ...problem import Problem, run_case
from ...problem.cases import loose_words
from ...problem.saving import revised
from ...syntax import nodes as n
from ..choices import Choices
from .asked import asked_in
from .cases import INPUTS, Keys, case_of
from .cells import filled
from .facts import Fact, Statement
from .outline import Outline
from .prose import HOLE, as_value
from .wordings import Says

_ERRORS = {
    "無限|終了しない|終わらない|停止しない": "step-limit",
    "範囲外|範囲を超": "index",
    "(?:0|ゼロ)(?:で割|除算|による除算)": "zero-division",
    "エラー|異常終了": "",
}
_FIRST_CALL = re.compile(
    "(?:最初|1回目|自身|自体)[^。]{0,30}?(?:(?P<without>除[くきい]|(?:含[めま]|数え)(?:ない|ず|ません))|含[むめみ]|数え)"
)
RESULTS = ("value", "output", "state", "printed", "executed", "times_true")
_MOST_STEPS = 1_000_000


class Claimed(NamedTuple):
    question: Keys
    choices: dict[str, Keys]
    assumptions: Sequence[str] = ()


def claims_of(statement: Statement, choices: Choices, outline: Outline, problem: Problem) -> Claimed:
    """`problem` has the statement's data, so it can be run. Raises unless the question can be read in one way."""
    return RunQuestion(statement, choices, outline, problem).read()


class RunQuestion:
    def __init__(self, statement: Statement, choices: Choices, outline: Outline, problem: Problem) -> None:
        self._statement, self._choices, self._outline, self._problem = statement, choices, outline, problem
        self._asked = asked_in(statement, outline)
        self._facts = [self._with_time(fact) for fact in self._asked.facts]

    def read(self) -> Claimed:
        claimed, outline, text = self._claimed(self._facts), self._outline, self._asked.text
        if re.search("[0-9]行目", text) and not self._problem.listing.document.printed_numbers:
            claimed = claimed._replace(assumptions=["プログラムに行番号がないので、先頭の行を 1行目として数えました。"])
        for fact in self._facts:
            if fact.says is Says.VARIABLES and fact.moment and fact.is_vague:
                before = [
                    each._replace(moment=each.moment and each.moment._replace(is_before=True)) for each in self._facts
                ]
                return self._either(claimed, "その行を実行した後の値", self._claimed(before), "実行する前の値")
            is_loop = fact.says is Says.EXECUTED and outline.code_at(fact.subjects[0]).startswith(("for", "while"))
            if is_loop and not re.search("判定|評価", text):
                return self._either(claimed, "最後の判定も含めた回数", self._as(fact, Says.PASSES), "繰り返す回数")
            if fact.says is Says.CALLS and fact.subjects[0] == (fact.setup.function or outline.root):
                return self._with_first_call(claimed)
            if (
                fact.says is Says.RESULT
                and outline.lines_of(n.Print)
                and outline.returns(fact.setup.function or outline.root)
            ):
                return self._either(claimed, "戻り値", self._as(fact, Says.OUTPUT), "出力")
        return claimed

    def _as(self, fact: Fact, says: Says) -> Claimed:
        return self._claimed([each._replace(says=says) if each is fact else each for each in self._facts])

    def _claimed(self, facts: Sequence[Fact]) -> Claimed:
        choices, outline = self._choices, self._outline
        texts = {label: " ".join(text.split()) for label, text in choices.texts.items()}
        failing = {label: kind for label, text in texts.items() if (kind := self._error(text)) is not None}
        told = choices._replace(texts={label: text for label, text in choices.texts.items() if label not in failing})
        rows = filled(self._asked._replace(facts=facts), told, outline)
        cases = {label: case_of(row, self._statement.data, outline) for label, row in rows.items()}
        if not cases:
            raise PseudoError.of("statement.no-question", call=outline.some_call)
        first, *_ = cases.values()
        varying = {key for case in cases.values() for key in (*case, *first) if case.get(key) != first.get(key)}
        varying |= set() if varying.intersection(INPUTS) else set(RESULTS)
        question = {key: value for key, value in first.items() if key not in varying}
        own = {label: {key: value for key, value in case.items() if key in varying} for label, case in cases.items()}
        own |= {label: {"error": kind or self._actual_error(question)} for label, kind in failing.items()}
        _tell_apart(question, own)
        return Claimed(question, {label: {"text": text, **own[label]} for label, text in texts.items()})

    def _error(self, text: str) -> str | None:
        """The kind of error that a choice foretells: empty if it is any, and None if the choice is a result."""
        words = as_value(text)
        kinds = (kind for pattern, kind in _ERRORS.items() if re.search(pattern, words))
        return None if words in self._problem.listing.string else next(kinds, None)

    def _actual_error(self, question: Keys) -> str:
        """A case names its kind of error, and a choice that says only "an error" is right for any."""
        problem = revised(self._problem, cases=[{key: question[key] for key in INPUTS if key in question}])
        error = problem.program({}).run(problem.spec.cases[0].inputs, max_steps=_MOST_STEPS).error
        return error.kind if error and error.kind != "step-limit" else "error-exit"

    def _with_time(self, fact: Fact) -> Fact:
        """Where no time is said, a line that runs once is meant that once. Otherwise it is every time."""
        if not (fact.moment and fact.moment.line) or fact.moment.time or any(map(HOLE.search, fact.setup.texts)):
            return fact
        once = case_of(
            [Fact(Says.EXECUTED, fact.setup, ["1"], [fact.moment.line])], self._statement.data, self._outline
        )
        is_once = self._borne_out(Claimed({}, {"once": once}))
        return fact._replace(moment=fact.moment._replace(time=1)) if is_once else fact

    def _with_first_call(self, claimed: Claimed) -> Claimed:
        """A run counts the question's own call, which the choices may leave out."""
        if said := _FIRST_CALL.search("。".join(each.text for each in self._statement.sentences)):
            return self._without_first_call(claimed) if said["without"] else claimed
        if re.search("全部で|合計|総", self._asked.text):
            return claimed
        without = self._without_first_call(claimed)
        return self._either(claimed, "最初の呼出しを含めた回数", without, "最初の呼出しを除いた回数")

    def _without_first_call(self, claimed: Claimed) -> Claimed:
        choices = {
            label: each | {"executed": {line: count + 1 for line, count in each.get("executed", {}).items()}}
            for label, each in claimed.choices.items()
        }
        return claimed._replace(choices=choices)

    def _either(self, one: Claimed, one_in_words: str, other: Claimed, other_in_words: str) -> Claimed:
        """A reading under which no choice is right was not meant."""
        by_one, by_other = self._borne_out(one), self._borne_out(other)
        if by_one == by_other:
            return one
        if by_one and by_other:
            raise PseudoError.of("statement.two-readings", one=one_in_words, other=other_in_words)
        taken, words = (one, one_in_words) if by_one else (other, other_in_words)
        return taken._replace(assumptions=[*one.assumptions, f"問われているのは{words}だと読みました。"])

    def _borne_out(self, claimed: Claimed) -> list[str]:
        problem = revised(self._problem, question=claimed.question, choices=claimed.choices)
        program, cases = problem.program({}), zip(claimed.choices, problem.question.cases, strict=True)
        return [label for label, case in cases if not run_case(program, case, max_steps=_MOST_STEPS)]


def _tell_apart(question: Keys, own: Mapping[str, Keys]) -> None:
    """Output is compared word by word if the choices differ only in their spacing."""
    outputs = ["".join(loose_words(each.get("output") or each.get("printed") or label)) for label, each in own.items()]
    if len(set(outputs)) < len(outputs):
        question.pop("loose", None)
    claims = [repr({**each, "output": each.get("output", "").replace(",", " ").split()}) for each in own.values()]
    if alike := [label for label, claim in zip(own, claims, strict=True) if claims.count(claim) > 1]:
        raise PseudoError.of("statement.alike-choices", labels="、".join(alike))
