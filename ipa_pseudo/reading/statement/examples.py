"""The examples that a statement gives. A misread one makes the right choice wrong, so only the clear ones are taken."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby

from ...diagnostics import PseudoError
from ...problem import Case, Claims, Problem, describe_inputs, run_case
from ...problem.saving import revised, spec_data
from .cases import Keys, case_of
from .facts import Fact, Sentence, Statement
from .outline import Outline
from .prose import HOLE
from .wordings import Says

_OF_A_FAULT = re.compile("はず|べき|誤|不具合|バグ|しまう|しまっ|ところが|限らな|とは言え|修正|変更")
_MOST_STEPS = 1_000_000


def examples_of(statement: Statement, outline: Outline) -> list[Keys]:
    cases: list[Keys] = []
    for sentence in statement.sentences:
        for facts in _clear_facts(sentence, outline):
            with suppress(PseudoError):
                if (case := case_of(facts, statement.data, outline)) not in cases:
                    cases.append(case)
    return cases


def _clear_facts(sentence: Sentence, outline: Outline) -> Iterator[list[Fact]]:
    if sentence.asks or HOLE.search(sentence.text) or _OF_A_FAULT.search(sentence.text):
        return
    if any(fact.is_condition for fact in sentence.facts):
        return
    for setup, group in groupby(sentence.facts, lambda fact: fact.setup):
        facts = [fact for fact in group if fact.is_clear and not fact.is_vague]
        is_whole = not sentence.unread or all(fact.says in (Says.VALUE, Says.RESULT) for fact in facts)
        # Without a call or the word "example", a sentence that supposes a global's value is telling a rule.
        is_rule = not (sentence.is_example or setup.calls) and (
            any(name in outline.globals for name, _ in setup.bindings)
            or any(fact.says is Says.VARIABLES for fact in facts)
            or bool(outline.has_state and not setup.is_invoked)
        )
        is_doubtful = any(
            fact.says in (Says.CALLS, Says.ONE_OUTPUT) or (fact.moment and not fact.moment.time) for fact in facts
        )
        is_sequence = len(setup.calls) > 1 and bool(sentence.unread)
        if facts and setup.is_stated and is_whole and not (is_rule or is_doubtful or is_sequence):
            yield facts


def without_contradicted(problem: Problem) -> tuple[Problem, list[str]]:
    """Drop each example that the program contradicts, with the stated answer in its blanks, and say so.

    One that cannot be run yet is kept, so call this again once what the listing lacked has been supplied.
    """
    question = problem.question
    if not problem.spec.cases or (problem.blank_labels and not question.key):
        return problem, []
    dropped = [case for case in problem.spec.cases if _is_contradicted(problem, case)]
    if not dropped:
        return problem, []
    keys = zip(problem.spec.cases, spec_data(problem.spec)["cases"], strict=True)
    by = (
        f"正解の {question.answer} を入れたプログラム"
        if question.answer and not isinstance(question, Claims)
        else "プログラム"
    )
    notes = [
        f"問題文の例（{describe_inputs(case.inputs)}）は、{by}の結果と合わないので使いません。" for case in dropped
    ]
    return revised(problem, cases=[each for case, each in keys if case not in dropped] or None), notes


def _is_contradicted(problem: Problem, case: Case) -> bool:
    try:
        return bool(run_case(problem.program(problem.question.key), case, max_steps=_MOST_STEPS))
    except PseudoError:
        return False
