"""Debian's Chromium, Firefox and WebKit behind one small interface.

Playwright drives only its own builds of the last two. So Chromium and WebKit are driven by WebDriver, and Firefox by
Marionette, which has the same commands and is built in. Testing Library finds elements by role and name.
Each asks for reduced motion, because drawing a spinner without a GPU takes as much CPU as starting the engine.
"""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from marionette_driver.marionette import Marionette
from selenium import webdriver

PATIENCE = 120  # in seconds; only a failing test waits this long
NODE_MODULES = Path(__file__).parents[2] / "node_modules"
LIBRARIES = ("@testing-library/dom/dist/@testing-library/dom.umd.min.js", "axe-core/axe.min.js")

FINDER = """window.findByRole = (role, name) =>
  window.TestingLibraryDom.queryAllByRole(document.body, role, { name: new RegExp(name) })
    .find((each) => !each.disabled) ?? null;"""
AUDIT = """const done = arguments[arguments.length - 1];
const describe = (rule) => rule.nodes.map((node) => `${rule.id}: ${node.html} ${node.failureSummary}`);
window.axe.run({ resultTypes: ["violations"], preload: false })
  .then(({ violations }) => done(violations.flatMap(describe)), (error) => done([String(error)]));"""


class Tab:
    def __init__(self, go, execute, execute_async):
        self._go, self._execute, self._execute_async = go, execute, execute_async

    def open(self, url):
        """Loads the page anew, even if only the hash differs."""
        self._go("about:blank")
        self._go(url)
        sources = "\n;".join((NODE_MODULES / library).read_text(encoding="utf-8") for library in LIBRARIES)
        # As one script, because Marionette gives each its own globals, down to RegExp.
        self._execute(f"(function (globalThis) {{ {sources}\n;{FINDER} }})(window)")

    def wait_for(self, script, *arguments):
        deadline = time.monotonic() + PATIENCE
        while not (result := self._execute(script, *arguments)):
            assert time.monotonic() < deadline, f"{arguments}\n{self._execute('return document.body.innerText')}"
            time.sleep(0.3)
        return result

    def find(self, role, name=""):
        """`name` is a regular expression."""
        return self.wait_for("return window.findByRole(...arguments)", role, name)

    def read(self, words):
        self.wait_for("return document.body.innerText.includes(arguments[0])", words)

    def click(self, role, name):
        element = self.find(role, name)
        self._execute("arguments[0].scrollIntoView({ block: 'center', behavior: 'instant' })", element)
        element.click()

    def type(self, name, text):
        self.find("textbox", name).send_keys(text)

    def paste(self, name, text):
        """Over what the box holds, in one edit."""
        script = "arguments[0].focus(); arguments[0].select(); document.execCommand('insertText', false, arguments[1])"
        self._execute(script, self.find("textbox", name), text)

    def value(self, role, name=""):
        return self._execute("return arguments[0].value", self.find(role, name))

    def violations(self):
        """Of axe-core's accessibility rules."""
        return self._execute_async(AUDIT)


def installed(program):
    path = shutil.which(program)
    assert path, f"{program} is not on the PATH: see docs/testing.md"
    return path


@contextmanager
def _tab_of(driver):
    with driver:
        driver.set_script_timeout(PATIENCE)
        yield Tab(driver.get, driver.execute_script, driver.execute_async_script)


def chromium(folder):
    options = webdriver.ChromeOptions()
    options.binary_location = installed("chromium")
    no_names = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    for argument in ("--headless", "--no-sandbox", "--disable-dev-shm-usage", "--no-proxy-server", no_names):
        options.add_argument(argument)
    options.add_argument("--force-prefers-reduced-motion")
    options.add_argument(f"--user-data-dir={folder}")
    return _tab_of(webdriver.Chrome(options, webdriver.ChromeService(installed("chromedriver"))))


@contextmanager
def firefox(folder):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    driver = Marionette(
        bin=installed("firefox-esr"),
        app="fxdesktop",
        port=port,
        headless=True,
        workspace=str(folder),
        gecko_log=str(folder / "firefox.log"),
        prefs={"network.dns.disabled": True, "network.proxy.type": 0, "ui.prefersReducedMotion": 1},
    )

    def in_page(execute):
        return lambda script, *arguments: execute(script, arguments, sandbox=None, script_timeout=PATIENCE * 1000)

    try:
        driver.start_session()
        yield Tab(driver.navigate, in_page(driver.execute_script), in_page(driver.execute_async_script))
    finally:
        driver.cleanup()


@contextmanager
def webkit(folder):
    """It has no headless mode, so it gets a screen of its own."""
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0/settings.ini").write_text("[Settings]\ngtk-enable-animations=false")
    command = [installed("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            folders = dict.fromkeys(("XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))
            environment = os.environ | folders | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(installed("WebKitWebDriver"), env=environment)
            with _tab_of(webdriver.WebKitGTK(service=service)) as tab:
                yield tab
        finally:
            screen.terminate()
