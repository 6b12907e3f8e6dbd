"""Lay over a problem what the user knows of it: the key, or the call."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile

from ..engine import Inputs
from ..problem import Blanks, Case, Choices, Claims, LineEdits, Problem, Question, Written
from ..source import Text, is_line_edit
from .requests import Answers, fills_of

_CALL_OR_STORE = re.compile(r"\w[(（]|←")


def with_key(problem: Problem, answers: Answers) -> Problem:
    """A stated answer gives way to a key that fills the same blanks."""
    question, given = problem.question, fills_of(answers)
    key = {**question.key, **problem.as_keyed(given)}
    if isinstance(question, Claims):
        keyed = _asking(problem, Claims(question.stated, question.choices, question.answer, key))
    elif isinstance(question, Written) and question.asking.ask:
        keyed = _asking(problem, Written(question.asking, question.stated_answer, key))
    elif isinstance(question, Choices):
        keyed = _asking(problem, Choices(question.choices, None, key))
    else:
        keyed = _asking(problem, LineEdits(key) if any(map(is_line_edit, key)) else Blanks(key))
    keyed.filled(key, is_partial=True)  # raises for a label that no blank has
    return keyed


def with_call(problem: Problem, inputs: Inputs) -> Problem:
    """It replaces the call of a question about a run. For blanks, it is one more input to try the answers on."""
    question, spec = problem.question, problem.spec
    if isinstance(question, Written):  # an answer that is stated was for the old call
        asking = question.asking._replace(run=_called(question.asking.run, inputs))
        return _asking(problem, Written(asking, None, question.key))
    if not isinstance(question, Claims):
        return problem._replace(spec=spec._replace(cases=[*spec.cases, Case(len(spec.cases) + 1, inputs)]))
    return _asking(problem, Claims(_called(question.stated, inputs), question.choices, question.answer, question.key))


def _called(stated: Case, inputs: Inputs) -> Case:
    # What follows the question's last call is what it asks to see, as `data` does after `sort(data)`.
    old = stated.inputs
    asked = reversed(list(takewhile(lambda text: not _CALL_OR_STORE.search(text.string), reversed(old.code))))
    return stated._replace(inputs=laid_over(old, inputs._replace(code=inputs.code and [*inputs.code, *asked])))


def given_with(given: Sequence[Text], more: Iterable[Text]) -> list[Text]:
    """Lines that are there already are not added: an interview saves what `--given` brought, and it is typed again."""
    held = "".join(f"\n{text.string.strip()}\n" for text in given)
    return [*given, *(text for text in more if f"\n{text.string.strip()}\n" not in held)]


def laid_over(call: Inputs, typed: Inputs) -> Inputs:
    settings = {**call.settings, **typed.settings}
    return call._replace(settings=settings, code=typed.code or call.code, stdin=typed.stdin or call.stdin)


def _asking(problem: Problem, question: Question) -> Problem:
    return problem._replace(spec=problem.spec._replace(question=question))
