"""The choice of a drill's next question, followed through whole sittings."""

import json
from itertools import count
from random import Random

import pytest

from ipa_pseudo.study.attempts import Entry
from ipa_pseudo.study.drilling import Pick, Subject, next_question
from ipa_pseudo.web.interface import Interface

SOLVED = [Entry("solved", 0)]


def sit(subjects, reply, length, seed=0):
    """`reply(turn, pick)` gives what the candidate does, as the kinds of its entries."""
    subjects, picks, clock = {each.name: each for each in subjects}, [], count(1)
    for turn in range(length):
        pick = next_question(list(subjects.values()), [each.name for each in picks], seed + turn)
        picks.append(pick)
        field, subject = "fresh_entries" if pick.is_fresh else "entries", subjects[pick.name]
        entries = [Entry(kind, next(clock)) for kind in ("afresh", *reply(turn, pick))]
        subjects[pick.name] = subject._replace(**{field: [*getattr(subject, field), *entries]})
    return picks


def named(names, **facts):
    return [Subject(name, **facts) for name in names]


@pytest.mark.parametrize("slip", [["missed"], ["missed", "solved"], ["hint", "solved"], ["key"]])
@pytest.mark.parametrize("entries", [[], SOLVED], ids=["itself", "fresh"])
def test_a_miss_comes_back_after_three_others_and_then_rests(slip, entries):
    picks = sit(named("abcdefgh", entries=entries), lambda turn, _: ["solved"] if turn else slip, 16)
    reviews = [(turn, pick) for turn, pick in enumerate(picks) if pick.reason == "review"]
    assert reviews == [(4, Pick(picks[0].name, bool(entries), "review"))]


def test_what_is_always_missed_leaves_room_for_the_rest():
    picks = sit(named("abcdefgh"), lambda *_: ["missed"], 30)
    assert {pick.name for pick in picks} == set("abcdefgh")


def test_fresh_questions_take_turns_with_untried_problems():
    picks = sit(named("abcdefghijkl"), lambda *_: ["solved"], 12)
    assert [pick.is_fresh for pick in picks] == [False] * 4 + [True, False] * 4


def test_a_question_that_is_passed_over_waits_its_turn():
    picks = sit([*named("abcd"), Subject("e", entries=SOLVED)], lambda *_: [], 6)
    assert {pick.name for pick in picks} == set("abcde")


@pytest.mark.parametrize("seed", range(20))
def test_no_question_shows_blanks_that_are_still_to_be_solved(seed):
    shows = {"b": ["a"], "c": ["b", "a"], "d": ["a"]}
    subjects = [Subject(name, name != "a", name in "abce", shows_answers_of=shows.get(name, [])) for name in "abcdef"]
    known, dice = set("df"), Random(seed)

    def reply(_, pick):
        assert known >= {*shows.get(pick.name, []), *[pick.name] * pick.is_fresh}
        kinds = dice.choice([[], ["missed"], ["hint", "missed"], ["solved"], ["solved"], ["key"]])
        known.update([pick.name] * (kinds in (["solved"], ["key"])))
        return kinds

    picks = sit(subjects, reply, 60, 100 * seed)
    assert Pick("a", False, "first") in picks
    assert any(pick.is_fresh for pick in picks)


def test_problems_that_show_each_other_are_still_set():
    subjects = [Subject("a", shows_answers_of=["b"]), Subject("b", shows_answers_of=["a"])]
    assert {pick[:2] for pick in sit(subjects, lambda *_: ["solved"], 2)} == {("a", False), ("b", False)}


@pytest.mark.parametrize(
    ("facts", "expected"),
    [
        ({"is_wanted": False}, None),
        ({"can_be_judged": False}, None),
        ({"can_be_judged": False, "has_blanks": False}, Pick("a", True, "more")),
        ({"can_be_varied": False, "entries": SOLVED}, Pick("a", False, "more")),
        ({"entries": [Entry("missed", 1)]}, Pick("a", False, "review")),
    ],
)
def test_a_problem_is_set_in_the_form_that_it_allows(facts, expected):
    assert next_question([Subject("a", **facts)], [], 1) == expected


def test_the_page_gets_the_same_choice_and_a_bad_request_is_named():
    def ask(**subject):
        return json.loads(Interface({}).answer(json.dumps({"op": "drill", "subjects": [{"name": "a", **subject}]})))

    entries = [{"kind": "imported", "at": 1}, {"kind": "solved", "at": 2}]
    assert ask(entries=entries)["next"] == {"name": "a", "is_fresh": True, "reason": "more"}
    assert "shows_answers_of" in ask(shows_answers_of=[[]])["errors"][0]["message"]
