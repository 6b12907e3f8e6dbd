"""The replies that are worked out when a site is built, so that a visitor need not wait for the engine."""

import json

from ..diagnostics import Diagnostic, PseudoError
from ..problem import Problem, Written
from ..study.judging import Examiner
from .interface import Interface
from .requests import Json


def refuse_broken_key(problem: Problem) -> None:
    """Runs the key on every input that an answer would be tried on. `verify` has tried the shipped ones."""
    if problem.is_shipped or not problem.question.can_be_judged:
        return
    examiner = Examiner(problem)
    try:
        if isinstance(problem.question, Written):
            examiner.value("")
        elif problem.spec.key:
            examiner.known.judge.judge(problem.spec.key, explain=False)
        else:
            examiner.all_choices()
    except PseudoError as error:
        raise PseudoError(Diagnostic("web.cannot-judge", name=problem.name), *error.diagnostics) from None


def prejudged(problem: Problem, interface: Interface) -> Json:
    """They come from the interface itself, so they cannot differ from what the engine would say."""

    def reply(**request: str) -> object:
        return json.loads(interface.answer(json.dumps({"problem": problem.name, **request})))

    return {
        "reveal": reply(op="reveal"),
        "choices": {label: reply(op="check", choice=label) for label in problem.question.choices},
    }
