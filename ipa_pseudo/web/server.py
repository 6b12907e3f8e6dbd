"""Serve the page and its interface on loopback.

Any web site that the user has open can send requests to this port. So a request must name this server as its Host,
which defeats DNS rebinding, and must not come from another Origin. Files are served from memory, never by path.
"""

import select
import socket
import sys
from collections.abc import Sequence
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import PurePosixPath
from socketserver import TCPServer

from ..problem import Problem
from .catalogue import sources
from .page import CONTENT_TYPES, page_files
from .workers import Workers

MAX_REQUEST_BYTES = 64 << 20  # a PDF, or a sheet with a roster and a quiz with its figures, in base64
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",  # the rest of the policy is in the page, for static hosts
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Server(ThreadingHTTPServer):
    """Port 0 takes any free one."""

    allow_reuse_address = sys.platform != "win32"  # there, it would share a port that is in use
    request_queue_size = 64

    def __init__(self, problems: Sequence[Problem], port: int) -> None:
        self.files = page_files(problems, {"kind": "server"})
        self.workers: dict[str, Workers] = {}
        super().__init__(("127.0.0.1", port), _Handler)
        # Marking has one worker to itself, which remembers its verdicts from one ruling to the next.
        self.workers = {"/api": Workers(sources(problems)), "/api/marking": Workers({}, is_single=True)}
        self.hosts = {f"{name}:{self.server_address[1]}".removesuffix(":80") for name in ("127.0.0.1", "localhost")}
        self.url = f"http://127.0.0.1:{self.server_address[1]}/"

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # HTTPServer's own would ask DNS for this machine's name

    def server_close(self) -> None:
        super().server_close()
        for workers in self.workers.values():
            workers.close()

    def handle_error(self, request: object, client_address: object) -> None:
        """A browser may hang up at any time."""


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 30

    def do_GET(self) -> None:
        name = self.path.partition("?")[0].removeprefix("/") or "index.html"
        if not self._is_from_the_page():
            self._refuse(HTTPStatus.FORBIDDEN)
        elif name in self.server.files:
            self._send(HTTPStatus.OK, CONTENT_TYPES[PurePosixPath(name).suffix], self.server.files[name])
        else:
            self._refuse(HTTPStatus.NOT_FOUND)

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if not self._is_from_the_page():
            self._refuse(HTTPStatus.FORBIDDEN)
        elif self.path not in self.server.workers:
            self._refuse(HTTPStatus.NOT_FOUND)
        elif self.headers.get_content_type() != "application/json":
            self._refuse(HTTPStatus.UNSUPPORTED_MEDIA_TYPE)
        elif not (length.isascii() and length.isdecimal()):
            self._refuse(HTTPStatus.LENGTH_REQUIRED)
        elif len(length) > 9 or int(length) > MAX_REQUEST_BYTES:
            self._refuse(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        else:
            self._answer(self.rfile.read(int(length)))

    def _answer(self, request: bytes) -> None:
        reply = self.server.workers[self.path].answer(request, self._has_hung_up)
        if reply is None:
            self._refuse(HTTPStatus.SERVICE_UNAVAILABLE)
        else:
            self._send(HTTPStatus.OK, CONTENT_TYPES[".json"], reply)

    def _is_from_the_page(self) -> bool:
        host = self.headers.get("Host", "").lower()
        return host in self.server.hosts and self.headers.get("Origin") in (None, f"http://{host}")

    def _has_hung_up(self) -> bool:
        try:
            is_readable = select.select([self.connection], [], [], 0)[0]
            return bool(is_readable) and not self.connection.recv(1, socket.MSG_PEEK)
        except OSError:
            return True

    def _refuse(self, status: HTTPStatus) -> None:
        self._send(status, "text/plain; charset=utf-8", status.phrase.encode())

    def _send(self, status: HTTPStatus, content_type: str, body: bytes) -> None:
        self.send_response(status)
        for name, value in {"Content-Type": content_type, "Content-Length": str(len(body)), **_HEADERS}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        pass
