"""`ipa-run export`: a worksheet to print with its key, or a file for Moodle or Google Forms."""

import os.path
from argparse import Namespace
from pathlib import Path

from ...authoring.export import PAGE_SUFFIXES, SUFFIXES, export_files, key_name, record_name
from ...authoring.quiz import Quiz, make_quiz
from ...authoring.versions import WAYS
from ...diagnostics import Diagnostic, PseudoError
from ...problem import find_listings, load_problem
from ...source.files import write_files
from .. import status
from ..options import expand
from ..parser import Parser, positive_integer, seed
from ..terminal import Terminal
from ..verdicts import caution_lines

EXAMPLES = """\
  ipa-run export knight -o knight.html     解答は knight-key.html に書き出す
  ipa-run export toi1 toi2 -o test.html --title 第3回小テスト
  ipa-run export toi1 toi2 -o test.html --versions 2 --points 5
                                           A版と B版を、各空欄 5 点で
  ipa-run export toi1 toi2 -o quiz.xml     Moodle 用（quiz.gs は Google 用）"""
EMPTY_REPLY: dict[str, object] = {"worksheet": None, "key": None, "warnings": [], "cautions": []}
_SERVICES = {
    ".xml": ("Moodle 用", "問題バンクの「インポート」で、Moodle XML 形式として読み込んでください。"),
    ".gs": ("Google フォーム用", "Google Apps Script に貼り付けて実行すると、フォームができます。"),
}


def add_arguments(parser: Parser) -> None:
    add = parser.add_argument
    add("problem", nargs="+", metavar="PROBLEM", help="問題のファイルやフォルダ、又は付属の問題の名前")
    formats = "問題用紙は ○○.html、Moodle 用は ○○.xml、\nGoogle フォーム用は ○○.gs"
    add("-o", "--output", required=True, metavar="FILE", help=formats)
    add("--title", default="擬似言語 演習問題", metavar="TEXT", help="用紙の見出し")
    add("--points", action="append", default=[], metavar="[LABEL=]N", help="配点（何度でも。5、問2=3、問1:a=2 など）")
    add("--flowchart", action="store_true", help="問題用紙に、プログラムの流れ図を付ける")
    add("--versions", type=positive_integer, default=1, metavar="N", help="入力や選択肢の順を変えた版を N 通り作る")
    add("--shuffle-only", action="store_true", help="版ごとに変えるのを、選択肢の順だけにする")
    add("--seed", type=seed, default=1, metavar="S", help="同じ数なら同じ版になる（省略すると 1）")
    add("--force", action="store_true", help="同じ名前のファイルがあれば上書きする")
    parser.add_json()


def execute(options: Namespace, terminal: Terminal) -> int:
    name = _file_name(options.output)
    if options.flowchart and Path(name).suffix.lower() not in PAGE_SUFFIXES:
        raise PseudoError.of("export.flowchart-on-paper", name=name)
    quiz = make_quiz(
        [load_problem(listing) for listing in find_listings(expand(options.problem))],
        options.title,
        options.points,
        options.versions,
        options.seed,
        lambda problem: terminal.progress(f"{problem.name} の版を作っています"),
        shuffle_only=options.shuffle_only,
    )
    terminal.progress("問題を実行しています")
    files, warnings, cautions = export_files(quiz, name, with_flowcharts=options.flowchart)
    key, record = (each if each in files else None for each in (key_name(name), record_name(name)))
    if _is_recorded(quiz, record_name(name)):  # as when one quiz is exported in a second format
        files.pop(record_name(name), None)
    elif os.path.lexists(record_name(name)):
        warnings = [
            *warnings,
            Diagnostic("quiz.replaced-record" if record else "quiz.left-record", name=record_name(name)),
        ]
    if not options.force:
        PseudoError.raise_any([Diagnostic("export.exists", name=each) for each in files if os.path.lexists(each)])
    write_files({Path(each): content for each, content in files.items()})
    if terminal.wants_json:
        remarks = {"warnings": [each.to_json() for each in warnings], "cautions": [each._asdict() for each in cautions]}
        recorded = {"record": record, "versions": quiz.labels, "ways": quiz.ways} if record else {}
        terminal.reply({"worksheet": name, "key": key, **recorded, **remarks})
    else:
        terminal.report(warnings)
        for line in caution_lines(cautions):
            terminal.show(*line)
        _show(terminal, quiz, name, key, record)
    return status.FINE


def _file_name(name: str) -> str:
    """No problem's own file has one of these suffixes, so not even --force can replace it."""
    path = Path(name)
    if not path.name or os.path.isdir(path) or path.suffix.lower() not in ("", *SUFFIXES):
        raise PseudoError.of("export.not-html", name=name)
    return str(path.with_suffix(path.suffix or PAGE_SUFFIXES[0]))


def _is_recorded(quiz: Quiz, record: str) -> bool:
    try:
        return Path(record).read_bytes() == quiz.to_bytes()
    except OSError:
        return False


def _show(terminal: Terminal, quiz: Quiz, name: str, key: str | None, record: str | None) -> None:
    printing = "問題用紙", "ブラウザで開き、A4 で印刷してください（PDF にも保存できます）。"
    kind, next_step = _SERVICES.get(Path(name).suffix.lower(), printing)
    versions = f"、{'・'.join(quiz.labels)} の {len(quiz.labels)} 版" if quiz.labels else ""
    terminal.show((f"{kind}: ", "label"), f"{name}（{len(quiz.problems)} 問{versions}）")
    for number, way in enumerate(quiz.ways, 1):
        terminal.show(f"  問{number}: {WAYS[way]}")
    if key:
        terminal.show(("解答と解説: ", "label"), key)
    if record:
        terminal.show(("採点用の記録: ", "label"), f"{record}（正解を含むので、配らないでください）")
    terminal.say(next_step)
    if record:
        terminal.say(f"採点: ipa-run grade {record} 答案の表")
