"""A mock exam from its start to the stepper, on the static site, where it runs in Pyodide and can be overtaken."""

import json
import re

import pytest
from actions import button, heading
from hosting import SUB_PATH, hosted
from playwright.sync_api import expect

from ipa_pseudo.problem import load_problem
from ipa_pseudo.web.site import write_site

NAMES = ["dial-sensor", "hash-lockers", "list-repeats"]


@pytest.fixture
def address(tmp_path, pyodide):
    write_site([load_problem(name) for name in NAMES], tmp_path / SUB_PATH, pyodide)
    with hosted(tmp_path) as address:
        yield address


def test_an_exam_survives_a_reload_and_is_handed_in_at_time_up(new_page, tmp_path):
    page = new_page(viewport={"width": 375, "height": 667}, service_workers="block")
    page.clock.install()
    page.goto("#/exam")
    expect(page.get_by_text("3 問、15 分に縮めています")).to_be_visible()
    button(page, "試験を始める").click()

    seen = {}
    for number in (1, 2, 3):
        expect(heading(page, f"問{number} / 3")).to_be_visible()
        choices = page.get_by_role("group", name="解答群")
        wanted = choices.locator("label", has_text=re.compile(r"00111011|\{35, 0, 10|未定義の値"))
        name = next(
            name for name, word in zip(NAMES, ("decode", "{35", "cur"), strict=True) if word in wanted.inner_text()
        )
        seen[name] = number, wanted.locator("b").inner_text()
        wanted.click()
        button(page, "次へ →" if number < 3 else "あとで見直す").click()
    assert not re.search("正解|ステップ実行|ロッカーの割当て", page.locator("main").inner_text())

    page.clock.fast_forward("03:00")
    page.reload()
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^1[01]:"))
    expect(button(page, re.compile("^問3 . あとで見直す"))).to_have_attribute("aria-current", "true")
    button(page, "提出").click()
    expect(page.get_by_role("dialog")).to_contain_text("あとで見直す: 問3")
    button(page, "解答に戻る").click()

    latest = tmp_path / SUB_PATH / "latest.json"
    keys = json.loads(latest.read_bytes())["keys"] | {"list-repeats": "another"}
    latest.write_text(json.dumps({"release": "next", "keys": keys}))
    page.clock.fast_forward("12:00")
    expect(heading(page, "2 問中 1 問正解")).to_be_visible()
    expect(page.get_by_text("出題した後で問題が変わったため")).to_be_visible()

    number, label = seen["hash-lockers"]
    page.get_by_role("link", name=f"問{number} をステップ実行").click()
    expect(page.get_by_role("slider", name="ステップ")).to_be_visible()
    expect(page.get_by_text(f"{label}は、余りに 1 を足し忘れた")).to_be_attached()
    log = page.evaluate(f"JSON.parse(localStorage['ipa-run:/{SUB_PATH}:history/hash-lockers']).value")
    assert [(entry["kind"], entry.get("answer")) for entry in log] == [("missed", "ア"), ("key", None)]
