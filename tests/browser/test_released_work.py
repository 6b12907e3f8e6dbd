"""A link and the saved work that the page of version 0.1.0 made, with every field in use."""

import json
from pathlib import Path
from urllib.parse import urlsplit

from actions import box, button
from playwright.sync_api import expect

SAVED = json.loads((Path(__file__).parents[1] / "released" / "browser.json").read_text(encoding="utf-8"))


def expect_value(page, value):
    """The value depends on the listing, its blank, the call, the standard input and the problem file."""
    expect(box(page, "空欄 ア")).to_have_value("t[0] × n")
    button(page, "実行").click()
    expect(page.get_by_text(value, exact=True)).to_be_visible()


def test_the_link_opens_whole(page):
    page.goto(SAVED["link"])
    expect_value(page, "3700")


def test_the_saved_work_opens_whole(page, address):
    records = {f"ipa-run:{urlsplit(address).path}:{name}": text for name, text in SAVED["records"].items()}
    page.add_init_script(f"Object.assign(localStorage, {json.dumps(records)})")
    page.goto("#/play")
    expect_value(page, "3700")
    page.goto("#/problem/streak")
    expect(page.get_by_role("radio").nth(1)).to_be_checked()
    expect(page.get_by_text("正解済み")).to_be_visible()
    page.goto("#/problem/board")
    expect(box(page, "行の変更")).to_have_value("削除 = 7-8")
    page.goto("#/problem/knight")
    expect(box(page, "空欄 キ")).to_have_value("board[v][h] ← 0")
    page.goto(SAVED["link"])  # which had been edited since
    expect_value(page, "5800")
