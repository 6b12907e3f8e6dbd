"""A static host on loopback."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

SUB_PATH = "class/1/"
CONTENT_TYPES = {".mjs": "text/javascript", ".js": "text/javascript", ".wasm": "application/wasm"}


class StaticHost(SimpleHTTPRequestHandler):
    extensions_map = CONTENT_TYPES

    def log_message(self, *arguments):
        pass


class CarelessHost(StaticHost):
    """Gives Pyodide's files the wrong types. It also forbids the HTTP cache, which could pass for working offline."""

    extensions_map = CONTENT_TYPES | {".mjs": "text/plain", ".wasm": "application/octet-stream"}

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")
        super().end_headers()


@contextmanager
def hosted(root, host=StaticHost):
    """Gives the address of the site that lies at SUB_PATH under `root`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(host, directory=root)) as server:
        server.handle_error = lambda *request: None  # a closed page hangs up in mid-download
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{SUB_PATH}"
        finally:
            server.shutdown()
