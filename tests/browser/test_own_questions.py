"""A question that the learner brings: pasted, corrected, solved, kept, shared and downloaded."""

import json
import re
import subprocess
import sys

from actions import box, button, heading, share
from playwright.sync_api import expect

RIGHT, WRONG = re.compile("^○"), re.compile("^×")
PASTE_BOX = "手元の問題を貼り付ける"
STATEMENT = """問3
次のプログラム中の □ に入れる正しい答えを，解答群の中から選べ。
関数 total は，1 から n までの整数の和を返す。
"""
LISTING = """○整数型: total(整数型: n)
  整数型: i, s ← 0
  for (i を 1 から n まで 1 ずつ増やす)
    s ← s ＋ □
  endfor
  return s
"""
CHOICES = "解答群\nア 1\nイ i\nウ n\n"
UNANSWERED = STATEMENT + LISTING + CHOICES
ANSWERED = UNANSWERED + "正解：イ\n解説\n回ごとに増える値を足します。\n"
DOUBLE = """問8
次のプログラム中の □ に入れる正しい答えを，解答群の中から選べ。
○整数型: double(整数型: x)
  整数型: y ← x × □
  return y
解答群
ア 2
イ 3
"""


def understood(page):
    return page.get_by_role("region", name="読み取った内容")


def paste(page, text):
    page.goto("")
    box(page, PASTE_BOX).fill(text)


def bring(page, text):
    paste(page, text)
    button(page, "この問題を解く").click()


def choose(page, label):
    page.get_by_role("radio", name=re.compile(f"^{label}")).check()
    button(page, "採点する").click()


def select(field, text):
    field.evaluate(
        "(box, text) => box.setSelectionRange(box.value.indexOf(text), box.value.indexOf(text) + text.length)", text
    )


def test_a_pasted_question_is_judged_stepped_through_and_kept(page):
    paste(page, ANSWERED)
    expect(understood(page).locator(".gap")).to_have_count(1)
    assert "回ごとに" not in understood(page).inner_text()
    expect(page.get_by_label("正解", exact=True)).to_be_hidden()
    button(page, "この問題を解く").click()

    choose(page, "ウ")
    expect(heading(page, WRONG)).to_be_visible()
    button(page, "ヒントを全て見る").click()
    button(page, "食い違う所をステップ実行で見る").click()
    expect(page.locator("[aria-current=step]")).to_contain_text("s ← s ＋ n")
    page.get_by_text("正解と解説を見る").click()
    expect(heading(page, "正解: イ")).to_be_visible()
    expect(page.get_by_text("回ごとに増える値を足します。")).to_be_visible()
    choose(page, "イ")
    expect(heading(page, RIGHT)).to_be_visible()

    page.goto("")
    page.reload()
    expect(box(page, PASTE_BOX)).to_have_value("")
    expect(page.get_by_role("link", name="問3")).to_contain_text("正解済み")


def test_the_right_letter_and_the_call_go_with_the_paste_that_is_replaced(page):
    paste(page, UNANSWERED)
    picker = page.get_by_role("group", name="正解の記号")
    button(picker, "イ").click()
    expect(picker).to_be_hidden()
    page.get_by_text("読み取りを直す").click()
    box(page, "呼出し").fill("total(4)")
    expect(understood(page).locator(".how-read").last).to_contain_text("total(4)")

    page.reload()
    expect(understood(page).locator(".how-read").last).to_contain_text("total(4)")
    box(page, PASTE_BOX).fill(DOUBLE)
    expect(understood(page).locator(".preview")).to_contain_text("double")
    expect(picker).to_be_visible()
    expect(understood(page)).not_to_contain_text("total(4)")


def test_a_blank_is_marked_and_a_boundary_moved(page):
    paste(page, STATEMENT + LISTING.replace("□", "□□ ＋ 0") + CHOICES + "正解：イ")
    expect(button(page, "この問題を解く")).to_be_visible()
    page.get_by_text("読み取りを直す").click()
    listing, preview = box(page, "プログラム"), understood(page).locator(".preview .printed")
    select(listing, "□□ ＋ 0")
    button(page, "選んだ所を空欄にする").click()
    expect(listing).to_have_value(re.compile(r"s ← s ＋ \[ a \]\n"))
    expect(preview).not_to_contain_text("＋ 0")

    select(listing, "total")
    button(page.get_by_role("group", name="プログラムの直し方"), "選んだ行を問題文へ").click()
    expect(box(page, "問題文")).to_have_value(re.compile(r"返す。\n○整数型: total\(整数型: n\)$"))
    select(box(page, "問題文"), "○整数型")
    button(page.get_by_role("group", name="問題文の直し方"), "選んだ行をプログラムへ").click()
    button(page, "この問題を解く").click()
    choose(page, "イ")
    expect(heading(page, RIGHT)).to_be_visible()


def test_a_kept_question_is_corrected_and_then_deleted(page, complaints):
    bring(page, UNANSWERED)
    button(page, "読み取りを直す").click()
    button(page.get_by_role("group", name="正解の記号"), "イ").click()
    button(page, "この問題を解く").click()
    choose(page, "イ")
    expect(heading(page, RIGHT)).to_be_visible()
    page.goto("")
    page.get_by_role("link", name="問3").click()  # which fails if the uncorrected one is listed too

    button(page, "削除").click()
    assert complaints.pop() == "この問題を、解答と記録ごと削除しますか？"
    page.evaluate("window.confirm = () => true; null")
    button(page, "削除").click()
    expect(box(page, PASTE_BOX)).to_be_visible()
    expect(page.get_by_role("link", name="問3")).to_have_count(0)
    assert page.evaluate("Object.keys(localStorage)") == []


