"""A teacher writes a quiz and hands it out, with no file to edit."""

import json
from base64 import b64decode
from pathlib import Path
from urllib.parse import urlsplit

from actions import answer, box, button, heading, on_hosts
from playwright.sync_api import expect

SAVED = (Path(__file__).parents[1] / "web/saved/quiz-1.json").read_text(encoding="utf-8")
FIGURE = b64decode(json.loads(SAVED)["value"]["problems"][0]["figures"]["zu1.png"])
AREA = "○整数型: area(整数型: w, 整数型: h)\n  整数型: s ← w × h\n  return s ＋ 1\n"


def link(page, name):
    return page.get_by_role("link", name=name).first


def start(page, program):
    page.goto("#/teach")
    button(page, "新しい小テスト").click()
    button(page, "問題を書く").click()
    box(page, "プログラム").fill(program)


def blank(page, text):
    editor = box(page, "プログラム")
    at = editor.input_value().index(text)
    editor.evaluate("(box, range) => box.setSelectionRange(...range)", [at, at + len(text)])
    editor.press("Control+b")


def expect_sound(page):
    expect(page.locator('[aria-label="問題の検査"][aria-busy=false] h2')).to_have_text("○ 出題できます")


@on_hosts("serve", "site")
def test_from_a_program_to_paper_and_a_link(page, new_page):
    start(page, AREA)
    blank(page, "w × h")
    page.locator("input[type=file]").set_input_files({"name": "図.png", "mimeType": "image/png", "buffer": FIGURE})
    expect(page.get_by_role("img", name="図1")).to_be_visible()
    expect_sound(page)
    link(page, "配る").click()
    button(page, "印刷用の問題と正解").click()
    with page.expect_popup() as printed:
        button(page, "小テスト.html を印刷").click()
    expect(printed.value.get_by_role("img", name="図1")).to_be_visible()
    expect(printed.value.locator("body")).not_to_contain_text("w × h")
    expect(page.get_by_role("region", name="配った記録").get_by_role("button")).to_have_count(1)
    button(page, "問1 のリンク").click()
    address = box(page, "共有リンク").input_value()
    page.context.close()
    student = new_page()
    student.goto(address)
    expect(student.get_by_role("img", name="図1")).to_be_visible()
    answer(student, {"a": "h × w"})
    expect(student.locator(".verdict.correct")).to_be_visible()


def test_choices_follow_their_blank_and_outlive_a_reload_on_a_phone(new_page):
    page = new_page(viewport={"width": 375, "height": 667})
    start(page, AREA)
    blank(page, "s ＋ 1")
    button(page, "選択肢を提案してもらう").click()
    first = box(page, "選択肢 ア").input_value()
    blank(page, "w × h")
    expect(box(page, "選択肢 ア b")).to_have_value(first)
    page.reload()
    expect(box(page, "選択肢 ア b")).to_have_value(first)
    expect(heading(page, "まだ出題できません")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_a_second_tab_follows_without_disturbing_the_first(page):
    start(page, AREA.replace("w × h", "《w × h》"))
    other = page.context.new_page()
    other.goto(page.url)
    box(page, "問題文").fill("面積")
    expect(box(other, "問題文")).to_have_value("面積")
    expect_sound(other)
    expect_sound(page)
    expect(box(page, "問題文")).to_be_focused()


def test_a_quiz_of_format_1_opens_whole_and_moves_as_a_file(page, new_page, address):
    page.add_init_script(
        f"localStorage[{json.dumps(f'ipa-run:{urlsplit(address).path}:quiz/q1')}] ??= {json.dumps(SAVED)}"
    )
    page.goto("#/teach/q1/out")
    with page.expect_download() as saved:
        button(page, "ファイルに保存").click()
    other = new_page()
    other.goto("#/teach")
    file = {"name": "a.zip", "mimeType": "application/zip", "buffer": saved.value.path().read_bytes()}
    other.locator("input[type=file]").set_input_files(file)
    expect(other.get_by_text("2 問・12.5 点満点")).to_be_visible()
    link(other, "問2").click()
    expect(box(other, "呼出し")).to_have_value("halve(20)")
    expect_sound(other)
