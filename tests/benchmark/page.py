"""From opening a link of the static site to its first verdict, in Chromium, with every shipped problem published.

Bytes are all that the host had sent by then, uncompressed. Time is by the clock, over loopback.
"""

import os
import re
import shutil
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

from .measure import IPA_RUN, ROOT
from .report import Row, Table, duration, require

CHOICE_BUDGET = 400_000
PATIENCE = 180_000  # in milliseconds
KNIGHT = {"ウ": "i が m×n", "エ": "i+1", "オ": "v+dv[j]", "カ": "h+dh[j]", "キ": "board[v][h] ← 0"}
QUESTION = """問1
次のプログラム中の □ に入れる正しい答えを，解答群の中から選べ。
○整数型: double(整数型: x)
  return x × □
解答群
ア 2
イ 3
正解：ア
"""


class Visit(NamedTuple):
    seconds: float
    size: int
    requests: int


def choose(page):
    page.goto("#/problem/streak")
    page.get_by_role("radio").first.check()


def type_an_answer(page):
    page.goto("#/problem/knight")
    for label, text in KNIGHT.items():
        page.get_by_role("textbox", name=f"空欄 {label}", exact=True).fill(text)


def paste(page):
    page.goto("#/")
    page.get_by_role("textbox", name="手元の問題を貼り付ける").fill(QUESTION)
    page.get_by_role("button", name="この問題を解く").click()
    page.get_by_role("radio").first.check()


KINDS = {"A choice": choose, "A typed answer": type_an_answer, "A pasted question": paste}


def first_verdicts(rounds):
    rows = []
    with chromium() as browser, published() as host:
        for kind, answer in KINDS.items():
            turns = [_two_visits(browser, host, answer) for _ in range(rounds)]
            for which, visits in zip(("first", "second"), zip(*turns, strict=True), strict=True):
                size, requests = max((visit.size, visit.requests) for visit in visits)
                cells = (kind, which, f"{size / 1000:,.0f} KB", str(requests), duration(min(visits).seconds))
                rows.append(Row(cells, "≤ 400 KB", size <= CHOICE_BUDGET) if answer is choose else Row(cells))
    return Table(("Verdict of", "Visit", "Bytes", "Requests", "Time"), rows)


def _two_visits(browser, host, answer):
    with browser.new_context(base_url=f"http://127.0.0.1:{host.server_port}/") as context:
        context.set_default_timeout(PATIENCE)
        with context.new_page() as page:
            first = _visit(page, host, answer)
            _until_kept(page)
            page.evaluate("localStorage.clear()")  # so that the second visit has the same work to do
        return first, _visit(context.new_page(), host, answer)


def _until_kept(page):
    """The PDF reader is the last file that the service worker asks for."""
    is_kept = "async () => !!(await caches.match(JSON.parse(document.getElementById('index').text).engine.pdfReader))"
    deadline = time.monotonic() + PATIENCE / 1000
    while not page.evaluate(is_kept):
        require(time.monotonic() < deadline, "the site was not kept for use offline")
        page.wait_for_timeout(200)
    page.wait_for_timeout(1000)  # for the larger files that were asked for with it


def _visit(page, host, answer):
    host.sent.clear()
    start = time.perf_counter()
    answer(page)
    page.get_by_role("button", name="採点する").click()
    page.get_by_role("heading", name=re.compile("^[○×]")).wait_for()
    return Visit(time.perf_counter() - start, sum(host.sent), len(host.sent))


class _Counting(SimpleHTTPRequestHandler):
    def send_head(self):
        body = super().send_head()
        self.server.sent.append(os.fstat(body.fileno()).st_size if body else 0)
        return body

    def log_message(self, *arguments):
        pass


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright  # here, so that the other sections run without it

    program = shutil.which("chromium")
    require(program and "PYODIDE_DIR" in os.environ, "the page needs chromium and PYODIDE_DIR: see docs/testing.md")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--no-proxy-server"])


@contextmanager
def published(*problems):
    pyodide = os.path.abspath(os.environ["PYODIDE_DIR"])
    with tempfile.TemporaryDirectory() as folder:
        command = [*IPA_RUN, "site", *problems, "-o", folder, "--pyodide", pyodide]
        subprocess.run(command, cwd=ROOT, check=True, capture_output=True)
        with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Counting, directory=folder)) as host:
            host.sent = []  # the size of each response
            host.handle_error = lambda *request: None
            threading.Thread(target=host.serve_forever, daemon=True).start()
            yield host
            host.shutdown()