def test_a_question_is_shared_by_link_and_its_text_stays_text(page, new_page):
    markup = "<img src=x onerror=alert(1)> と a*b*c は，そのまま出る。"
    bring(page, ANSWERED.replace("関数 total", f"{markup}\n関数 total"))
    link = share(page)
    page.close()

    visitor = new_page()
    visitor.goto(link)
    expect(visitor.get_by_text(markup)).to_be_visible()
    choose(visitor, "イ")
    expect(heading(visitor, RIGHT)).to_be_visible()
    button(visitor, "自分の問題に加える").click()
    expect(button(visitor, "削除")).to_be_visible()
    visitor.goto("#/")
    expect(visitor.get_by_role("link", name="問3")).to_contain_text("正解済み")
    visitor.goto(link[:-3])
    expect(heading(visitor, "共有リンクを開けません")).to_be_visible()


def test_the_downloaded_files_are_an_ordinary_problem(page, tmp_path):
    bring(page, ANSWERED)
    for name in ("プログラム", "問題ファイル"):
        with page.expect_download() as download:
            page.get_by_role("link", name=name, exact=True).click()
        download.value.save_as(tmp_path / download.value.suggested_filename)
    (listing,) = tmp_path.glob("*.pseudo")
    command = [sys.executable, "-P", "-m", "ipa_pseudo", "check", listing, "--all-choices", "--json"]
    reply = subprocess.run(command, capture_output=True).stdout
    assert json.loads(reply)["correct"] == ["イ"]


def test_one_of_several_pasted_questions_is_picked(page):
    paste(page, UNANSWERED + "問5\n" + "情報セキュリティの方針として，最も適切なものはどれか。" * 2 + "\n" + DOUBLE)
    expect(page.get_by_role("button", name="問5")).to_be_disabled()
    page.get_by_role("button", name="問8").click()
    expect(understood(page).locator(".preview")).to_contain_text("double")
    button(page, "この問題を解く").click()
    page.get_by_role("link", name="問題の一覧").click()
    expect(page.get_by_role("button", name="問3")).to_be_enabled()


def test_a_text_without_a_program_says_so(page):
    paste(page, "これは，ただの文章です。")
    expect(heading(page, "問題を読み取れませんでした")).to_be_visible()
    expect(box(page, "プログラム")).to_be_editable()


def test_what_the_text_leaves_out_is_asked_for_one_thing_at_a_time(page):
    paste(page, ANSWERED.replace("s ← 0", "s ← START").replace("return s", "return s × RATE"))
    asking = page.get_by_role("group", name="足りない情報")
    for name, reply in (("START", "1 ＋"), ("START", "100"), ("RATE", "2")):
        expect(asking).to_contain_text(name)
        asking.get_by_role("textbox").fill(reply)
        asking.get_by_role("textbox").press("Control+Enter")
        expect(understood(page)).not_to_have_attribute("inert", "")
        expect(understood(page).locator(".diagnostic")).to_have_count(1 if reply == "1 ＋" else 0)
    expect(asking).to_be_hidden()
    button(page, "この問題を解く").click()
    choose(page, "イ")
    expect(heading(page, RIGHT)).to_be_visible()
    expect(page.get_by_role("region", name="この問題の読み取り方")).to_contain_text("100")


def printed(browser, text):
    sheet = browser.new_page()
    sheet.set_content(f'<pre lang="ja">{text}</pre>')
    pdf = sheet.pdf()
    sheet.close()
    return pdf


def test_a_pdf_is_dropped_and_its_answers_come_hidden_from_a_sheet(page, browser):
    page.goto("")
    files = page.evaluate_handle(
        "bytes => { const d = new DataTransfer(); d.items.add(new File([new Uint8Array(bytes)], 'a.pdf')); return d }",
        list(printed(browser, f"{UNANSWERED}\n{DOUBLE}")),
    )
    box(page, PASTE_BOX).dispatch_event("drop", {"dataTransfer": files})
    page.get_by_role("button", name="問3").click()
    expect(page.get_by_role("group", name="正解の記号")).to_be_visible()

    with page.expect_file_chooser() as chooser:
        button(page, "解答例の PDF を開く").click()
    sheet = printed(browser, "この試験の解答例は，次のとおりです。\n問3 イ\n問8 ア")
    chooser.value.set_files({"name": "b.pdf", "mimeType": "application/pdf", "buffer": sheet})
    expect(page.get_by_role("group", name="正解の記号")).to_be_hidden()
    button(page, "この問題を解く").click()
    choose(page, "ウ")
    expect(heading(page, WRONG)).to_be_visible()


def test_a_question_without_choices_takes_a_written_value(page):
    bring(page, "問4 total(4) の戻り値を答えよ。\n" + LISTING.replace("□", "i"))
    for text, verdict in (("6＋4", re.compile("^？")), ("6", WRONG), ("１０", RIGHT)):
        box(page, "答え").fill(text)
        page.keyboard.press("Enter")
        expect(heading(page, verdict)).to_be_visible()
        if text == "6":
            button(page, "ヒントを全て見る").click()
            button(page, "この入力でステップ実行").click()
            expect(page.locator("[aria-current=step]")).to_be_visible()
    page.reload()
    expect(box(page, "答え")).to_have_value("１０")
