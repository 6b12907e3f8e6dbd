"""The engine as the page reaches it. In Pyodide, these programs come close to the end of the browser's stack."""

import re

from actions import KNIGHT, answer, box, button, heading, on_hosts, output, run
from playwright.sync_api import expect

RIGHT = re.compile("^○")
# Its body is long, so that it would take minutes to reach the step limit.
ENDLESS = "x ← 1\nwhile (true)\n" + f"  x ← x{' ＋ x mod 7 − x mod 7' * 10} ＋ 1\n" * 10 + "endwhile"
NODE = "class Node\n  Node: next\n  ○Node(整数型: n)\n    if (n ＞ 0)\n      next ← Node(n − 1)\n    endif\nendclass\n"
CHAIN = "Node: head, p\nfor (i を 1 から 20000 まで 1 ずつ増やす)\n  p ← Node(0)\n  p.next ← head\n  head ← p\nendfor\n"
PROGRAMS = {
    "○f(整数型: n)\n  f(n ＋ 1)\n■\nf(1)": "呼出しが深すぎます",
    f"{NODE}head ← Node(10000)\nprint(1)": "1\n",
    f"{NODE}{CHAIN}head ← 未定義の値\np ← 未定義の値\nprint(1)": "1\n",
    f"x ← 1\nprint({'x × ' * 239}x)": "1\n",
}
ASK = """async (requests) => {
  const home = new DOMParser().parseFromString(await (await fetch("./")).text(), "text/html");
  const main = new URL(home.querySelector("script[type=module]").getAttribute("src"), location);
  const { connect } = await import(new URL("engine.js", main));
  const engine = connect((await (await fetch("problems.json")).json()).engine);
  const replies = [];
  for (const request of requests) replies.push(await engine.ask(request));
  return replies.map((reply) => reply.errors[0]?.title ?? reply.error?.title ?? (reply.is_cut ? "cut" : reply.output));
}"""


@on_hosts("serve", "site")
def test_deep_programs_do_not_crash_it(page):
    page.route("**/blank", lambda route: route.fulfill(content_type="text/html", body="<link rel=icon href=data:,>"))
    page.goto("blank")
    requests = [{"op": op, "listing": listing} for op in ("run", "trace", "steps") for listing in PROGRAMS]
    assert page.evaluate(ASK, requests) == [*PROGRAMS.values(), *PROGRAMS.values(), "cut", "1\n", "cut", "1\n"]


def forgive_lost_requests(complaints):
    complaints[:] = [each for each in complaints if not re.search("net::ERR_|Failed to fetch", each)]


def test_a_lost_server_is_reported_and_the_problem_stays_readable(page, complaints):
    page.route("**/api", lambda route: route.abort())
    page.goto("#/problem/knight")
    answer(page, KNIGHT)
    expect(page.get_by_role("main").get_by_text("サーバーにつながりません")).to_be_visible()
    expect(page.get_by_role("region", name="問題文")).to_contain_text("チェスのナイト")
    page.unroute("**/api")
    button(page, "採点する").click()
    expect(heading(page, RIGHT)).to_be_visible()
    forgive_lost_requests(complaints)


@on_hosts("site")
def test_it_loads_over_a_bad_line_and_then_needs_none(new_page, complaints):
    page = new_page(service_workers="block")  # as on a school's host without https
    banner, wasm = page.locator("#engine-status"), re.compile(r"\.wasm$")
    page.clock.install()
    page.route(wasm, lambda route: None)
    page.goto("#/play")
    run(page, "print(6 × 7)")
    expect(banner).to_contain_text(re.compile(r"（3\d%）"))  # all but the file that hangs
    for _ in range(20):  # the last bytes of the other files may still put the time-out off
        page.clock.fast_forward("00:31")
    expect(page.get_by_role("main").get_by_text("実行エンジンを読み込めませんでした")).to_be_visible()
    expect(box(page, "プログラム")).to_have_value("print(6 × 7)")

    for lost, fault in [
        (wasm, lambda route: route.abort()),
        (wasm, lambda route: route.fulfill(body="<h1>Wi-Fi にログイン</h1>")),
        (re.compile(r"/pyodide\.mjs$"), lambda route: route.fulfill(body="<h1>Wi-Fi にログイン</h1>")),
    ]:
        page.unroute_all(behavior="ignoreErrors")
        page.route(lost, fault)
        with page.expect_request(lost):
            button(banner, "もう一度読み込む").click()
        expect(banner).to_contain_text("読み込めませんでした")

    page.unroute_all()
    button(page, "実行").click()
    expect(output(page)).to_have_text("42")

    page.context.route("http://**", lambda route: route.abort())
    run(page, ENDLESS)
    expect(page.get_by_text("実行しています")).to_be_visible()
    button(page, "停止").click()
    expect(banner).to_contain_text("起動中")
    run(page, "print(6 × 8)")
    expect(output(page)).to_have_text("48")
    forgive_lost_requests(complaints)


def test_an_old_browser_is_told_so(page):
    page.add_init_script("delete window.CompressionStream")
    page.goto("")
    expect(heading(page.get_by_role("alert"), "このブラウザーは古いため")).to_be_visible()
    expect(page.get_by_role("main")).to_be_hidden()
