"""Every wrong verdict opens somewhere useful."""

import json
from itertools import islice

import pytest

from ipa_pseudo.judge.mutants import mutants
from ipa_pseudo.problem import LINE_EDITS, item_of, load_problem, shipped_problems, texts_of
from ipa_pseudo.problem.writing import fill_file
from ipa_pseudo.web.catalogue import sources
from ipa_pseudo.web.interface import Interface

PROBLEMS = {name: load_problem(path) for name, path in shipped_problems().items()}


@pytest.fixture(scope="module")
def ask():
    interface = Interface(sources(list(PROBLEMS.values())))
    return lambda **request: json.loads(interface.answer(json.dumps(request)))


def slips(problem):
    """Each choice, or a slip in each answer with the other items left empty."""
    if problem.question.choices:
        yield from ({"choice": label} for label in problem.question.choices if label != problem.question.answer)
        return
    for label in problem.spec.key:
        for mutant in islice(mutants(problem, [label]), 1):
            if item_of(label) == LINE_EDITS:
                yield {"edits": fill_file(texts_of(mutant.fills(problem)))}
            else:
                yield {"fills": {label: mutant.text}}


@pytest.mark.parametrize("name", PROBLEMS)
def test_a_wrong_verdict_leads_to_its_step_or_to_the_box_at_fault(ask, name):
    checked = [(answer, ask(op="check", problem=name, **answer)) for answer in slips(PROBLEMS[name])]
    wrong = [(answer, reply) for answer, reply in checked if reply["verdict"] == "wrong"]
    assert wrong
    for answer, reply in wrong:
        lead, example = reply["lead"], reply["counterexample"]
        if lead["to"] == "answer":
            assert lead["item"] in answer.get("fills", [LINE_EDITS])
            assert reply["mistakes"] or lead["awaited"]
            continue
        step = (example["divergence"] or example["focus"] or {"step": 1})["step"]
        step -= bool(example["error"])  # the step that fails is shown from the one before it
        opened = ask(op="steps", problem=name, input=example["replay"], outline=False, **answer, **{"from": step})
        assert opened["errors"] == []
        assert opened["window"]


def test_the_stepper_is_offered_once_it_would_not_show_the_key(ask):
    def lead(fills):
        return ask(op="check", problem="knight-moves", fills=fills)["lead"]

    assert lead({"ア": "1", "イ": ""}) == {"to": "answer", "item": "ア", "awaited": ["イ"]}
    assert lead({"ア": "1", "イ": "-2"}) == {"to": "stepper", "item": "ア", "awaited": []}
    assert lead({"ア": "2", "イ": "-2"}) is None


def test_the_answers_that_a_shipped_problem_shows_are_of_one_that_shows_none():
    shown = {name for problem in PROBLEMS.values() for name in problem.spec.shows_answers_of}
    assert shown
    assert not any(PROBLEMS[name].spec.shows_answers_of for name in shown)
