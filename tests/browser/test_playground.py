import json
from urllib.parse import urlsplit

from actions import box, button, heading, output, run, share
from playwright.sync_api import expect

# Its body is long, so that it would take minutes to reach the step limit.
ENDLESS = "x ← 1\nwhile (true)\n" + f"  x ← x{' ＋ x mod 7 − x mod 7' * 10} ＋ 1\n" * 10 + "endwhile"
SUM = "○整数型: sum(整数型: n)\n  if (n ＝ 0)\n    return 0\n  endif\n  return n ＋ sum(n − 1)"

# Learners keep these, so every later release must open them. Add to them, and never change them.
LINK_V1 = (
    "#/shared/1.eJyrVsrJLC7JzEtXslJ6NL07TaNCMyZPQaEotaS0KE8hWiFRIVZJR6mgKD8pJzU3Pi0zJ"
    "xWoECiSnJ8CYqVpmGkCecUlKZl5EAmgkpxiJatqpUQgv0Lh8HQFc6XaWgDqaiCX"
)
STORE_V1 = {
    "playground": '{"version":1,"value":{"listing":"print(1)","problem_file":"","code":"","stdin":"","fills":{}}}',
    "answer/knight": '{"version":1,"value":{"choice":"","edits":"","fills":{"エ":"i+1"}}}',
    "solved/knight": '{"version":1,"value":true}',
}


def test_an_endless_program_is_stopped_and_the_next_one_runs(page):
    page.goto("#/play")
    run(page, ENDLESS)
    expect(page.get_by_text("実行しています")).to_be_visible()
    button(page, "停止").click()
    expect(page.get_by_text("停止しました")).to_be_visible()
    run(page, "print(6 × 7)")
    expect(output(page)).to_have_text("42")


def test_the_counts_of_an_endless_program_say_how_far_they_go(page):
    page.goto("#/play")
    box(page, "プログラム").fill("while (true)\n  x ← 1\nendwhile")
    button(page, "ステップ実行").click()
    button(page, "実行回数").click()
    expect(page.get_by_text("ステップ 100,000 までの回数です。")).to_be_visible()


def test_recursion_goes_ten_thousand_deep_and_has_an_end(page):
    page.goto("#/play")
    run(page, SUM, "sum(−1)")
    expect(page.get_by_text("呼出しが深すぎます（5 行目）")).to_be_visible()
    run(page, SUM, "sum(10000)")
    expect(page.get_by_text("50005000")).to_be_visible()


def test_a_draft_survives_a_reload_and_opens_from_its_link(page, new_page):
    page.goto("#/play")
    box(page, "プログラム").fill(SUM)
    box(page, "呼出し").fill("sum(100)")
    page.reload()
    expect(box(page, "プログラム")).to_have_value(SUM)
    link = share(page)
    page.close()

    visitor = new_page()
    visitor.goto("#/play")
    box(visitor, "プログラム").fill("print(1)")
    visitor.goto(link)
    expect(box(visitor, "プログラム")).to_have_value(SUM)
    button(visitor, "実行").click()
    expect(visitor.get_by_text("5050")).to_be_visible()
    visitor.get_by_role("link", name="自分の下書きを開く").click()
    expect(box(visitor, "プログラム")).to_have_value("print(1)")


def test_a_first_version_link_opens_unless_it_is_cut_short(page):
    page.goto(LINK_V1[:-3])
    expect(heading(page, "共有リンクを開けません")).to_be_visible()
    page.goto(LINK_V1)
    expect(box(page, "空欄 a")).to_have_value("x × 7")
    button(page, "実行").click()
    expect(page.get_by_text("42", exact=True)).to_be_visible()


