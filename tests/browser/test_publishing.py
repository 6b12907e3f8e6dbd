"""The static site over time: a first visit, a tunnel, and a teacher who publishes again."""

import json
import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from actions import button, heading, output, run
from playwright.sync_api import expect

from ipa_pseudo.problem.saving import make_problem
from ipa_pseudo.web.site import PYODIDE_CDN, write_site

RIGHT, WRONG = re.compile("^○"), re.compile("^×")
LISTING = "○整数型: f(整数型: x)\n  return [ a ]\n"
CHOICES = {"ア": {"a": "x ＋ 1"}, "イ": {"a": "x ＋ 2"}}
UNTIL_ONLY_THIS_PAGE_IS_KEPT = """async (name) => {
  const cache = await caches.open(`ipa-run-files ${new URL(".", location)}`);
  for (let tries = 0; tries < 1200; tries++) {
    const pages = (await cache.keys()).filter(({ url }) => url.includes("/page-"));
    if (pages.every(({ url }) => url.endsWith(name))) return;
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
  throw new Error("an old page is still kept");
}"""


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.server.is_reachable:
            self.path = self.server.cached.get(self.path, self.path)
            super().do_GET()

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")  # so that only the service worker can have a copy
        super().end_headers()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def site(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path)) as server:
        server.is_reachable, server.cached, server.url = True, {}, f"http://127.0.0.1:{server.server_port}/"
        server.handle_error = lambda *request: None
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def publish(folder, answer, statement):
    common = {"choices": CHOICES, "statement": statement, "cases": [{"eval": ["f(1)"]}]}
    answers = {"changing": answer, "steady": "ア"}
    write_site([make_problem(name, LISTING, answer=right, **common) for name, right in answers.items()], folder)


def choose(page, label):
    page.get_by_role("radio", name=re.compile(f"^{label}")).check()
    button(page, "採点する").click()


def test_it_works_offline_and_never_judges_by_an_old_key(browser, site, pyodide, tmp_path):
    def from_the_cdn(route):
        if not site.is_reachable:
            return route.abort()
        path = pyodide / route.request.url.removeprefix(PYODIDE_CDN)
        return route.fulfill(path=path, headers={"Access-Control-Allow-Origin": "*"})

    publish(tmp_path, "ア", "初版")
    with browser.new_context(base_url=site.url) as context:
        context.set_default_timeout(120_000)
        context.route(f"{PYODIDE_CDN}*", from_the_cdn)
        old = context.new_page()
        old.goto("#/problem/changing」。")
        choose(old, "ア")
        expect(heading(old, RIGHT)).to_be_visible()
        expect(old.get_by_text("オフラインでも使えます")).to_be_visible()

        site.is_reachable = False
        tab = context.new_page()
        tab.goto("#/play")
        run(tab, "print(6 × 7)")
        expect(output(tab)).to_contain_text("42")
        pdf_reader = json.loads((tmp_path / "problems.json").read_bytes())["engine"]["pdfReader"]
        assert tab.evaluate("async (name) => (await fetch(name)).ok", pdf_reader)
        tab.close()

        # The files of the open tab leave the host. It goes on, except where the key has changed.
        site.is_reachable = True
        publish(tmp_path, "イ", "改訂版")
        old.goto("#/problem/steady")
        expect(heading(old, "steady")).to_be_visible()
        expect(old.get_by_text("初版")).to_be_visible()
        choose(old, "ア")
        expect(heading(old, RIGHT)).to_be_visible()
        expect(button(old, "新しい版を開く")).to_be_visible()

        site.is_reachable = False
        old.goto("#/problem/changing")
        old.reload()
        choose(old, "ア")
        expect(old.get_by_text("古い正解は使えません")).to_be_visible()

        site.is_reachable = True
        button(old, "新しい版を開く").click()
        expect(old.get_by_text("改訂版")).to_be_visible()
        button(old, "採点する").click()
        expect(heading(old, WRONG)).to_be_visible()

        # The old release's copy goes once no tab needs it, and the new one then works offline.
        old.evaluate(UNTIL_ONLY_THIS_PAGE_IS_KEPT, next(tmp_path.glob("page-*.html")).name)
        site.is_reachable = False
        old.reload()
        choose(old, "イ")
        expect(heading(old, RIGHT)).to_be_visible()


def test_a_page_that_the_host_has_cached_finds_the_new_one(browser, site, tmp_path):
    publish(tmp_path, "イ", "改訂版")
    stale = re.sub(r"app-\w+/", "app-gone/", (tmp_path / "index.html").read_text(encoding="utf-8"))
    (tmp_path / "stale.html").write_text(stale, encoding="utf-8")
    site.cached["/"] = "/stale.html"
    with browser.new_context(base_url=site.url, service_workers="block") as context:
        context.route(f"{PYODIDE_CDN}*", lambda route: route.abort())  # a choice needs no engine
        page = context.new_page()
        page.goto("#/problem/changing", wait_until="commit")
        choose(page, "イ")
        expect(heading(page, RIGHT)).to_be_visible()
