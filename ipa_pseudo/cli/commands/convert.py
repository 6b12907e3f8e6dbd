"""`ipa-run convert`: a listing as a Python program, or as a flowchart for each function."""

import os.path
from argparse import Namespace
from collections.abc import Mapping
from pathlib import Path

from ...diagnostics import Diagnostic, PseudoError
from ...engine import DEFAULT_MAX_STEPS
from ...source.files import write_files
from ...study import MissingParts, RunRequest
from ...study.converting import Converter, file_names
from .. import options as shared
from .. import status
from ..parser import Parser, one_of
from ..requests import answered_gaps, run_request
from ..terminal import Terminal

EXAMPLES = """\
  ipa-run convert knight --to python              Python にして表示する
  ipa-run convert toi.txt --to python --choice ウ -o toi.py
  ipa-run convert toi.txt --to python -e "f(3)"   呼出しも付ける
  ipa-run convert knight --to flowchart -o zu     フォルダ zu に関数ごとの SVG"""
EMPTY_REPLY: dict[str, object] = {"python": None, "flowcharts": [], "files": [], "open_blanks": []}


def add_arguments(parser: Parser) -> None:
    add = parser.add_argument
    shared.add_problem(parser)
    add("--to", required=True, type=one_of("python", "flowchart"), metavar="KIND", help="python か flowchart（流れ図）")
    outputs = (
        "Python は ○○.py（省略すると標準出力）、\n流れ図はフォルダか ○○.svg\n（省略するとフォルダ 問題名-flowchart）"
    )
    add("-o", "--output", metavar="PATH", help=outputs)
    add("--force", action="store_true", help="同じ名前のファイルがあれば上書きする")
    shared.add_question(parser)
    shared.add_fills(parser)
    shared.add_inputs(parser)
    parser.add_json()
    parser.set_defaults(max_steps=DEFAULT_MAX_STEPS, count=False)


def execute(options: Namespace, terminal: Terminal) -> int:
    request = run_request(options, terminal, needs_answers=False)
    while True:
        try:
            return _convert(request, options, terminal)
        except MissingParts as missing:
            request = answered_gaps(request, missing, options, terminal)


def _convert(request: RunRequest, options: Namespace, terminal: Terminal) -> int:
    converter, case = Converter(request), shared.chosen_case(options, request.problem)
    reply = EMPTY_REPLY | {"open_blanks": converter.open_blanks}
    if options.to == "python":
        reply["python"] = text = converter.python(case).text
        files = {} if options.output is None else {_python_path(options.output, converter): text}
        if not (files or terminal.wants_json):
            terminal.write_source(text)
    else:
        charts = converter.flowcharts()
        reply["flowcharts"] = [{"name": chart.name, "svg": chart.svg} for chart in charts.values()]
        files = _chart_paths(options.output, converter, {name: chart.svg for name, chart in charts.items()})
    if not options.force:
        PseudoError.raise_any([Diagnostic("export.exists", name=str(path)) for path in files if os.path.lexists(path)])
    write_files({path: content.encode(errors="replace") for path, content in files.items()})
    if terminal.wants_json:
        terminal.reply(reply | {"files": list(map(str, files))})
    else:
        for path in files:
            terminal.show(("Python: " if options.to == "python" else "流れ図: ", "label"), str(path))
        _say_what_is_open(terminal, converter)
    return status.FINE


def _python_path(output: str, converter: Converter) -> Path:
    problem = converter.problem
    if _is_folder(output):
        path = Path(output, *file_names([problem.name], ".py"))
    elif (path := Path(output)).suffix.lower() in ("", ".py"):
        path = path.with_suffix(path.suffix or ".py")
    else:
        raise PseudoError.of("convert.not-python", name=output)
    if (
        problem.folder
        and problem.spec.reference
        and path.resolve() == (problem.folder / problem.spec.reference).resolve()
    ):
        raise PseudoError.of("convert.is-reference", name=str(path))
    return path


def _chart_paths(output: str | None, converter: Converter, charts: Mapping[str, str]) -> dict[Path, str]:
    """In a folder, or as `zu.svg`, or beside each other as `zu-f.svg` and `zu-g.svg`."""
    path = Path(*file_names([converter.problem.name], "-flowchart")) if output is None else Path(output)
    if output is None or _is_folder(output) or not path.suffix:
        return {path / name: svg for name, svg in charts.items()}
    if path.suffix.lower() != ".svg":
        raise PseudoError.of("convert.not-svg", name=output)
    return {path.with_name(f"{path.stem}-{name}") if len(charts) > 1 else path: svg for name, svg in charts.items()}


def _is_folder(name: str) -> bool:
    return not name or os.path.isdir(name) or name.endswith(("/", os.sep))


def _say_what_is_open(terminal: Terminal, converter: Converter) -> None:
    how = "--choice で選択肢" if converter.problem.question.choices else "--fill で解答"
    how += "、--reveal で正解" * bool(converter.filling.borrowed)
    if converter.open_blanks:
        terminal.say(f"{'、'.join(converter.open_blanks)} は空欄のままです（{how}が入ります）。")
    if converter.lacks_edits:
        terminal.say(f"行を変更する前のプログラムです（{how}が入ります）。")
