"""もう一問 and the drill, on a phone."""

import re

from actions import button, heading, on_hosts
from playwright.sync_api import expect

from ipa_pseudo.problem import load_problem
from ipa_pseudo.study.varying import fresh_question

STREAK = load_problem("streak")
FILLED = "if (current が best より大きい)"
SEEDED = "Math.random = () => 0.25"


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def choose(page, label):
    page.get_by_role("radio", name=re.compile(f"^{label}")).check()
    button(page, "採点する").click()


@on_hosts("site")  # the generator and its Markdown have to run in Pyodide, and make what they make here
def test_a_fresh_question_waits_for_the_blanks_and_explains_a_miss(new_page):
    page = new_page(viewport={"width": 375, "height": 700})
    fresh = fresh_question(STREAK, 8).question
    wrong = next(label for label in fresh.choices if label != fresh.answer)
    page.goto("#/fresh/8/streak")
    expect(link(page, "先に解く")).to_be_visible()
    expect(page.get_by_text(FILLED)).to_have_count(0)
    button(page, "正解を見て進む").click()
    expect(page.get_by_text(FILLED).first).to_be_visible()
    choose(page, wrong)
    expect(page.locator(".verdict")).to_contain_text(fresh.choices[wrong].slip)
    button(page, "トレース表と解説").click()
    expect(page.locator(".key table").first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    button(page, "この入力でステップ実行").click()
    expect(page.locator(".stepping .st-values, .stepping .st-scroll").first).to_be_attached()
    button(page, "閉じる").click()
    link(page, "← 元の問題").click()
    expect(page.get_by_text("解かずに正解を見た")).to_be_visible()


def test_a_drill_brings_back_a_miss_and_travels_with_the_rest(page, new_page):
    def begin(page):
        page.get_by_role("link", name="ドリル →").click()
        page.get_by_label("レベル").select_option(STREAK.spec.level)
        page.get_by_label("分野").select_option(STREAK.spec.topic)
        link(page, "始める").click()

    page.add_init_script(SEEDED)
    page.goto("")
    begin(page)
    choose(page, "ア")
    expect(heading(page, "× 不正解")).to_be_visible()
    link(page, "次の問題 →").click()
    expect(page.get_by_text("復習", exact=True)).to_be_visible()
    expect(page.get_by_role("radio", checked=True)).to_have_count(0)
    choose(page, STREAK.question.answer)
    link(page, "次の問題へ →").click()

    expect(page).to_have_url(re.compile(r"#/drill/fresh/\d+/streak$"))
    fresh = fresh_question(STREAK, int(page.url.split("/")[-2])).question
    choose(page, next(label for label in fresh.choices if label != fresh.answer))
    expect(heading(page, "× 不正解")).to_be_visible()
    statement = page.get_by_label("問題文").text_content()
    page.reload()
    expect(page.get_by_label("問題文")).to_have_text(statement)
    expect(page.get_by_role("radio", checked=True)).to_have_count(1)

    link(page, "問題を解く").click()
    with page.expect_download() as download:
        button(page, "ファイルに書き出す").click()
    other = new_page()
    other.add_init_script(SEEDED)
    other.goto("")
    other.locator(".keeping input[type=file]").set_input_files(download.value.path())
    expect(other.get_by_text("件の解答や記録を読み込みました")).to_be_visible()
    begin(other)
    expect(other.get_by_text("復習", exact=True)).to_be_visible()
    expect(other.get_by_text(FILLED).first).to_be_visible()


def test_a_question_of_ones_own_gives_fresh_ones_which_go_when_it_does(page):
    page.add_init_script(SEEDED)
    page.goto("")
    texts = {"listing": STREAK.listing.document.text, "problem_file": STREAK.spec.text}
    page.evaluate(
        """async (texts) => {
            const [{ Store }, { keep }] = [await import("./js/store.js"), await import("./js/own/records.js")];
            const ask = { method: "POST", headers: { "Content-Type": "application/json" } };
            const reply = await fetch("api", { ...ask, body: JSON.stringify({ op: "describe", ...texts }) });
            const { problem } = await reply.json();
            keep(new Store(), problem, texts, null);
            location.hash = `#/${problem.name}`;
        }""",
        texts,
    )
    choose(page, STREAK.question.answer)
    page.locator(".verdict").get_by_role("link", name="もう一問").click()
    expect(page.get_by_text(FILLED).first).to_be_visible()
    choose(page, "ア")
    expect(page.locator(".verdict")).to_be_visible()
    link(page, "← 元の問題").click()
    page.evaluate("window.confirm = () => true; undefined")
    button(page, "削除").click()
    assert page.evaluate("Object.keys(localStorage).filter((key) => key.includes('own/'))") == []
