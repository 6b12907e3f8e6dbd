"""`ipa-run site`: write the page as static files for any host."""

from argparse import Namespace
from pathlib import Path

from ...web.site import write_site
from .. import options as shared
from .. import status
from ..parser import Parser
from ..terminal import Terminal

EXAMPLES = """\
  ipa-run site -o public                 付属の問題のサイトを作る
  ipa-run site mondai -o public          フォルダ mondai の問題のサイトを作る
  ipa-run site -o public --pyodide node_modules/pyodide
                                         Pyodide も含め、CDN を使わない"""
EMPTY_REPLY: dict[str, object] = {}


def add_arguments(parser: Parser) -> None:
    shared.add_paths(parser)
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="DIR", help="書き出すフォルダ")
    parser.add_argument("--pyodide", type=Path, metavar="DIR", help="npm パッケージ pyodide のフォルダ")


def execute(options: Namespace, terminal: Terminal) -> int:
    problems = shared.page_problems(options.paths)
    terminal.report(fault for problem in problems for fault in problem.figure_faults)
    write_site(problems, options.output, options.pyodide)
    terminal.say((f"○ {len(problems)} 問のサイトを {options.output} に書き出しました。", "good"))
    terminal.say("フォルダごと、GitHub Pages などの Web サーバーに置いてください。")
    terminal.say(("注意: ", "warning"), "サイトには正解と解説が入っていて、調べれば誰でも読めます。")
    terminal.say("      試験や、成績を付ける課題には使わないでください。")
    return status.FINE