def test_a_first_version_store_opens(page, address):
    records = {f"ipa-run:{urlsplit(address).path}:{name}": text for name, text in STORE_V1.items()}
    page.add_init_script(f"Object.assign(localStorage, {json.dumps(records)})")
    page.goto("")
    knight = page.get_by_role("link", name="ナイトの巡歴")
    expect(knight).to_contain_text("正解済み")
    knight.click()
    expect(box(page, "空欄 エ")).to_have_value("i+1")
    page.get_by_role("link", name="自由に書く").click()
    expect(box(page, "プログラム")).to_have_value("print(1)")


def test_a_call_with_nothing_else_to_show_shows_what_it_changed(page):
    page.goto("#/play")
    run(page, "○clear(整数型の配列: a)\n  a[1] ← 0", "clear({1, 2})")
    expect(page.get_by_text("引数 a: {0, 2}")).to_be_visible()


def test_a_program_pasted_over_another_takes_neither_its_answers_nor_its_call(page):
    page.goto(LINK_V1)
    expect(box(page, "空欄 a")).to_have_value("x × 7")
    box(page, "プログラム").fill("n ← [ a ]\nprint(n)")
    expect(box(page, "空欄 a")).to_have_value("")
    expect(box(page, "呼出し")).to_have_value("")


def test_a_function_is_written_from_an_empty_box_on_a_phone(page):
    page.set_viewport_size({"width": 375, "height": 667})
    page.goto("#/play")
    listing, keys = box(page, "プログラム"), page.keyboard
    button(page, "全て消す").click()
    button(page, "元に戻す").click()
    expect(box(page, "呼出し")).to_have_value("total({3, 1, 4, 1, 5})")
    button(page, "全て消す").click()
    button(page, "関数を挿入").click()
    ime = page.context.new_cdp_session(page)
    ime.send("Input.imeSetComposition", {"text": "ばい", "selectionStart": 2, "selectionEnd": 2})
    ime.send("Input.insertText", {"text": "倍"})
    button(page, "if を挿入").click()
    keys.insert_text("n ＞ 0")
    keys.press("End")
    keys.press("Enter")
    keys.insert_text("return 2 × m")
    expect(listing).to_have_value("○整数型: 倍(整数型: n)\n  if (n ＞ 0)\n    return 2 × m\n  endif\n  return n")
    expect(page.locator(".editor .mistake")).to_have_text("m")
    expect(page.locator(".editor .keyword")).to_have_text(["○", "if", "return", "endif", "return"])
    expect(page.locator(".bar .note")).to_contain_text("「m」")
    keys.press("Backspace")
    keys.type("n")
    button(page, "倍(n)").click()
    keys.type("21")
    keys.press("Enter")
    expect(page.get_by_text("42", exact=True)).to_be_visible()
    keys.type("0")
    expect(page.get_by_text("42", exact=True)).to_be_hidden()


def test_answers_are_shown_and_kept_before_the_engine_replies(page):
    page.route("**/api", lambda route: None)
    page.goto(LINK_V1)
    box(page, "空欄 a").fill("x × 8")
    page.unroute("**/api")  # which lets the waiting request through
    expect(button(page, "f(x)")).to_be_visible()
    expect(box(page, "空欄 a")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_text("48", exact=True)).to_be_visible()


def test_a_problem_takes_the_input_it_prints_and_says_what_it_borrows(page):
    page.goto("")
    page.locator("a[href$='/knight']").click()
    box(page, "空欄 エ").fill("i ＋ (")
    expect(page.locator(".gap.faulty")).to_have_attribute("data-label", "エ")
    expect(page.locator(".bar .note")).to_contain_text("対応する")
    box(page, "空欄 エ").fill("i ＋ 1")
    page.get_by_role("combobox", name="入力").select_option("own")
    box(page, "呼出し").fill("M=1, N=1")
    button(page, "実行").click()
    expect(page.get_by_text("解答のない ウ、オ、カ、キ には")).to_be_visible()
    page.get_by_role("combobox", name="入力").select_option("1")
    expect(page.get_by_text("解答のない")).to_be_hidden()
