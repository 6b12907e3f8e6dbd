"""The Python and 流れ図 tabs."""

from pathlib import Path

from actions import box, button, on_hosts
from playwright.sync_api import expect

LISTING = """\
○整数型: twice(整数型: x)
  return x × 2
○整数型: f(整数型: x)
  整数型: y ← x ＋ 1
  return twice(y)
"""


def tab(page, name):
    return page.get_by_role("tab", name=name)


def shown(page, name):
    return page.get_by_role("tabpanel", name=name)


@on_hosts("serve", "site")
def test_the_tabs_load_when_chosen_and_show_the_learners_answers_only(page):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto("#/problem/knight")
    box(page, "空欄 エ").fill("i + 77")
    assert not any("converted" in url for url in fetched)
    tab(page, "擬似言語").press("ArrowRight")
    expect(shown(page, "Python")).to_contain_text("i + 77")
    expect(shown(page, "Python")).not_to_contain_text("+ dv[")
    button(page, "コピー").click()
    assert page.evaluate("navigator.clipboard.readText()") == shown(page, "Python").locator("pre").text_content()
    tab(page, "流れ図").click()
    page.get_by_role("combobox", name="関数").select_option("search")
    with page.expect_download() as download:
        button(page, "保存").click()
    assert download.value.suggested_filename == "search.svg"
    svg = Path(download.value.path()).read_text(encoding="utf-8")
    assert ("77" in svg, "dv[" in svg) == (True, False)


def test_the_tabs_follow_the_stepper_and_a_refusal_names_its_line(new_page):
    page = new_page(viewport={"width": 375, "height": 667})
    page.goto("#/play")
    box(page, "プログラム").fill(LISTING.replace("× 2", "× × 2"))
    box(page, "呼出し").fill("f(1)")
    tab(page, "Python").click()
    expect(page.get_by_role("alert")).to_contain_text("2 行目")
    tab(page, "擬似言語").click()
    box(page, "プログラム").fill(LISTING)
    button(page, "ステップ実行").click()
    stepper = page.get_by_role("region", name="ステップ実行")
    tab(stepper, "流れ図").click()
    button(page, "進む").click()
    expect(shown(stepper, "流れ図").locator("[aria-current]")).to_contain_text("y ← x")
    for _ in range(2):
        button(page, "進む").click()
    expect(page.get_by_role("combobox", name="関数")).to_have_value("twice")
    tab(stepper, "Python").click()
    expect(shown(stepper, "Python").locator("[aria-current]")).to_have_text("return x * 2")
    assert page.evaluate("document.documentElement.scrollWidth") == 375
