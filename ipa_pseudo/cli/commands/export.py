"""`ipa-run export`: a worksheet to print, and its key in a file of its own."""

import os.path
from argparse import Namespace
from pathlib import Path

from ...authoring.export import key_page, solution_of, worksheet_page
from ...diagnostics import Diagnostic, PseudoError
from ...problem import find_listings, load_problem
from ...source.files import write_files
from .. import status
from ..options import expand
from ..parser import Parser
from ..terminal import Terminal
from ..verdicts import caution_lines

EXAMPLES = """\
  ipa-run export knight -o knight.html     解答は knight-key.html に書き出す
  ipa-run export toi1 toi2 -o test.html --title 第3回小テスト"""
EMPTY_REPLY: dict[str, object] = {"worksheet": None, "key": None, "warnings": [], "cautions": []}


def add_arguments(parser: Parser) -> None:
    add = parser.add_argument
    add("problem", nargs="+", metavar="PROBLEM", help="問題のファイルやフォルダ、又は付属の問題の名前")
    add("-o", "--output", required=True, metavar="FILE", help="問題用紙のファイル（○○.html）")
    add("--title", default="擬似言語 演習問題", metavar="TEXT", help="用紙の見出し")
    add("--force", action="store_true", help="同じ名前のファイルがあれば上書きする")
    parser.add_json()


def execute(options: Namespace, terminal: Terminal) -> int:
    worksheet, key = _paths(options.output)
    if not options.force:
        PseudoError.raise_any(
            [Diagnostic("export.exists", name=str(path)) for path in (worksheet, key) if os.path.lexists(path)]
        )
    solutions = []
    for listing in find_listings(expand(options.problem)):
        terminal.progress(f"{listing.stem} を実行しています")
        solutions.append(solution_of(load_problem(listing)))
    questions = [solution.question for solution in solutions]
    pages = {worksheet: worksheet_page(questions, options.title), key: key_page(solutions, options.title)}
    write_files({path: page.encode(errors="replace") for path, page in pages.items()})
    warnings = [warning for solution in solutions for warning in solution.warnings]
    cautions = [
        caution._replace(message=f"問{number}: {caution.message}")
        for number, solution in enumerate(solutions, 1)
        for caution in solution.cautions
    ]
    if terminal.wants_json:
        remarks = {"warnings": [each.to_json() for each in warnings], "cautions": [each._asdict() for each in cautions]}
        terminal.reply({"worksheet": str(worksheet), "key": str(key), **remarks})
    else:
        terminal.report(warnings)
        for line in caution_lines(cautions):
            terminal.show(*line)
        terminal.show(("問題用紙: ", "label"), f"{worksheet}（{len(questions)} 問）")
        terminal.show(("解答と解説: ", "label"), str(key))
        terminal.say("ブラウザで開き、A4 で印刷してください（PDF にも保存できます）。")
    return status.FINE


def _paths(name: str) -> tuple[Path, Path]:
    """Only HTML is written, so not even --force can replace a problem's own file."""
    path = Path(name)
    if not path.name or os.path.isdir(path) or path.suffix.lower() not in ("", ".html", ".htm"):
        raise PseudoError.of("export.not-html", name=name)
    path = path.with_suffix(path.suffix or ".html")
    return path, path.with_stem(f"{path.stem}-key")
