"""The engine as the page reaches it. In Pyodide, these programs come close to the end of the browser's stack."""

from actions import on_hosts

NODE = "class Node\n  Node: next\n  ○Node(整数型: n)\n    if (n ＞ 0)\n      next ← Node(n − 1)\n    endif\nendclass\n"
CHAIN = "Node: head, p\nfor (i を 1 から 20000 まで 1 ずつ増やす)\n  p ← Node(0)\n  p.next ← head\n  head ← p\nendfor\n"
PROGRAMS = {
    "○f(整数型: n)\n  f(n ＋ 1)\n■\nf(1)": "呼出しが深すぎます",
    f"{NODE}head ← Node(10000)\nprint(1)": "1\n",
    f"{NODE}{CHAIN}head ← 未定義の値\np ← 未定義の値\nprint(1)": "1\n",
    f"x ← 1\nprint({'x × ' * 239}x)": "1\n",
}
ASK = """async (requests) => {
  const { connect } = await import(new URL("js/engine.js", location));
  const engine = connect((await (await fetch("problems.json")).json()).engine);
  const replies = [];
  for (const request of requests) replies.push(await engine.ask(request));
  return replies.map((reply) => reply.errors[0]?.title ?? reply.error?.title ?? (reply.is_cut ? "cut" : reply.output));
}"""


@on_hosts("serve", "site")
def test_deep_programs_do_not_crash_it(page):
    page.route("**/blank", lambda route: route.fulfill(content_type="text/html", body="<link rel=icon href=icon.svg>"))
    page.goto("blank")
    requests = [{"op": op, "listing": listing} for op in ("run", "trace", "steps") for listing in PROGRAMS]
    assert page.evaluate(ASK, requests) == [*PROGRAMS.values(), *PROGRAMS.values(), "cut", "1\n", "cut", "1\n"]
