"""A step's state is the same in every window that holds it, and its picture is true."""

import json
import random

import pytest

from ipa_pseudo.cli.options import page_problems
from ipa_pseudo.web.catalogue import sources
from ipa_pseudo.web.interface import Interface

SOURCES = sources(page_problems([]))
INTERFACE = Interface(SOURCES)


def ask(op, **fields):
    reply = json.loads(INTERFACE.answer(json.dumps({"op": op, **fields})))
    assert reply["errors"] == []
    return reply


def solved(name, **given):
    return {"problem": name, "fills": ask("reveal", problem=name)["key"], "input": given or None}


def states(request):
    steps = len(ask("steps", **request)["outline"]["rows"])
    firsts = range(1, steps + 1, 100)
    return [state for first in firsts for state in ask("steps", **request, outline=False, **{"from": first})["window"]]


@pytest.mark.parametrize("name", SOURCES)
def test_a_step_is_the_same_from_any_window_start(name):
    chance = random.Random(name)
    request = solved(name, case=1) if "[[cases]]" in SOURCES[name]["problem_file"] else solved(name)
    steps = min(len(ask("steps", **request)["outline"]["rows"]), 3000)
    for step in {steps, *chance.sample(range(1, steps + 1), 3)}:
        starts = (step, max(1, step - chance.randrange(1, 100)))
        opening, inside = (ask("steps", **request, outline=False, **{"from": first})["window"] for first in starts)
        shared = inside[step - starts[1] :]
        assert shared[0]["step"] == step
        assert shared == opening[: len(shared)]


@pytest.mark.parametrize("make", ["Node()", "ListElement(1)", "Stack()"])
def test_objects_are_numbered_as_they_were_made(make):
    listing = f"class Node\n  Node: next\nendclass\na ← {make}\nb ← {make}\na ← {make}\nx ← 1"
    last = len(ask("steps", listing=listing)["outline"]["rows"])
    variables = dict(ask("steps", listing=listing, **{"from": last})["window"][0]["globals"])
    assert (variables["a"], variables["b"]) == ({"object": 3}, {"object": 2})


def test_a_disk_stays_on_its_tower_until_it_has_left():
    pictures = [state["picture"] for state in states(solved("hanoi-moves", stdin="4 6")) if state["picture"]]
    # Disk 1 is copied to tower 3. Later, tower 2 grows and lays bare the cell where disk 1 was.
    alike = [picture["settled"] for picture in pictures if picture["towers"] == [[4, 3], [1], [2, 1]]]
    assert alike == [[[4, 3], [1], [2]], [[4, 3], [], [2, 1]]]


@pytest.mark.parametrize("name", ["hanoi", "hanoi-moves"])
@pytest.mark.parametrize("disks", [0, 4, 21, 64])
def test_the_last_picture_is_what_was_printed(name, disks):
    request = solved(name, stdin=f"{disks} {min(disks, 6)}")
    last = len(ask("steps", **request)["outline"]["rows"])
    (state,) = ask("steps", **request, **{"from": last})["window"]
    assert state["picture"]["towers"] == ask("run", **request)["picture"]["towers"]
    assert (state["picture"]["disks"], state["picture"]["is_past"]) == (disks, name == "hanoi")


@pytest.mark.parametrize("name", ["hanoi", "hanoi-moves"])
def test_a_missing_picture_has_its_true_reason(name):
    request = solved(name, stdin="65 1")
    first = ask("steps", **request)
    (last,) = ask("steps", **request, **{"from": len(first["outline"]["rows"])})["window"]
    assert (first["window"][0]["no_picture"], last["no_picture"], last["picture"]) == ("not-yet", "too-large", None)


def test_a_local_board_is_drawn_inside_the_calls_of_its_function():
    listing = "○main()\n  整数型の二次元配列: b ← {{1, 2}}\n  idle()\n○idle()\n  整数型: x ← 1"
    problem_file = 'format = 1\n[drawing]\nkind = "boards"\nvariables = ["b"]'
    inside = next(state for state in states({"listing": listing, "problem_file": problem_file}) if state["row"] == 4)
    assert (inside["picture"]["boards"], inside["picture"]["is_past"]) == ([[["1", "2"]]], False)
