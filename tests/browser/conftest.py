"""Chromium, and the page as each kind of host offers it. Whatever is missing fails the tests: none is skipped."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from hosting import CONTENT_TYPES, SUB_PATH, hosted
from playwright.sync_api import expect, sync_playwright

import ipa_pseudo
from ipa_pseudo.web.site import PYODIDE_CDN

PATIENCE = 120_000  # in milliseconds; only a failing test waits this long
TESTS = Path(__file__).parents[1]
PROBLEMS = [TESTS / "browser/problems", TESTS / "released/files/board.pseudo", "knight", "streak", "bottles"]
IPA_RUN = [sys.executable, "-P", "-m", ipa_pseudo.__name__]

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="session")
def pyodide():
    assert "PYODIDE_DIR" in os.environ, "set PYODIDE_DIR to the npm package pyodide: see docs/testing.md"
    return Path(os.environ["PYODIDE_DIR"]).resolve()


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium")
    assert chromium, "chromium is not on the PATH: see docs/testing.md"
    with sync_playwright() as playwright:
        # No name resolves, so a request that the routes below miss cannot leave the computer either.
        offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(executable_path=chromium, args=[offline, "--no-proxy-server"])


@contextmanager
def served():
    command = [*IPA_RUN, "serve", *PROBLEMS, "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8") as server:
        try:
            greeting = server.stdout.readline()
            address = re.search(r"http://\S+", greeting)
            assert address, greeting
            yield address[0]
        finally:
            server.terminate()


def published(root, *options):
    subprocess.run([*IPA_RUN, "site", *PROBLEMS, "-o", root / SUB_PATH, *options], check=True)
    return root


@pytest.fixture(scope="session")
def site_root(pyodide, tmp_path_factory):
    return published(tmp_path_factory.mktemp("site"), "--pyodide", pyodide)


@pytest.fixture(scope="session")
def serve_address():
    with served() as address:
        yield address


@pytest.fixture(scope="session")
def site_address(site_root):
    with hosted(site_root) as address:
        yield address


@pytest.fixture(scope="session")
def cdn_address(tmp_path_factory):
    with hosted(published(tmp_path_factory.mktemp("cdn"))) as address:
        yield address


@pytest.fixture
def host(request):
    """Pyodide takes seconds to start, so a test runs on `serve` unless `actions.on_hosts` names others."""
    return getattr(request, "param", "serve")


@pytest.fixture
def address(host, request):
    return request.getfixturevalue(f"{host}_address")


@pytest.fixture
def complaints():
    """Console errors, uncaught exceptions, dialogs, and requests to other hosts."""
    complaints = []
    yield complaints
    assert complaints == []


@pytest.fixture
def new_page(browser, host, address, complaints, request):
    """Each page is another person's: it has a store of its own."""
    contexts = []
    pyodide = request.getfixturevalue("pyodide") if host == "cdn" else None

    def from_elsewhere(route):
        if pyodide and route.request.url.startswith(PYODIDE_CDN):
            path = pyodide / route.request.url.removeprefix(PYODIDE_CDN)
            headers = {"Access-Control-Allow-Origin": "*"}
            route.fulfill(path=path, content_type=CONTENT_TYPES.get(path.suffix), headers=headers)
        else:
            complaints.append(route.request.url)
            route.abort()

    def new_page(**options):
        context = browser.new_context(base_url=address, permissions=["clipboard-read", "clipboard-write"], **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE)
        context.route(re.compile(f"^(?!{re.escape(address)})"), from_elsewhere)
        context.on("console", lambda message: message.type == "error" and complaints.append(message.text))
        context.on("weberror", lambda error: complaints.append(str(error.error)))
        context.on("dialog", lambda dialog: (complaints.append(dialog.message), dialog.dismiss()))
        return context.new_page()

    yield new_page
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_page):
    return new_page()
