"""What the stepper draws, and where its buttons lead."""

import json

import pytest
from actions import box, button
from playwright.sync_api import expect

from ipa_pseudo.cli.options import page_problems
from ipa_pseudo.web.catalogue import sources
from ipa_pseudo.web.interface import Interface

SOURCES = sources(page_problems([]))
INTERFACE = Interface(SOURCES)

# One stage wanders by seeded presses and jumps. After each move, a new stage is opened straight at that step.
WALK = """async ([request, seed]) => {
  const { record } = await import("./js/stepper/recording.js");
  const { stageView } = await import("./js/stepper/stage.js");
  const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
  const recording = await record(window.shipped, request);
  const { route } = recording;
  const walker = stageView(recording);
  const jump = () => 1 + random(Math.min(recording.last, 600));
  const moves = [jump, jump, (at) => route.next(at), (at) => route.back(at), (at) => route.out(at), () => route.first];
  const parts = ".st-controls, .st-listing, .st-source > :not(.tabbed), .st-state, .st-context";
  const drawn = ({ element }) => [...element.querySelectorAll(parts)];
  const unlike = [];
  for (let turn = 0; turn < 16; turn += 1) {
    await walker.player.go(() => (turn === 8 ? recording.last : moves[random(moves.length)](walker.player.step)));
    const direct = stageView(recording);
    await direct.player.go(() => walker.player.step);
    const isDrawn = direct.element.querySelector(".st-sentence").textContent !== "";
    if (!isDrawn || !drawn(walker).every((part, at) => part.isEqualNode(drawn(direct)[at]))) {
      unlike.push(walker.player.step);
    }
  }
  return unlike;
}"""
MOUNT = """async ([request, step]) => {
  const { mountStepper } = await import("./js/stepper/stepper.js");
  window.mounted?.destroy();
  const options = { engine: window.shipped, request, step: step ?? undefined };
  window.mounted = mountStepper(document.querySelector("main"), options);
}"""


@pytest.fixture
def shipped(page):
    """The page, with an engine in `window.shipped` that knows every shipped problem."""
    page.expose_function("answer", INTERFACE.answer)
    page.goto("#/play")
    expect(box(page, "プログラム")).to_be_visible()
    page.evaluate("window.shipped = { state: 'ready', ask: (asked) => answer(JSON.stringify(asked)).then(JSON.parse) }")
    return page


def solved(name, **given):
    key = json.loads(INTERFACE.answer(json.dumps({"op": "reveal", "problem": name})))["key"]
    return {"problem": name, "fills": key, "input": given or None}


def test_a_step_is_drawn_the_same_however_it_was_reached(shipped):
    unlike = {}
    for seed, (name, source) in enumerate(SOURCES.items(), 1):
        request = solved(name, case=1) if "[[cases]]" in source["problem_file"] else solved(name)
        unlike[name] = shipped.evaluate(WALK, [request, seed])
    assert {name: steps for name, steps in unlike.items() if steps} == {}


def test_the_buttons_lead_to_true_pictures_and_to_the_learners_code(shipped):
    page, sentence = shipped, shipped.locator(".st-sentence")
    page.evaluate(MOUNT, [solved("hanoi-moves", stdin="4 6"), None])
    page.locator(".st-line", has_text="height[target] ← height[target] ＋ 1").get_by_role("button").click()
    for _ in range(4):
        button(page, "次の印").click()
    expect(page.get_by_role("img", name="塔 1 は下から 4、3。塔 2 は空。塔 3 は下から 2、1。")).to_be_visible()
    expect(page.get_by_text("円盤 1 は、塔 2 にも記録されています")).to_be_visible()

    page.evaluate(MOUNT, [solved("tree-folders", case=1), None])
    expect(sentence).to_contain_text("levels(")
    page.get_by_label("問題が用意した部分にも入る").check()
    button(page, "最初へ").click()
    expect(sentence).to_contain_text("toFolders(")
    button(page, "呼出しから出る").click()
    expect(sentence).to_contain_text("levels(")


def test_a_cut_run_is_told_what_becomes_of_it(shipped):
    page, notice = shipped, shipped.locator(".st-cut")
    count = "x ← 0\nwhile (x ＜ 60000)\n  x ← x ＋ 1\nendwhile\n"
    page.evaluate(MOUNT, [{"listing": count}, 110_000])
    expect(page.get_by_text("ステップ 110,000 は記録より先なので、開けません。")).to_be_visible()
    expect(page.get_by_role("slider")).to_have_value("1")
    expect(notice).to_contain_text("最後まで進んで終わります")
    page.evaluate(MOUNT, [{"listing": count + "while (x ＞ 0)\n  x ← x × 1\nendwhile"}, None])
    expect(notice).to_contain_text("この繰返しは決して終わりません（5 行目）")
    page.evaluate(MOUNT, [{"listing": count.replace("60000", "6000000")}, None])
    expect(notice.get_by_text("続きは、実行の上限に達します（2 行目）")).to_be_visible()
    expect(page.locator("main")).not_to_contain_text("実行が終わりません")


def test_back_leaves_the_stepper_and_then_the_view(page):
    page.goto("")
    page.goto("#/play")
    stepper, slider = page.get_by_role("region", name="ステップ実行"), page.get_by_role("slider")
    box(page, "プログラム").fill("x ← 1\nx ← 2")
    for leave in (page.go_back, button(stepper, "閉じる").dblclick):
        button(page, "ステップ実行").click()
        button(page, "ステップ実行").click()
        expect(slider).to_be_visible()
        leave()
        expect(stepper).to_be_hidden()
        expect(button(page, "ステップ実行")).to_be_focused()
        assert page.url.endswith("#/play")
    button(page, "ステップ実行").click()
    expect(slider).to_be_visible()
    page.reload()
    page.wait_for_function("() => history.state === null")

    button(page, "ステップ実行").click()
    expect(slider).to_be_visible()
    box(page, "プログラム").fill("x ← 3")
    expect(stepper).to_be_hidden()
    expect(box(page, "プログラム")).to_be_focused()
    page.go_back()
    expect(box(page, "プログラム")).to_be_hidden()
