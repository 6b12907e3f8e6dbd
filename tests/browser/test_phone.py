"""The views at the width of a small phone."""

from actions import answer, box, button
from playwright.sync_api import expect

WIDE = """\
class Node
  整数型: val
  Node: next
endclass
整数型の配列: aRatherLongNameForAnArray ← {200個の1000}
整数型の二次元配列: grid ← {3行30列の0}
整数型の配列: tree ← {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17}
Node: head ← Node()
head.next ← Node()
p ← 1
while (p ≦ 8)
  tree[p] ← tree[2 × p]
  p ← 2 × p
endwhile
for (i を 1 から 160 まで 1 ずつ増やす)
  aRatherLongNameForAnArray[i] ← i
endfor
print(aRatherLongNameForAnArray)
"""

# Whatever is wider than its place must lie in a box that scrolls, or end in an ellipsis. A statement's table must fit.
FAULTS = """() => {
  const faults = [];
  const name = (element) => `${element.localName}.${element.classList}: ${element.textContent.slice(0, 30)}`;
  for (const element of document.body.querySelectorAll("*:not(svg *, option)")) {
    if (!element.checkVisibility({ visibilityProperty: true }) || element.closest(".visually-hidden")) continue;
    const style = getComputedStyle(element);
    const isBox = element.matches("input, select, textarea");
    if (isBox && parseFloat(style.fontSize) < 16) faults.push(`zooms: ${name(element)}`);
    const isClipped = ["hidden", "clip"].includes(style.overflowX) && style.textOverflow !== "ellipsis";
    const isTight = element.matches("button, .prose table") || (isClipped && !element.matches("input, select"));
    if (isTight && element.scrollWidth > element.clientWidth + 1) faults.push(`clipped: ${name(element)}`);
    let holder = element.parentElement;
    while (holder && getComputedStyle(holder).overflowX === "visible") holder = holder.parentElement;
    const { left, right } = element.getBoundingClientRect();
    if (!holder && (left < -1 || right > innerWidth + 1)) faults.push(`off the screen: ${name(element)}`);
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  return [...faults, ...(document.body.innerText.match(/(?!©)\\p{Extended_Pictographic}(?!\\ufe0e)/gu) ?? [])];
}"""


def fits(page, landmark):
    expect(landmark).to_be_visible()
    page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")
    assert page.evaluate(FAULTS) == []


def test_nothing_is_cut_off_zoomed_or_drawn_as_emoji(page):
    page.set_viewport_size({"width": 375, "height": 667})
    page.goto("#/")
    fits(page, page.locator(".problem").first)
    page.locator(".bring textarea").first.fill("○整数型: twice(整数型: x)\n  return [ a ]\n解答群\nア x ＋ x\nイ x × x")
    fits(page, button(page, "この問題を解く"))

    page.locator("a.problem[href$='/streak']").click()
    fits(page, page.locator(".printed").first)
    page.go_back()
    page.locator("a.problem[href$='/knight']").click()
    answer(page, {"ウ": "i が m×n", "エ": "i+1", "オ": "v+dv[j]", "カ": "h+dh[j]", "キ": "board[v][h] ← 1"})
    button(page, "ヒントを全て見る").click()
    fits(page, page.locator(".verdict"))
    button(page, "食い違う所をステップ実行で見る").click()
    fits(page, page.locator(".st-board"))
    expect(page.locator(".st-listing")).to_contain_text("board[][] を初期化する")

    page.goto("#/play")
    box(page, "プログラム").fill(WIDE)
    button(page, "ステップ実行").click()
    page.get_by_role("slider").fill("310")
    fits(page, page.locator(".st-index", has_text="149"))
    expect(page.get_by_role("img", name="tree を二分木として見た図")).to_be_visible()
    expect(page.locator(".st-graph:not(.st-heap) .st-serial")).to_have_text(["#1", "#2"])
    button(page, "実行回数").click()
    fits(page, page.locator(".st-counts"))
    button(page, "トレース表").click()
    table = page.get_by_role("region", name="トレース表")
    fits(page, table)

    headings = table.get_by_role("columnheader")
    page.get_by_role("checkbox", name="grid").uncheck()
    chosen = ["順", "行", "文", "i", "p", "aRatherLongNameForAnArray", "tree", "head"]
    expect(headings).to_have_text([*chosen, "出力"])
    button(page, "前の表").click()
    expect(headings).to_contain_text(chosen)
    expect(headings.filter(has_text="grid")).to_have_count(0)
    pinned = [headings.nth(at).bounding_box() for at in (0, 1)]
    table.evaluate("(table) => (table.scrollLeft = 300)")
    assert [headings.nth(at).bounding_box() for at in (0, 1)] == pinned
