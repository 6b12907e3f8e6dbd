"""What a learner does on the page, found by role and label as a screen reader would."""

import pytest

KNIGHT = {"ウ": "i が m×n", "エ": "i+1", "オ": "v+dv[j]", "カ": "h+dh[j]", "キ": "board[v][h] ← 0"}


def on_hosts(*hosts):
    """Marks a test that is about the host: "serve", "site" (with its own Pyodide) or "cdn"."""
    return pytest.mark.parametrize("host", hosts, indirect=True)


def box(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def heading(page, name):
    return page.get_by_role("heading", name=name)


def output(page):
    return page.get_by_role("group", name="出力", exact=True)


def answer(page, fills):
    for label, text in fills.items():
        box(page, f"空欄 {label}").fill(text)
    button(page, "採点する").click()


def run(page, listing, call=""):
    box(page, "プログラム").fill(listing)
    box(page, "呼出し").fill(call)
    button(page, "実行").click()


def share(page):
    button(page, "共有リンクを作る").click()
    return box(page, "共有リンク").input_value()
