"""The static site gives the teachers' libraries to teachers alone, and figures to everyone, offline too."""

import re
from pathlib import Path

from actions import button, output, run
from hosting import SUB_PATH, CarelessHost, hosted
from playwright.sync_api import expect

from ipa_pseudo.problem.saving import make_problem
from ipa_pseudo.web.page import STATIC
from ipa_pseudo.web.site import write_site


def publish(folder, pyodide):
    keys = {"statement": "![しるし](図 1.png)", "key": {"a": "1"}, "cases": [{"output": "1"}]}
    figures = {"図 1.png": (STATIC / "icons/192.png").read_bytes()}
    write_site([make_problem("drawn", "print([ a ])", **keys).with_figures(figures)], folder, pyodide)


def test_only_a_teacher_fetches_the_teachers_archive_and_then_has_it_offline(browser, pyodide, tmp_path):
    fetched = []

    class Host(CarelessHost):
        is_reachable = True

        def do_GET(self):
            if self.is_reachable:
                fetched.append(self.path)
                super().do_GET()

    def print_the_example(page):
        page.goto("#/teach")
        button(page, "例から始める").click()
        page.get_by_role("link", name="配る", exact=True).click()
        button(page, "印刷用の問題と正解").click()
        with page.expect_download() as download:
            page.get_by_role("button", name=re.compile(r"\.html を保存")).first.click()
        assert "countPassed" in Path(download.value.path()).read_text(encoding="utf-8")

    publish(tmp_path / SUB_PATH, pyodide)
    with hosted(tmp_path, Host) as address, browser.new_context(base_url=address) as context:
        context.set_default_timeout(120_000)
        with context.new_page() as page:
            page.goto("#/play")
            run(page, "print(6 × 7)")
            expect(output(page)).to_contain_text("42")
            expect(page.get_by_text("オフラインでも使えます")).to_be_visible()
            assert not any("teaching-" in path for path in fetched)
            print_the_example(page)
            (archive,) = (path for path in fetched if "teaching-" in path)

        Host.is_reachable = False
        page = context.new_page()
        page.goto("#/problem/drawn")
        expect(page.get_by_role("img", name="しるし")).to_have_js_property("naturalWidth", 192)
        assert page.evaluate("async (path) => (await fetch(path)).ok", archive)
