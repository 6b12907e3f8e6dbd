"""`ipa-run serve`: offer the page on this computer."""

import threading
import webbrowser
from argparse import Namespace
from contextlib import suppress

from ...diagnostics import PseudoError
from ...problem import Problem
from ...web.server import Server
from .. import options as shared
from .. import status
from ..parser import Parser, refusal
from ..terminal import Terminal

EXAMPLES = """\
  ipa-run serve                 付属の問題をブラウザで解く
  ipa-run serve mondai          フォルダ mondai の問題を開く
  ipa-run serve --port 9000     ポートを指定する"""
EMPTY_REPLY: dict[str, object] = {}

# The browser keeps drafts and progress by address, so the port should be the same each time.
_USUAL_PORTS = range(8734, 8744)


def add_arguments(parser: Parser) -> None:
    shared.add_paths(parser)
    parser.add_argument("--port", type=_port, metavar="N", help=f"ポート番号（省略すると {_USUAL_PORTS[0]}）")
    parser.add_argument("--no-browser", action="store_true", help="ブラウザを開かない")


def _port(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5 and int(text) <= 65535):
        raise refusal(text, "0 から 65535 までの整数")
    return int(text)


def execute(options: Namespace, terminal: Terminal) -> int:
    problems = shared.page_problems(options.paths)
    terminal.report(fault for problem in problems for fault in problem.figure_faults)
    with _listening(problems, options.port) as server, suppress(KeyboardInterrupt):
        terminal.say(("ブラウザで開いてください: ", "label"), server.url)
        terminal.say("このコンピュータからだけ使えます。終わるときは Ctrl-C を押します。")
        if not options.no_browser:  # a text browser would not return until it is closed
            threading.Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
        server.serve_forever()
    return status.INTERRUPTED


def _listening(problems: list[Problem], port: int | None) -> Server:
    ports = _USUAL_PORTS if port is None else [port]
    for each in ports:
        with suppress(OSError):
            return Server(problems, each)
    raise PseudoError.of("web.port-in-use", port=ports[0])
