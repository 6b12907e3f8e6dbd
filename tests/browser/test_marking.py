"""A teacher marks a class on the example quiz."""

import csv

from actions import button, heading, on_hosts
from playwright.sync_api import expect

CLASS = """\
学籍番号,氏名,問1 a,問1 b,問2
S01,青木,scores[i] ≧ border,count + 1,4
S02,石井,scores[i] > border,1 + count,5
S03,上田,点数が基準をこえたら,count + 1,4
S04,江藤,点数が基準をこえたら,Count + 1,4
"""
ROSTER = "学籍番号,氏名\nS01,青木\nS02,石井\nS03,上田\nS04,江藤\nS05,大野\n"


def open_marking(page):
    page.goto("#/teach")
    button(page, "例から始める").click()
    page.get_by_role("link", name="採点する").click()


def choose(page, name, text):
    with page.expect_file_chooser() as chooser:
        button(page, name).click()
    chooser.value.set_files({"name": "表.csv", "mimeType": "text/csv", "buffer": text.encode("cp932")})


def expect_scores(page, *scores):
    expect(page.locator(".mk-score")).to_have_text(list(map(str, scores)))


def downloaded(page, name):
    with page.expect_download() as download:
        button(page, name).click()
    return download.value.path()


@on_hosts("serve", "site")
def test_from_a_sheet_to_slips(page):
    open_marking(page)
    choose(page, "名簿を選ぶ", ROSTER)
    choose(page, "答案の表を選ぶ", CLASS)
    expect_scores(page, 3, 1, 2, 1)
    expect(page.get_by_text("欠席 1 人（平均に含めません）: S05 大野")).to_be_visible()

    right = page.get_by_role("group", name="「点数が基準をこえたら」の裁定").get_by_role("button", name="○")
    right.press("Enter")
    expect_scores(page, 3, 1, 3, 2)
    expect(right).to_be_focused()
    page.get_by_label("英字の大文字と小文字を区別しない").check()
    expect_scores(page, 3, 1, 3, 3)
    page.get_by_label("訂正する問").select_option(label="問2")
    button(page, "訂正する").click()
    expect(heading(page, "問2: 全員正解: 1 人の得点が変わりました")).to_be_visible()

    rows = csv.DictReader(downloaded(page, "結果をダウンロード（CSV）").read_text("utf-8-sig").splitlines())
    assert [row["得点"] for row in rows] == ["3", "2", "3", "3", ""]
    workbook = downloaded(page, "結果をダウンロード（Excel）")
    page.locator("input[type=file]").first.set_input_files(workbook)
    expect(page.get_by_text("裁定と訂正を読み込みました")).to_be_visible()
    expect_scores(page, 3, 2, 3, 3)
    button(page, "個票を作る").click()
    with page.expect_popup() as slips:
        button(page, "個票を印刷").click()
    expect(slips.value.get_by_text("石井")).to_be_visible()


def test_rulings_outlast_the_page_and_students_do_not(page):
    open_marking(page)
    choose(page, "答案の表を選ぶ", CLASS)
    points = page.get_by_role("group", name="「点数が基準をこえたら」の裁定").get_by_label("部分点")
    points.fill("5")
    points.press("Enter")
    expect(points).to_have_js_property("validationMessage", "0 から 1 までの数を入力してください。")
    points.fill("０．５")
    points.press("Enter")
    expect_scores(page, 3, 1, 2.5, 1.5)

    stored = page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    assert "点数が基準をこえたら" in stored
    assert not [detail for detail in ROSTER.replace(",", "\n").split()[2:] if detail in stored]
    page.reload()
    choose(page, "答案の表を選ぶ", CLASS)
    expect_scores(page, 3, 1, 2.5, 1.5)


def test_choosing_columns_on_a_phone(new_page):
    page = new_page(viewport={"width": 375, "height": 700})
    open_marking(page)
    choose(page, "答案の表を選ぶ", CLASS.replace("問1 a,問1 b,問2", "その一,その二,その三"))
    for item, column in {"問1 a": "C列 その一", "問1 b": "D列 その二", "問2": "E列 その三"}.items():
        page.get_by_label(f"{item} の列").select_option(label=column)
    expect_scores(page, 3, 1, 2, 1)
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_a_dropped_sheet_is_marked_by_the_versions_that_were_printed(page):
    open_marking(page)
    page.get_by_role("link", name="配る").click()
    page.get_by_label("版の数").select_option("2")
    button(page, "印刷用の問題と正解").click()
    page.get_by_role("button", name="html を保存").first.click()
    page.get_by_role("link", name="採点する").click()
    sheet = "氏名,版,問1 a,問1 b,問2\n青木,A,,count + 1,999\n石井,b,,count + 1,999\n上田,,,count + 1,999\n"
    files = page.evaluate_handle(
        "text => { const files = new DataTransfer(); files.items.add(new File([text], '表.csv')); return files }", sheet
    )
    page.get_by_text("ここにドロップ").dispatch_event("drop", {"dataTransfer": files})
    expect_scores(page, 1, 1, 1)
    expect(page.get_by_text("どの版の答案なのか分かりません")).to_be_visible()

    page.get_by_label("訂正する問").select_option(label="問2")
    page.get_by_label("訂正の内容").select_option(label="正解に追加")
    page.get_by_role("combobox", name="版", exact=True).select_option("B")
    page.get_by_label("正解にする解答").fill("999")
    button(page, "訂正する").click()
    expect_scores(page, 1, 2, 1)
