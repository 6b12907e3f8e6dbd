"""Chromium, and the page as each kind of host offers it. Whatever is missing fails the tests: none is skipped."""

import os
import re
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

import ipa_pseudo
from ipa_pseudo.web.site import PYODIDE_CDN

PATIENCE = 120_000  # in milliseconds; only a failing test waits this long
TESTS = Path(__file__).parents[1]
PROBLEMS = [TESTS / "browser/problems", TESTS / "released/files/board.pseudo", "knight", "streak"]
IPA_RUN = [sys.executable, "-P", "-m", ipa_pseudo.__name__]
CONTENT_TYPES = {".mjs": "text/javascript", ".js": "text/javascript", ".wasm": "application/wasm"}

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


class StaticHost(SimpleHTTPRequestHandler):
    extensions_map = CONTENT_TYPES

    def log_message(self, *arguments):
        pass


@contextmanager
def published(root, *options):
    subprocess.run([*IPA_RUN, "site", *PROBLEMS, "-o", root / "class" / "1", *options], check=True)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(StaticHost, directory=root)) as server:
        server.handle_error = lambda *request: None  # a closed page hangs up in mid-download
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/class/1/"
        server.shutdown()


@pytest.fixture(scope="session")
def serve_address():
    with served() as address:
        yield address


@pytest.fixture(scope="session")
def site_address(pyodide, tmp_path_factory):
    with published(tmp_path_factory.mktemp("site"), "--pyodide", pyodide) as address:
        yield address


@pytest.fixture(scope="session")
def cdn_address(tmp_path_factory):
    with published(tmp_path_factory.mktemp("cdn")) as address:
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

    def new_page():
        context = browser.new_context(base_url=address, permissions=["clipboard-read", "clipboard-write"])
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
