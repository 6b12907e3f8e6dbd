"""Filling in the trace table on a phone."""

from actions import button
from playwright.sync_api import expect

KEEP = "(value) => localStorage.setItem('ipa-run:/:own/abc', JSON.stringify({ version: 1, value }))"


def test_a_table_is_filled_in_with_one_thumb(new_page):
    page = new_page(viewport={"width": 375, "height": 667}, has_touch=True)
    answers, rows, dock = (page.locator(f".predict {part}") for part in (".answers button", "tbody tr", ".dock"))
    page.goto("#/predict/streak")
    expect(button(page, "正解を見て進む")).to_be_visible()
    expect(page.locator(".printed")).to_have_count(0)

    page.goto("#/problem/bottles")
    button(page, "設問の入力で埋める（答えが分かります）").tap()
    expect(dock).to_contain_text("empty = 23")
    expect(rows.last).to_have_text("5？")
    for box in (each.bounding_box() for each in answers.all()):
        assert box["height"] >= 48 and 667 / 2 < box["y"] <= 667 - box["height"]

    answers.filter(has_text="return").tap()
    page.reload()
    expect(dock).to_contain_text("条件は 23 ≧ 3 で、真です。6行目へ進みます。")
    button(page, "続ける").click()
    # Clicks from here on, since taps this fast would count as double taps, whose second half is ignored.
    for answer in ("7", "30", "9", "6行目", "3", "33", "3", "6行目", "1", "34", "1", "10行目"):
        page.get_by_role("button", name=answer, exact=answer.isdecimal()).click()
    expect(dock).to_contain_text("13 問中 12 問正解")
    expect(rows.filter(has_text="×")).to_have_count(1)
    button(page, "別の入力で").click()
    expect(page.locator(".predict .input")).to_contain_text("bought")


def test_a_question_of_ones_own_is_traced_after_a_reload(page):
    texts = {"listing": "x ← 7\nx ← x × 3\nprint(x)\n", "problem_file": 'title = "三倍"'}
    page.goto("#/")
    page.evaluate(KEEP, texts)
    page.goto("#/own/abc")
    button(page, "トレース表を埋める").click()
    expect(page.locator(".dock")).to_contain_text("x に入る値は？")
    page.reload()
    button(page, "21").click()
    expect(page.locator(".dock")).to_contain_text("1 問中 1 問正解")
    expect(page.get_by_role("link", name="← 問題へ")).to_have_attribute("href", "#/own/abc")
