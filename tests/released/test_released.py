"""What was written for version 0.1.0 keeps working: its files, its Python API, its flags, its JSON and its routes.

A reply may gain keys and reword its sentences. Everything else stays as recorded, so never record it again.
"""

import json

import pytest
from released import observe

RECORDED = json.loads(observe.RECORD.read_text(encoding="utf-8"))
SENTENCES = {"message", "title", "cause", "hint", "note", "headline", "subject", "feedback"}


def recorded(subject):
    cases = [pytest.param(asked, seen, id=asked) for each, asked, seen in RECORDED if each == subject]
    return pytest.mark.parametrize(("asked", "then"), cases)


def broken(then, now, path="$", key=None):
    """Each place where `now` would surprise a script that was written for `then`."""
    if isinstance(then, dict) and isinstance(now, dict):
        for name, value in then.items():
            yield from broken(value, now[name], f"{path}.{name}", name) if name in now else [f"{path}.{name} is gone"]
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for index, pair in enumerate(zip(then, now, strict=True)):
            yield from broken(*pair, f"{path}[{index}]")
    elif type(then) is not type(now) or (then != now and not (key in SENTENCES and isinstance(then, str))):
        yield f"{path} was {then!r} and is {now!r}"


def test_only_new_keys_and_new_sentences_are_let_through():
    then = {"a": [1], "b": 1, "c": [], "d": 1, "hint": "old"}
    assert list(broken(then, then | {"hint": "new", "e": 0})) == []
    assert len(list(broken(then, {"a": [2], "b": True, "c": [0], "hint": None}))) == 5


@recorded("flags")
def test_flags(asked, then):
    assert list(broken(then, observe.flags(asked))) == []


@recorded("command_line")
def test_json_replies(asked, then):
    now = observe.command_line(asked)
    if asked.startswith("list"):  # more problems may be shipped
        names = [each["name"] for each in then["reply"]["problems"]]
        now["reply"]["problems"] = [each for each in now["reply"]["problems"] if each["name"] in names]
    assert list(broken(then, now)) == []


@recorded("signature")
def test_python_signatures(asked, then):
    now = observe.signature(asked)
    assert list(broken(then, now)) == []
    assert [name for name in now.keys() - then.keys() if now[name]["default"] == "required"] == []


@recorded("call")
def test_python_results(asked, then):
    assert list(broken(then, observe.call(asked))) == []


@pytest.fixture(scope="module")
def route():
    with observe.serving() as ask:
        yield ask


@recorded("route")
def test_routes(route, asked, then):
    assert list(broken(then, route(asked))) == []
