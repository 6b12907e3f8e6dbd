import re

import pytest
from actions import KNIGHT, answer, box, button, heading, output, run, share
from playwright.sync_api import expect

RIGHT, WRONG = re.compile("^○"), re.compile("^×")


def test_the_knights_tour_is_answered_wrongly_and_then_rightly(page):
    page.goto("")
    page.get_by_role("link", name="ナイトの巡歴").click()
    answer(page, KNIGHT | {"キ": "board[v][h] ← 1"})
    expect(heading(page, WRONG)).to_be_visible()
    button(page, "ヒントを全て見る").click()
    expect(box(page, "空欄 キ")).to_have_attribute("aria-invalid", "true")
    expect(box(page, "空欄 ウ")).to_have_attribute("aria-invalid", "false")

    button(page, "食い違う所をステップ実行で見る").click()
    stepper = page.get_by_role("region", name="ステップ実行")
    slider, line = stepper.get_by_role("slider"), stepper.locator("[aria-current=step]")
    expect(line).to_contain_text("board[v][h] ← 1")
    parting = int(slider.input_value())
    button(stepper, "戻る").click()
    expect(slider).to_have_value(str(parting - 1))
    expect(line).not_to_contain_text("board[v][h] ← 1")
    page.keyboard.press("Home")
    expect(slider).to_have_value("7")
    slider.fill(str(parting))
    expect(line).to_contain_text("board[v][h] ← 1")

    box(page, "空欄 キ").fill("board[v][h] ")
    button(page, "←（代入）").click()
    page.keyboard.type(" 0")
    page.keyboard.press("Enter")
    expect(heading(page, RIGHT)).to_be_visible()

    page.reload()
    expect(box(page, "空欄 キ")).to_have_value(KNIGHT["キ"])
    page.get_by_role("link", name="問題の一覧").click()
    expect(page.get_by_role("link", name="ナイトの巡歴")).to_contain_text("正解済み")


def test_a_choice_is_made_by_keyboard(page):
    page.goto("#/problem/streak")
    page.get_by_role("radio").first.focus()
    for key, verdict in (("Space", WRONG), ("ArrowDown", RIGHT)):
        page.keyboard.press(key)
        page.keyboard.press("Enter")
        expect(heading(page, verdict)).to_be_visible()


def test_enter_during_composition_does_not_submit(page):
    page.goto("#/problem/knight")
    box(page, "空欄 ウ").fill("i ")
    submitted = page.get_by_text("採点しています").or_(heading(page, re.compile("^[○×△？]")))
    ime = page.context.new_cdp_session(page)
    ime.send("Input.imeSetComposition", {"text": "が", "selectionStart": 1, "selectionEnd": 1})
    ime.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 13})
    ime.send("Input.insertText", {"text": "が"})
    box(page, "空欄 ウ").dispatch_event("keydown", {"key": "Enter", "keyCode": 229})  # as Safari sends it, afterwards
    expect(box(page, "空欄 ウ")).to_have_value("i が")
    assert submitted.count() == 0
    page.keyboard.press("Enter")
    expect(submitted).to_be_visible()


def test_html_stays_text(page, new_page):
    def markup(place):
        return f"<img src=x onerror=alert('{place}')>"

    def stays_text(page, *places):
        for place in places:
            expect(page.get_by_text(markup(place)).filter(visible=True).first).to_be_visible()
        assert page.locator("img[src=x], [href^=javascript]").count() == 0

    page.goto("")
    stays_text(page, "title", "topic")
    page.get_by_role("link", name=markup("title")).click()
    stays_text(page, "statement", "title", "source", "listing")
    answer(page, {"a": f'"{markup("answer")}"'})
    button(page, "ヒントを全て見る").click()
    expect(page.get_by_role("cell", name=markup("answer"))).to_be_visible()
    page.get_by_text("正解と解説を見る").click()
    stays_text(page, "explanation", "key")
    button(page, "ステップ実行").click()
    stays_text(page.get_by_role("region", name="ステップ実行"), "listing", "answer")

    page.get_by_role("link", name="自由に書く").click()
    run(page, f'print("{markup("output")}")')
    expect(output(page)).to_have_text(markup("output"))
    box(page, "呼出し").fill(markup("call"))
    visitor = new_page()
    visitor.goto(share(page))
    expect(box(visitor, "呼出し")).to_have_value(markup("call"))
    stays_text(visitor, "output")


@pytest.mark.parametrize("host", ["serve"], indirect=True)
def test_nothing_is_wider_than_a_phone(page):
    def fits():
        assert page.evaluate("document.documentElement.scrollWidth") <= 375

    page.set_viewport_size({"width": 375, "height": 667})
    for address, title in (("", "動かして学ぶ"), ("#/play", "自由に書く"), ("#/problem/streak", "解答群")):
        page.goto(address)
        expect(heading(page, title).or_(page.get_by_role("group", name=title))).to_be_visible()
        fits()
    page.goto("#/problem/knight")
    answer(page, KNIGHT | {"エ": "i" + " + 1 - 1" * 12})
    button(page, "ヒントを全て見る").click()
    button(page, "食い違う所をステップ実行で見る").click()
    expect(page.get_by_role("slider")).to_be_visible()
    fits()


def test_a_made_up_input_is_said_to_be_so_and_opens_in_the_stepper(page):
    page.goto("#/problem/seniors")
    answer(page, {"a": "ages[i] ≧ 60 かつ ages[i] ≠ 731", "b": "0"})
    expect(heading(page, WRONG)).to_be_visible()
    button(page, "ヒントを全て見る").click()
    expect(page.get_by_text(re.compile("自動で作ったものです。前提: ages は"))).to_be_visible()
    button(page, "食い違う所をステップ実行で見る").click()
    stepper = page.get_by_role("region", name="ステップ実行")
    expect(stepper.locator("[aria-current=step]")).to_contain_text("ages[i] ≠ 731")
    expect(stepper).to_contain_text("seniors({731})")


@pytest.mark.parametrize("host", ["serve"], indirect=True)
def test_an_undecided_answer_does_not_solve_the_problem(page):
    page.goto("#/problem/seniors")
    answer(page, {"a": "ages[i] ≧ 60", "b": "7"})
    expect(heading(page, "？ 判定できません")).to_be_visible()
    expect(page.get_by_text("b の行は、どの入力でも実行されなかった")).to_be_visible()
    expect(page.get_by_text("正解済み")).to_be_hidden()


def test_a_choice_that_nothing_decides_is_contrasted_with_the_others(page):
    page.set_viewport_size({"width": 375, "height": 800})
    page.goto("#/problem/unkeyed")
    page.get_by_role("radio").first.check()
    button(page, "採点する").click()
    expect(heading(page, "判定できません")).to_be_visible()
    expect(page.locator(".contrast").get_by_role("row", name="ウ")).to_contain_text("要素番号が範囲外です")
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    page.get_by_text("正解と解説を見る").click()
    expect(heading(page, "正解は分かりません")).to_be_visible()
