"""A learner's attempts: hinted, listed, filtered, started afresh, and carried to another browser."""

import re

from actions import KNIGHT, answer, box, button, heading
from playwright.sync_api import expect


def card(page, title):
    return page.get_by_role("link", name=title)


def test_a_miss_is_hinted_remembered_and_carried_to_another_browser(page, new_page):
    page.add_init_script("navigator.storage.persist = async () => (window.askedToPersist = true)")
    page.goto("#/problem/streak")
    page.get_by_role("radio").first.check()
    button(page, "採点する").click()
    expect(heading(page, "× 不正解")).to_be_visible()
    assert page.evaluate("window.askedToPersist")

    page.goto("#/problem/knight")
    answer(page, KNIGHT | {"ウ": "", "キ": "board[v][h] ← 1"})
    expect(page.get_by_text("解答のない ウ には、正解を入れて試しました")).to_be_visible()
    marked, failing = page.locator("[aria-invalid=true]"), page.get_by_text("試した入力")
    step = button(page, "食い違う所をステップ実行で見る")
    for hint, shown in (("どこが違うか", marked), ("間違う入力", failing), ("食い違う所", step)):
        expect(button(page, f"ヒント: {hint}")).to_be_visible()
        expect(shown).to_be_hidden()
        button(page, f"ヒント: {hint}").click()
        expect(shown).to_be_visible()
    answer(page, KNIGHT)
    expect(page.get_by_text("正解済み（ヒントあり）")).to_be_visible()

    card(page, "問題の一覧").click()
    page.get_by_label("結果").select_option(label="間違えた問題だけ")
    expect(page.locator("a.problem")).to_have_count(2)
    card(page, "ナイトの巡歴").click()
    button(page, "最初から解き直す").click()
    expect(box(page, "空欄 キ")).to_have_value("")
    answer(page, KNIGHT)
    expect(page.get_by_text("正解済み（自力）")).to_be_visible()
    card(page, "問題の一覧").click()
    expect(page.locator("a.problem")).to_have_text([re.compile("間違えた")])
    with page.expect_download() as download:
        button(page, "ファイルに書き出す").click()

    other = new_page()
    other.goto("#/problem/knight")
    box(other, "空欄 キ").fill("書きかけ")
    card(other, "問題の一覧").click()
    other.locator("input[accept*=json]").set_input_files(download.value.path())
    expect(other.get_by_text("1 問は、今の解答を残しました")).to_be_visible()
    expect(card(other, "ナイトの巡歴")).to_contain_text("正解済み（自力）")
    card(other, "ナイトの巡歴").click()
    expect(box(other, "空欄 キ")).to_have_value("書きかけ")
    other.get_by_text("これまでの記録").click()
    expect(other.get_by_role("listitem").filter(has_text="ファイルにあった解答")).to_contain_text(KNIGHT["キ"])


def test_running_the_question_itself_is_seeing_the_key(page):
    page.goto("#/problem/bottles")
    page.get_by_role("combobox").select_option(label="設問の入力（答えが分かります）")
    button(page, "実行").click()
    expect(page.get_by_text("解かずに正解を見た").first).to_be_visible()
